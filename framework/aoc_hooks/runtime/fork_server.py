"""The process that workers are forked from on Linux. It has no session token and no user code.

Requests are datagrams: `import MODULE`, `fork ID` with four pipes, `wait ID` and `terminate ID`.
"""

from __future__ import annotations

import gc
import os
import signal
import socket
import sys
import time
from contextlib import suppress

import aoc_hooks.runtime.file_log  # noqa: F401 - imported once, instead of in each worker
from aoc_hooks.runtime.libraries import PreloadedLibraries

assert sys.platform == "linux"

MAX_REQUEST_BYTES = 1000
PIPE_COUNT = 4
WAIT_ATTEMPT_COUNT = 32  # about 0.5 s in total


def run_fork_server(socket_descriptor: int, libraries: PreloadedLibraries) -> tuple[int, int]:
    """Serve the host process. Return only in a new worker, with its request and message pipes."""
    server = ForkServer(socket.socket(fileno=socket_descriptor), libraries)
    try:
        pipes = server.serve_requests()
    except OSError:
        pipes = None
    if not pipes:  # the host process has exited, possibly by SIGKILL
        for pid in server.worker_pids.values():
            _kill_process_group(pid)
        os._exit(0)
    server.connection.close()
    os.setsid()
    request_pipe, message_pipe, *output_pipes = pipes
    for stream_descriptor, pipe in enumerate(output_pipes, 1):
        os.dup2(pipe, stream_descriptor)
        os.close(pipe)
    return request_pipe, message_pipe


class ForkServer:
    def __init__(self, connection: socket.socket, libraries: PreloadedLibraries) -> None:
        self.connection, self.libraries = connection, libraries
        self.worker_pids: dict[str, int] = {}  # by worker ID
        self.killed_pids: list[int] = []  # not yet reaped

    def serve_requests(self) -> list[int] | None:
        """Return the pipes in a new worker, or None in the server once the connection closes."""
        while True:
            request, pipes, *_ = socket.recv_fds(self.connection, MAX_REQUEST_BYTES, PIPE_COUNT)
            action, _separator, argument = request.decode().partition(" ")
            if action == "fork":
                if self._fork_worker(argument, pipes):
                    return pipes
            elif action == "import":
                self.libraries.preload_module(argument)
            elif action == "wait":
                self.connection.send(str(self._wait_for_exit_code(argument)).encode())
            elif action == "terminate":
                self._terminate_worker(argument)
            else:
                return None

    def _fork_worker(self, worker_id: str, pipes: list[int]) -> bool:
        """Return True in the child, and False in the server."""
        # Otherwise, a garbage collection would copy these objects' pages in each worker.
        if hasattr(gc, "freeze"):
            gc.freeze()
        pid = os.fork()
        if not pid:
            return True
        self.worker_pids[worker_id] = pid
        for pipe in pipes:
            os.close(pipe)
        return False

    def _wait_for_exit_code(self, worker_id: str) -> int | None:
        """Poll briefly, because a process closes its pipes shortly before it has an exit code."""
        for attempt in range(WAIT_ATTEMPT_COUNT):
            pid, wait_status = os.waitpid(self.worker_pids[worker_id], os.WNOHANG)
            if pid:
                del self.worker_pids[worker_id]
                return os.waitstatus_to_exitcode(wait_status)
            time.sleep(attempt / 1000 + 0.0001)
        return None

    def _terminate_worker(self, worker_id: str) -> None:
        """Kill the worker. Reap without blocking: freeing its memory would delay the next fork."""
        if worker_id in self.worker_pids:
            _kill_process_group(self.worker_pids[worker_id])
            self.killed_pids.append(self.worker_pids.pop(worker_id))
        self.killed_pids = [pid for pid in self.killed_pids if not os.waitpid(pid, os.WNOHANG)[0]]


def _kill_process_group(pid: int) -> None:
    for target in (-pid, pid):  # the worker may not have called setsid() yet
        with suppress(OSError):
            os.kill(target, signal.SIGKILL)
