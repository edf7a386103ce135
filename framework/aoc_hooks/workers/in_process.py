"""Running plugins in the host process: for pytest, which measures coverage, and for `aoc show`."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, chdir, closing, contextmanager
from types import ModuleType
from typing import Any

from aoc_hooks.loader import plugin_runner
from aoc_hooks.models.solver import Solver, WorkerRequest
from aoc_hooks.models.task import Task, TaskEvent, TaskFinished
from aoc_hooks.runtime.instruments import Instrument
from aoc_hooks.runtime.user_code import STANDARD_LIBRARY, Clock, UserFiles
from aoc_hooks.runtime.worker import WorkerContext
from aoc_hooks.workers.coroutines import resume_task
from aoc_hooks.workers.launcher import TOKEN_VARIABLE


class InProcessExecutor:
    """Behaves like a WorkerPool of size 1. It imports a solver once, so plan one case at a time."""

    def __init__(self) -> None:
        self.pending_events: list[tuple[Task, TaskEvent]] = []
        self.payloads: list[object] = []
        self.replies: Iterator[dict[str, Any]] | None = None
        self.on_cancel = ExitStack()

    @property
    def has_capacity(self) -> bool:
        return not self.pending_events

    def start(self, solver: Solver, task: Task) -> None:
        coroutine = solver.solve(task) if task.parts else solver.load(task)
        reply, is_finished = None, False
        while not is_finished:
            events, request = resume_task(coroutine, reply)
            self.pending_events += ((task, event) for event in events)
            is_finished = bool(events) and isinstance(events[-1], TaskFinished)
            if request:
                reply = self._execute_request(request)

    def poll(self, timeout_seconds: float) -> list[tuple[Task, TaskEvent]]:
        events, self.pending_events = self.pending_events, []
        return events

    def get_stack_trace(self, task: Task) -> str:
        return ""

    def release(self, solver: Solver) -> None:
        self.cancel()

    def cancel(self) -> None:
        self.replies = None
        self.on_cancel.close()

    def _execute_request(self, request: WorkerRequest) -> dict[str, Any]:
        self.payloads[:] = [request.payload]
        if not self.replies:
            context = self.on_cancel.enter_context(
                isolate_interpreter_state(request, self.payloads)
            )
            replies = plugin_runner.run_plugin(context, **request.arguments)
            self.replies = self.on_cancel.enter_context(closing(replies))
        return next(self.replies)


@contextmanager
def isolate_interpreter_state(
    request: WorkerRequest, payloads: list[object]
) -> Iterator[WorkerContext]:
    """Unload user modules, and afterwards restore the global state that solvers commonly change."""
    user_files = UserFiles(request.user_directories, STANDARD_LIBRARY)
    with ExitStack() as on_exit:
        on_exit.callback(sys.modules.update, dict(sys.modules))
        on_exit.callback(_remove_user_modules, user_files)
        on_exit.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        on_exit.callback(sys.set_int_max_str_digits, sys.get_int_max_str_digits())
        on_exit.callback(os.environ.update, dict(os.environ))
        on_exit.callback(os.environ.clear)
        on_exit.enter_context(chdir(os.curdir))
        for name in ("stdin", "stdout", "stderr", "meta_path", "path"):
            on_exit.callback(setattr, sys, name, getattr(sys, name))
        sys.meta_path, sys.path = sys.meta_path[:], sys.path[:]
        os.environ.pop(TOKEN_VARIABLE, None)
        _remove_user_modules(user_files)
        yield WorkerContext(user_files, Instrument(), Clock(), payloads.pop)


def _remove_user_modules(user_files: UserFiles) -> None:
    for name, module in list(sys.modules.items()):
        if name != "__main__" and any(path in user_files for path in _get_source_paths(module)):
            del sys.modules[name]


def _get_source_paths(module: ModuleType) -> list[str]:
    """Return the module's source file, or the directories of a namespace package."""
    attributes = getattr(module, "__dict__", {})
    if file := attributes.get("__file__"):
        return [file] if file.endswith(".py") else []  # an extension module cannot be reimported
    return list(getattr(attributes.get("__path__"), "_path", ()))
