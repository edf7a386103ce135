"""The Markdown table of `aoc bench --markdown` and `aoc bench --update`."""

import re
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from aoc_hooks.extensions.bench.report import (
    EMPTY_CELL,
    EXAMPLE_FOOTNOTE,
    TIME_HEADINGS,
    add_example_mark,
    create_total_cells,
    format_time_cells,
)
from aoc_hooks.extensions.bench.timing import Benchmark, BenchmarkRow
from aoc_hooks.models.solver import BrokenSolver
from aoc_hooks.reporting.formatting import TIME_UNITS
from aoc_hooks.reporting.markdown import MarkedSection, escape_markdown, format_link, format_table
from aoc_hooks.runner.registry import SolverFilter

SECTION_NAME = "bench"

type Cells = list[str]  # the label, then a time for each of TIME_HEADINGS


def format_benchmark(benchmark: Benchmark, base_directory: Path) -> str:
    """Return the table, with links that are relative to `base_directory`."""
    return _format_rows(_create_rows(benchmark, base_directory))


def update_section(
    section: MarkedSection, benchmark: Benchmark, solver_filters: Sequence[SolverFilter]
) -> None:
    """Write the table into `section`. Rows of unselected solvers and of slow days are kept."""
    old_rows = _parse_rows(section.read_lines())
    rows = _create_rows(benchmark, section.path.resolve().parent)
    slow_puzzles = {
        tuple(row.timing.solver.puzzle) for row in benchmark.rows if row.timing.is_skipped_as_slow
    }
    kept_puzzles = slow_puzzles & set(map(_parse_puzzle, old_rows))
    rows = [cells for cells in rows if _parse_puzzle(cells) not in kept_puzzles]
    if any(map(any, solver_filters)):
        selects_by_name = any(solver_filter.name for solver_filter in solver_filters)
        get_key = _parse_solver_key if selects_by_name else _parse_puzzle
        replaced_keys = set(map(get_key, rows))
        kept_rows = [cells for cells in old_rows if get_key(cells) not in replaced_keys]
    else:
        kept_rows = [cells for cells in old_rows if _parse_puzzle(cells) in kept_puzzles]
    section.replace(_format_rows(sorted(kept_rows + rows, key=_parse_puzzle)))


def _create_rows(benchmark: Benchmark, base_directory: Path) -> list[Cells]:
    return [
        [_format_label(row, base_directory, shows_name=len(rows) > 1), *format_time_cells(row)]
        for rows in benchmark.puzzle_rows
        for row in rows
    ]


def _format_label(row: BenchmarkRow, base_directory: Path, shows_name: bool) -> str:
    solver = row.timing.solver
    label = ": ".join(filter(None, [str(solver.puzzle or solver.name), row.timing.title]))
    label = add_example_mark(f"{label} ({solver.name})" if shows_name else label, row)
    if isinstance(solver, BrokenSolver) or not solver.source.is_local:
        return escape_markdown(label)
    return format_link(label, solver.path, base_directory)


def _format_rows(rows: list[Cells]) -> str:
    table = [["Puzzle", *TIME_HEADINGS], ["---", *("--:" for _ in TIME_HEADINGS)], *rows]
    puzzle_rows = [list(group) for _, group in groupby(rows, _parse_puzzle)]
    if len(puzzle_rows) > 1:
        table.append(create_total_cells(sum(map(_parse_best_seconds, puzzle_rows))))
    has_example_mark = any(re.search(r"\\\*(\]\(.*\))?$", cells[0]) for cells in rows)
    return format_table(table) + (f"\n{EXAMPLE_FOOTNOTE}\n" if has_example_mark else "")


def _parse_rows(lines: list[str]) -> list[Cells]:
    """Return the puzzles' rows of an existing table."""
    rows = ([cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]] for line in lines)
    return [cells for cells in rows if len(cells) > 1 and _parse_puzzle(cells)]


def _parse_puzzle(cells: Cells) -> tuple[int, ...]:
    """Return the row's year and day, or an empty tuple."""
    match = re.match(r"\[?(\d{4}) day (\d+)", cells[0])
    return tuple(map(int, match.groups())) if match else ()


def _parse_solver_key(cells: Cells) -> object:
    """Return the row's puzzle and link target. Only local solvers have a link."""
    match = re.search(r"\]\((\S*)\)$", cells[0])
    return _parse_puzzle(cells), match and match[1]


def _parse_best_seconds(rows: list[Cells]) -> float:
    """Return the lowest total among those of a puzzle's `rows` that have the most timed parts."""
    return min((cells.count(EMPTY_CELL), _parse_duration(cells[-1])) for cells in rows)[1]


def _parse_duration(cell: str) -> float:
    match = re.fullmatch(rf"(\d+(?:\.\d+)?) ({'|'.join(TIME_UNITS)})", cell)
    return float(match[1]) * TIME_UNITS[match[2]] if match else 0
