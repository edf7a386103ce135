"""Running each case in a new process, so that no case can affect another."""

import signal
import sys
import time
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, Self

from aoc_hooks.errors import UsageError
from aoc_hooks.interrupts import defer_interrupts, override_signal_handler
from aoc_hooks.models.solver import (
    InterpreterKind,
    Solver,
    TaskCoroutine,
    WorkerExited,
    WorkerReply,
    WorkerRequest,
)
from aoc_hooks.models.task import (
    AccessKind,
    FileOpened,
    Instrument,
    LineTiming,
    Notice,
    Outcome,
    OutcomeKind,
    OutputChunk,
    Profile,
    StackFrame,
    Task,
    TaskEvent,
    TaskFinished,
)
from aoc_hooks.workers.coroutines import resume_task, shorten_paths
from aoc_hooks.workers.interpreter import (
    MIN_PLUGIN_VERSION,
    create_startup_error,
    find_project_interpreter,
    format_interpreter,
)
from aoc_hooks.workers.launcher import (
    HOST_INTERPRETER,
    Interpreter,
    Launcher,
    Preloading,
    Process,
    signal_group,
)
from aoc_hooks.workers.preloading import PreloadPolicy
from aoc_hooks.workers.supervisor import (
    CompiledCode,
    Message,
    Supervisor,
    WorkerEvent,
    wait_for_readable,
)
from aoc_hooks.workspace.paths import Workspace
lazy from aoc_hooks.workers import install_hints


@dataclass(eq=False)
class _RunningTask:
    solver: Solver
    task: Task
    coroutine: TaskCoroutine
    interpreter: Interpreter = HOST_INTERPRETER
    worker: Supervisor | None = None


