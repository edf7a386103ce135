"""The main loop of every command and of pytest: plans go to an executor, results to a reporter."""

import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple, Protocol

from aoc_hooks.models.result import Case, Result
from aoc_hooks.models.solver import Solver
from aoc_hooks.models.task import (
    FileOpened,
    Notice,
    OutputChunk,
    Profile,
    StackFrame,
    Task,
    TaskEvent,
    TaskFinished,
)
from aoc_hooks.runner.evaluation import compare_solver_answers, find_unmatched_answers
from aoc_hooks.runner.plan import Plan
from aoc_hooks.runner.reporter import OrderedOutput, Position, Progress, Reporter, RunSummary
from aoc_hooks.runner.scheduler import Scheduler

POLL_INTERVAL_SECONDS = 0.02
MAX_CAPTURED_BYTES = 4000

type PuzzleCallback = Callable[[list[Result]], None]


class Executor(Protocol):
    """The interface of `WorkerPool` and `InProcessExecutor`."""

    @property
    def has_capacity(self) -> bool: ...
    def start(self, solver: Solver, task: Task) -> None: ...
    def poll(self, timeout_seconds: float, /) -> list[tuple[Task, TaskEvent]]: ...
    def get_stack_trace(self, task: Task) -> str: ...
    def release(self, solver: Solver) -> None: ...
    def cancel(self) -> None: ...


class PuzzlePlan(NamedTuple):
    """The plans of one puzzle's solvers."""

    plans: list[Plan]
    report_index: int = 0  # the indexes of a run are consecutive, from 0


class PuzzleFinished(NamedTuple):
    results: list[Result]


def run_plans(
    puzzle_plans: Iterable[PuzzlePlan],
    executor: Executor,
    reporter: Reporter,
    *,
    fails_if_empty: bool = False,
    on_puzzle_finished: PuzzleCallback | None = None,
    on_file_opened: Callable[[FileOpened], None] | None = None,
) -> RunSummary:
    """Run `puzzle_plans` to completion. With `fails_if_empty`, fail if every result is skipped."""
    runner = Runner(puzzle_plans, executor, reporter)
    try:
        while not runner.is_done:
            for event in runner.advance():
                if on_puzzle_finished and isinstance(event, PuzzleFinished):
                    on_puzzle_finished(event.results)
                elif on_file_opened and isinstance(event, FileOpened):
                    on_file_opened(event)
    except KeyboardInterrupt:
        runner.finish()
        raise
    finally:
        executor.cancel()
    return runner.finish(fails_if_empty)


@dataclass
class _RunningTask:
    scheduler: Scheduler
    position: Position
    cases: list[Case]
    start_time: float
    captured_output: bytes = b""
    frame: StackFrame | None = None


