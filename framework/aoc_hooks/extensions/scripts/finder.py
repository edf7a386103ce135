"""Discovery of the solvers that the entries under `scripts:` define."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator

from aoc_hooks.extensions.scripts.entries import ScriptEntry
from aoc_hooks.extensions.scripts.patterns import PathMatch
from aoc_hooks.extensions.scripts.script_files import build_file_groups, group_matches_by_puzzle
from aoc_hooks.extensions.scripts.solver import SCRIPT_SOURCE, ScriptSolver
from aoc_hooks.models.puzzle import NO_PUZZLE, Puzzle
from aoc_hooks.models.solver import BrokenSolver, Solver
from aoc_hooks.workspace.paths import Workspace


def find_script_solvers(workspace: Workspace, entries: list[ScriptEntry]) -> list[Solver]:
    """Return the solvers of `entries`, and a `BrokenSolver` for each entry that matches no file."""
    broken_solvers: list[Solver] = []
    matches_by_puzzle: dict[Puzzle, dict[ScriptEntry, list[PathMatch]]] = defaultdict(dict)
    for entry in entries:
        entry_matches = group_matches_by_puzzle(workspace.root, entry)
        for puzzle, matches in entry_matches.items():
            matches_by_puzzle[puzzle][entry] = matches
        if not entry_matches:
            message = f"{entry.location}: no file matches {entry.path}. Fix or remove the entry."
            broken_solvers.append(BrokenSolver(NO_PUZZLE, SCRIPT_SOURCE, entry.path, message))
    build_token = os.urandom(8).hex()  # unique per discovery, so that watch rebuilds after a save
    solvers = [
        ScriptSolver(workspace, puzzle, group, build_token)
        for puzzle, matches_by_entry in matches_by_puzzle.items()
        for group in build_file_groups(matches_by_entry)
    ]
    return [*broken_solvers, *_replace_conflicting_builds(solvers)]


def assign_unique_names(solvers: list[Solver]) -> None:
    """Rename the solvers that share a name, since the registry keeps one solver per name.

    The suffix is the puzzle, as in `intcode.py@2019/5`, and then a counter if that is not enough.
    The shared name becomes an alias.
    """
    name_counts = Counter(solver.name for solver in solvers)
    occurrences: Counter[str] = Counter()
    for solver in solvers:
        if name_counts[solver.name] > 1:
            solver.aliases = list(dict.fromkeys([*solver.aliases, solver.name]))
            name = f"{solver.name}@{solver.puzzle.cli_argument}" if solver.puzzle else solver.name
            occurrences[name] += 1
            solver.name = name if occurrences[name] == 1 else f"{name}-{occurrences[name]}"


def _replace_conflicting_builds(solvers: list[ScriptSolver]) -> Iterator[Solver]:
    """Yield `solvers`, with a `BrokenSolver` for each whose executable another build overwrites."""
    solver_builds = [(solver, build) for solver in solvers for build in solver.builds]
    signatures_by_program: dict[object, set[object]] = defaultdict(set)
    for _, build in solver_builds:
        signatures_by_program[build.program].add(build.signature)
    conflict_locations = {
        solver: build.location
        for solver, build in solver_builds
        if len(signatures_by_program[build.program]) > 1
    }
    for solver in solvers:
        if location := conflict_locations.get(solver):
            message = (
                f"{location}: several solvers build and run the same program, so they would "
                "overwrite each other. Put {day} or {part} in its name."
            )
            yield BrokenSolver(solver.puzzle, SCRIPT_SOURCE, solver.name, message)
        else:
            yield solver
