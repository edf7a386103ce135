"""Starting worker processes. This module is imported before the CLI, so it has few imports."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from enum import Enum, auto
from itertools import count
from threading import Thread
from typing import Any, NamedTuple
lazy from importlib.util import find_spec

lazy from aoc_hooks.runtime.libraries import (
    HOST_ABI_VARIABLE,
    HOST_PACKAGES_VARIABLE,
    get_abi_suffix,
)

if sys.platform == "win32":
    from aoc_hooks.workers import windows

TOKEN_VARIABLE = "AOC_SESSION"  # removed for workers, where printing os.environ would reveal it
START_SCRIPT = os.path.join(os.path.dirname(os.path.dirname(__file__)), "runtime", "start.py")
PLUGIN_RUNNER_MODULE = "aoc_hooks.loader.plugin_runner"
INITIAL_IDLE_WORKER_COUNT = 4  # a typical puzzle has four cases
MAX_IDLE_WORKER_COUNT = 8
EXIT_CODE_TIMEOUT_SECONDS = 0.5
# Each line of stdin lists the current process groups. At EOF, those of the last line are killed.
GUARD_SCRIPT = "while read line; do groups=$line; done; kill -s KILL -- $groups"


class Interpreter(NamedTuple):
    """A Python interpreter for workers."""

    executable: str
    origin: str = ""  # where it was found, for messages

    def build_environment(self) -> dict[str, str]:
        variables = {name: value for name, value in os.environ.items() if name != TOKEN_VARIABLE}
        pluggy_spec = None if self == HOST_INTERPRETER else find_spec("pluggy")
        if pluggy_spec and pluggy_spec.origin:
            variables[HOST_PACKAGES_VARIABLE] = os.path.dirname(os.path.dirname(pluggy_spec.origin))
            variables[HOST_ABI_VARIABLE] = get_abi_suffix()
        return variables


HOST_INTERPRETER = Interpreter(sys.executable, "aoc-hooks itself")


class Preloading(Enum):
    """Whether a solver's workers should have heavy libraries preloaded."""

    PREFERRED = auto()
    UNNEEDED = auto()  # harmless, but a process with large libraries is slower to fork
    FORBIDDEN = auto()


class Pipes(NamedTuple):
    """The file descriptors at one end of a worker's pipes."""

    requests: int
    messages: int
    stdout: int
    stderr: int

    def close(self) -> None:
        for descriptor in self:
            os.close(descriptor)


def create_pipes() -> tuple[Pipes, Pipes]:
    """Return the ends for the host process, and those for the worker."""
    create_pipe = os.pipe
    if sys.platform == "win32":
        create_pipe = windows.create_pipe
    readers, writers = zip(*(create_pipe() for _ in Pipes._fields), strict=True)
    return Pipes(writers[0], *readers[1:]), Pipes(readers[0], *writers[1:])


def signal_group(pid: int, signal_number: int) -> None:
    """Signal a worker's process group, or only the worker if it shares the host's terminal."""
    if sys.platform != "win32":
        with suppress(OSError):
            try:
                os.killpg(pid, signal_number)
            except OSError:
                os.kill(pid, signal_number)


def _start_interpreter(
    interpreter: Interpreter, arguments: list[object], **options: Any
) -> subprocess.Popen[bytes]:
    command = [interpreter.executable, START_SCRIPT, *map(str, arguments)]
    return subprocess.Popen(command, env=interpreter.build_environment(), **options)


