"""Creating a solver or a year package: `aoc new`, and the first steps of `aoc start`."""

import os
import re
from pathlib import Path

from aoc_hooks.cli.solver_kinds import (
    SolverKind,
    find_year_packages,
    get_solver_kind,
    select_default_kind,
)
from aoc_hooks.cli.templates import render_script_templates
from aoc_hooks.errors import UsageError
from aoc_hooks.loader.names import (
    format_examples_file_name,
    format_module_name,
    format_package_name,
    parse_package_name,
)
from aoc_hooks.models.puzzle import FetchMode, Puzzle, get_current_puzzle, get_latest_event_year
from aoc_hooks.models.solver import BrokenSolver, Solver, filter_valid_solvers
from aoc_hooks.reporting.terminal import print_hint, print_line
from aoc_hooks.runner.registry import SolverFilter
from aoc_hooks.session import Session
from aoc_hooks.workspace import scaffold
from aoc_hooks.workspace.config import CONFIG_FILE_NAME
from aoc_hooks.workspace.examples import EXAMPLES_FILE_NAME
from aoc_hooks.workspace.files import create_if_missing, format_path


def create_year_package(session: Session, year: int, name: str) -> None:
    """Create the year package, or add the packaging files to an existing one."""
    suffix = _normalize_suffix(name)
    directory = session.workspace.plugins_directory / format_package_name(year, suffix=suffix)
    package_name = parse_package_name(directory.name)
    if not package_name or package_name.day:
        raise UsageError(
            f"--name {name!r} would give {directory.name}, which is not a year package's name. "
            "Begin the name with a letter, and not with a day's number."
        )
    if (directory / "pyproject.toml").exists():
        raise UsageError(
            f"{format_path(directory)} already exists. Add a day: aoc new {year}/DAY --kind module"
        )
    action = "added pyproject.toml and setup.py to" if directory.exists() else "created"
    scaffold.write_year_package(session.workspace, year, directory)
    print_line(f"{year}: {action} {format_path(directory)}")
    print_hint(f"To add a day: aoc new {year}/DAY --kind module")


def create_puzzle_solver(
    session: Session, solver_filter: SolverFilter, name: str, kind: SolverKind | None = None
) -> None:
    """Create a solver with its packaging files, and fetch its puzzle."""
    puzzle = _resolve_puzzle(session, solver_filter)
    if not puzzle:
        raise UsageError("No puzzle unlocks today. Pass a day or a year: aoc new 3, aoc new 2024")
    suffix = _normalize_suffix(name)
    if suffix and kind is SolverKind.SCRIPT:
        raise UsageError("--name cannot be combined with --kind script.")
    package_directory = _get_day_package_directory(session, puzzle, suffix)
    if package_directory.exists() and kind in (None, SolverKind.PACKAGE):
        _add_packaging_files(puzzle, package_directory)
        return
    kind = kind or _select_kind(session, puzzle, suffix)
    solver_name = _write_solver(session, puzzle, kind, suffix)
    if kind is SolverKind.PACKAGE:
        scaffold.write_packaging_files(package_directory)
    session = session.reload()
    session.hooks.fetch_puzzle_data(
        session=session, puzzle=puzzle, mode=FetchMode.INPUT_AND_DESCRIPTION
    )
    is_default_solver = session.registry.select(SolverFilter(*puzzle))[0].name == solver_name
    selection = puzzle.cli_argument
    if solver_name and (suffix or not is_default_solver):
        selection = f"--plugin {solver_name}"
    print_hint(f"To run it on each save: aoc run {selection} --watch")


def prepare_puzzle(
    session: Session, solver_filter: SolverFilter, kind: SolverKind | None = None
) -> tuple[Session, Solver]:
    """Create a solver unless the puzzle has one of `kind`. Return a current session, and it."""
    puzzle, solver_name = _resolve_start_target(session, solver_filter)
    if not _find_solver_names(session, puzzle, kind):
        _write_solver(session, puzzle, kind or _select_kind(session, puzzle))
        session = session.reload()
    solver_names = _find_solver_names(session, puzzle, kind)
    if kind and solver_name not in solver_names:
        solver_name = next(iter(solver_names), None)
    session.hooks.fetch_puzzle_data(session=session, puzzle=puzzle, mode=FetchMode.START)
    return session, session.select_solver(SolverFilter(*puzzle, solver_name))


def _find_solver_names(session: Session, puzzle: Puzzle, kind: SolverKind | None) -> list[str]:
    """Return the local solvers of `puzzle` that are of `kind`, or broken and so of any kind."""
    return [
        solver.name
        for solver in session.registry.local_solvers
        if solver.puzzle == puzzle
        and (isinstance(solver, BrokenSolver) or kind in (None, get_solver_kind(solver)))
    ]


def _resolve_puzzle(session: Session, solver_filter: SolverFilter) -> Puzzle | None:
    """Return the selected puzzle, or without a day the one that unlocks today."""
    current_puzzle = get_current_puzzle()
    current_year = current_puzzle.year if current_puzzle else None
    if not solver_filter.day:
        return current_puzzle if solver_filter.year in (None, current_year) else None
    year = solver_filter.year or session.workspace.config.year or current_year
    return Puzzle(year or _infer_year(session), solver_filter.day).validate()


