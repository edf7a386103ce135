"""Builders of `scripts:` entries, and in-process queries of a workspace that has them."""

import json

from aoc_hooks.models.puzzle import Puzzle
from aoc_hooks.session import Session
from helpers.workspace import build_examples_yaml

# For the sum and the maximum of the example, then of the personal input.
EXPECTED_RESULTS = [("pass", "6"), ("pass", "3"), ("solved", "654"), ("solved", "600")]


def write_entries(workspace, *entries):
    list_items = "".join(f"  - {json.dumps(entry)}\n" for entry in entries)
    workspace.write("config.yaml", f"scripts:\n{list_items}")


def write_empty_files(workspace, *paths):
    for path in paths:
        workspace.write(path, "")


def write_puzzle_data(workspace, day=1):
    workspace.write(f"inputs/2020/{day:02}.txt", "4\n50\n600\n")
    examples = build_examples_yaml('"1\\n2\\n3"', part1=6, part2=3)
    workspace.write(f"examples/2020/{day:02}.yaml", examples)


def run_for_results(workspace, command_line="run 1"):
    return workspace.run_aoc(f"{command_line} --json").get_columns("status", "answer")


def list_local_solvers(workspace):
    return Session(workspace.root).registry.local_solvers


def list_solver_names(workspace):
    return [solver.name for solver in list_local_solvers(workspace)]


def get_input_path(workspace, day, year=2020):
    """Return the personal input's path, relative to the workspace."""
    path = Session(workspace.root).workspace.get_input_path(Puzzle(year, day))
    return path.relative_to(workspace.root).as_posix()
