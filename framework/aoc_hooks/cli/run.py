"""`aoc run`."""

from pathlib import Path
from typing import Annotated

from typer import Context, Exit, Option

from aoc_hooks.cli import options
from aoc_hooks.cli.context import open_session
from aoc_hooks.cli.execution import run_multiple_solvers, run_single_solver
from aoc_hooks.cli.options import reject_conflicting_options
from aoc_hooks.errors import UsageError
from aoc_hooks.models.puzzle import FetchMode
from aoc_hooks.models.solver import Solver
from aoc_hooks.models.task import Instrument
from aoc_hooks.runner.options import ExampleSelection, InputSelection, RunOptions
from aoc_hooks.runner.registry import SolverFilter
from aoc_hooks.session import Session
lazy from aoc_hooks.runner.missing_solvers import select_with_missing_solvers

MAX_PLACEHOLDER_BYTES = 8
SEVERAL_DAYS = "several days"
STDIN = "--input -"
# For each option or mode: the options that cannot be combined with it.
CONFLICTS = {
    "--changed": ("--watch", "--input", "--param", "--example", "--pdb", "--profile"),
    SEVERAL_DAYS: ("--input", "--param", "--example", "--pdb", "--profile"),
    "--example": ("--input", "--param", "--no-check"),
    "--pdb": ("--profile", "--watch", "--timeout", STDIN),
    "--profile": ("--watch", "--json"),
    "--watch": ("--json", STDIN),
}


def run_solvers(
    context: Context,
    day_arguments: options.DayArguments = None,
    day: options.Day = None,
    year: options.Year = None,
    all_days: options.All = False,
    changed: Annotated[
        bool, Option("--changed", help="Skip the days that passed and have not changed.")
    ] = False,
    part: options.Part = None,
    input_file: options.InputFile = None,
    example: Annotated[
        str | None, Option(metavar="NAME", help="Run only this example, by name or number.")
    ] = None,
    params: options.Params = None,
    plugin: options.PluginName = None,
    no_check: Annotated[bool, Option("--no-check", help="Skip the examples.")] = False,
    timeout: options.Timeout = None,
    slow: options.Slow = False,
    jobs: options.Jobs = None,
    pdb: Annotated[bool, Option("--pdb", help="Debug a crash or a breakpoint().")] = False,
    profile: Annotated[bool, Option("--profile", help="Show the slowest lines.")] = False,
    watch: Annotated[bool, Option("--watch", "-w", help="Run again on every save.")] = False,
    verbose: options.Verbose = False,
    as_json: options.Json = False,
    workspace: options.WorkspaceDirectory = None,
) -> None:
    """Check a day's examples, then solve its inputs.

    \b
    aoc run            the solver that you edited last
    aoc run 11 --input grid.txt --param steps=10
    aoc run 3 --watch
    aoc run 2021/1-5
    """
    session = open_session(context)
    solver_filters = options.parse_solver_filters(year, day_arguments, day, plugin)
    is_batch = options.is_batch_selection(session.registry, solver_filters, all_days or changed)
    _reject_conflicts(
        {
            SEVERAL_DAYS: is_batch,
            "--changed": changed,
            STDIN: input_file == "-",
            "--input": input_file,
            "--example": example is not None,
            "--param": params,
            "--no-check": no_check,
            "--timeout": timeout,
            "--pdb": pdb,
            "--profile": profile,
            "--watch": watch,
            "--json": as_json,
        }
    )
    default_inputs = InputSelection.ALL if example is None else InputSelection.NONE
    run_options = RunOptions(
        examples=_get_example_selection(is_batch, no_check),
        example_name=example,
        inputs=options.parse_input_selection(input_file, default_inputs),
        scope=options.get_run_scope(is_batch, slow),
        parts=(part,) if part else (1, 2),
        params=options.parse_params(params),
        timeout=timeout,
        instrument=Instrument.DEBUGGER if pdb else Instrument.PROFILER if profile else None,
        skips_unchanged=changed,
    )
    if is_batch:
        solvers = select_with_missing_solvers(session.registry, session.workspace, solver_filters)
    else:
        solvers = [_select_solver_and_fetch_input(session, solver_filters[0], run_options)]

    if watch:
        _watch_solvers(session, solvers, solver_filters, run_options)
        return
    if is_batch:
        summary = run_multiple_solvers(session, solvers, run_options)
    else:
        summary = run_single_solver(session, solvers[0], run_options)
    raise Exit(0 if summary.is_ok else 1)


def _reject_conflicts(option_values: dict[str, object]) -> None:
    for mode, conflicting_options in CONFLICTS.items():
        if option_values[mode]:
            values = {option: option_values[option] for option in conflicting_options}
            reject_conflicting_options(mode, values)


def _get_example_selection(is_batch: bool, no_check: bool) -> ExampleSelection:
    if is_batch:
        return ExampleSelection.NONE if no_check else ExampleSelection.DECLARED
    return ExampleSelection.IF_NO_INPUT if no_check else ExampleSelection.ALL


def _select_solver_and_fetch_input(
    session: Session, solver_filter: SolverFilter, run_options: RunOptions
) -> Solver:
    solver = session.select_solver(solver_filter)
    puzzle = solver.puzzle
    needs_personal_input = puzzle and run_options.inputs is InputSelection.ALL
    if needs_personal_input and _is_missing_or_placeholder(
        session.workspace.get_input_path(puzzle)
    ):
        session.hooks.fetch_puzzle_data(session=session, puzzle=puzzle, mode=FetchMode.INPUT)
    return solver


def _is_missing_or_placeholder(path: Path) -> bool:
    """Return True if `path` is missing, or is small enough to hold only a BOM and line breaks."""
    return not path.exists() or path.stat().st_size <= MAX_PLACEHOLDER_BYTES


def _watch_solvers(
    session: Session,
    solvers: list[Solver],
    solver_filters: list[SolverFilter],
    run_options: RunOptions,
) -> None:
    if not session.hooks.run_watch_loop(
        session=session, solvers=solvers, solver_filters=solver_filters, options=run_options
    ):
        raise UsageError("--watch requires the watch extension, which is not loaded.")