def _kill_process(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    if sys.platform == "win32":
        process.wait()  # until then, its open files cannot be deleted
    else:
        _reap_in_background(process)


def _reap_in_background(process: subprocess.Popen[bytes]) -> None:
    """Wait for `process` in a thread, because freeing its memory can take a long time."""
    if process.returncode is None:
        Thread(target=process.wait, name="aoc-hooks reaper", daemon=True).start()


class Launcher:
    """Creates workers. Its fork servers and idle workers serve every run until `close`."""

    def __init__(self) -> None:
        # Forking is much faster, but it is safe only on Linux.
        self.uses_fork = sys.platform == "linux" and os.environ.get("AOC_WORKERS") != "spawn"
        # By interpreter, and by whether the server may preload heavy libraries.
        self.fork_servers: dict[tuple[Interpreter, bool], ForkServer] = {}
        self.spawn_only_interpreters: set[Interpreter] = set()
        self.idle_workers: list[SpawnedProcess] = []
        self.guard = ProcessGuard()
        self.versions: dict[Interpreter, tuple[int, ...]] = {}  # as reported by a worker
        self.recent_launches: list[Interpreter] = []  # spawned since the last `prespawn_workers`
        self.used_modules: dict[str, None] = {}  # an ordered set of runners and libraries

    def start_early(self) -> None:
        """Start the host interpreter's workers, in parallel with the imports of the CLI."""
        if self.uses_fork:
            server = self._get_fork_server(HOST_INTERPRETER, Preloading.PREFERRED)
            server.preload_module(PLUGIN_RUNNER_MODULE)
        else:
            self._add_idle_workers(
                HOST_INTERPRETER, [PLUGIN_RUNNER_MODULE], INITIAL_IDLE_WORKER_COUNT
            )

    def launch(
        self,
        interpreter: Interpreter,
        runner_module: str,
        preloading: Preloading,
        library_names: tuple[str, ...] = (),
    ) -> Process:
        """Return a worker that has imported `runner_module`, or is about to.

        A fork server first imports `library_names`, so that the worker does not import them too.
        """
        if self.uses_fork and interpreter not in self.spawn_only_interpreters:
            server = self._get_fork_server(interpreter, preloading)
            for library_name in library_names:
                self.preload_library(interpreter, library_name)
            return server.fork_worker(runner_module)
        self.recent_launches.append(interpreter)
        self.used_modules[runner_module] = None
        matching_workers = [
            worker
            for worker in self.idle_workers
            if worker.interpreter == interpreter
            and (worker.is_pristine or preloading is not Preloading.FORBIDDEN)
        ]
        # One for this case, and one that starts up while this case runs.
        missing_count = 2 - len(matching_workers)
        matching_workers += self._add_idle_workers(interpreter, [runner_module], missing_count)
        self.idle_workers.remove(matching_workers[0])
        return matching_workers[0]

    def launch_with_terminal(self, interpreter: Interpreter) -> Process:
        """Return a worker that shares the host's stdin, stderr and process group."""
        return SpawnedProcess(interpreter, [], self.guard, has_terminal=True)

    def disable_forking(self, interpreter: Interpreter) -> None:
        """Spawn all further workers of `interpreter`, whose fork server has died."""
        self.spawn_only_interpreters.add(interpreter)

    def preload_library(self, interpreter: Interpreter, module_name: str) -> None:
        """Import the heavy module `module_name` in advance for later workers."""
        self.used_modules[module_name] = None
        if server := self.fork_servers.get((interpreter, True)):
            server.has_libraries = True
            server.preload_module(module_name)

    def prespawn_workers(self) -> None:
        """Prepare as many idle workers as the last run used, since it is likely to be repeated."""
        if not self.recent_launches:
            return
        interpreter, modules = self.recent_launches[-1], list(self.used_modules)
        target_count = min(len(self.recent_launches) + 1, MAX_IDLE_WORKER_COUNT)
        self.recent_launches = []
        for worker in self.idle_workers[:]:
            if (worker.interpreter, worker.modules) != (interpreter, modules):
                self.idle_workers.remove(worker)
                worker.terminate()
        self._add_idle_workers(interpreter, modules, target_count - len(self.idle_workers))

    def close(self) -> None:
        while self.idle_workers:
            self.idle_workers.pop().terminate()
        while self.fork_servers:
            self.fork_servers.popitem()[1].close()
        self.guard.close()

    def _get_fork_server(self, interpreter: Interpreter, preloading: Preloading) -> ForkServer:
        """Return the preloading server, unless its libraries are forbidden or a needless cost."""
        if preloading is Preloading.UNNEEDED:
            preloading_server = self.fork_servers.get((interpreter, True))
            may_preload = not (preloading_server and preloading_server.has_libraries)
        else:
            may_preload = preloading is Preloading.PREFERRED
        if (interpreter, may_preload) not in self.fork_servers:
            self.fork_servers[interpreter, may_preload] = ForkServer(interpreter)
        return self.fork_servers[interpreter, may_preload]

    def _add_idle_workers(
        self, interpreter: Interpreter, modules: list[str], worker_count: int
    ) -> list[SpawnedProcess]:
        previous_count = len(self.idle_workers)
        for _ in range(worker_count):
            self.idle_workers.append(SpawnedProcess(interpreter, modules, self.guard))
        return self.idle_workers[previous_count:]


class ForkServer:
    """The host's client for runtime/fork_server.py."""

    def __init__(self, interpreter: Interpreter) -> None:
        self.worker_ids = count()
        self.preloaded_modules: set[str] = set()
        self.has_libraries = False
        self.socket, server_socket = socket.socketpair(type=socket.SOCK_SEQPACKET)
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        with server_socket:
            descriptor = server_socket.fileno()
            try:
                self.process = _start_interpreter(
                    interpreter,
                    ["fork", descriptor],
                    pass_fds=[descriptor],
                    process_group=0,
                    **streams,
                )
            except OSError:
                self.socket.close()
                raise

    def preload_module(self, module_name: str) -> None:
        if module_name not in self.preloaded_modules:
            self.preloaded_modules.add(module_name)
            self.send_request(f"import {module_name}")

    def fork_worker(self, runner_module: str) -> ForkedProcess:
        self.preload_module(runner_module)
        worker_id = next(self.worker_ids)
        host_pipes, worker_pipes = create_pipes()
        self.send_request(f"fork {worker_id}", *worker_pipes)
        worker_pipes.close()
        return ForkedProcess(self, worker_id, host_pipes)

    def send_request(self, request: str, *descriptors: int) -> None:
        if sys.platform != "win32":
            with suppress(ConnectionError):  # the supervisor detects it by EOF on the message pipe
                socket.send_fds(self.socket, [request.encode()], descriptors)

    def close(self) -> None:
        _kill_process(self.process)  # it may be in a long import
        self.socket.close()


class ForkedProcess:
    is_pristine = False

    def __init__(self, server: ForkServer, worker_id: int, pipes: Pipes) -> None:
        self.server, self.worker_id, self.pipes = server, worker_id, pipes
        self.pid: int | None = None

    def handle_ready(self, pid: int) -> None:
        self.pid = pid

    def wait_for_exit_code(self) -> int | None:
        """Return the exit code (negative for a signal), or None if the process keeps running."""
        self.server.send_request(f"wait {self.worker_id}")
        with suppress(ConnectionError, ValueError):
            return int(self.server.socket.recv(100))
        return None

    def terminate(self) -> None:
        if self.pid and sys.platform != "win32":
            signal_group(self.pid, signal.SIGKILL)  # immediately, even if the server is busy
        self.server.send_request(f"terminate {self.worker_id}")
        self.pipes.close()


class ProcessGuard:
    """A shell process that kills the spawned workers' process groups if the host process dies.

    A thread in the worker could not do that while native code holds the GIL.
    """

    def __init__(self) -> None:
        self.shell: subprocess.Popen[bytes] | None = None
        self.group_ids: set[int] = set()

    def add_group(self, group_id: int) -> None:
        self.shell = self.shell or subprocess.Popen(
            ["/bin/sh", "-c", GUARD_SCRIPT],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env={},
            process_group=0,
        )
        self.group_ids.add(group_id)
        self._send_groups()

    def remove_group(self, group_id: int) -> None:
        if group_id in self.group_ids:
            self.group_ids.remove(group_id)
            self._send_groups()

    def close(self) -> None:
        if self.shell and self.shell.stdin:
            self.shell.stdin.close()
            _reap_in_background(self.shell)
        self.shell, self.group_ids = None, set()

    def _send_groups(self) -> None:
        assert self.shell and self.shell.stdin
        line = " ".join(f"-{group_id}" for group_id in self.group_ids)
        with suppress(BrokenPipeError):  # the shell was killed, which must not fail the run
            self.shell.stdin.write(f"{line}\n".encode())


class SpawnedProcess:
    def __init__(
        self,
        interpreter: Interpreter,
        modules: list[str],
        guard: ProcessGuard,
        has_terminal: bool = False,
    ) -> None:
        """Start a worker that imports `modules` before it reports that it is ready."""
        self.interpreter, self.modules = interpreter, modules
        self.guard, self.has_terminal = guard, has_terminal
        # Without a preloaded library, a failure to start is the interpreter's own.
        self.is_pristine = all(module.startswith("aoc_hooks.") for module in modules)
        self.pipes, worker_pipes = create_pipes()
        inherited = [worker_pipes.requests, worker_pipes.messages]
        options: dict[str, Any]
        if sys.platform == "win32":
            inherited, options = windows.prepare_inheritance(inherited, has_terminal)
            self.job = windows.JobObject()
        else:
            options = {"pass_fds": inherited, "process_group": None if has_terminal else 0}
        if not has_terminal:
            options |= {"stdin": subprocess.DEVNULL, "stderr": worker_pipes.stderr}
        try:
            self.process = _start_interpreter(
                interpreter, [*inherited, *modules], stdout=worker_pipes.stdout, **options
            )
        except OSError:
            self.pipes.close()
            raise
        finally:
            worker_pipes.close()

    def handle_ready(self, pid: int) -> None:
        """Ensure that the worker dies with the host process."""
        if sys.platform == "win32":
            self.job.add_process(pid)
        elif not self.has_terminal:
            self.guard.add_group(self.process.pid)

    def wait_for_exit_code(self) -> int | None:
        """Return the exit code (negative for a signal), or None if the process keeps running."""
        with suppress(subprocess.TimeoutExpired):
            return self.process.wait(EXIT_CODE_TIMEOUT_SECONDS)
        return None

    def terminate(self) -> None:
        """Kill the worker and its process group."""
        if sys.platform == "win32":
            self.job.close()
        else:
            signal_group(self.process.pid, signal.SIGKILL)
            self.guard.remove_group(self.process.pid)
        _kill_process(self.process)
        self.pipes.close()


type Process = ForkedProcess | SpawnedProcess
