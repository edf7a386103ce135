"""The files and the entry that are created for a new script."""

import pytest

from aoc_hooks.errors import UsageError
from aoc_hooks.models.puzzle import Puzzle
from aoc_hooks.session import Session
from helpers.entries import get_input_path, write_empty_files, write_entries

PUZZLE = Puzzle(2020, 3)


def render_template(workspace):
    session = Session(workspace.root)
    sources = session.hooks.get_solver_template(workspace=session.workspace, puzzle=PUZZLE) or {}
    return {path.relative_to(workspace.root).as_posix(): text for path, text in sources.items()}


def configure_template(workspace):
    session = Session(workspace.root)
    return session.hooks.configure_solver_template(workspace=session.workspace, puzzle=PUZZLE)


@pytest.mark.parametrize(
    ("pattern", "existing_path", "expected_pattern", "expected_path"),
    [
        (None, None, "{year}/day{day}.py", "2020/day03.py"),
        ("2019/day{day}.py", "2019/day1.py", "2020/day{day}.py", "2020/day03.py"),
        ("{year}/day{day}*.py", "2020/day01_title.py", "2020/day03.py", "2020/day03.py"),
    ],
)
def test_added_entry_has_the_widest_scope_that_affects_no_other_file(
    workspace, pattern, existing_path, expected_pattern, expected_path
):
    if pattern:
        write_empty_files(workspace, existing_path)
        write_entries(
            workspace, {"path": pattern} | ({} if "{year}" in pattern else {"year": 2019})
        )
    assert render_template(workspace) == {}
    assert configure_template(workspace) == expected_pattern
    assert list(render_template(workspace)) == [expected_path]
    assert configure_template(workspace) is None


def test_existing_file_raises_error_and_adds_no_entry(workspace):
    write_empty_files(workspace, "2020/day3.py")
    with pytest.raises(UsageError, match=r"day3\.py already exists"):
        configure_template(workspace)
    assert not (workspace.root / "config.yaml").exists()


def test_template_opens_the_path_at_which_the_input_is_saved(workspace):
    write_empty_files(workspace, "2020/day1.py", "data/2020/01.in")
    write_entries(workspace, {"path": "{year}/day{day}.py", "input": "data/{year}/{day}.in"})
    source = render_template(workspace)["2020/day3.py"]
    assert '"../data/2020/03.in"' in source
    workspace.write("2020/day3.py", source)
    assert get_input_path(workspace, 3) == "data/2020/03.in"
    assert render_template(workspace) == {"2020/day3.py": source}


@pytest.mark.parametrize(
    ("sample", "expected_parts"), [("2", "1 2"), ("B", "A B"), ("Two", "One Two")]
)
def test_part_in_path_has_the_format_of_existing_files(workspace, sample, expected_parts):
    write_empty_files(workspace, f"2020/01/part{sample}.py")
    write_entries(workspace, {"path": "{year}/{day}/part{part}.py"})
    expected_paths = [f"2020/03/part{part}.py" for part in expected_parts.split()]
    assert list(render_template(workspace)) == expected_paths


def test_template_for_call_defines_what_the_expressions_call(workspace):
    call = ["Day(parse(text)).one()", "Day(parse(text)).two(len(lines))"]
    write_entries(workspace, {"path": "{year}/day{day}.py", "call": call})
    assert render_template(workspace)["2020/day03.py"] == (
        '"""Advent of Code 2020 day 3."""\n\n\n'
        "def parse(text):\n    pass\n\n\n"
        "class Day:\n"
        "    def __init__(self, data):\n        pass\n\n"
        "    def one(self):\n        pass\n\n"
        "    def two(self, data):\n        pass\n"
    )
