"""Discovery and naming of the solvers that entries define."""

import pytest

from aoc_hooks.models.puzzle import Puzzle
from aoc_hooks.runner.registry import SolverFilter
from aoc_hooks.session import Session
from helpers.entries import list_local_solvers, list_solver_names, write_empty_files, write_entries

PATTERN_ENTRY = {"path": "{year}/day{day}.py"}


@pytest.mark.parametrize(
    "first_entry", [PATTERN_ENTRY, {"path": "2019/day5.py", "year": 2019, "day": 5}]
)
def test_one_file_for_two_days_gives_two_selectable_solvers(workspace, first_entry):
    write_empty_files(workspace, "2019/day5.py")
    write_entries(workspace, first_entry, {"path": "2019/day5.py", "year": 2019, "day": 9})
    assert list_solver_names(workspace) == ["2019/day5.py@2019/5", "2019/day5.py@2019/9"]
    session = Session(workspace.root)
    by_name = session.select_solver(SolverFilter(name="2019/day5.py@2019/9"))
    assert by_name.puzzle == Puzzle(2019, 9)
    by_path_and_day = session.select_solver(SolverFilter(day=5, name="2019/day5.py"))
    assert by_path_and_day.puzzle == Puzzle(2019, 5)


def test_last_entry_applies_if_two_patterns_match_one_file(workspace):
    write_empty_files(workspace, "2020/day1.py")
    write_entries(
        workspace, PATTERN_ENTRY, {"path": "2020/day{day}.py", "year": 2020, "call": "f()"}
    )
    [solver] = list_local_solvers(workspace)
    assert solver.name == "2020/day1.py"
    assert solver.files[None][0].call == "f()"


def test_entries_for_each_part_give_one_solver(workspace):
    write_empty_files(workspace, "2020/1/silver.py", "2020/1/gold.py")
    write_entries(
        workspace,
        {"path": "{year}/{day}/gold.py", "part": 2},
        {"path": "{year}/{day}/silver.py", "part": 1},
    )
    assert list_solver_names(workspace) == ["2020/1/{silver,gold}.py"]


def test_builds_with_the_same_executable_are_broken(workspace):
    write_empty_files(workspace, "2020/day1.c", "2020/day2.c")
    entry = {"path": "{year}/day{day}.c", "build": "cc {file} -o main", "command": "./main"}
    write_entries(workspace, entry)
    first_solver, second_solver = list_local_solvers(workspace)
    assert "overwrite each other" in first_solver.message
    assert "overwrite each other" in second_solver.message