def _infer_year(session: Session) -> int:
    if solver := session.registry.find_last_edited_solver(None):
        return solver.puzzle.year
    return max(find_year_packages(session.workspace), default=get_latest_event_year())


def _resolve_start_target(
    session: Session, solver_filter: SolverFilter
) -> tuple[Puzzle, str | None]:
    """Return the puzzle to start, and the solver's name if the last edited one is resumed."""
    if puzzle := _resolve_puzzle(session, solver_filter):
        return puzzle, None
    if solver := session.registry.find_last_edited_solver(solver_filter.year):
        return solver.puzzle, solver.name
    raise UsageError("No puzzle unlocks today. Pass a day: aoc start 3")


def _normalize_suffix(name: str) -> str:
    suffix = re.sub(r"[-\s]+", "_", name.strip().lower())
    if not re.fullmatch(r"(\w*[a-z0-9])?", suffix, re.ASCII):
        raise UsageError(f"--name {name!r} is invalid. Use the letters a to z and digits.")
    return suffix


def _select_kind(session: Session, puzzle: Puzzle, suffix: str = "") -> SolverKind:
    needs_plugin = suffix or scaffold.read_user_template(session.workspace, for_plugin=True)
    allows_script = not needs_plugin and bool(render_script_templates(session, puzzle))
    return select_default_kind(session, puzzle, allows_script)


def _write_solver(
    session: Session, puzzle: Puzzle, kind: SolverKind, suffix: str = ""
) -> str | None:
    """Write a solver of `kind`. Return its name if it is a plugin."""
    if kind is SolverKind.SCRIPT:
        _write_scripts(session, puzzle)
        return None
    if kind is SolverKind.MODULE:
        return _write_day_module(session, puzzle, suffix)
    directory = _get_day_package_directory(session, puzzle, suffix)
    _write_plugin(
        session, puzzle, directory / "__init__.py", directory / EXAMPLES_FILE_NAME, suffix
    )
    print_line(f"{puzzle}: created {format_path(directory)}")
    return directory.name


def _write_day_module(session: Session, puzzle: Puzzle, suffix: str) -> str:
    workspace = session.workspace
    directory = max(
        find_year_packages(workspace).get(puzzle.year, []),
        key=lambda directory: len(list(directory.glob("day*.py"))),
        default=workspace.plugins_directory / format_package_name(puzzle.year),
    )
    main_file = directory / f"{format_module_name(puzzle.day, suffix)}.py"
    _reject_existing_path(main_file)
    if not directory.exists():
        scaffold.write_year_package(workspace, puzzle.year, directory)
    examples_file = directory / format_examples_file_name(puzzle.day)
    _write_plugin(session, puzzle, main_file, examples_file, suffix)
    print_line(f"{puzzle}: created {format_path(main_file)}")
    return f"{directory.name}.{main_file.stem}"


def _write_plugin(
    session: Session, puzzle: Puzzle, main_file: Path, examples_file: Path, suffix: str
) -> None:
    """Write the plugin. An alternative solver gets a copy of another plugin's examples."""
    for solver in session.registry.get_puzzle_solvers(puzzle):
        source_file = solver.examples_file if suffix or solver.source.is_local else None
        if source_file and not scaffold.is_examples_file_unmodified(source_file):
            scaffold.copy_examples(source_file, examples_file)
            break
    scaffold.write_plugin(session.workspace, puzzle, main_file, examples_file)


def _write_scripts(session: Session, puzzle: Puzzle) -> None:
    """Write the files that an extension's `get_solver_template` hook returns."""
    workspace = session.workspace
    sources = render_script_templates(session, puzzle)
    suffixes = {path.suffix for path in sources}
    for solver in filter_valid_solvers(session.registry.local_solvers):
        if solver.puzzle == puzzle and not solver.examples_file and solver.path.suffix in suffixes:
            _reject_existing_path(solver.path)
    if not sources:
        if pattern := session.hooks.configure_solver_template(workspace=workspace, puzzle=puzzle):
            print_line(f"{puzzle}: added {pattern} to {CONFIG_FILE_NAME}")
        sources = render_script_templates(session.reload(), puzzle)
    if not sources:
        raise UsageError("--kind script requires the scripts extension, which is not loaded.")
    for path in sources:
        _reject_existing_path(path)
    for path, source in sources.items():
        create_if_missing(path, source.encode())
        print_line(f"{puzzle}: created {format_path(path)}")
    examples_file = workspace.get_shared_examples_path(puzzle)
    create_if_missing(examples_file, scaffold.EXAMPLES_TEMPLATE.encode())


def _get_day_package_directory(session: Session, puzzle: Puzzle, suffix: str) -> Path:
    return session.workspace.plugins_directory / format_package_name(*puzzle, suffix)


def _add_packaging_files(puzzle: Puzzle, directory: Path) -> None:
    if (directory / "pyproject.toml").exists():
        _reject_existing_path(directory)
    scaffold.write_packaging_files(directory)
    print_line(f"{puzzle}: added pyproject.toml and setup.py to {format_path(directory)}")


def _reject_existing_path(path: Path) -> None:
    if os.path.lexists(path):
        raise UsageError(
            f"{format_path(path)} already exists. For another solver of the day, pass --name."
        )
