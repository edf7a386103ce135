"""`aoc start`."""

from typer import Context

from aoc_hooks.cli import options
from aoc_hooks.cli.context import open_session
from aoc_hooks.cli.puzzle_setup import prepare_puzzle
from aoc_hooks.cli.solver_kinds import KindOption
from aoc_hooks.extensions.watch.watcher import Watcher
from aoc_hooks.runner.options import ExampleSelection, RunOptions


def start_puzzle(
    context: Context,
    day_argument: options.DayArgument = None,
    day: options.Day = None,
    year: options.Year = None,
    kind: KindOption = None,
    verbose: options.Verbose = False,
    workspace: options.WorkspaceDirectory = None,
) -> None:
    """Create the day's solver, count down, show the puzzle and watch.

    \b
    aoc start          tonight's puzzle
    aoc start 2021/3 --kind module
    """
    solver_filter = options.parse_solver_filter(year, day_argument, day)
    session, solver = prepare_puzzle(open_session(context), solver_filter, kind)
    Watcher(session, solver, RunOptions(examples=ExampleSelection.ALL)).run_until_quit()
