"""The termination of a worker, and the description of its exit."""

import signal
import sys

import psutil
import pytest

from aoc_hooks.models.solver import InterpreterKind, WorkerRequest
from aoc_hooks.models.task import Task
from aoc_hooks.workers.launcher import HOST_INTERPRETER, ProcessGuard, SpawnedProcess
from aoc_hooks.workers.supervisor import Supervisor, describe_exit_code


@pytest.mark.parametrize(
    ("exit_code", "expected"),
    [
        (None, "closed its message pipe"),
        (3, "exited with status 3"),
        (0xC00000FD, "crashed with status 0XC00000FD: a stack overflow"),
        (-200, "was killed by signal 200"),
    ],
)
def test_exit_code_is_described(exit_code, expected):
    assert describe_exit_code(exit_code) == expected


@pytest.mark.skipif(sys.platform == "win32", reason="a job object kills the descendants")
def test_suspended_worker_is_killed_if_termination_is_interrupted(monkeypatch):
    def raise_interrupt(self, recursive):
        raise KeyboardInterrupt

    monkeypatch.setattr(psutil.Process, "children", raise_interrupt)
    worker = SpawnedProcess(HOST_INTERPRETER, [], ProcessGuard())
    request = WorkerRequest(
        runner="", arguments={}, interpreter=InterpreterKind.HOST, user_directories=[]
    )
    supervisor = Supervisor(worker, request, Task())
    supervisor.pid = worker.process.pid
    try:
        with pytest.raises(KeyboardInterrupt):
            supervisor.terminate(include_descendants=True)
        assert worker.process.wait(timeout=5) == -signal.SIGKILL
    finally:
        worker.process.kill()