class WorkerPool:
    """A context manager in which only `poll` raises KeyboardInterrupt, at a consistent state."""

    def __init__(
        self, launcher: Launcher, workspace: Workspace, size: int, for_debugger: bool = False
    ) -> None:
        self.launcher, self.workspace = launcher, workspace
        self.size, self.for_debugger = size, for_debugger
        self.cached_project_interpreter: Interpreter | None = None
        self.running_tasks: list[_RunningTask] = []
        # A worker that has loaded a solver is kept for the solver's first case.
        self.finished_load_tasks: dict[Solver, _RunningTask] = {}
        self.preload_policy = PreloadPolicy()
        self.compiled_code: dict[Solver, dict[Interpreter, CompiledCode]] = {}
        self.pending_events: list[tuple[Task, TaskEvent]] = []
        self.received_signals: list[int] = []
        self.on_exit = ExitStack()

    def __enter__(self) -> Self:
        self.received_signals = self.on_exit.enter_context(defer_interrupts())
        if self.for_debugger:  # the debugger handles Ctrl-C
            self.on_exit.enter_context(
                override_signal_handler(signal.SIGINT, lambda signal_number, frame: None)
            )
        if sys.platform != "win32":
            self.on_exit.enter_context(override_signal_handler(signal.SIGTSTP, self._suspend))
        self.on_exit.callback(self.cancel)
        return self

    def __exit__(self, *exception: object) -> None:
        self.on_exit.close()

    @property
    def has_capacity(self) -> bool:
        # A finished task keeps its slot until it is polled. A script's load task finishes at once,
        # so otherwise every puzzle would be planned before the first case starts.
        finished_count = sum(isinstance(event, TaskFinished) for _, event in self.pending_events)
        return len(self.running_tasks) + finished_count < self.size

    @property
    def project_interpreter(self) -> Interpreter:
        """Resolved on first use, so that bundled solvers run even if it is broken."""
        if not self.cached_project_interpreter:
            self.cached_project_interpreter = find_project_interpreter(self.workspace)
        return self.cached_project_interpreter

    def reconfigure(self, workspace: Workspace, size: int) -> None:
        """Apply a reloaded config.yaml to the next run."""
        self.workspace, self.size, self.cached_project_interpreter = workspace, size, None

    def start(self, solver: Solver, task: Task) -> None:
        coroutine = solver.solve(task) if task.parts else solver.load(task)
        running = _RunningTask(solver, task, coroutine)
        self.running_tasks.append(running)
        self._resume(running, None)

    def poll(self, timeout_seconds: float) -> list[tuple[Task, TaskEvent]]:
        """Wait up to `timeout_seconds` for events. A task's last event is `TaskFinished`."""
        if self.received_signals:
            raise KeyboardInterrupt
        active = [(running, running.worker) for running in self.running_tasks if running.worker]
        pipes = [pipe for _, worker in active for pipe in worker.open_pipes]
        ready_pipes = set(wait_for_readable(pipes, 0 if self.pending_events else timeout_seconds))
        # Read before handling: a new worker's pipes may reuse a terminated worker's descriptors.
        worker_events = [list(worker.read_events(ready_pipes)) for _, worker in active]
        for (running, worker), events in zip(active, worker_events, strict=True):
            for event in [*events, None]:  # None resumes a coroutine that has its own timers
                if running.worker is worker and running in self.running_tasks:
                    self._handle_event(running, worker, event)
        task_events, self.pending_events = self.pending_events, []
        return task_events

    def get_stack_trace(self, task: Task) -> str:
        """Return the current stack of a running task. Only `cancel` may follow."""
        for running in self.running_tasks:
            if running.task is task and running.worker and running.worker.pid:
                return shorten_paths(running.worker.get_stack_trace())
        return ""

    def release(self, solver: Solver) -> None:
        """Free the resources of `solver`, which has no more tasks."""
        self.preload_policy.predictions.pop(solver, None)
        self.compiled_code.pop(solver, None)
        if load_task := self.finished_load_tasks.pop(solver, None):
            self._terminate_worker(load_task)

    def cancel(self) -> None:
        while self.running_tasks:
            running = self.running_tasks.pop()
            self._terminate_worker(running, include_descendants=True)
            running.coroutine.close()
        for solver in {*self.finished_load_tasks, *self.preload_policy.predictions}:
            self.release(solver)
        self.pending_events.clear()

    def _handle_event(
        self, running: _RunningTask, worker: Supervisor, event: WorkerEvent | None
    ) -> None:
        match event:
            case Message():
                self._handle_message(running, worker, event)
            case WorkerExited(outcome) if worker.pid is None:
                self._handle_startup_failure(running, worker, outcome)
            case WorkerExited(outcome):
                is_timeout = outcome.kind is OutcomeKind.TIMEOUT
                self._terminate_worker(running, include_descendants=is_timeout)
                self._resume(running, event)
            case _ if worker.request.captures_output:
                self._resume(running, event)
            case OutputChunk():
                self.pending_events.append((running.task, event))

    def _handle_message(self, running: _RunningTask, worker: Supervisor, message: Message) -> None:
        match message:
            case ("ready", (_, (implementation, *version), _)):
                self._handle_ready(running, worker, implementation, tuple(version))
            case ("no profiler", _):
                raise UsageError(install_hints.format_missing_profiler_error(running.interpreter))
            case ("reply", reply):
                self._add_missing_module_hint(reply, running.interpreter, worker.request)
                self._resume(running, reply)
            case ("compiled", (path, source, marshaled_code)):
                self._get_compiled_code(running)[path] = source, marshaled_code
            case ("library", module_name):
                self._handle_library_import(running, module_name)
            case ("restart", _):
                self.preload_policy.forbid_preloading(running.solver)
                self._dispatch_request(running, worker.request)
            case _:
                self.pending_events.append((running.task, _convert_to_task_event(message)))

    def _handle_ready(
        self,
        running: _RunningTask,
        worker: Supervisor,
        implementation: str,
        version: tuple[int, ...],
    ) -> None:
        self.launcher.versions[running.interpreter] = version
        if self._select_interpreter(worker.request) != running.interpreter:  # unsupported version
            self._dispatch_request(running, worker.request)
            return
        worker.send_setup(self._get_compiled_code(running))
        if running.interpreter != HOST_INTERPRETER:
            product = "PyPy for Python" if implementation == "pypy" else "Python"
            description = f"{product} {'.'.join(map(str, version))}"
            notice = Notice(f"Using {format_interpreter(running.interpreter)} ({description})")
            self.pending_events.append((running.task, notice))

    def _handle_library_import(self, running: _RunningTask, module_name: str) -> None:
        if (
            self.preload_policy.predict_imports(running.solver).preloading
            is not Preloading.FORBIDDEN
        ):
            self.preload_policy.record_library_import(running.solver)
            self.launcher.preload_library(running.interpreter, module_name)

    def _handle_startup_failure(
        self, running: _RunningTask, worker: Supervisor, outcome: Outcome
    ) -> None:
        """Retry in a spawned worker without libraries, since preloading one can kill a process."""
        if worker.process.is_pristine:
            reason = worker.startup_output.decode(errors="replace") or outcome.message or ""
            raise create_startup_error(running.interpreter, reason)
        self.launcher.disable_forking(running.interpreter)
        self.preload_policy.forbid_preloading(running.solver)
        self._dispatch_request(running, worker.request)

    def _get_compiled_code(self, running: _RunningTask) -> CompiledCode:
        by_interpreter = self.compiled_code.setdefault(running.solver, {})
        return by_interpreter.setdefault(running.interpreter, {})

    def _select_interpreter(self, request: WorkerRequest) -> Interpreter:
        if request.interpreter is InterpreterKind.HOST:
            return HOST_INTERPRETER
        if request.interpreter is InterpreterKind.PROJECT:
            return self.project_interpreter
        # The version is unknown until the first worker is ready.
        version = self.launcher.versions.get(self.project_interpreter, MIN_PLUGIN_VERSION)
        return self.project_interpreter if version >= MIN_PLUGIN_VERSION else HOST_INTERPRETER

    def _add_missing_module_hint(
        self, reply: dict[str, Any], interpreter: Interpreter, request: WorkerRequest
    ) -> None:
        if not (module_name := reply.get("missing_module")):
            return
        if request.interpreter is InterpreterKind.HOST:
            hint = install_hints.format_missing_module_hint(module_name, interpreter, None)
        elif interpreter == self.project_interpreter:
            hint = install_hints.format_missing_module_hint(
                module_name, interpreter, self.workspace
            )
        else:
            hint = install_hints.format_old_interpreter_hint(module_name, self.project_interpreter)
        reply["message"] += f"\n{hint}"

    def _resume(self, running: _RunningTask, reply: WorkerReply) -> None:
        events, request = resume_task(running.coroutine, reply)
        self.pending_events += ((running.task, event) for event in events)
        if request:
            self._dispatch_request(running, request)
        elif events and isinstance(events[-1], TaskFinished):
            self.running_tasks.remove(running)
            if running.worker and running.worker.request.payload is None:
                self.finished_load_tasks[running.solver] = running
            else:
                self._terminate_worker(running)

    def _dispatch_request(self, running: _RunningTask, request: WorkerRequest) -> None:
        """Send `request` to the worker that loaded the solver, or else to a new worker."""
        self._terminate_worker(running)
        load_task = self.finished_load_tasks.get(running.solver)
        if load_task and load_task.worker and load_task.task.instrument is running.task.instrument:
            del self.finished_load_tasks[running.solver]
            running.interpreter, running.worker = load_task.interpreter, load_task.worker
            running.worker.send_payload(request, running.task)
        else:
            task = request.task or running.task
            running.interpreter = self._select_interpreter(request)
            running.worker = Supervisor(self._launch_process(running, request, task), request, task)

    def _launch_process(self, running: _RunningTask, request: WorkerRequest, task: Task) -> Process:
        runner_module = request.runner.partition(":")[0]
        preloading, module_names = self.preload_policy.predict_imports(running.solver)
        try:
            if task.instrument is Instrument.DEBUGGER:
                return self.launcher.launch_with_terminal(running.interpreter)
            return self.launcher.launch(
                running.interpreter, runner_module, preloading, module_names
            )
        except OSError as error:
            raise create_startup_error(running.interpreter, str(error)) from None

    def _terminate_worker(self, running: _RunningTask, include_descendants: bool = False) -> None:
        if running.worker:
            running.worker.terminate(include_descendants=include_descendants)
            running.worker = None

    def _suspend(self, signal_number: int, frame: object) -> None:
        """Handle Ctrl-Z: stop the workers with the host process, and extend their deadlines."""
        if sys.platform == "win32":
            return
        start_time = time.monotonic()
        workers = [running.worker for running in self.running_tasks if running.worker]
        pids = [worker.pid for worker in workers if worker.pid]
        for pid in pids:
            signal_group(pid, signal.SIGSTOP)
        signal.signal(signal_number, signal.SIG_DFL)
        signal.raise_signal(signal_number)  # returns after SIGCONT
        signal.signal(signal_number, self._suspend)
        for pid in pids:
            signal_group(pid, signal.SIGCONT)
        for worker in workers:
            worker.deadline += time.monotonic() - start_time


def _convert_to_task_event(message: Message) -> TaskEvent:
    """Convert a "file", "location" or "profile" message."""
    if message.kind == "file":
        path, signature, is_write, kind = message.value
        return FileOpened(path, signature, is_write, kind=AccessKind(kind))
    if message.kind == "location":
        return StackFrame(*message.value[0])
    seconds, line_timings = message.value
    return Profile(seconds, [LineTiming(*timing) for timing in line_timings])
