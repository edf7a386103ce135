"""How a command selects its puzzle, and which files `aoc new` creates for it."""

import json

import pytest

from helpers.host_cli import call_aoc


@pytest.mark.parametrize("arguments", ["2021/11", "11", "--day 11", "2021/11 -y 2021 -d 11"])
def test_equivalent_day_arguments_select_same_puzzle(workspace, arguments):
    assert call_aoc(workspace, f"run {arguments} --json").get_columns("answer")[0] == "1656"


@pytest.mark.parametrize("arguments", ["2021/26", "1999/1", "x", "2021/11 -y 2015", "3 -d 4"])
def test_invalid_day_argument_is_usage_error(workspace, arguments):
    assert call_aoc(workspace, f"run {arguments}").exit_code == 2


@pytest.mark.parametrize(
    "command", ["run", "submit", "read", "show", "record", "fetch", "new", "start"]
)
def test_command_without_day_or_solver_asks_for_day(workspace, command):
    workspace.set_clock("2030-06-01T00:00Z")
    result = call_aoc(workspace, command)
    assert result.exit_code == 2
    assert "day" in result.stderr


@pytest.mark.parametrize(
    ("now", "expected_prefix"),
    [
        ("12-01T03:59", ""),
        ("12-01T04:01", "2030 day 1:"),
        ("12-02T03:59", "2030 day 1:"),
        ("12-02T04:01", "2030 day 2:"),
        ("12-13T04:01", ""),
    ],
)
def test_new_without_day_selects_current_puzzle(workspace, now, expected_prefix):
    workspace.set_clock(f"2030-{now}Z")
    assert call_aoc(workspace, "new").stdout[:11] == expected_prefix


@pytest.mark.parametrize(
    ("entries", "existing_path", "expected_paths"),
    [
        ([{"path": "{year}/day{day}.py"}], "2019/day05.py", ["2020/day03.py"]),
        ([{"path": "{year}/d{day}/{day}.py"}], "2019/d5/05.py", ["2020/d3/03.py"]),
        ([{"path": "{year}/{day}{part}.py"}], "2019/5B.py", ["2020/3A.py", "2020/3B.py"]),
        (
            [{"path": "{year}/{day}/x.py", "part": 1}, {"path": "{year}/{day}/y.py", "part": 2}],
            "2019/5/x.py",
            ["2020/3/x.py", "2020/3/y.py"],
        ),
        ([{"path": "{year}/{day}.py", "call": "solve(parse(text))"}], "2019/5.py", ["2020/3.py"]),
        ([{"path": "{year}/{day}.py", "call": ["S(text).a()"]}], "2019/5.py", ["2020/3.py"]),
        ([{"path": "{year}/{day}_*.py"}], "2019/5_x.py", None),
        ([{"path": "{year}/{day}.py", "input": "input.txt"}], "2019/5.py", None),
        ([{"path": "{year}/{day}.js", "command": "node {file}"}], "2019/5.js", None),
        ([{"path": "old/{day}.py", "year": 2019}], "old/5.py", None),
    ],
)
def test_new_follows_script_entry_or_creates_plugin(
    workspace, entries, existing_path, expected_paths
):
    workspace.write("config.yaml", f"scripts: {json.dumps(entries)}")
    workspace.write(existing_path, "")
    workspace.write("inputs/2020/03.txt", "x")
    output_lines = call_aoc(workspace, "new 2020/3").stdout.splitlines()
    created_paths = [line.split()[-1] for line in output_lines]
    assert created_paths == (expected_paths or ["plugins/aoc_2020_03"])
    result = call_aoc(workspace, "run 2020/3")
    assert result.exit_code == 0
    assert len(result.stdout.splitlines()) == 2
    assert "Write your code" in result.stdout
    assert "already exists" in call_aoc(workspace, "new 2020/3").stderr
