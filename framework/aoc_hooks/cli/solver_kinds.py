"""The kinds of solver that `aoc new` and `aoc start` create, and the default among them."""

from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from aoc_hooks.loader.names import parse_package_name
from aoc_hooks.loader.plugin_solver import PluginSolver
from aoc_hooks.models.puzzle import Puzzle
from aoc_hooks.models.solver import Solver, filter_valid_solvers
from aoc_hooks.session import Session
from aoc_hooks.workspace.files import list_directory
from aoc_hooks.workspace.paths import Workspace


class SolverKind(StrEnum):
    PACKAGE = "package"
    MODULE = "module"
    SCRIPT = "script"


KindOption = Annotated[
    SolverKind | None,
    Option(
        show_default=False,
        help="A package for the day, a module in the year's package, or a script. "
        "The default is the kind that most of your solvers have.",
    ),
]


def get_solver_kind(solver: Solver) -> SolverKind:
    if not isinstance(solver, PluginSolver):
        return SolverKind.SCRIPT
    return SolverKind.MODULE if solver.day_module else SolverKind.PACKAGE


def select_default_kind(session: Session, puzzle: Puzzle, allows_script: bool) -> SolverKind:
    """Return the most common kind among the solvers of `puzzle`, of its year, or of all years."""
    solvers = filter_valid_solvers(session.registry.local_solvers)
    total_counts = Counter(map(get_solver_kind, solvers))
    year_counts = Counter(
        get_solver_kind(solver) for solver in solvers if solver.puzzle.year == puzzle.year
    )
    puzzle_kinds = {get_solver_kind(solver) for solver in solvers if solver.puzzle == puzzle}
    has_year_package = puzzle.year in find_year_packages(session.workspace)

    def rank_kind(kind: SolverKind) -> tuple[int, ...]:
        is_prepared = kind is SolverKind.MODULE and has_year_package  # after `aoc new YEAR`
        return kind in puzzle_kinds, year_counts[kind], is_prepared, total_counts[kind]

    kinds = [SolverKind.SCRIPT] if allows_script else []  # the first wins a tie
    return max([*kinds, SolverKind.PACKAGE, SolverKind.MODULE], key=rank_kind)


def find_year_packages(workspace: Workspace) -> dict[int, list[Path]]:
    """Return the directories of the workspace's year packages, by year and sorted by name."""
    directories: dict[int, list[Path]] = {}
    for name in sorted(list_directory(workspace.plugins_directory)):
        package_name = parse_package_name(name)
        if package_name and package_name.day is None:
            directories.setdefault(package_name.year, []).append(workspace.plugins_directory / name)
    return directories
