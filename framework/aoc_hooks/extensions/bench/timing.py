"""Statistics over the repeated runs of a solver's correct cases."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from statistics import median
from typing import NamedTuple

from aoc_hooks.models.result import (
    Case,
    CaseResult,
    Result,
    SkipReason,
    Status,
    filter_case_results,
)
from aoc_hooks.models.solver import Solver
from aoc_hooks.models.task import ResultKind

PHASES = ("import", "parse", "part1", "part2")


class TimingStats(NamedTuple):
    """The field names are JSON keys."""

    median: float
    spread: float  # the median absolute deviation
    runs: int


def compute_stats(samples: Sequence[float]) -> TimingStats:
    median_value = median(samples)
    spread = median(abs(sample - median_value) for sample in samples)
    return TimingStats(median_value, spread, len(samples))


class SolverTiming:
    """One solver's measurements. The first round is an ordinary run, examples included."""

    def __init__(self, solver: Solver, title: str, results: list[Result]) -> None:
        self.solver = solver
        self.title = title
        self.failures = [result for result in results if not result.status.is_ok]
        self.is_skipped_as_slow = any(result.skip_reason is SkipReason.SLOW for result in results)
        self.calibration_seconds: list[float] = []  # one after each round, if calibrated
        has_input = any(result.kind is ResultKind.INPUT for result in results)
        timed_kind = ResultKind.INPUT if has_input else ResultKind.EXAMPLE
        timed_results = filter_case_results(results, timed_kind)
        failed_parts = {result.case.part for result in timed_results if not result.status.is_ok}
        self.results_by_part: dict[int, list[CaseResult]] = {}
        for result in timed_results:
            is_answered = result.answer is not None and result.status is not Status.SKIPPED
            if is_answered and result.case.part not in failed_parts:
                self.results_by_part.setdefault(result.case.part, [result])

    @property
    def cases(self) -> list[Case]:
        """The cases that are timed, by part."""
        return [results[0].case for _, results in sorted(self.results_by_part.items())]

    @property
    def first_round_seconds(self) -> float:
        """The cost of the first round, in which every part imports and parses."""
        first_results = [results[0] for results in self.results_by_part.values()]
        return sum(
            result.seconds + (result.outcome.import_seconds or 0)
            for result in first_results
            if result.outcome
        )

    def add_round(self, results: list[Result]) -> None:
        """Add a sample for each part. A part that fails or changes its answer loses its samples."""
        for result in results:
            if not isinstance(result, CaseResult):
                self.results_by_part.clear()
                self.failures.append(result)
            elif result.case.part in self.results_by_part:
                self._add_case_result(result)

    def _add_case_result(self, result: CaseResult) -> None:
        part_results = self.results_by_part[result.case.part]
        first_answer = part_results[0].answer
        if result.answer == first_answer:
            part_results.append(result)
            return
        del self.results_by_part[result.case.part]
        if result.status.is_ok:
            message = f"the first run returned {first_answer}"
            result = replace(result, status=Status.FAIL, message=message)
        self.failures.append(result)

    def get_phase_samples(self) -> dict[str, list[float]]:
        """Return each phase's seconds by round. Import and parse count once, for the first part."""
        samples: dict[str, list[float]] = {}
        for part, results in sorted(self.results_by_part.items()):
            outcomes = [result.outcome for result in results if result.outcome]
            samples.setdefault("import", [outcome.import_seconds or 0 for outcome in outcomes])
            samples.setdefault("parse", [outcome.parse_seconds or 0 for outcome in outcomes])
            samples[f"part{part}"] = [outcome.seconds or 0 for outcome in outcomes]
        return samples

    def get_round_totals(self) -> list[float]:
        """Return the sum of all phases for each round."""
        return [sum(phases) for phases in zip(*self.get_phase_samples().values(), strict=True)]

    def compute_phase_stats(self) -> dict[str, TimingStats]:
        phase_samples = self.get_phase_samples()
        return {phase: compute_stats(samples) for phase, samples in phase_samples.items()}

    def describe_workload(self) -> str:
        """Return a string that is equal for timings of the same parts, inputs and params."""
        return "; ".join(
            f"part{case.part} {case.input_info.sha256} {sorted(case.input_info.params.items())}"
            for case in self.cases
        )


@dataclass(frozen=True, kw_only=True)
class BenchmarkRow:
    timing: SolverTiming
    phase_stats: dict[str, TimingStats]
    total_seconds: float
    # `total_seconds` divided by that of the puzzle's fastest solver with the same workload.
    ratio: float | None = None

    @property
    def is_timed_on_example(self) -> bool:
        return any(case.is_example for case in self.timing.cases)


class Benchmark:
    def __init__(self, timings: Iterable[SolverTiming]) -> None:
        self.puzzle_rows = [
            _create_puzzle_rows(puzzle_timings)
            for _, puzzle_timings in groupby(timings, lambda timing: timing.solver.puzzle)
        ]
        self.rows = [row for rows in self.puzzle_rows for row in rows]

    @property
    def total_seconds(self) -> float:
        """The sum over puzzles of the fastest solver among those with the most timed parts."""
        return sum(
            min(rows, key=lambda row: (-len(row.phase_stats), row.total_seconds)).total_seconds
            for rows in self.puzzle_rows
        )

    @property
    def is_empty(self) -> bool:
        return not any(row.phase_stats for row in self.rows)

    @property
    def is_ok(self) -> bool:
        return not self.is_empty and not any(row.timing.failures for row in self.rows)


def _create_puzzle_rows(timings: Iterable[SolverTiming]) -> list[BenchmarkRow]:
    rows = []
    totals_by_workload: dict[str, list[float]] = {}
    for timing in timings:
        phase_stats = timing.compute_phase_stats()
        total_seconds = sum(stats.median for stats in phase_stats.values())
        rows.append(
            BenchmarkRow(timing=timing, phase_stats=phase_stats, total_seconds=total_seconds)
        )
        totals_by_workload.setdefault(timing.describe_workload(), []).append(total_seconds)
    for index, row in enumerate(rows):
        totals = totals_by_workload[row.timing.describe_workload()]
        if len(totals) > 1 and min(totals):
            rows[index] = replace(row, ratio=row.total_seconds / min(totals))
    return rows
