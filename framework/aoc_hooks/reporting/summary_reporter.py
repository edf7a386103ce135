"""The terminal report for several solvers: a row for each, the failures, and totals."""

import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise

from aoc_hooks.models.result import CaseResult, Result, SkipReason, Status, filter_case_results
from aoc_hooks.models.solver import Solver
from aoc_hooks.models.task import ResultKind
from aoc_hooks.reporting.captured_output import OutputReporter
from aoc_hooks.reporting.formatting import (
    FAILURE_MARK,
    MULTILINE_PLACEHOLDER,
    STATUS_MARKS,
    collapse_repeated_message,
    format_count,
    format_duration,
    format_result,
    get_status_mark,
)
from aoc_hooks.reporting.terminal import Segment, get_terminal_width, print_line, status_line
from aoc_hooks.runner.reporter import Progress, Reporter, RunSummary

BAR_WIDTH = 24
COUNT_WIDTH = 6
TIME_WIDTH = 9
ANSWER_WIDTH = 15
MARK_WIDTH = 4  # a status mark, with its padding
MAX_SLOWEST_COUNT = 3


def show_progress(finished_count: int, total_count: int, progress: Progress) -> None:
    bar = ("█" * (BAR_WIDTH * finished_count // total_count)).ljust(BAR_WIDTH, "░")
    counts = f"{finished_count}/{total_count}"
    status_line.show(f"{bar} {counts}  {progress.solver.name}  {progress.seconds:.1f} s")


class ProgressReporter(Reporter):
    """Shows only notices and a progress bar, across several runs."""

    def __init__(self, solver_count: int, get_finished_count: Callable[[], int]) -> None:
        self._solver_count = solver_count
        self._get_finished_count = get_finished_count
        self._printed_notices: set[str] = set()

    def on_notice(self, text: str) -> None:
        if text not in self._printed_notices:
            self._printed_notices.add(text)
            print_line((text, "dim"), to_stderr=True)

    def on_progress(self, progress: Progress) -> None:
        show_progress(self._get_finished_count(), self._solver_count, progress)


class SummaryReporter(OutputReporter):
    def __init__(
        self,
        solvers: Sequence[Solver],
        input_parts: Sequence[int],
        verbose: bool,
        streams_output: bool,
    ) -> None:
        """Prepare a table with an answer column for each of `input_parts`."""
        super().__init__(verbose, streams_output)
        self._solver_count = len(solvers)
        self._input_parts = input_parts
        self._name_width = max(len("Solver"), *(len(solver.name) for solver in solvers))
        self._start_time = time.monotonic()
        self._durations: dict[str, float] = {}  # by the name of each solver that has a row
        self._unchanged_count = 0
        self._failed_solver_names: list[str] = []

    def on_solver_finish(self, solver: Solver, results: list[Result]) -> None:
        if any(result.skip_reason is SkipReason.UNCHANGED for result in results):
            self._unchanged_count += 1
            return
        if not self._durations:
            self._print_header()
        self._print_rows(solver, results)
        timed_kind = ResultKind.INPUT if self._input_parts else ResultKind.EXAMPLE
        timed_results = filter_case_results(results, timed_kind)
        self._durations[solver.name] = sum(result.seconds for result in timed_results)
        failures = [result for result in results if not result.status.is_ok]
        if failures:
            self._failed_solver_names.append(solver.name)
            _print_result(failures[0])
        for previous, failure in pairwise(failures):
            _print_result(collapse_repeated_message(failure, previous))

    def on_progress(self, progress: Progress) -> None:
        show_progress(progress.finished_solver_count, self._solver_count, progress)

    def on_run_finish(self, summary: RunSummary) -> None:
        self._print_totals(summary)
        slow_puzzles = {
            result.solver.puzzle
            for result in summary.results
            if result.skip_reason is SkipReason.SLOW
        }
        if slow_puzzles:
            day_count = format_count(len(slow_puzzles), "day")
            print_line(f"Skipped as slow: the inputs of {day_count}. Pass --slow to run them.")
        if len(self._durations) > 1:
            self._print_slowest_solvers()
        _print_list("Failed:  ", self._failed_solver_names, "red")

    def _print_totals(self, summary: RunSummary) -> None:
        status_counts = Counter[str](
            result.status
            for result in summary.results
            if result.skip_reason is not SkipReason.UNCHANGED
        ).most_common()
        if self._unchanged_count:
            status_counts.append(("unchanged", self._unchanged_count))
        totals = ", ".join(f"{count} {status}" for status, count in status_counts) or "no results"
        duration = format_duration(time.monotonic() - self._start_time)
        solver_count = format_count(len(self._durations) + self._unchanged_count, "solver")
        prefix = "" if summary.is_complete else "Stopped after "
        if self._durations:
            print_line()
        print_line(f"{prefix}{solver_count} in {duration}: {totals}")

    def _print_slowest_solvers(self) -> None:
        slowest = sorted(self._durations.items(), key=lambda item: -item[1])[:MAX_SLOWEST_COUNT]
        lines = [f"{name} {format_duration(seconds)}" for name, seconds in slowest if seconds]
        _print_list("Slowest: ", lines, "dim")

    def _print_header(self) -> None:
        header = f"{'Solver':{self._name_width}}  Examples"
        if self._input_parts:
            header += "Time".rjust(TIME_WIDTH)
        for part in self._input_parts:
            header += f"  Part {part}".ljust(MARK_WIDTH + ANSWER_WIDTH)
        print_line((header.rstrip(), "dim"))

    def _print_rows(self, solver: Solver, results: list[Result]) -> None:
        """Print the solver's row with the personal input, then a row for each other input."""
        input_results = filter_case_results(results, ResultKind.INPUT)
        personal_results = [
            result for result in input_results if result.case.input_info.is_personal
        ]
        solver_cells = [solver.name.ljust(self._name_width), "  ", *_format_examples_cell(results)]
        is_ok = all(result.status.is_ok for result in results)
        if self._input_parts and is_ok and not input_results:
            solver_cells.append(("no input".rjust(TIME_WIDTH), "dim"))
        _print_input_row(solver_cells, personal_results)
        for input_info, part_results in groupby(input_results, lambda item: item.case.input_info):
            if not input_info.is_personal:
                label = f"  {input_info.name}".ljust(self._name_width + MARK_WIDTH + COUNT_WIDTH)
                _print_input_row([label], list(part_results))


def _format_examples_cell(results: list[Result]) -> list[Segment]:
    examples = filter_case_results(results, ResultKind.EXAMPLE)
    statuses = [result.status for result in examples if not result.skip_reason]
    if not statuses:
        return [STATUS_MARKS[Status.SKIPPED], " " * (1 + COUNT_WIDTH)]
    passed_count = sum(status.is_ok for status in statuses)
    mark = STATUS_MARKS[Status.PASS] if passed_count == len(statuses) else FAILURE_MARK
    return [mark, " ", f"{passed_count}/{len(statuses)}".ljust(COUNT_WIDTH)]


def _print_input_row(leading_cells: list[Segment], part_results: list[CaseResult]) -> None:
    """Print the answers last, so that a long one does not misalign the other columns."""
    row = list(leading_cells)
    if part_results:
        seconds = sum(result.seconds for result in part_results)
        row.append(((format_duration(seconds) if seconds else "").rjust(TIME_WIDTH), "dim"))
    for result in part_results:
        width = 0 if result is part_results[-1] else ANSWER_WIDTH
        row += ["  ", get_status_mark(result), " ", _format_answer_cell(result).ljust(width)]
    print_line(*row)
    for result in part_results:
        if result.status.is_ok and _has_details(result):
            _print_result(result)


def _format_answer_cell(result: CaseResult) -> str:
    text = result.status if result.answer is None else result.answer
    if "\n" in text:
        return MULTILINE_PLACEHOLDER
    if not result.part:
        text += " (part not known)"
    if result.outcome and result.outcome.warning:
        text += "?"
    return text


def _has_details(result: CaseResult) -> bool:
    """Return True for an answer that has several lines or a message."""
    answer = result.outcome and result.outcome.answer
    return bool(answer and ("\n" in (answer.ascii_art or answer.text) or result.message))


def _print_result(result: Result) -> None:
    print_line(*format_result(result, get_terminal_width(sys.stdout)))


def _print_list(label: str, items: list[str], style: str) -> None:
    if items:
        separator = "\n" + " " * len(label)
        print_line((label + separator.join(items), style))
