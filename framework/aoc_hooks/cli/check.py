"""`aoc check`."""

from typer import Context, Exit

from aoc_hooks.cli import options
from aoc_hooks.cli.context import open_session
from aoc_hooks.cli.execution import run_multiple_solvers
from aoc_hooks.runner.options import InputSelection, RunOptions


def check_examples(
    context: Context,
    day_arguments: options.DayArguments = None,
    day: options.Day = None,
    year: options.Year = None,
    plugin: options.PluginName = None,
    timeout: options.Timeout = None,
    jobs: options.Jobs = None,
    verbose: options.Verbose = False,
    as_json: options.Json = False,
    workspace: options.WorkspaceDirectory = None,
) -> None:
    """Check the answers that the examples declare.

    \b
    aoc check
    aoc check 2021/11
    """
    session = open_session(context)
    solver_filters = options.parse_solver_filters(year, day_arguments, day, plugin)
    solvers = session.registry.select_all(solver_filters)
    run_options = RunOptions(inputs=InputSelection.NONE, timeout=timeout)
    summary = run_multiple_solvers(session, solvers, run_options)
    raise Exit(0 if summary.is_ok else 1)
