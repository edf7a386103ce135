"""`aoc read`."""

from typer import Context

from aoc_hooks.cli import options
from aoc_hooks.cli.context import open_session
from aoc_hooks.extensions.site.fetching import fetch_and_print_description


def read_puzzle(
    context: Context,
    day_argument: options.DayArgument = None,
    day: options.Day = None,
    year: options.Year = None,
    part: options.Part = None,
    workspace: options.WorkspaceDirectory = None,
) -> None:
    """Show a puzzle's description, with part two once it is unlocked.

    \b
    aoc read 3
    aoc read --part 2
    """
    session = open_session(context)
    puzzle = session.select_puzzle(options.parse_solver_filter(year, day_argument, day))
    fetch_and_print_description(session, puzzle, part)
