"""`aoc record`."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Context, Exit, Option

from aoc_hooks.cli import options
from aoc_hooks.cli.context import open_session
from aoc_hooks.cli.execution import run_multiple_solvers, run_single_solver
from aoc_hooks.errors import CommandError, UsageError
from aoc_hooks.models.answer import parse_answer
from aoc_hooks.models.puzzle import Puzzle
from aoc_hooks.reporting.terminal import print_hint, print_line
from aoc_hooks.runner.inputs import get_input_error
from aoc_hooks.runner.options import InputSelection, RunOptions
from aoc_hooks.runner.recording import AnswerRecorder, ProposedAnswer
from aoc_hooks.runner.registry import SolverFilter
from aoc_hooks.runner.reporter import RunSummary
from aoc_hooks.session import Session, require_puzzle
from aoc_hooks.workspace.answers import AnswersFile, compute_sha256
from aoc_hooks.workspace.files import format_path, read_input_text, read_stdin


def record_answers(
    context: Context,
    day_arguments: options.DayArguments = None,
    day: options.Day = None,
    year: options.Year = None,
    all_days: options.All = False,
    part: options.Part = None,
    answer: Annotated[
        str | None, Option(metavar="VALUE", help="Store this value instead of running a solver.")
    ] = None,
    input_file: options.InputFile = None,
    plugin: options.PluginName = None,
    force: Annotated[
        bool, Option("--force", help="Replace a recorded answer, or ignore a warning.")
    ] = False,
    timeout: options.Timeout = None,
    slow: options.Slow = False,
    workspace: options.WorkspaceDirectory = None,
) -> None:
    """Store answers as expected values for later runs.

    \b
    aoc record 11
    aoc record --all
    aoc record 3 --part 1 --answer 42
    """
    session = open_session(context)
    solver_filters = options.parse_solver_filters(year, day_arguments, day, plugin)
    is_batch = options.is_batch_selection(session.registry, solver_filters, all_days)
    if is_batch:
        single_day_options = {"--answer": answer is not None, "--input": input_file}
        options.reject_conflicting_options("several days", single_day_options)
    recorder = AnswerRecorder(session.workspace, session.registry, force)
    if answer is not None:
        _record_value(session, recorder, solver_filters[0], part, answer, input_file)
        return

    run_options = RunOptions(
        inputs=options.parse_input_selection(input_file, InputSelection.ALL),
        scope=options.get_run_scope(is_batch, slow),
        parts=(part,) if part else (1, 2),
        compare_with_stored=False,
        timeout=timeout,
        needs_control_run=not force,
    )
    record_results = partial(recorder.record_results, is_part_selected=part is not None)
    if is_batch:
        # Each puzzle is recorded when it finishes, so that Ctrl-C does not lose it.
        solvers = session.registry.select_all(solver_filters)
        summary = run_multiple_solvers(session, solvers, run_options, record_results)
        answers_path = session.workspace.root / "answers"
    else:
        summary, answers_path = _run_puzzle(session, solver_filters[0], run_options)
        record_results(summary.results)
    _print_totals(recorder, summary, answers_path)
    raise Exit(0 if summary.is_ok and not recorder.error_messages else 1)


def _run_puzzle(
    session: Session, solver_filter: SolverFilter, run_options: RunOptions
) -> tuple[RunSummary, Path]:
    """Run all solvers of one puzzle, to compare them. Also return the answers file's path."""
    solvers = session.select_puzzle_solvers(solver_filter)
    puzzle = require_puzzle(solvers[0])
    answers_path = session.workspace.get_answers_path(puzzle)
    AnswersFile(answers_path)  # report a damaged file before a solver runs
    if run_options.inputs is InputSelection.ALL and not session.workspace.list_input_paths(puzzle):
        raise _create_missing_input_error(puzzle, session.workspace.prepare_input_path(puzzle))
    if len(solvers) == 1:
        return run_single_solver(session, solvers[0], run_options), answers_path
    if run_options.inputs is InputSelection.STDIN:  # only the first solver could read it
        raise UsageError(f"--input - requires one solver, but {puzzle} has several. Pass --plugin.")
    return run_multiple_solvers(session, solvers, run_options), answers_path


def _print_totals(recorder: AnswerRecorder, summary: RunSummary, answers_path: Path) -> None:
    for message in recorder.error_messages:
        print_hint(message)
    if recorder.proposed_count:
        counts = f"{recorder.recorded_count} of {recorder.proposed_count}"
        print_line(f"{counts} answers are recorded in {format_path(answers_path)}")
    elif summary.is_ok:
        raise CommandError(
            "Nothing was recorded: no part returned an answer for an input. "
            "Write a part, or get the inputs with: aoc fetch --all"
        )
    else:
        raise CommandError("Nothing was recorded: no part passed its checks. Fix the errors above.")


def _record_value(
    session: Session,
    recorder: AnswerRecorder,
    solver_filter: SolverFilter,
    part: int | None,
    value: str,
    input_file: str | None,
) -> None:
    """Record `value` without running a solver. Raise `CommandError` if validation fails."""
    if not value.strip():
        raise UsageError(f"--answer {value!r} is empty.")
    if part is None:
        raise UsageError("--answer requires --part 1 or --part 2.")
    puzzle = _select_puzzle(session, solver_filter)
    if part not in puzzle.parts:
        raise UsageError(f"Invalid --part {part}: {puzzle} is the last day, and has one answer.")
    input_path, input_sha256 = _hash_input(session, puzzle, input_file)
    # The margin of ASCII art is significant.
    answer = parse_answer(value if "\n" in value.strip() else value.strip()).text
    proposal = ProposedAnswer(
        answer=answer, part=part, input_path=format_path(input_path), input_sha256=input_sha256
    )
    recorder.record_answers(puzzle, [proposal])
    if recorder.error_messages:
        raise CommandError(recorder.error_messages[0])
    answers_path = format_path(session.workspace.get_answers_path(puzzle))
    print_line(f"Recorded {answer} for part {part} of {proposal.input_path} in {answers_path}")


def _select_puzzle(session: Session, solver_filter: SolverFilter) -> Puzzle:
    """Return the puzzle that `aoc run` would select, although it may have no solver yet."""
    if solver_filter.day and not solver_filter.name:
        solver_filter = session.registry.resolve_year(solver_filter)
        return session.select_puzzle(solver_filter)
    return require_puzzle(session.select_puzzle_solvers(solver_filter)[0])


def _hash_input(session: Session, puzzle: Puzzle, input_file: str | None) -> tuple[Path, str]:
    """Return the path and SHA-256 of `input_file`, or by default of the personal input."""
    if input_file == "-":
        path, text = Path("stdin"), read_stdin()
    else:
        path = Path(input_file) if input_file else session.workspace.get_input_path(puzzle)
        if not (input_file or path.exists()):
            raise _create_missing_input_error(puzzle, session.workspace.prepare_input_path(puzzle))
        text = read_input_text(path)
    if message := get_input_error(path, text):
        raise UsageError(message)
    return path, compute_sha256(text.body)


def _create_missing_input_error(puzzle: Puzzle, path: Path) -> UsageError:
    return UsageError(
        f"Nothing to record for {puzzle}: {format_path(path)} does not exist. "
        f"Save the input there, or run: aoc fetch {puzzle.cli_argument}"
    )
