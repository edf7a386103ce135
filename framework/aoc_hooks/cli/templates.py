"""Detecting a solver whose source is still the template that `aoc new` wrote."""

from contextlib import suppress
from pathlib import Path

from aoc_hooks.errors import UsageError
from aoc_hooks.loader.plugin_solver import PluginSolver
from aoc_hooks.models.puzzle import Puzzle
from aoc_hooks.models.solver import BrokenSolver, Solver
from aoc_hooks.session import Session
from aoc_hooks.workspace.files import read_text
from aoc_hooks.workspace.scaffold import USER_TEMPLATE_FILE_NAME, render_plugin_source


def render_script_templates(session: Session, puzzle: Puzzle) -> dict[Path, str]:
    return session.hooks.get_solver_template(workspace=session.workspace, puzzle=puzzle) or {}


def find_unmodified_template(session: Session, solver: Solver) -> Path | None:
    """Return the solver's main file, if its source files are identical to the template."""
    if isinstance(solver, BrokenSolver) or not solver.source.is_local:
        return None
    workspace = session.workspace
    source_files = [path for path in solver.list_source_files() if path.name != "setup.py"]
    with suppress(UsageError):
        # A template has at most two files, one for each part.
        sources = {path: read_text(path) + "\n" for path in source_files[:2]}
        main_file = source_files[0]
        has_heading = sources[main_file].startswith(f'"""Advent of Code {solver.puzzle}."""')
        if not (has_heading or (workspace.root / USER_TEMPLATE_FILE_NAME).exists()):
            return None
        if isinstance(solver, PluginSolver):
            templates = {main_file: render_plugin_source(workspace, solver.puzzle)}
        else:
            templates = render_script_templates(session, solver.puzzle)
        return main_file if sources == templates else None
    return None
