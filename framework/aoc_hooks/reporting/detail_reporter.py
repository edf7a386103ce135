"""The terminal report for one solver, which prints each result as it arrives."""

import sys
from collections import Counter
from pathlib import Path
from textwrap import indent

from aoc_hooks.models.result import Case, CaseResult, Result, Status
from aoc_hooks.models.task import StackFrame
from aoc_hooks.reporting.captured_output import OutputReporter
from aoc_hooks.reporting.formatting import (
    STATUS_MARKS,
    collapse_repeated_message,
    format_count,
    format_input_name,
    format_parts,
    format_result,
)
from aoc_hooks.reporting.terminal import get_terminal_width, print_hint, print_line, status_line
from aoc_hooks.runner.plan import Plan
from aoc_hooks.runner.reporter import Progress, RunSummary
from aoc_hooks.workspace.files import format_path
lazy from aoc_hooks.reporting.profile import print_profiles

PROGRESS_DELAY_SECONDS = 0.3
MAX_INTERLEAVED_LINES = 12  # with more output lines between the results, they are printed again


class DetailReporter(OutputReporter):
    def __init__(
        self, verbose: bool, with_progress: bool, unmodified_template: Path | None = None
    ) -> None:
        """Print only the path `unmodified_template`, if given, unless the solver has an answer."""
        super().__init__(verbose)
        self._with_progress = with_progress
        self._unmodified_template = unmodified_template
        self._deferred_results: list[Result] = []
        self._has_printed_result = False
        self._interleaved_line_count = 0
        self._frame: StackFrame | None = None

    @property
    def status_suffix(self) -> str:
        """A suffix for the status line: the slow task's stack frame, and its omitted output."""
        text = ""
        if frame := self._frame:
            text += f" in {frame.function}, {Path(frame.path).name}:{frame.line}"
        if self.omitted_line_count:
            text += f", {self.omitted_line_count:,} lines omitted (see --verbose)"
        return text

    def on_solver_start(self, plan: Plan) -> None:
        self._plan = plan
        self._printer = _ResultPrinter(plan)
        self._printer.print_heading()

    def on_output(self, chunk: bytes) -> None:
        if self._unmodified_template:
            return
        if self._has_printed_result:
            self._interleaved_line_count += chunk.count(b"\n")
        super().on_output(chunk)

    def on_result(self, result: Result) -> None:
        self._deferred_results.append(result)
        if not isinstance(result, CaseResult) or result.answer is not None:
            self._unmodified_template = None
        while self._deferred_results and not self._unmodified_template:
            self._has_printed_result = True
            self._printer.add_result(self._deferred_results.pop(0))

    def on_progress(self, progress: Progress) -> None:
        self._frame = progress.frame
        if not self._with_progress or progress.seconds <= PROGRESS_DELAY_SECONDS:
            return
        case = progress.case
        label = f"part {case.part} " if case else "loading"
        input_name = format_input_name(case) if case else ""
        status_line.show(f"  {label} … {progress.seconds:.1f} s{self.status_suffix}  {input_name}")

    def on_run_finish(self, summary: RunSummary) -> None:
        if self._unmodified_template:
            print_line(f"  Write your code in {format_path(self._unmodified_template)}")
        if self._interleaved_line_count > MAX_INTERLEAVED_LINES and sys.stdout.isatty():
            print_line()
            self.on_solver_start(self._plan)
            for result in summary.results:
                self.on_result(result)
        if summary.profiles:
            print_profiles(summary)
        for cases, stack_trace in summary.interrupted_cases:
            if stack_trace:
                _print_interruption(cases, stack_trace)
        if not summary.is_complete:
            print_hint("Stopped.")


class _ResultPrinter:
    """Prints one pass over a plan's results. Passing examples are only counted."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._previous_result: Result | None = None
        # By part:
        self._pending_example_counts = Counter(case.part for case in plan.cases if case.declared)
        self._passed_example_counts: Counter[int] = Counter()
        self._parts_with_printed_example: set[int] = set()
        self._unwritten_parts: set[int] = set()

    def print_heading(self) -> None:
        solver = self._plan.solver
        heading = ": ".join(filter(None, [str(solver.puzzle or ""), self._plan.title]))
        print_line((heading, "bold"), (f"  {solver.name}", "dim"))

    def add_result(self, result: Result) -> None:
        if isinstance(result, CaseResult) and result.case.declared:
            self._add_example_result(result)
        elif not _is_skipped_nonexistent_part(result):
            self._print_result(result)

    def _add_example_result(self, result: CaseResult) -> None:
        part = result.case.part
        # Without an input, the first example's answer is printed in place of the input's.
        is_first_answer = not self._plan.has_input and part not in self._parts_with_printed_example
        if result.status is Status.PASS and not is_first_answer:
            self._passed_example_counts[part] += 1
        else:
            self._print_result(result)
            self._parts_with_printed_example.add(part)
        self._pending_example_counts[part] -= 1
        if not self._pending_example_counts[part] and self._passed_example_counts[part]:
            self._print_passed_count(part)

    def _print_passed_count(self, part: int) -> None:
        passed_count = self._passed_example_counts[part]
        noun = "other example" if part in self._parts_with_printed_example else "example"
        verb = "passes" if passed_count == 1 else "pass"
        text = f" {format_count(passed_count, noun)} {verb}"
        print_line(f"  part {part}  ", STATUS_MARKS[Status.PASS], text)

    def _print_result(self, result: Result) -> None:
        if isinstance(result, CaseResult) and result.is_unwritten and result.status.is_ok:
            if result.case.part in self._unwritten_parts:
                return  # an unwritten part is one line, however many cases it has
            self._unwritten_parts.add(result.case.part)
        collapsed_result = collapse_repeated_message(result, self._previous_result)
        print_line(*format_result(collapsed_result, get_terminal_width(sys.stdout)))
        self._previous_result = result


def _is_skipped_nonexistent_part(result: Result) -> bool:
    """Return True for a skipped part 2 of an event's last day."""
    if not (isinstance(result, CaseResult) and result.status is Status.SKIPPED):
        return False
    return result.case.part not in result.solver.puzzle.parts


def _print_interruption(cases: list[Case], stack_trace: str) -> None:
    task_name = f"{format_parts(cases)} on {format_input_name(cases[0])}" if cases else "loading"
    print_line(indent(f"Stopped {task_name}.\n{stack_trace}", "  "), to_stderr=True)
