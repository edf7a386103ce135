"""The terminal tables and the JSON document of `aoc bench`."""

import math
import sys
from collections.abc import Mapping

from aoc_hooks.extensions.bench.comparison import (
    MAX_MARGIN,
    MIN_CHANGE_SECONDS,
    MIN_SAMPLE_COUNT,
    Comparison,
    Verdict,
)
from aoc_hooks.extensions.bench.timing import PHASES, Benchmark, BenchmarkRow, TimingStats
from aoc_hooks.reporting.formatting import format_duration, format_result
from aoc_hooks.reporting.json_reporter import JsonRecord, create_solver_record, print_json
from aoc_hooks.reporting.terminal import (
    create_number_column,
    create_text_column,
    create_wrapping_column,
    get_terminal_width,
    print_hint,
    print_line,
    print_table,
)

TIME_HEADINGS = ("Import", "Parse", "Part 1", "Part 2", "Total")
EXAMPLE_FOOTNOTE = "(*) No personal input: timed on the first example."
EMPTY_CELL = "-"
BAR_WIDTH = 8


def print_untimed_solvers(benchmark: Benchmark) -> None:
    """Print each failure, and the solvers that are skipped as slow, to stderr."""
    for row in benchmark.rows:
        for failure in row.timing.failures:
            heading = f"{row.timing.solver.name} is not timed where it fails:\n"
            details = format_result(failure, get_terminal_width(sys.stderr))
            print_line(heading, *details, to_stderr=True)
    slow_names = [row.timing.solver.name for row in benchmark.rows if row.timing.is_skipped_as_slow]
    if slow_names:
        print_hint(f"Skipped as slow: {', '.join(slow_names)}. Pass --slow to time them.")


def print_benchmark_json(benchmark: Benchmark, comparisons: Mapping[str, Comparison]) -> None:
    records = [
        _create_record(row, comparisons.get(row.timing.solver.name)) for row in benchmark.rows
    ]
    print_json({"ok": benchmark.is_ok, "total": benchmark.total_seconds, "results": records})


def print_benchmark_table(benchmark: Benchmark) -> None:
    """Print spreads and ratios for one puzzle, or bars and a total for several."""
    rows = benchmark.rows
    is_single_puzzle = len(benchmark.puzzle_rows) == 1
    columns = [create_wrapping_column("Solver"), *map(create_number_column, TIME_HEADINGS)]
    table = [[_format_name(row), *format_time_cells(row, is_single_puzzle)] for row in rows]
    if not is_single_puzzle:
        max_seconds = max(row.total_seconds for row in rows) or 1
        columns.append(create_text_column("Share"))
        for cells, row in zip(table, rows, strict=True):
            cells.append(_format_bar(row.total_seconds / max_seconds))
        table.append(create_total_cells(benchmark.total_seconds))
    elif any(row.ratio for row in rows):
        columns.append(create_number_column("Ratio"))
        for cells, row in zip(table, rows, strict=True):
            cells.append(f"{row.ratio:.1f}×" if row.ratio else "")
    print_table(columns, table)
    _print_example_footnote(benchmark)


def print_comparison_table(benchmark: Benchmark, comparisons: Mapping[str, Comparison]) -> None:
    columns = [
        create_wrapping_column("Solver"),
        create_number_column("Baseline"),
        create_number_column("Current"),
        create_text_column("Change"),
    ]
    table = []
    for row in benchmark.rows:
        comparison = comparisons[row.timing.solver.name]
        baseline_seconds = comparison.baseline_seconds
        baseline_cell = format_duration(baseline_seconds) if baseline_seconds else EMPTY_CELL
        table.append(
            [_format_name(row), baseline_cell, _format_total(row), format_change(comparison)]
        )
    print_table(columns, table)
    _print_example_footnote(benchmark)
    if any(comparison.ratio for comparison in comparisons.values()):
        print_hint("Changes are corrected for the machine's speed during each measurement.")


def print_round_count_hint(benchmark: Benchmark) -> None:
    """Name the solvers that have too few samples for a comparison, and a sufficient budget."""
    timings = [
        row.timing
        for row in benchmark.rows
        if 0 < len(row.timing.get_round_totals()) <= MIN_SAMPLE_COUNT
    ]
    if timings:
        names = ", ".join(timing.solver.name for timing in timings)
        round_seconds = max(timing.first_round_seconds for timing in timings) + 0.5
        budget_seconds = round(2 * MIN_SAMPLE_COUNT * round_seconds)
        print_hint(
            f"Too few rounds for a comparison: {names}. "
            f"Pass --budget {budget_seconds} with both --save and --compare."
        )


def format_change(comparison: Comparison) -> str:
    if comparison.ratio is None:
        return f"not determined: {comparison.reason}"
    if comparison.verdict is Verdict.NO_CHANGE:
        if math.log1p(comparison.margin or 0) > MAX_MARGIN:  # only the absolute limit applies
            return f"no change (within {format_duration(MIN_CHANGE_SECONDS)})"
        return f"no change (within {comparison.margin:.0%})"
    return f"{max(comparison.ratio, 1 / comparison.ratio):.1f}× {comparison.verdict}"


def format_time_cells(row: BenchmarkRow, shows_spread: bool = False) -> list[str]:
    """Return a cell for each of `TIME_HEADINGS`. Only the parts can show a spread."""
    cells = [
        _format_stats(row.phase_stats.get(phase), shows_spread and phase.startswith("part"))
        for phase in PHASES
    ]
    return [*cells, _format_total(row)]


def create_total_cells(total_seconds: float) -> list[str]:
    return ["Total", *("" for _ in PHASES), format_duration(total_seconds)]


def add_example_mark(text: str, row: BenchmarkRow) -> str:
    return f"{text}*" if row.is_timed_on_example else text


def _print_example_footnote(benchmark: Benchmark) -> None:
    if any(row.is_timed_on_example for row in benchmark.rows):
        print_line((f"\n{EXAMPLE_FOOTNOTE}", "dim"))


def _create_record(row: BenchmarkRow, comparison: Comparison | None) -> JsonRecord:
    input_info = next((case.input_info for case in row.timing.cases), None)
    return create_solver_record(row.timing.solver) | {
        "source": input_info and input_info.kind,
        "name": input_info and input_info.name,
        **dict.fromkeys(PHASES),
        **{phase: stats._asdict() for phase, stats in row.phase_stats.items()},
        "total": row.total_seconds,
        "ratio": row.ratio,
        "comparison": comparison and comparison._asdict(),
    }


def _format_name(row: BenchmarkRow) -> str:
    return add_example_mark(row.timing.solver.name, row)


def _format_total(row: BenchmarkRow) -> str:
    return format_duration(row.total_seconds) if row.phase_stats else EMPTY_CELL


def _format_stats(stats: TimingStats | None, shows_spread: bool) -> str:
    if not (stats and stats.median):  # a script is timed as a whole, so its other phases are 0
        return EMPTY_CELL
    if shows_spread and stats.runs > 1:
        return f"{format_duration(stats.median)} ±{stats.spread / stats.median:.0%}"
    return format_duration(stats.median)


def _format_bar(fraction: float) -> str:
    block_count, eighths = divmod(round(fraction * BAR_WIDTH * 8), 8)
    return ("█" * block_count + " ▏▎▍▌▋▊▉"[eighths]).rstrip()
