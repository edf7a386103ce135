"""Finding the project interpreter, which runs the user's solvers."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
lazy import shutil
lazy from ast import literal_eval

from aoc_hooks.errors import UsageError
from aoc_hooks.runtime.libraries import get_abi_suffix
from aoc_hooks.runtime.user_code import is_in_site_packages
from aoc_hooks.workers.launcher import HOST_INTERPRETER, Interpreter
from aoc_hooks.workspace.files import format_path
from aoc_hooks.workspace.paths import Workspace

MIN_PLUGIN_VERSION = (3, 15)
START_TIMEOUT_SECONDS = 30
ENVIRONMENT_EXECUTABLES = ("bin/python", "Scripts/python.exe", "python.exe")
# It imports only built-in modules, which no file in the current directory can shadow.
IMPORT_PATH_QUERY = (
    "import _imp, sys; "
    "print(ascii((sys.version, _imp.extension_suffixes()[0], list(filter(None, sys.path)))))"
)


class ImportPathInfo(NamedTuple):
    version: str  # sys.version
    abi_suffix: str
    directories: list[str]  # sys.path


def find_project_interpreter(workspace: Workspace) -> Interpreter:
    """Return the workspace's own interpreter, or the host interpreter if it has none."""
    return find_workspace_interpreter(workspace) or HOST_INTERPRETER


def find_workspace_interpreter(workspace: Workspace) -> Interpreter | None:
    """Return the interpreter of `python:`, the activated environment, .venv or venv, in that order.

    Raise `UsageError` if the first one that exists is broken.
    """
    if setting := workspace.config.python:
        origin = f"'python:' at {setting.location}"
        return _resolve_setting(workspace.root, setting.as_path(), origin)
    variables = ["VIRTUAL_ENV"]
    if os.environ.get("CONDA_DEFAULT_ENV", "base") != "base":
        variables.append("CONDA_PREFIX")
    for variable in variables:
        if prefix := os.environ.get(variable):
            return _resolve_environment(Path(prefix), f"the activated environment ({variable})")
    for directory in (workspace.root / ".venv", workspace.root / "venv"):
        if _is_intended_environment(directory):
            return _resolve_environment(directory, "the workspace's environment")
    return None


def _is_intended_environment(path: Path) -> bool:
    """Return False for a file named .venv, which other tools use, or an unrelated venv/."""
    if not path.is_dir():
        return path.is_symlink() and not path.exists()
    return path.name == ".venv" or _has_environment_marker(path) or (path / "bin").is_dir()


def _has_environment_marker(directory: Path) -> bool:
    return any((directory / name).exists() for name in ("pyvenv.cfg", "conda-meta"))


def _resolve_setting(root: Path, setting: str, origin: str) -> Interpreter:
    path = root / Path(setting).expanduser()
    if path.is_dir():
        return _resolve_environment(path, origin)
    executable = shutil.which(path) or (None if "/" in setting else shutil.which(setting))
    if not executable:
        raise UsageError(
            f"{origin} is {setting}, but there is no such program. "
            "Set it to a Python executable or a virtual environment."
        )
    return HOST_INTERPRETER if executable == sys.executable else Interpreter(executable, origin)


def _resolve_environment(directory: Path, origin: str) -> Interpreter:
    if directory.exists() and directory.samefile(sys.prefix):
        return HOST_INTERPRETER
    candidates = (directory / name for name in ENVIRONMENT_EXECUTABLES)
    executable = next(filter(Path.is_file, candidates), None)
    if not (executable and _has_environment_marker(directory)):
        raise UsageError(
            f"{format_path(directory)}, {origin}, is broken: it has no working interpreter. "
            "Recreate it, or set 'python:' in config.yaml."
        )
    return Interpreter(str(executable), origin)


def format_interpreter(interpreter: Interpreter) -> str:
    return format_path(Path(interpreter.executable))


def create_startup_error(interpreter: Interpreter, reason: str) -> UsageError:
    name = format_interpreter(interpreter)
    return UsageError(f"{name}, from {interpreter.origin}, does not start:\n  {reason.strip()}")


def query_import_path(interpreter: Interpreter) -> ImportPathInfo:
    """Return the version, ABI and sys.path that the workers of `interpreter` start with."""
    if interpreter == HOST_INTERPRETER:
        return ImportPathInfo(sys.version, get_abi_suffix(), sys.path[:])
    try:
        process = subprocess.run(
            [interpreter.executable, "-c", IMPORT_PATH_QUERY],
            env=interpreter.build_environment(),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=START_TIMEOUT_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise create_startup_error(interpreter, str(error)) from None
    with suppress(IndexError, SyntaxError, TypeError, ValueError):
        return ImportPathInfo(*literal_eval(process.stdout.splitlines()[-1].decode()))
    raise create_startup_error(interpreter, process.stderr.decode(errors="replace"))


def list_library_directories(interpreter: Interpreter) -> list[str]:
    """Return the library directories of another interpreter, or none if its ABI differs."""
    import_path = query_import_path(interpreter)
    if interpreter == HOST_INTERPRETER or import_path.abi_suffix != get_abi_suffix():
        return []
    return [
        directory
        for directory in import_path.directories
        if is_in_site_packages(directory) or not directory.startswith(sys.base_prefix)
    ]
