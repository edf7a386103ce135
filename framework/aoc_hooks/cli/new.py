"""`aoc new`."""

import re
from typing import Annotated

from typer import Argument, Context, Option

from aoc_hooks.cli import options
from aoc_hooks.cli.context import open_session
from aoc_hooks.cli.puzzle_setup import create_puzzle_solver, create_year_package
from aoc_hooks.cli.solver_kinds import KindOption, SolverKind
from aoc_hooks.errors import UsageError
from aoc_hooks.models.puzzle import YEAR_PATTERN


def create_solver(
    context: Context,
    day_argument: Annotated[
        str | None,
        Argument(metavar="[DAY]", show_default=False, help="Such as 6 or 2024/6, or a year."),
    ] = None,
    day: options.Day = None,
    year: options.Year = None,
    kind: KindOption = None,
    name: Annotated[str, Option(metavar="WORD", help="A suffix for the plugin's name.")] = "",
    workspace: options.WorkspaceDirectory = None,
) -> None:
    """Create a solver or a year package. If you are logged in, also fetch the puzzle.

    \b
    aoc new 3
    aoc new 2024
    aoc new 2024/3 --kind module
    aoc new 2021/11 --name numpy
    """
    session = open_session(context)
    if not re.fullmatch(YEAR_PATTERN, day_argument or ""):
        solver_filter = options.parse_solver_filter(year, day_argument, day)
        create_puzzle_solver(session, solver_filter, name, kind)
        return
    options.reject_conflicting_options(f"the year {day_argument}", {"--year": year, "--day": day})
    if kind not in (None, SolverKind.MODULE):
        raise UsageError(f"--kind {kind} requires a day: aoc new {day_argument}/1 --kind {kind}")
    create_year_package(session, int(day_argument or ""), name)
