"""Selection of days and examples, and invalid command lines."""

from unittest.mock import patch

import pytest

from aoc_hooks.plugin_manager import get_plugin_manager
from aoc_hooks.runner.options import RunScope
from helpers.in_process_cli import get_statuses, invoke_aoc
from helpers.planning import store_answer
from helpers.workspace import OCTOPUS_GRID, build_examples_yaml

EXAMPLES = """\
examples:
  - {name: small, input: a, part1: 1}
  - {name: large, input: abc, part1: 3, part2: 6}
  - {input: abcd}
"""


@pytest.fixture
def archive(workspace):
    for name in ("aoc_2019_01", "aoc_2019_04", "aoc_2020_01", "aoc_2020_03", "aoc_2020_08"):
        workspace.write_plugin(examples=build_examples_yaml(part1=3), name=name)
    return workspace


@pytest.mark.parametrize(
    ("command_line", "expected"),
    [
        ("run 8 3 8", [(2020, 3), (2020, 8)]),
        ("run 1-4", [(2020, 1), (2020, 3)]),
        ("run 2019/1-4", [(2019, 1), (2019, 4)]),
        ("run 1 4 --year 2019", [(2019, 1), (2019, 4)]),
        ("run 2019", [(2019, 1), (2019, 4)]),
        ("check 2020/8 2019", [(2019, 1), (2019, 4), (2020, 8)]),
        ("check 8-25", [(2020, 8)]),
    ],
)
def test_arguments_select_puzzles_in_calendar_order(archive, command_line, expected):
    assert invoke_aoc(archive, f"{command_line} --json").get_columns("year", "day") == expected


@pytest.mark.parametrize(("days", "statuses"), [("1-2", ["pass", "unchecked"]), ("3-4", ["pass"])])
def test_range_reports_a_removed_solver_only_within_it(archive, days, statuses):
    store_answer(archive, "x", 1, 5, origin="recorded", day=2)
    assert get_statuses(archive, f"run {days}") == statuses


def test_watch_of_several_days_receives_all_solvers(archive):
    with patch.object(get_plugin_manager().hook, "run_watch_loop") as run_watch_loop:
        assert invoke_aoc(archive, "run 2019 --watch").exit_code == 0
    arguments = run_watch_loop.call_args.kwargs
    assert [solver.name for solver in arguments["solvers"]] == ["aoc_2019_01", "aoc_2019_04"]
    assert arguments["options"].scope is RunScope.MULTIPLE_PUZZLES


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("small", [("small", 1, "pass")]),
        ("2", [("large", 1, "pass"), ("large", 2, "pass")]),
        ("small --part 2", [("small", 2, "solved")]),
        ("3", [("example 3", 1, "solved"), ("example 3", 2, "solved")]),
    ],
)
def test_example_option_runs_only_that_example(workspace, arguments, expected):
    workspace.write_plugin(examples=EXAMPLES, input="x")
    result = invoke_aoc(workspace, f"run 1 --json --example {arguments}")
    assert result.get_columns("name", "part", "status") == expected
    assert result.stderr == ""


def test_unknown_example_lists_the_available_ones(workspace):
    workspace.write_plugin(examples=EXAMPLES)
    result = invoke_aoc(workspace, "run 1 --example 4")
    assert result.exit_code == 2
    assert result.stderr.endswith("\n  1  small\n  2  large\n  3  example 3\n")


def test_bundled_solvers_are_not_listed_with_local_ones(workspace):
    assert "octopus" in invoke_aoc(workspace, "list").stdout
    workspace.write_plugin()
    assert "octopus" not in invoke_aoc(workspace, "list").stdout
    assert "Available puzzles: 2020/1.\n" in invoke_aoc(workspace, "run 12").stderr
    assert "octopus" in invoke_aoc(workspace, "list --json").stdout


@pytest.mark.parametrize(
    ("command_line", "message"),
    [
        ("run --day 12", "No solver found for day 12. Available puzzles: 2015/24, 2021/11."),
        ("run 11 12", "No solver found for day 12."),
        ("run 2021/1-5", "No solver found for 2021 days 1-5."),
        ("run --day 26", "25"),
        ("run 1-26", "'1-26' is not a day"),
        ("run 5-1", "The range 5-1 is empty"),
        ("run 2021 11", "'2021 11' is ambiguous"),
        ("run 2021/11 --year 2020", "--year 2020 conflicts with the argument's 2021"),
        ("run 1-5 --day 3", "--day cannot be combined with the range 1-5"),
        ("run --json", "--day 11"),
        ("run -d 11 --param steps=1", "--input"),
        ("run -d 11 -i grid --param step=1", "steps"),
        ("run -d 11 -i grid --param steps=ten", "should be of type int"),
        ("run -d 11 -i grid --param width", "expected width=VALUE"),
        ("run -d 11 -i missing", "Cannot read missing"),
        ("run -d 11 -i .", "Cannot read"),
        ("run -d 11 --plugin squid", "No solver is named squid"),
        ("run --all -i grid", "--input cannot be combined with several days"),
        ("run 11 24 --example 1", "--example cannot be combined with several days"),
        ("run 11 --example 1 -i grid", "--input cannot be combined with --example"),
        ("run -d 11 --watch --pdb", "--watch cannot be combined with --pdb"),
        ("run -d 11 --timeout 5 --pdb", "--timeout cannot be combined with --pdb"),
        ("check --workspace nowhere", "not a directory"),
        ("record 11 --answer 5", "--answer requires --part"),
        ("record 11 --part 1 --answer ' '", "--answer ' ' is empty"),
        ("record 11 --part 1 --answer 5", "inputs/2021/11.txt does not exist"),
        ("record 2020/25 --part 2 --answer 5 -i grid", "Invalid --part 2"),
        ("record --all --part 1 --answer 5", "--answer cannot be combined with several days"),
    ],
)
def test_invalid_command_line_exits_with_status_2(workspace, command_line, message):
    workspace.write("grid", OCTOPUS_GRID)
    result = invoke_aoc(workspace, command_line)
    assert result.exit_code == 2
    assert message in result.stderr
