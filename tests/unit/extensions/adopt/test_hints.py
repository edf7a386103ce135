"""The entries that `aoc adopt` prints: each works when pasted, and changes no other day."""

import re
from dataclasses import replace

import pytest

from aoc_hooks.errors import UsageError
from aoc_hooks.models.puzzle import Puzzle
from aoc_hooks.session import Session
from helpers.adoption import DAYS, STDIN_SCRIPT, build_part_functions, run_adopt, write_repository
from helpers.entries import get_input_path

REGULAR_FILES = {"2020/dayDD.py": "open('inDD.txt')", "2020/inDD.txt": "x"}
UNCERTAIN_FUNCTIONS = build_part_functions("x")
ENTRY_PATTERN = re.compile(r"^ *- path: .*\n(?: +\w+: .*\n)*", re.MULTILINE)


def describe_puzzles(workspace):
    """Return the input path, entries and files of each puzzle's solvers."""
    session, descriptions = Session(workspace.root), {}
    for solver in session.registry.local_solvers:
        input_path = session.workspace.get_input_path(solver.puzzle)
        files = [(replace(entry, location=None), path) for entry, path in solver.files.values()]
        descriptions.setdefault(solver.puzzle, [input_path]).extend(files)
    return descriptions


@pytest.mark.parametrize(
    ("files", "expected_puzzles", "expected_text"),
    [
        ({"2020/day9.py": "open('t.txt')", "2020/t.txt": "x"}, [(2020, 9)], 'input: "2020/t.txt"'),
        ({"2020/day9.py": "open('words')"}, [(2020, 9)], "2020/day9.py opens 2020/words."),
        ({"2020/day9.py": "print open('in9.txt')"}, [(2020, 9)], 'command: "python2 {file}"'),
        ({"2020/day3_fast.py": "open('in3.txt')"}, [(2020, 3)], 'input: "2020/in{day}.txt"'),
        ({"misc/2019/day9.py": build_part_functions("x: str")}, [(2019, 9)], '"part1(text)"'),
        ({"2021/dayDD.py": UNCERTAIN_FUNCTIONS}, [(2021, day) for day in DAYS], "year: 2021"),
        (
            {f"2021/DD/part{part}.py": f"def part{part}(x): return 1" for part in (1, 2)},
            [(2021, day) for day in DAYS],
            '["part1(text)", "part2(text)"]',
        ),
        (
            {"c/2018_DD.c": "", "c/2019_DD.c": ""},
            [(year, day) for year in (2018, 2019) for day in DAYS],
            'command: "./{year}_day{day}"',
        ),
    ],
)
def test_pasted_hint_changes_only_its_own_days(
    workspace, capsys, files, expected_puzzles, expected_text
):
    write_repository(workspace.root, REGULAR_FILES | files)
    workspace.write("config.yaml", "year: 2020\n")
    run_adopt(workspace)
    hints = capsys.readouterr().err
    assert expected_text in hints
    [list_item] = ENTRY_PATTERN.findall(hints)
    before = describe_puzzles(workspace)
    workspace.write("config.yaml", workspace.read("config.yaml") + list_item)
    after = describe_puzzles(workspace)
    changed_puzzles = [
        puzzle for puzzle in before | after if before.get(puzzle) != after.get(puzzle)
    ]
    assert sorted(changed_puzzles) == [Puzzle(*puzzle) for puzzle in expected_puzzles]


def test_pasted_input_hint_selects_the_opened_file(workspace, capsys):
    files = {"2020/day9.py": "open('../data/nine.dat')", "data/nine.dat": "x"}
    write_repository(workspace.root, REGULAR_FILES | files)
    run_adopt(workspace)
    [list_item] = ENTRY_PATTERN.findall(capsys.readouterr().err)
    workspace.write("config.yaml", workspace.read("config.yaml") + list_item)
    assert get_input_path(workspace, 9) == "data/nine.dat"


@pytest.mark.parametrize("source", ["open('inDD.txt')", "open('input.txt')", STDIN_SCRIPT])
def test_missing_input_at_the_configured_path_suggests_only_fetch(workspace, capsys, source):
    write_repository(workspace.root, {"2020/dayDD.py": source})
    run_adopt(workspace)
    hints = capsys.readouterr().err
    assert "missing for 5 days" in hints
    assert "path:" not in hints


def test_script_that_opens_the_default_input_needs_no_entry(workspace, capsys):
    workspace.write("config.yaml", 'scripts: [{path: "{year}/day{day}.py"}]')
    workspace.write(
        "2020/day01.py", "(Path(__file__).parent / '../inputs/2020/01.txt').read_text()"
    )
    run_adopt(workspace)
    hints = capsys.readouterr().err
    assert "missing for 1 day" in hints
    assert "path:" not in hints


def test_other_language_without_year_requests_the_year(workspace, capsys):
    write_repository(workspace.root, {"dayDD.rs": ""})
    with pytest.raises(UsageError, match="Nothing was added"):
        run_adopt(workspace)
    hints = capsys.readouterr().err
    assert "--year" in hints
    assert "path:" not in hints


@pytest.mark.parametrize("package", ["aoc_2024", "aoc_2024_bob", "aoc_2024_03"])
def test_plugin_packages_are_not_adopted(workspace, capsys, package):
    write_repository(workspace.root, {f"plugins/{package}/dayDD.py": STDIN_SCRIPT})
    with pytest.raises(UsageError, match="No scripts were added"):
        run_adopt(workspace)
    assert capsys.readouterr() == ("", "")
