"""The calendar for a terminal, the JSON document, and the Markdown tables."""

from pathlib import Path

from aoc_hooks.extensions.status.stars import DayStatus, YearStatus
from aoc_hooks.reporting.markdown import escape_markdown, format_link, format_table
from aoc_hooks.reporting.terminal import Segment

STAR_SYMBOLS = {0: ("·", "dim"), 1: ("☆", "cyan"), 2: ("★", "yellow")}
UNKNOWN_SYMBOL = ("?", "red")
LEGEND = "★ both parts  ☆ part 1  · no star"
MAX_DAY_COUNT = 25
DAYS_PER_GROUP = 5


def render_calendar(years: list[YearStatus]) -> list[list[Segment]]:
    """Return the lines of a table with a row for each year, and a column for each day."""
    group_starts = range(1, MAX_DAY_COUNT + 1, DAYS_PER_GROUP)
    group_width = 2 * DAYS_PER_GROUP + 1
    heading = "Day   " + "".join(str(day).ljust(group_width) for day in group_starts) + "Stars"
    lines: list[list[Segment]] = [[(heading, "dim")]]
    lines += map(_render_year, years)
    total = f"{sum(year.star_count for year in years)}/{sum(year.max_star_count for year in years)}"
    return [*lines, [(LEGEND, "dim"), (total.rjust(len(heading) - len(LEGEND)), "bold")]]


def _render_year(year: YearStatus) -> list[Segment]:
    segments: list[Segment] = [f"{year.year}  "]
    for day in range(1, MAX_DAY_COUNT + 1):
        symbol = _get_symbol(year.days[day - 1]) if day <= len(year.days) else " "
        segments += [symbol, " " if day % DAYS_PER_GROUP else "  "]
    return [*segments, f"{year.star_count:>2}/{year.max_star_count}"]


def _get_symbol(day: DayStatus) -> Segment:
    return UNKNOWN_SYMBOL if day.error else STAR_SYMBOLS[day.star_count]


def create_json_document(years: list[YearStatus]) -> dict[str, object]:
    year_records = [
        {"year": year.year, "stars": year.star_count, "days": list(map(_create_record, year.days))}
        for year in years
    ]
    return {"stars": sum(year.star_count for year in years), "years": year_records}


def _create_record(day: DayStatus) -> dict[str, object]:
    return {
        "day": day.day,
        "stars": None if day.error else day.star_count,
        "plugin": day.solver.plugin if day.solver else None,
        "title": day.solver.title if day.solver else "",
    }


def render_markdown(years: list[YearStatus], base_directory: Path) -> str:
    """Return a table of the days that have a star or a solver, the latest year first."""
    rows = [["Puzzle", "Title", "Stars", "Solver"], ["---", "---", "---", "---"]]
    for year in reversed(years):
        days = [day for day in year.days if day.star_count or day.solver]
        rows += (_create_row(year.year, day, base_directory) for day in days)
    rows.append(["Total", "", str(sum(year.star_count for year in years)), ""])
    return format_table(rows)


def _create_row(year: int, day: DayStatus, base_directory: Path) -> list[str]:
    solver = day.solver
    return [
        f"[{year} day {day.day}](https://adventofcode.com/{year}/day/{day.day})",
        escape_markdown(solver.title) if solver else "",
        "★" * day.star_count,
        format_link(solver.plugin, solver.path, base_directory) if solver else "",
    ]
