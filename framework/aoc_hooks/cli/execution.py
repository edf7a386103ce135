"""Running one solver or several from a command, with a terminal or JSON reporter."""

from collections.abc import Iterator

from aoc_hooks.cli.templates import find_unmodified_template
from aoc_hooks.errors import CommandError, UsageError
from aoc_hooks.models.result import Result, SkipReason
from aoc_hooks.models.solver import BrokenSolver, Solver, filter_valid_solvers
from aoc_hooks.models.task import Instrument, ResultKind
from aoc_hooks.reporting.detail_reporter import DetailReporter
from aoc_hooks.reporting.terminal import print_hint
from aoc_hooks.runner.main_loop import PuzzleCallback, PuzzlePlan, run_plans
from aoc_hooks.runner.options import ExampleSelection, InputSelection, RunOptions
from aoc_hooks.runner.plan import Plan, build_plan
from aoc_hooks.runner.registry import get_discovery_errors
from aoc_hooks.runner.reporter import Reporter, RunSummary
from aoc_hooks.session import Session
from aoc_hooks.workspace.files import format_path
lazy from aoc_hooks.reporting.json_reporter import JsonReporter
lazy from aoc_hooks.reporting.summary_reporter import SummaryReporter
lazy from aoc_hooks.runner.batch import run_batch
lazy from aoc_hooks.runner.changes import PassRecords


def run_single_solver(session: Session, solver: Solver, options: RunOptions) -> RunSummary:
    """Run `solver`, and print each result as it arrives."""
    plan = build_solver_plan(session, solver, options)
    protect_input_files(session, plan, options)
    reporter = _create_detail_reporter(session, solver)
    uses_debugger = options.instrument is Instrument.DEBUGGER
    with session.create_pool(1 if uses_debugger else None, uses_debugger) as pool:
        summary = run_plans([PuzzlePlan([plan])], pool, reporter)
    _publish_results(session, summary.results)
    print_next_steps(session, plan, options, summary.results)
    return summary


def run_multiple_solvers(
    session: Session,
    solvers: list[Solver],
    options: RunOptions,
    on_puzzle_finished: PuzzleCallback | None = None,
) -> RunSummary:
    """Run `solvers`, and print a row for each. Raise `CommandError` if nothing was checked."""
    unselected_solvers = [
        solver for solver in session.registry.solvers if not solver.puzzle and solver not in solvers
    ]
    for message in get_discovery_errors(unselected_solvers):
        print_hint(message)
    reporter = create_summary_reporter(session, solvers, options)
    with session.create_pool() as pool:
        summary = run_batch(session.workspace, solvers, options, pool, reporter, on_puzzle_finished)
    _publish_results(session, summary.results)
    if summary.is_empty:
        raise CommandError(_format_empty_run_error(session, solvers, options, summary.results))
    return summary


def build_solver_plan(session: Session, solver: Solver, options: RunOptions) -> Plan:
    """Return the plan of `solver`. Raise `UsageError` if an option needs a missing input."""
    plan = build_plan(solver, session.workspace, options)
    requires_input = options.params or options.instrument is Instrument.PROFILER
    lacks_input = not plan.has_input and options.inputs is not InputSelection.NONE
    if requires_input and lacks_input and solver.puzzle:
        option = "--param" if options.params else "--profile"
        hint = "--input FILE" if options.params else "--input FILE or --example NAME"
        path = format_path(session.workspace.get_input_path(solver.puzzle))
        raise UsageError(f"{option} requires an input, but {path} does not exist. Pass {hint}.")
    return plan


def protect_input_files(session: Session, plan: Plan, options: RunOptions) -> None:
    """Make git ignore the inputs, and the path at which a missing input is to be saved."""
    if options.inputs is not InputSelection.NONE:
        session.workspace.protect_inputs()
    if _is_personal_input_missing(plan, options):
        session.workspace.prepare_input_path(plan.solver.puzzle)


def create_summary_reporter(
    session: Session, solvers: list[Solver], options: RunOptions
) -> Reporter:
    """Return the reporter for a run of several `solvers`, which are sorted by puzzle."""
    verbose = session.options.verbose
    streams_output = solvers[0].puzzle == solvers[-1].puzzle
    if session.options.as_json:
        return JsonReporter(verbose, streams_output)
    input_parts = () if options.inputs is InputSelection.NONE else options.parts
    return SummaryReporter(solvers, input_parts, verbose, streams_output)


def print_next_steps(
    session: Session, plan: Plan, options: RunOptions, results: list[Result]
) -> None:
    """Print the hints that follow the run of a single solver."""
    if not isinstance(plan.solver, BrokenSolver):
        for hint in (*plan.hints, *_generate_hints(session, plan, options, results)):
            print_hint(hint)


def _publish_results(session: Session, results: list[Result]) -> None:
    if not all(result.status.is_ok for result in results):  # `--changed` must run these again
        records = PassRecords(session.workspace.root)
        records.discard_failures(results)
        records.save()
    session.report_results(results)


def _create_detail_reporter(session: Session, solver: Solver) -> Reporter:
    if session.options.as_json:
        return JsonReporter(session.options.verbose)
    template_path = find_unmodified_template(session, solver)
    return DetailReporter(
        session.options.verbose, with_progress=True, unmodified_template=template_path
    )


def _generate_hints(
    session: Session, plan: Plan, options: RunOptions, results: list[Result]
) -> Iterator[str]:
    solver = plan.solver
    runs_all_examples = options.examples is ExampleSelection.ALL and options.example_name is None
    if runs_all_examples and not find_unmodified_template(session, solver):
        has_declared_example = any(case.declared for case in plan.cases)
        has_error = any(
            result.kind is not ResultKind.INPUT and not result.status.is_ok for result in results
        )
        if solver.source.is_local and not (has_declared_example or has_error):
            yield f"No example to check yet. Add one to {_format_examples_path(session, solver)}"
        if any(result.skip_reason is SkipReason.BLOCKED for result in results):
            yield "To run a part although its examples fail, pass --no-check."
    if _is_personal_input_missing(plan, options):
        path = format_path(session.workspace.get_input_path(solver.puzzle))
        yield f"No input yet. Save it as {path}, or run: aoc fetch {solver.puzzle.cli_argument}"


def _is_personal_input_missing(plan: Plan, options: RunOptions) -> bool:
    is_broken = isinstance(plan.solver, BrokenSolver)
    return options.inputs is InputSelection.ALL and not (plan.has_input or is_broken)


def _format_empty_run_error(
    session: Session, solvers: list[Solver], options: RunOptions, results: list[Result]
) -> str:
    if any(result.skip_reason is SkipReason.SLOW for result in results):
        return "Nothing was checked: every input was skipped as slow. Pass --slow to run them."
    examples_path = _format_examples_path(session, filter_valid_solvers(solvers)[0])
    message = f"Nothing to check. Declare an answer in {examples_path}"
    if options.inputs is not InputSelection.NONE:
        message += "\nor get the inputs with: aoc fetch --all"
        if any(solver.source.name == "script" for solver in solvers):
            message += "\nTo list the files that the scripts open, run: aoc adopt"
    return message


def _format_examples_path(session: Session, solver: Solver) -> str:
    return format_path(session.workspace.get_examples_paths(solver)[0])
