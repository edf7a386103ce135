"""`aoc fetch`."""

from typing import Annotated

from typer import Context, Option

from aoc_hooks.cli import options
from aoc_hooks.cli.context import open_session
from aoc_hooks.errors import CommandError
from aoc_hooks.extensions.site.account import require_account
from aoc_hooks.extensions.site.fetching import fetch_puzzle, open_puzzle_sync
from aoc_hooks.models.solver import Solver
from aoc_hooks.reporting.formatting import format_count
from aoc_hooks.reporting.terminal import print_line
from aoc_hooks.session import Session


def fetch_puzzles(
    context: Context,
    day_argument: options.DayArgument = None,
    day: options.Day = None,
    year: options.Year = None,
    all_days: options.All = False,
    wait: Annotated[bool, Option("--wait", help="Wait until the puzzle unlocks.")] = False,
    workspace: options.WorkspaceDirectory = None,
) -> None:
    """Download inputs, accepted answers and a description.

    \b
    aoc fetch 3 --wait
    aoc fetch --all
    """
    session = open_session(context)
    solver_filter = options.parse_solver_filter(year, day_argument, day)
    if options.is_multi_puzzle_filter(solver_filter, all_days):
        options.reject_conflicting_options("--all" if all_days else "--year", {"--wait": wait})
        _fetch_missing_data(session, session.registry.select(solver_filter))
        return
    puzzle = session.select_puzzle(solver_filter)
    fetch_puzzle(session, puzzle, wait)
    print_line(f"{puzzle} is fetched. Read it with: aoc read {puzzle.cli_argument}")


def _fetch_missing_data(session: Session, solvers: list[Solver]) -> None:
    """Fetch the missing inputs and accepted answers of `solvers`. Stop at the first error."""
    require_account()
    puzzles = [
        puzzle
        for puzzle in sorted({solver.puzzle for solver in solvers if solver.puzzle})
        if puzzle.day <= puzzle.last_day and not puzzle.is_locked
    ]
    input_count = answer_count = 0
    for finished_count, puzzle in enumerate(puzzles):
        try:
            sync = open_puzzle_sync(session, puzzle)
            input_count += sync.fetch_input()
            answer_count += sync.fetch_accepted_answers()
        except CommandError as error:
            raise CommandError(
                f"{error}\nStopped after {finished_count} of {len(puzzles)} days."
            ) from None
    inputs = format_count(input_count, "missing input")
    print_line(f"Fetched {inputs} and {format_count(answer_count, 'accepted answer')}.")
