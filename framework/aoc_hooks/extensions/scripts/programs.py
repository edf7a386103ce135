"""Discovery of the solvers that finder packages return from the hook `find_solvers`."""

import os
import sys
from contextlib import redirect_stdout
from importlib.metadata import EntryPoint

from pluggy import PluginManager

from aoc_hooks import Program
from aoc_hooks.extensions.scripts.command_line import split_arguments
from aoc_hooks.extensions.scripts.entries import ScriptEntry
from aoc_hooks.extensions.scripts.solver import ScriptSolver
from aoc_hooks.hookspecs import ExtensionHooks, FinderHooks
from aoc_hooks.models.location import Location
from aoc_hooks.models.puzzle import FIRST_YEAR, NO_PUZZLE, Puzzle
from aoc_hooks.models.solver import BrokenSolver, Solver, SolverSource
from aoc_hooks.workspace.paths import Workspace

PROGRAM_SOURCE = SolverSource(3, "program", is_local=True)


def find_program_solvers(workspace: Workspace, entry_point: EntryPoint) -> list[Solver]:
    """Return the solvers of one finder package, or one `BrokenSolver` if it fails in any way."""
    try:
        with redirect_stdout(sys.stderr):  # output on stdout would corrupt --json
            programs = _call_finder(workspace, entry_point)
            solvers = [_create_solver(workspace, entry_point, program) for program in programs]
        names = [solver.name for solver in solvers]
        if len(set(names)) < len(names):
            raise ValueError(f"several programs are named {max(names, key=names.count)!r}")
    except (Exception, SystemExit) as error:
        package_name = entry_point.dist.name if entry_point.dist else entry_point.name
        message = (
            f"The package {package_name} ({entry_point.value}) failed to find its solvers, so "
            f"they are excluded. Fix or uninstall it.\n  {type(error).__name__}: {error}"
        )
        return [BrokenSolver(NO_PUZZLE, PROGRAM_SOURCE, entry_point.name, message)]
    return solvers


def _call_finder(workspace: Workspace, entry_point: EntryPoint) -> list[object]:
    """Call `find_solvers` through a separate manager, which isolates the package's failures."""
    manager = PluginManager("aoc_hooks")
    manager.add_hookspecs(FinderHooks)
    finder = entry_point.load()
    manager.register(finder)
    hook_names = [caller.name for caller in manager.get_hookcallers(finder) or ()]
    _validate_hook_names(entry_point, hook_names)
    results = manager.hook.find_solvers(workspace=workspace.root)
    return [program for programs in results for program in programs]


def _validate_hook_names(entry_point: EntryPoint, hook_names: list[str]) -> None:
    for name in hook_names:
        if hasattr(ExtensionHooks, name):
            raise TypeError(
                f"the hook {name} belongs in a module of the entry point group aoc_hooks.extensions"
            )
        if name != "find_solvers":
            raise TypeError(
                f"unknown hook {name}; the only hook of {entry_point.group} is find_solvers"
            )
    if "find_solvers" not in hook_names:
        raise TypeError("the module has no function find_solvers decorated with @hookimpl")


def _create_solver(workspace: Workspace, entry_point: EntryPoint, program: object) -> Solver:
    if not isinstance(program, Program):
        raise TypeError(f"find_solvers returned {program!r}; expected an aoc_hooks.Program")
    puzzle, command = Puzzle(int(program.year), int(program.day)), program.command
    arguments = split_arguments(command) if isinstance(command, str) else tuple(map(str, command))
    paths = [workspace.root / file for file in program.files]
    has_valid_date = puzzle.year >= FIRST_YEAR and 1 <= puzzle.day <= 25
    has_file_list = bool(paths) and not isinstance(program.files, str)
    if not (has_valid_date and program.name and arguments and has_file_list):
        raise ValueError(
            f"{program} needs a year from {FIRST_YEAR}, a day from 1 to 25, a name, a command "
            "and a list of files"
        )
    location = Location(f"the package {entry_point.name}")
    entry = ScriptEntry(path="", command=arguments, location=location)
    main_path = os.path.relpath(paths[0], workspace.root)
    solver = ScriptSolver(workspace, puzzle, dict.fromkeys(entry.parts, (entry, main_path)))
    solver.name, solver.source, solver.other_files = str(program.name), PROGRAM_SOURCE, paths[1:]
    return solver
