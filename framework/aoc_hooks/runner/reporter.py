"""The reporter interface, and the ordering of results and output from concurrent cases."""

import math
from dataclasses import dataclass, field
from typing import IO, NamedTuple
lazy from tempfile import SpooledTemporaryFile

from aoc_hooks.models.result import Case, Result
from aoc_hooks.models.solver import Solver
from aoc_hooks.models.task import Profile, StackFrame
from aoc_hooks.runner.plan import Plan

REORDER_DELAY_SECONDS = 0.15  # how long a result or output waits for earlier cases
READ_CHUNK_BYTES = 2**16
MAX_IN_MEMORY_BYTES = 2**20

type Position = tuple[int, int]  # a scheduler's sequence number, and a position in that scheduler


class Progress(NamedTuple):
    """The number of finished solvers, and the state of the longest-running task."""

    finished_solver_count: int
    solver: Solver
    case: Case | None  # None for a load task
    seconds: float
    frame: StackFrame | None = None


class RunSummary(NamedTuple):
    results: list[Result]
    is_complete: bool  # False after Ctrl-C
    is_empty: bool  # `fails_if_empty` was set, and every result is skipped
    profiles: list[tuple[list[Case], Profile]]
    interrupted_cases: list[tuple[list[Case], str]]  # each task's cases and stack trace

    @property
    def is_ok(self) -> bool:
        has_failure = any(not result.status.is_ok for result in self.results)
        return self.is_complete and not (self.is_empty or has_failure)


class Reporter:
    """A reporter that ignores every event. Subclasses override the callbacks that they need."""

    streams_output = False  # False: each result holds the tail of its captured output instead

    def on_solver_start(self, plan: Plan) -> None:
        """Handle the start of a solver, before its first task."""

    def on_notice(self, text: str) -> None:
        """Handle a notice. Each distinct `text` is reported once in a run."""

    def on_output(self, chunk: bytes) -> None:
        """Handle captured output. All chunks up to `on_output_end` belong to one task."""

    def on_output_end(self) -> None:
        """Handle the end of one task's captured output."""

    def on_result(self, result: Result) -> None:
        """Handle a result, at most `REORDER_DELAY_SECONDS` after it is known."""

    def on_solver_finish(self, solver: Solver, results: list[Result]) -> None:
        """Handle a solver's final results, in report order, after its puzzle has finished."""

    def on_progress(self, progress: Progress) -> None:
        """Handle one iteration of the main loop."""

    def on_run_finish(self, summary: RunSummary) -> None:
        """Handle the end of the run, also after Ctrl-C."""


def _create_buffer_file() -> IO[bytes]:
    return SpooledTemporaryFile(MAX_IN_MEMORY_BYTES)


@dataclass
class _OutputBuffer:
    start_time: float
    file: IO[bytes] = field(default_factory=_create_buffer_file)
    is_finished: bool = False


class OrderedOutput:
    """A buffer before a reporter. It streams one task's output at a time, and sorts results."""

    def __init__(self, reporter: Reporter) -> None:
        self.reporter = reporter
        self.reported_results: list[Result] = []
        # Each value is (arrival time, result).
        self._buffered_results: dict[Position, tuple[float, Result]] = {}
        self._output_buffers: dict[Position, _OutputBuffer] = {}
        self._streaming_position: Position | None = None

    def add_result(self, position: Position, result: Result, now: float) -> None:
        self._buffered_results[position] = now, result

    def add_output(self, position: Position, chunk: bytes, now: float) -> None:
        if position == self._streaming_position:
            self.reporter.on_output(chunk)
            return
        if position not in self._output_buffers:
            self._output_buffers[position] = _OutputBuffer(now)
        self._output_buffers[position].file.write(chunk)

    def finish_output(self, position: Position) -> None:
        if position == self._streaming_position:
            self.reporter.on_output_end()
            self._streaming_position = None
        elif position in self._output_buffers:
            self._output_buffers[position].is_finished = True

    def release(self, first_pending_position: Position, now: float) -> None:
        """Flush items up to `first_pending_position`, or older than `REORDER_DELAY_SECONDS`."""
        arrival_times = [(position, time) for position, (time, _) in self._buffered_results.items()]
        arrival_times += [
            (position, item.start_time) for position, item in self._output_buffers.items()
        ]
        overdue_positions = [
            position for position, time in arrival_times if now - time >= REORDER_DELAY_SECONDS
        ]
        last_position = max([first_pending_position, *overdue_positions])
        for position in sorted(
            {position for position, _ in arrival_times if position <= last_position}
        ):
            if position in self._output_buffers and self._streaming_position is None:
                self._start_streaming(position)
            if position in self._buffered_results:
                _, result = self._buffered_results.pop(position)
                self.reported_results.append(result)
                self.reporter.on_result(result)

    def flush(self) -> None:
        """Report everything that is buffered."""
        for position in filter(None, [self._streaming_position, *self._output_buffers]):
            self.finish_output(position)
        self.release((0, 0), now=math.inf)

    def _start_streaming(self, position: Position) -> None:
        buffer = self._output_buffers.pop(position)
        self._streaming_position = position
        with buffer.file:
            buffer.file.seek(0)
            while chunk := buffer.file.read(READ_CHUNK_BYTES):
                self.reporter.on_output(chunk)
        if buffer.is_finished:
            self.finish_output(position)
