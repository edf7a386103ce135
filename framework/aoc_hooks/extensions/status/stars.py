"""Counting stars from the stored accepted answers."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from time import time

from aoc_hooks import SolverInfo, UsageError, WorkspaceApi

FIRST_YEAR = 2015
FIRST_SHORT_YEAR = 2025  # events have 12 days from this year on
NON_LOCAL_SOURCES = ("installed", "bundled")


@dataclass(frozen=True, kw_only=True)
class DayStatus:
    day: int
    star_count: int
    solver: SolverInfo | None = None  # the first of the user's own
    error: str | None = None  # why `star_count` is unknown


@dataclass(frozen=True)
class YearStatus:
    year: int
    days: list[DayStatus]

    @property
    def star_count(self) -> int:
        return sum(day.star_count for day in self.days)

    @property
    def max_star_count(self) -> int:
        return 2 * len(self.days)


def collect_years(workspace: WorkspaceApi) -> list[YearStatus]:
    """Return the status of every event that has begun."""
    solvers: dict[tuple[int, int], SolverInfo] = {}
    for solver in workspace.list_solvers():
        if solver.source not in NON_LOCAL_SOURCES:
            solvers.setdefault((solver.year, solver.day), solver)
    today = datetime.fromtimestamp(time(), UTC)
    last_year = today.year if today.month == 12 else today.year - 1
    return [_collect_year(workspace, year, solvers) for year in range(FIRST_YEAR, last_year + 1)]


def _collect_year(
    workspace: WorkspaceApi, year: int, solvers: dict[tuple[int, int], SolverInfo]
) -> YearStatus:
    days = []
    for day in range(1, (25 if year < FIRST_SHORT_YEAR else 12) + 1):
        solver = solvers.get((year, day))
        try:
            answers = workspace.get_answers(year, day)
        except UsageError as error:
            days.append(DayStatus(day=day, star_count=0, solver=solver, error=str(error)))
            continue
        star_count = sum(answer.is_accepted for answer in answers.values())
        days.append(DayStatus(day=day, star_count=star_count, solver=solver))
    status = YearStatus(year, days)
    # The last day has no second answer. The site grants that star for all the others.
    if status.star_count == status.max_star_count - 1:
        days[-1] = replace(days[-1], star_count=2)
    return status
