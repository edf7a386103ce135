"""`aoc submit`."""

from typing import Annotated

from typer import Context, Option

from aoc_hooks.cli import options
from aoc_hooks.cli.context import open_session
from aoc_hooks.extensions.site.submitter import AnswerSubmitter


def submit_answer(
    context: Context,
    day_argument: options.DayArgument = None,
    day: options.Day = None,
    year: options.Year = None,
    part: options.Part = None,
    plugin: options.PluginName = None,
    answer: Annotated[
        str | None, Option(metavar="TEXT", help="Submit this value instead of running a solver.")
    ] = None,
    force: Annotated[
        bool, Option("--force", help="Skip the examples, and submit despite a warning.")
    ] = False,
    wait: Annotated[bool, Option("--wait", help="Wait for a lockout to end.")] = False,
    workspace: options.WorkspaceDirectory = None,
) -> None:
    """Submit the answer for the first unsolved part.

    \b
    aoc submit 3
    aoc submit --part 2 --wait
    aoc submit --answer HELLO
    """
    session = open_session(context)
    solver_filter = options.parse_solver_filter(year, day_argument, day, plugin=plugin)
    puzzle = session.select_puzzle(solver_filter)
    submitter = AnswerSubmitter(session, puzzle, part, force)
    if answer is not None:
        submitter.submit_value(answer, wait)
    else:
        solver = session.select_solver(solver_filter._replace(year=puzzle.year))
        submitter.solve_and_submit(solver, wait)
