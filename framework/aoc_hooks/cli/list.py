"""`aoc list`."""

from contextlib import suppress
from dataclasses import dataclass

from typer import Context

from aoc_hooks.cli import options
from aoc_hooks.cli.context import open_session
from aoc_hooks.errors import UsageError
from aoc_hooks.models.solver import BrokenSolver, Solver
from aoc_hooks.reporting.json_reporter import JsonRecord, create_solver_record, print_json
from aoc_hooks.reporting.terminal import (
    create_number_column,
    create_text_column,
    create_wrapping_column,
    print_hint,
    print_table,
)
from aoc_hooks.workspace.paths import Workspace
from aoc_hooks.workspace.puzzle_data import PuzzleData


@dataclass
class SolverListing:
    solver: Solver
    title: str = ""
    example_count: int = 0
    has_input: bool = False
    answer_count: int = 0  # stored for the current content of the personal input
    error_message: str | None = None


def list_solvers(
    context: Context, as_json: options.Json = False, workspace: options.WorkspaceDirectory = None
) -> None:
    """List the solvers, without running any.

    \b
    aoc list --json
    """
    session = open_session(context)
    registry = session.registry
    solvers = registry.solvers if as_json else registry.exclude_bundled(registry.solvers)
    listings = [_create_listing(solver, session.workspace) for solver in solvers]
    if as_json:
        print_json({"plugins": [_create_record(listing) for listing in listings]})
    else:
        _print_listings(listings)


def _create_listing(solver: Solver, workspace: Workspace) -> SolverListing:
    listing = SolverListing(solver)
    with suppress(UsageError):  # it is reported below
        listing.has_input = bool(solver.puzzle) and workspace.get_input_path(solver.puzzle).exists()
    if isinstance(solver, BrokenSolver):
        listing.error_message = solver.message
        return listing
    puzzle_data = PuzzleData(workspace, solver.puzzle)
    try:
        examples = puzzle_data.read_examples(solver)
        listing.title = examples.title
        listing.example_count = len(examples.declared)
        stored_answers = puzzle_data.get_personal_answers().values()
        listing.answer_count = sum(stored.expected is not None for stored in stored_answers)
    except UsageError as error:
        listing.error_message = str(error)
    return listing


def _create_record(listing: SolverListing) -> JsonRecord:
    return create_solver_record(listing.solver) | {
        "title": listing.title,
        "source": listing.solver.source.name,
        "examples": listing.example_count,
        "input": listing.has_input,
        "answers": listing.answer_count,
        "problem": listing.error_message,
    }


def _print_listings(listings: list[SolverListing]) -> None:
    # There is no column for the puzzle: the name implies it, and the table must fit 80 columns.
    columns = [
        create_text_column("Solver"),
        create_wrapping_column("Title"),
        create_text_column("Source"),
        create_number_column("Examples"),
        create_text_column("Input"),
        create_number_column("Solved"),
    ]
    print_table(columns, (_format_row(listing) for listing in listings if listing.solver.puzzle))
    for listing in listings:
        if listing.error_message:
            print_hint(listing.error_message)


def _format_row(listing: SolverListing) -> list[str]:
    return [
        listing.solver.name,
        listing.title,
        listing.solver.source.name,
        str(listing.example_count),
        "yes" if listing.has_input else "no",
        str(listing.answer_count),
    ]
