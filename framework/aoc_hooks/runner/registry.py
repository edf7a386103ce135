"""Selection of solvers and puzzles by year, day and name."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from aoc_hooks.errors import UsageError
from aoc_hooks.loader.discovery import BUNDLED_SOURCE
from aoc_hooks.models.puzzle import (
    FIRST_SHORT_YEAR,
    Puzzle,
    get_current_puzzle,
    get_latest_event_year,
)
from aoc_hooks.models.solver import BrokenSolver, Solver, filter_valid_solvers

MAX_LISTED_PUZZLES = 8


class SolverFilter(NamedTuple):
    """The conditions that a solver must meet. A field that is None matches every solver."""

    year: int | None = None
    day: int | None = None
    name: str | None = None
    last_day: int | None = None  # makes `day` the start of an inclusive range

    @property
    def is_single_day(self) -> bool:
        return self.day is not None and self.last_day is None

    def matches_puzzle(self, puzzle: Puzzle) -> bool:
        if self.year and puzzle.year != self.year:
            return False
        return not self.day or self.day <= puzzle.day <= (self.last_day or self.day)

    def filter_solvers(self, solvers: Iterable[Solver]) -> list[Solver]:
        return [solver for solver in solvers if self._matches_solver(solver)]

    def _matches_solver(self, solver: Solver) -> bool:
        if self.name and self.name not in (solver.name, *solver.aliases):
            return False
        if isinstance(solver, BrokenSolver) and not solver.puzzle:
            return not self.day and self.year in (None, solver.year)
        return self.matches_puzzle(solver.puzzle)


class SolverRegistry:
    """All solvers, sorted by puzzle, then by the rank of their source, then by name."""

    def __init__(self, solvers: list[Solver], default_year: int | None) -> None:
        self.default_year = default_year
        # Of two solvers with one name, the one whose source has the lower rank number is kept.
        by_descending_rank = sorted(solvers, key=lambda solver: -solver.source.rank)
        solvers_by_name = {solver.name: solver for solver in by_descending_rank}
        self.solvers = sorted(
            solvers_by_name.values(), key=lambda solver: (solver.puzzle, solver.source, solver.name)
        )
        self.local_solvers = [solver for solver in self.solvers if solver.source.is_local]

    def select(self, solver_filter: SolverFilter) -> list[Solver]:
        """Return the solvers that match `solver_filter`. Raise `UsageError` if none matches."""
        solver_filter = self.resolve_year(solver_filter)
        if solvers := solver_filter.filter_solvers(self._list_eligible_solvers(solver_filter)):
            return solvers
        available_solvers = self.exclude_bundled(self.solvers)
        raise UsageError(
            _format_no_match_error(solver_filter, available_solvers, self.infer_year())
        )

    def select_all(self, solver_filters: Sequence[SolverFilter]) -> list[Solver]:
        """Return the solvers that match any filter. Raise `UsageError` if a filter matches none."""
        names = {
            solver.name for solver_filter in solver_filters for solver in self.select(solver_filter)
        }
        return [solver for solver in self.solvers if solver.name in names]

    def resolve_year(self, solver_filter: SolverFilter) -> SolverFilter:
        """Return `solver_filter` with the default year, if it has a day but no year."""
        if solver_filter.year or not solver_filter.day:
            return solver_filter
        solvers = solver_filter.filter_solvers(self._list_eligible_solvers(solver_filter))
        if any(solver.name == solver_filter.name for solver in solvers):
            return solver_filter  # a full name determines the year
        return solver_filter._replace(year=self.default_year or _find_newest_year(solvers))

    def resolve_puzzle(self, year: int | None, day: int) -> Puzzle:
        """Return the puzzle for a command that needs no solver. Only local solvers imply a year."""
        year = (
            year
            or self.default_year
            or _find_newest_year(SolverFilter(day=day).filter_solvers(self.local_solvers))
            or self.infer_year()
        )
        return Puzzle(year, day).validate()

    def infer_year(self) -> int:
        """Return the year of the running event, the last edited solver, or the latest event."""
        if current_puzzle := get_current_puzzle():
            return current_puzzle.year
        last_edited = self.find_last_edited_solver(None)
        return last_edited.puzzle.year if last_edited else get_latest_event_year()

    def exclude_bundled(self, solvers: Iterable[Solver]) -> list[Solver]:
        """Return `solvers` without the bundled ones, unless the workspace has no solver."""
        if not self.local_solvers:
            return list(solvers)
        return [solver for solver in solvers if solver.source is not BUNDLED_SOURCE]

    def get_puzzle_solvers(self, puzzle: Puzzle) -> list[Solver]:
        return [solver for solver in filter_valid_solvers(self.solvers) if solver.puzzle == puzzle]

    def refresh_solver(self, stale_solver: Solver) -> Solver:
        """Return the solver with the name of `stale_solver`, or `stale_solver` if there is none."""
        same_name = (solver for solver in self.solvers if solver.name == stale_solver.name)
        return next(same_name, stale_solver)

    def find_last_edited_solver(self, year: int | None) -> Solver | None:
        solvers = filter_valid_solvers(SolverFilter(year).filter_solvers(self.local_solvers))
        return max(reversed(solvers), key=_get_modification_time, default=None)

    def _list_eligible_solvers(self, solver_filter: SolverFilter) -> list[Solver]:
        if solver_filter.is_single_day or solver_filter.name:
            return self.solvers
        return self.exclude_bundled(self.solvers)


def get_discovery_errors(solvers: list[Solver]) -> list[str]:
    """Return the messages of the broken solvers that have no puzzle, so that no day shows them."""
    return [
        solver.message
        for solver in solvers
        if isinstance(solver, BrokenSolver) and not solver.puzzle
    ]


def _get_modification_time(solver: Solver) -> int:
    """Return the latest mtime of the source files. `aoc fetch` writes examples, so ignore those."""
    latest_time = 0
    for path in solver.list_source_files():
        with suppress(OSError):  # an editor's lock file is a dangling symbolic link
            latest_time = max(latest_time, path.stat().st_mtime_ns)
    return latest_time


def _find_newest_year(solvers: list[Solver]) -> int | None:
    """Return the newest year of the local solvers, or else of the source that ranks first."""

    def get_sort_key(solver: Solver) -> tuple[int, int]:
        return 0 if solver.source.is_local else solver.source.rank, -solver.puzzle.year

    newest = min((solver for solver in solvers if solver.puzzle), key=get_sort_key, default=None)
    return newest.puzzle.year if newest else None


def _format_no_match_error(
    solver_filter: SolverFilter, solvers: list[Solver], likely_year: int
) -> str:
    """List the puzzles of `solvers`. Suggest `likely_year` if `solver_filter` has no year."""
    year, day, name, last_day = solver_filter
    day_text = f"days {day}-{last_day}" if last_day else f"day {day}" if day else ""
    selection = f"{year or ''} {day_text}".strip()
    if name:
        suffix = f" for {selection}" if selection else ""
        return f"No solver is named {name}{suffix}. List the solvers with: aoc list"
    puzzles = sorted({solver.puzzle for solver in solvers if solver.puzzle})
    labels = [puzzle.cli_argument for puzzle in puzzles[-MAX_LISTED_PUZZLES:]]
    if len(puzzles) > MAX_LISTED_PUZZLES:
        labels.insert(0, "...")
    new_puzzle = Puzzle(year or likely_year, day or 1)
    if not year and new_puzzle.day > new_puzzle.last_day:
        new_puzzle = new_puzzle._replace(year=FIRST_SHORT_YEAR - 1)
    lines = [
        *get_discovery_errors(solvers),
        f"No solver found for {selection}. Available puzzles: {', '.join(labels) or 'none'}.",
        f"Create one with: aoc new {new_puzzle.cli_argument}",
    ]
    return "\n".join(lines)
