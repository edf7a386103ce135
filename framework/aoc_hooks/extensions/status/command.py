"""`aoc status`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from aoc_hooks import UsageError, open_workspace
from aoc_hooks.extensions.status.rendering import (
    create_json_document,
    render_calendar,
    render_markdown,
)
from aoc_hooks.extensions.status.stars import YearStatus, collect_years
from aoc_hooks.reporting.markdown import MarkedSection
from aoc_hooks.reporting.terminal import print_hint, print_line


def show_status(
    as_json: Annotated[bool, Option("--json", help="Print one JSON document.")] = False,
    update: Annotated[
        Path | None, Option(metavar="FILE", help="Write a table between the file's markers.")
    ] = None,
    workspace: Annotated[
        Path | None, Option(metavar="DIR", help="The workspace, if you are not in it.")
    ] = None,
) -> None:
    """Show the stars of each year, from the stored answers.

    \b
    aoc status
    aoc status --update README.md
    """
    if as_json and update:
        raise UsageError("--update cannot be combined with --json.")
    years = collect_years(open_workspace(workspace))
    errors = [day.error for year in years for day in year.days if day.error]
    if as_json:
        print_line(json.dumps(create_json_document(years)))
    elif not update:
        _print_calendar(years)
    elif errors:
        errors.append(f"{update} is unchanged, since the table would be incomplete.")
    else:
        MarkedSection(update, "status").replace(render_markdown(years, update.resolve().parent))
        print_line(f"Updated the table in {update}")
    for message in errors:
        print_hint(message)
    raise Exit(1 if errors else 0)


def _print_calendar(years: list[YearStatus]) -> None:
    for segments in render_calendar(years):
        print_line(*segments)
    if any(year.star_count for year in years):
        return
    if any(day.solver for year in years for day in year.days):
        print_hint("No accepted answer is stored. Download them with: aoc fetch --all")
    else:
        print_hint("The workspace has no solver. Run: aoc start  (or, for your scripts: aoc adopt)")
