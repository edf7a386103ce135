"""A run does not pass if it could not check the stored answers, or checked nothing."""

import pytest

from helpers.host_cli import call_aoc
from helpers.planning import store_answer
from helpers.pool import write_days
from helpers.scripts import PERSONAL_INPUT, write_script
from helpers.workspace import build_examples_yaml, build_plugin_source


def test_missing_or_changed_input_is_unchecked(workspace):
    write_days(workspace, *[build_plugin_source()] * 3)
    assert "6 of 6 answers" in call_aoc(workspace, "record --all").stdout
    assert call_aoc(workspace, "run --all").exit_code == 0
    (workspace.root / "inputs/2020/01.txt").unlink()
    workspace.write("inputs/2020/02.txt", "x ")
    year_result = call_aoc(workspace, "run --year 2020 --json")
    missing, changed = (row for row in year_result.json["results"] if row["status"] == "unchecked")
    assert year_result.exit_code == 1
    assert missing["day"] == 1
    assert changed["day"] == 2
    for expected_text in ("is missing", "aoc fetch", "aoc check"):
        assert expected_text in missing["message"]
    assert "aoc record 2020/2" in changed["message"]
    day_result = call_aoc(workspace, "run 2")
    assert day_result.exit_code == 0
    assert changed["message"] in day_result.stderr
    assert call_aoc(workspace, "record 2").exit_code == 0
    assert call_aoc(workspace, "run --all -d 2").exit_code == 0


@pytest.mark.parametrize("command_line", ["record 1", "submit 1"])
def test_answers_of_removed_solver_are_unchecked(script_workspace, site, command_line):
    site.input = PERSONAL_INPUT
    write_script(script_workspace)
    script_workspace.write("2020/day2.py", "print(open(0).read())")
    script_workspace.write("2020/inputs/02.txt", "7")
    store_answer(script_workspace, "never had a solver", 1, 5, day=3)
    assert call_aoc(script_workspace, command_line).exit_code == 0
    assert call_aoc(script_workspace, "run --all").exit_code == 0
    (script_workspace.root / "2020/day1.py").rename(script_workspace.root / "2020/first.py")
    script_workspace.env["HOME"] = str(script_workspace.home / "another machine")
    result = script_workspace.run_aoc("run --all --json")
    assert result.exit_code == 1
    assert result.get_columns("day", "status") == [(1, "unchecked"), (2, "solved")]


def test_run_without_results_fails(workspace):
    workspace.write_plugin()
    result = call_aoc(workspace, "run --all --json")
    assert result.exit_code == 1
    assert result.json == {"ok": False, "results": []}


def test_run_with_only_slow_puzzles_fails(workspace):
    workspace.write_plugin(input="x")
    workspace.write("config.yaml", "slow: [2020/1]")
    result = call_aoc(workspace, "run --all")
    assert result.exit_code == 1
    assert "Pass --slow" in result.stderr


def test_failing_draft_is_skipped_once_input_has_accepted_answer(workspace):
    workspace.write_plugin(examples=build_examples_yaml(part1=4, draft="true"), input="hello")
    result = call_aoc(workspace, "run --all")
    assert result.exit_code == 1
    assert "may be wrong" in result.stdout
    store_answer(workspace, "hello", 1, 5)
    result = call_aoc(workspace, "run --all --json")
    assert result.exit_code == 0
    assert result.get_columns("status") == ["skipped", "pass", "solved"]
    assert "the accepted answer" in result.get_columns("message")[0]