class Runner:
    """A run that the caller advances in steps, so that watch can handle saves and keys between."""

    def __init__(
        self, puzzle_plans: Iterable[PuzzlePlan], executor: Executor, reporter: Reporter
    ) -> None:
        """Prepare to start `puzzle_plans` in iteration order."""
        self.output = OrderedOutput(reporter)
        self._executor = executor
        self._reporter = reporter
        self._puzzle_plans = iter(puzzle_plans)
        self._next_puzzle_plan = next(self._puzzle_plans, None)
        self._sequence_numbers = count()
        self._active_schedulers: dict[Scheduler, int] = {}  # scheduler -> sequence number
        self._running_tasks: dict[Task, _RunningTask] = {}
        # By report index:
        self._running_puzzles: dict[int, list[Scheduler]] = {}
        self._finished_puzzles: dict[int, tuple[list[Scheduler], list[Result]]] = {}
        self._next_report_index = 0
        self._finished_solver_count = 0
        self._reported_results: list[Result] = []
        self._reported_notices: set[str] = set()
        self._profiles: dict[Position, tuple[list[Case], Profile]] = {}

    @property
    def is_done(self) -> bool:
        return not (self._next_puzzle_plan or self._running_puzzles)

    def advance(
        self, timeout_seconds: float = POLL_INTERVAL_SECONDS
    ) -> list[FileOpened | PuzzleFinished]:
        """Start tasks, wait up to `timeout_seconds` for their events, and report new results."""
        self._start_tasks()
        events = self._executor.poll(timeout_seconds if self._running_tasks else 0)
        opened_files = [
            event._replace(solver_name=self._running_tasks[task].scheduler.solver.name)
            for task, event in events
            if isinstance(event, FileOpened)
        ]
        for task, event in events:
            self._handle_event(task, event)
        for scheduler in list(self._active_schedulers):
            self._collect_results(scheduler)
        self._start_tasks()  # before reporting, so that no worker is idle meanwhile
        self.output.release(self._get_first_pending_position(), time.monotonic())
        finished_puzzles = [self._finish_puzzle(index) for index in self._list_completed_indexes()]
        while self._next_report_index in self._finished_puzzles:
            self._report_puzzle(self._next_report_index)
            self._next_report_index += 1
        if self._running_tasks:
            self._reporter.on_progress(self._get_progress())
        return [*opened_files, *finished_puzzles]

    def list_current_results(self) -> list[Result]:
        """Return every result so far, including the warnings of finished control runs."""
        results = list(self._reported_results)
        for _, puzzle_results in self._finished_puzzles.values():
            results += puzzle_results
        for schedulers in self._running_puzzles.values():
            for scheduler in schedulers:
                results += scheduler.list_results()
        return results

    def cancel(self) -> None:
        """Stop the running tasks, and flush the buffered output."""
        self._executor.cancel()
        self.output.flush()

    def finish(self, fails_if_empty: bool = False) -> RunSummary:
        """Report the remaining results and the summary. After Ctrl-C, both are partial."""
        is_complete = self.is_done
        interrupted_cases = [
            (running.scheduler.get_pending_cases(task), self._executor.get_stack_trace(task))
            for task, running in self._running_tasks.items()
            if self._reporter.streams_output and task in running.scheduler.running_tasks
        ]
        self.cancel()
        for report_index, schedulers in list(self._running_puzzles.items()):
            schedulers[:] = [scheduler for scheduler in schedulers if scheduler.results]
            self._finish_puzzle(report_index, is_complete=False)
        for report_index in sorted(self._finished_puzzles):
            self._report_puzzle(report_index)
        results = self._reported_results
        summary = RunSummary(
            results=results,
            is_complete=is_complete,
            is_empty=fails_if_empty and not any(result.is_checked for result in results),
            profiles=[self._profiles[position] for position in sorted(self._profiles)],
            interrupted_cases=interrupted_cases,
        )
        self._reporter.on_run_finish(summary)
        return summary

    def _start_tasks(self) -> None:
        while self._executor.has_capacity:
            if self._start_next_task():
                continue
            if not self._next_puzzle_plan:
                return
            self._start_puzzle(self._next_puzzle_plan)
            self._next_puzzle_plan = next(self._puzzle_plans, None)

    def _start_next_task(self) -> bool:
        """Start a task of the earliest scheduler that has one. Return False if none has."""
        for scheduler, sequence_number in self._active_schedulers.items():
            if task := scheduler.take_next_task():
                first_position = next(iter(scheduler.running_tasks[task]), scheduler.load_position)
                self._running_tasks[task] = _RunningTask(
                    scheduler=scheduler,
                    position=(sequence_number, first_position),
                    cases=scheduler.get_pending_cases(task),
                    start_time=time.monotonic(),
                )
                self._executor.start(scheduler.solver, task)
                return True
        return False

    def _start_puzzle(self, puzzle_plan: PuzzlePlan) -> None:
        schedulers = [Scheduler(plan) for plan in puzzle_plan.plans]
        self._running_puzzles[puzzle_plan.report_index] = schedulers
        for scheduler in schedulers:
            self._active_schedulers[scheduler] = next(self._sequence_numbers)
            self._reporter.on_solver_start(scheduler.plan)

    def _handle_event(self, task: Task, event: TaskEvent) -> None:
        running = self._running_tasks[task]
        match event:
            case OutputChunk(chunk) if self._reporter.streams_output:
                self.output.add_output(running.position, chunk, time.monotonic())
            case OutputChunk(chunk):
                running.captured_output = (running.captured_output + chunk)[-MAX_CAPTURED_BYTES:]
            case Notice(text) if text not in self._reported_notices:
                self._reported_notices.add(text)
                self._reporter.on_notice(text)
            case StackFrame():
                running.frame = event
            case Profile():
                self._profiles[running.position] = running.cases, event
            case _:
                output_text = running.captured_output.decode(errors="replace")
                running.scheduler.handle_event(task, event, output_text.replace("\r\n", "\n"))
        if isinstance(event, TaskFinished):
            del self._running_tasks[task]
            self.output.finish_output(running.position)

    def _collect_results(self, scheduler: Scheduler) -> None:
        sequence_number = self._active_schedulers[scheduler]
        for position, result in scheduler.take_new_results():
            self.output.add_result((sequence_number, position), result, time.monotonic())
        if scheduler.is_done:
            del self._active_schedulers[scheduler]
            self._finished_solver_count += 1
            self._executor.release(scheduler.solver)

    def _get_first_pending_position(self) -> Position:
        for scheduler, sequence_number in self._active_schedulers.items():
            return sequence_number, scheduler.first_pending_position
        return sys.maxsize, 0

    def _list_completed_indexes(self) -> list[int]:
        return [
            report_index
            for report_index, schedulers in self._running_puzzles.items()
            if self._active_schedulers.keys().isdisjoint(schedulers)
        ]

    def _finish_puzzle(self, report_index: int, is_complete: bool = True) -> PuzzleFinished:
        schedulers = self._running_puzzles.pop(report_index)
        results = [result for scheduler in schedulers for result in scheduler.list_results()]
        results = compare_solver_answers(results)
        if is_complete:
            cases = (case for scheduler in schedulers for case in scheduler.plan.cases)
            results += find_unmatched_answers(cases, results)
        self._finished_puzzles[report_index] = schedulers, results
        return PuzzleFinished(results)

    def _report_puzzle(self, report_index: int) -> None:
        schedulers, results = self._finished_puzzles.pop(report_index)
        for scheduler in schedulers:
            solver_results = [result for result in results if result.solver is scheduler.solver]
            self._reporter.on_solver_finish(scheduler.solver, solver_results)
            self._reported_results += solver_results

    def _get_progress(self) -> Progress:
        task, oldest = next(iter(self._running_tasks.items()))
        return Progress(
            finished_solver_count=self._finished_solver_count,
            solver=oldest.scheduler.solver,
            case=next(iter(oldest.scheduler.get_pending_cases(task)), None),
            seconds=time.monotonic() - oldest.start_time,
            frame=oldest.frame,
        )
