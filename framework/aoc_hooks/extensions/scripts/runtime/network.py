"""Blocks a script's network access, since its helper might submit an example's answer.

This is not a sandbox. It uses no audit hook, which would slow down every `id()` and `deepcopy`.
"""

from __future__ import annotations

import os

from aoc_hooks.extensions.scripts.runtime.log import OperationBlockedError
from aoc_hooks.extensions.scripts.runtime.patching import patch_function, patch_on_import

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

NETWORK_PROGRAMS = {"curl", "wget", "aoc", "aocd"}
# Programs that run their arguments as another command.
WRAPPER_PROGRAMS = {
    *("sh", "bash", "zsh", "cmd", "powershell", "pwsh"),
    *("command", "env", "exec", "nice", "nohup", "sudo", "time", "timeout", "xargs"),
    *("if", "then", "else", "do", "while", "until", "!", "{", "npx", "pipx", "uvx"),
}
SHELL_TOKEN_PATTERN = r"""(?P<separator>[;&|()`\n])|(?:"[^"]*"|'[^']*'|[^\s;&|()`])+"""
SUBSTITUTION_PATTERN = r"(?:\$\(|`)([^)`]*)"
LOOPBACK_HOSTS = (None, "", "localhost", "127.0.0.1", "::1")
BLOCKED_MESSAGE = (
    "The script tried to use the network, which is blocked because it might submit an example's "
    "answer. If it downloads its input, set 'input:' in config.yaml to the file that it saves. "
    "If it submits, print the answer instead, and run: aoc submit"
)


def block_network_access() -> None:
    patch_function(os, "system", _run_shell_command)
    patch_on_import("socket", _patch_socket)
    patch_on_import("subprocess", _patch_subprocess)


def has_network_program(command: Any, is_shell_command: bool = False) -> bool:
    """Return whether `command`, in any form that `Popen` accepts, runs a network program."""
    if isinstance(command, (list, tuple)):
        arguments = [os.fsdecode(argument) for argument in command]
    elif isinstance(command, (str, bytes, os.PathLike)):
        arguments = [os.fsdecode(command)]
        is_shell_command = is_shell_command or (os.name == "nt" and isinstance(command, str))
    else:
        return False
    if is_shell_command:
        return any(map(has_network_program, _split_shell_command(" ".join(arguments))))
    if not arguments:
        return False
    file_name = arguments[0].replace("\\", "/").rpartition("/")[2]
    program_name = file_name.lower().removesuffix(".exe")
    if program_name in WRAPPER_PROGRAMS:
        # An argument is a program, or a command line as in `sh -c`.
        return any(
            has_network_program(argument, " " in argument and not os.path.exists(argument))
            for argument in arguments[1:]
        )
    return program_name in NETWORK_PROGRAMS


def _split_shell_command(command_line: str) -> list[list[str]]:
    """Return the arguments of each simple command, without quotes and variable assignments."""
    import re

    commands: list[list[str]] = [[]]
    for token in re.finditer(SHELL_TOKEN_PATTERN, command_line):
        if token["separator"]:
            commands.append([])
        elif commands[-1] or not re.match(r"\w+=", token[0]):
            commands[-1].append(re.sub("[\"']", "", token[0]))
    for substitution in re.findall(SUBSTITUTION_PATTERN, command_line):
        commands += _split_shell_command(substitution)
    return commands


def _run_shell_command(original: Callable[[Any], int], command: Any) -> int:
    if has_network_program(command, is_shell_command=True):
        raise OperationBlockedError(BLOCKED_MESSAGE)
    return original(command)


def _patch_subprocess(subprocess: Any) -> None:
    original = subprocess.Popen.__init__

    def initialize_process(self: Any, args: Any, *other_args: Any, **kwargs: Any) -> None:
        if has_network_program(args, is_shell_command=kwargs.get("shell", False)):
            raise OperationBlockedError(BLOCKED_MESSAGE)
        original(self, args, *other_args, **kwargs)

    subprocess.Popen.__init__ = initialize_process


def _patch_socket(socket: Any) -> None:
    """Allow connections only to the process's own ports, which asyncio needs on Windows."""
    bound_ports = set()

    def bind_socket(self: Any, address: Any, original: Any = socket.socket.bind) -> None:
        original(self, address)
        if isinstance(address, tuple):
            bound_ports.add(self.getsockname()[1])

    def wrap_connect_method(original: Callable[..., Any]) -> Callable[..., Any]:
        def connect_socket(self: Any, address: Any) -> Any:
            is_ip_address = isinstance(address, tuple)
            if is_ip_address and not (address[0] in LOOPBACK_HOSTS and address[1] in bound_ports):
                raise OperationBlockedError(BLOCKED_MESSAGE)
            return original(self, address)

        return connect_socket

    patch_function(socket, "getaddrinfo", _resolve_host)
    socket.socket.bind = bind_socket
    for name in ("connect", "connect_ex"):
        setattr(socket.socket, name, wrap_connect_method(getattr(socket.socket, name)))


def _resolve_host(original: Callable[..., Any], host: Any, *args: Any, **kwargs: Any) -> Any:
    if host not in LOOPBACK_HOSTS:
        raise OperationBlockedError(BLOCKED_MESSAGE)
    return original(host, *args, **kwargs)
