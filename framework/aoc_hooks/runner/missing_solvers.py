"""Detection of puzzles that have stored answers, but whose solver was removed."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from aoc_hooks.errors import UsageError
from aoc_hooks.loader.discovery import WORKSPACE_SOURCE
from aoc_hooks.models.puzzle import DAY_PATTERN, YEAR_PATTERN, Puzzle
from aoc_hooks.models.solver import BrokenSolver, Solver
from aoc_hooks.runner.registry import SolverFilter, SolverRegistry
from aoc_hooks.workspace.answers import AnswersFile
from aoc_hooks.workspace.files import format_path
from aoc_hooks.workspace.history import read_durations
from aoc_hooks.workspace.paths import Workspace


def select_with_missing_solvers(
    registry: SolverRegistry, workspace: Workspace, solver_filters: Sequence[SolverFilter]
) -> list[Solver]:
    """Return the matching solvers, and a `BrokenSolver` for each removed one, sorted by puzzle."""
    solvers = registry.select_all(solver_filters)
    puzzles_with_solver = {solver.puzzle for solver in solvers}
    puzzle_filters = [
        registry.resolve_year(solver_filter)
        for solver_filter in solver_filters
        if not solver_filter.name
    ]
    previously_run_puzzles = read_durations(workspace.root)
    for puzzle, path in _find_answers_files(workspace):
        is_selected = any(puzzle_filter.matches_puzzle(puzzle) for puzzle_filter in puzzle_filters)
        if puzzle in puzzles_with_solver or not is_selected:
            continue
        with suppress(UsageError):  # a damaged file is no evidence of a solver
            answers = AnswersFile(path)
            had_solver = answers.had_solver or puzzle in previously_run_puzzles
            if had_solver and answers.answered_input_hashes:
                solvers.append(_create_missing_solver(puzzle, format_path(path)))
    return sorted(solvers, key=lambda solver: solver.puzzle)


def _find_answers_files(workspace: Workspace) -> Iterator[tuple[Puzzle, Path]]:
    for path in workspace.root.glob("answers/*/*.yaml"):
        if match := re.fullmatch(
            f"{YEAR_PATTERN}/{DAY_PATTERN}", f"{path.parent.name}/{path.stem}"
        ):
            yield Puzzle(int(match[1]), int(match[2])), path


def _create_missing_solver(puzzle: Puzzle, answers_path: str) -> BrokenSolver:
    message = (
        f"{puzzle} has stored answers, but no solver. If its file was renamed, restore the name "
        f"or update config.yaml. If the puzzle should have no solver, delete {answers_path}."
    )
    return BrokenSolver(puzzle, WORKSPACE_SOURCE, answers_path, message, is_missing=True)
