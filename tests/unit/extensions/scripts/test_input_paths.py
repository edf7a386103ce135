"""Resolution of `input:` to the path of the personal input."""

import os

import pytest

from aoc_hooks.errors import UsageError
from aoc_hooks.models.puzzle import Puzzle
from aoc_hooks.session import Session
from helpers.entries import get_input_path, write_empty_files, write_entries

FIRST_ENTRY = {"path": "{year}/day{day}.py", "input": "{year}/day{day}.txt"}


@pytest.mark.parametrize("is_input_present", [True, False])
def test_input_comes_from_the_entry_that_runs_the_script(workspace, is_input_present):
    write_empty_files(workspace, "2020/day1.py", "2020/day2.txt", "2020/2/main.py")
    if is_input_present:
        write_empty_files(workspace, "2020/2/in.txt")
    second_entry = {"path": "{year}/{day}/main.py", "input": "{year}/{day}/in.txt"}
    write_entries(workspace, FIRST_ENTRY, second_entry)
    assert get_input_path(workspace, 2) == "2020/2/in.txt"


def test_entry_without_input_uses_an_existing_file_of_another_entry(workspace):
    write_empty_files(workspace, "2020/day1.py", "2020/day2.txt", "2020/day2.sh", "2020/day3.sh")
    write_entries(workspace, FIRST_ENTRY, {"path": "{year}/day{day}.sh", "command": "sh {file}"})
    assert get_input_path(workspace, 2) == "2020/day2.txt"
    assert get_input_path(workspace, 3) == "inputs/2020/03.txt"


@pytest.mark.parametrize(
    ("entry", "paths", "expected_path"),
    [
        (FIRST_ENTRY, ["2020/day3.py"], "2020/day3.txt"),
        (FIRST_ENTRY, ["2020/day03.py"], "2020/day03.txt"),
        (FIRST_ENTRY, ["2020/day3.py", "2020/day07.txt"], "2020/day03.txt"),
        (FIRST_ENTRY, ["2020/day3.py", "2016/day05.txt"], "2020/day03.txt"),
        (FIRST_ENTRY, ["2020/day3.py", "inputs/2020/03.txt"], "inputs/2020/03.txt"),
        (
            {"path": "{year}/{day}/a.js", "input": "{year}/{day}/in", "command": "node {file}"},
            ["2020/3/a.js", "2020/04/in"],
            "2020/3/in",
        ),
        ({"path": "a.py", "year": 2020, "day": 3, "input": "data/a.txt"}, ["a.py"], "data/a.txt"),
        (
            {"path": "{year}/{day}_*/*.py", "input": "{year}/{day}_*/input.txt"},
            ["2020/03_title/a.py"],
            "2020/03_title/input.txt",
        ),
        (
            {"path": "{year}/{day}{part}.py", "input": "{year}/{day}{part}.txt"},
            ["2020/3B.py"],
            "2020/3A.txt",
        ),
        (FIRST_ENTRY | {"input": "{year}/{day}*.txt"}, ["2020/day3.py"], "inputs/2020/03.txt"),
        (FIRST_ENTRY | {"input": "input.txt"}, ["2020/day3.py", "input.txt"], "inputs/2020/03.txt"),
    ],
)
def test_missing_input_belongs_where_the_script_opens_it(workspace, entry, paths, expected_path):
    write_empty_files(workspace, *paths)
    write_entries(workspace, entry)
    assert get_input_path(workspace, 3) == expected_path


def test_several_matches_of_a_wildcard_raise_error(workspace):
    write_empty_files(workspace, "2020/day3.py", "2020/3a.txt", "2020/3b.txt", "2020/3_test.txt")
    write_entries(workspace, FIRST_ENTRY | {"input": "{year}/{day}*.txt"})
    with pytest.raises(UsageError, match=r"2020/3a\.txt, 2020/3b\.txt\. "):
        get_input_path(workspace, 3)


def test_lookup_of_an_existing_input_lists_no_directory(workspace, monkeypatch):
    write_empty_files(workspace, "2020/day3.py", "2020/day03.txt")
    write_entries(workspace, FIRST_ENTRY)
    opened_workspace = Session(workspace.root).workspace
    with monkeypatch.context() as patch:
        patch.delattr(os, "listdir")
        input_path = opened_workspace.get_input_path(Puzzle(2020, 3))
    assert input_path == workspace.root / "2020/day03.txt"
