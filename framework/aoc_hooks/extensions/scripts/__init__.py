"""Solvers that read an input and print their answers: scripts, `call:` and `command:`."""

lazy from pathlib import Path
lazy from typing import Any

from aoc_hooks import hookimpl
lazy from aoc_hooks.extensions.scripts.config_key import SCRIPTS_KEY
lazy from aoc_hooks.extensions.scripts.finder import assign_unique_names, find_script_solvers
lazy from aoc_hooks.extensions.scripts.input_paths import resolve_input_path
lazy from aoc_hooks.extensions.scripts.programs import find_program_solvers
lazy from aoc_hooks.extensions.scripts.template import (
    add_default_entry,
    render_scripts,
)
lazy from aoc_hooks.loader.entry_points import select_entry_points
lazy from aoc_hooks.models.puzzle import Puzzle
lazy from aoc_hooks.models.solver import Solver
lazy from aoc_hooks.workspace.config import ConfigKey
lazy from aoc_hooks.workspace.paths import Workspace
lazy from aoc_hooks.workspace.scaffold import read_user_template


@hookimpl
def register_config_keys() -> list[ConfigKey[Any]]:
    return [SCRIPTS_KEY]


@hookimpl
def find_solvers(workspace: Workspace) -> list[Solver]:
    entries = workspace.config.get(SCRIPTS_KEY)
    solvers = find_script_solvers(workspace, entries) if entries else []
    for entry_point in select_entry_points("aoc_hooks.finders"):
        solvers += find_program_solvers(workspace, entry_point)
    if solvers:  # otherwise, avoid importing the finder
        assign_unique_names(solvers)
    return solvers


@hookimpl
def find_input_path(workspace: Workspace, puzzle: Puzzle) -> Path | None:
    entries = workspace.config.get(SCRIPTS_KEY)
    return resolve_input_path(workspace.root, entries, puzzle) if entries else None


@hookimpl
def get_solver_template(workspace: Workspace, puzzle: Puzzle) -> dict[Path, str] | None:
    user_template = read_user_template(workspace, for_plugin=False)
    entries = workspace.config.get(SCRIPTS_KEY)
    return render_scripts(workspace.root, entries, puzzle, user_template) or None


@hookimpl
def configure_solver_template(workspace: Workspace, puzzle: Puzzle) -> str | None:
    return add_default_entry(workspace.root, workspace.config.get(SCRIPTS_KEY), puzzle)
