"""Hints and summaries, which name only values that belong to the user's solvers."""

import pytest

from aoc_hooks.cli.options import parse_solver_filter
from aoc_hooks.errors import UsageError
from aoc_hooks.models.puzzle import Puzzle
from aoc_hooks.runner import registry
from helpers.in_process_cli import invoke_aoc
from helpers.workspace import build_examples_yaml, build_plugin_source


@pytest.mark.parametrize(("current_puzzle", "year"), [(None, 2020), (Puzzle(2025, 9), 2025)])
def test_day_without_solver_is_in_running_event_or_year_of_own_solvers(
    workspace, monkeypatch, current_puzzle, year
):
    monkeypatch.setattr(registry, "get_current_puzzle", lambda: current_puzzle)
    workspace.write_plugin()
    assert f"aoc new {year}/9" in invoke_aoc(workspace, "run 9").stderr
    assert f"aoc fetch {year}/9" in invoke_aoc(workspace, "record 9 --part 1 --answer 5").stderr


def test_hint_for_reversed_range_keeps_year(workspace):
    assert "Write 2020/1-5." in invoke_aoc(workspace, "run 2020/5-1").stderr


def test_summary_row_reports_missing_input(workspace):
    workspace.write_plugin(examples=build_examples_yaml(part1=3))
    assert "no input" in invoke_aoc(workspace, "run --all").stdout
    assert "no input" not in invoke_aoc(workspace, "check").stdout


def test_crash_on_draft_suggests_no_params(workspace):
    examples = build_examples_yaml(part1=3, draft="true")
    workspace.write_plugin(build_plugin_source("return undefined"), examples)
    stdout = invoke_aoc(workspace, "run 1").stdout
    assert "If the input does not cause this error too" in stdout
    assert "params" not in stdout


@pytest.mark.parametrize(
    ("params", "expected_hint"),
    [("{}", "add to it:\n  params: {n: 1}"), ("{n: 2}", "edit its line:\n  params: {n: 2}")],
)
def test_failing_draft_lists_its_params(workspace, params, expected_hint):
    source = build_plugin_source("return n").replace("part1(data)", "part1(data, n=1)")
    workspace.write_plugin(source, build_examples_yaml(part1=3, draft="true", params=params))
    assert expected_hint in invoke_aoc(workspace, "run 1 --json").get_columns("message")[0]


def test_slowest_solvers_exclude_time_of_examples(workspace):
    workspace.write_plugin(examples=build_examples_yaml(part1=3))
    workspace.write_plugin(input="x", name="aoc_2020_02")
    slowest = invoke_aoc(workspace, "run --all").stdout.partition("Slowest:")[2]
    assert "aoc_2020_02" in slowest
    assert "aoc_2020_01" not in slowest


def test_list_shows_input_of_misnamed_solver(workspace):
    workspace.write("plugins/aoc_2020/__init__.py", "")
    workspace.write("plugins/aoc_2020/day4.py", build_plugin_source())
    workspace.write("inputs/2020/04.txt", "x")
    records = invoke_aoc(workspace, "list --json").json["plugins"]
    assert [record["input"] for record in records if record["year"] == 2020] == [True]


def test_list_reports_invalid_examples_file(workspace):
    workspace.write_plugin(examples="unknown: 1")
    assert "examples.yaml:1" in invoke_aoc(workspace, "list").stderr


def test_hint_for_missing_solver_lists_only_latest_puzzles(workspace):
    for day in range(1, 10):
        workspace.write_plugin(name=f"aoc_2020_{day:02}")
    assert "Available puzzles: ..., 2020/2, " in invoke_aoc(workspace, "run 2020/20").stderr


def test_hint_for_day_after_12_has_year_with_that_day(workspace):
    workspace.write_plugin(name="aoc_2025_01")
    assert "aoc new 2024/20" in invoke_aoc(workspace, "run 20").stderr


def test_year_is_not_accepted_as_single_day():
    with pytest.raises(UsageError, match="pass --year 2020"):
        parse_solver_filter(None, "2020", None)


def test_record_without_day_or_solver_asks_for_day(workspace):
    assert "No day was given" in invoke_aoc(workspace, "record").stderr


def test_record_without_day_rejects_name_of_several_days(workspace):
    workspace.write_plugin(name="aoc_2020_01_fast")
    workspace.write_plugin(name="aoc_2020_02_fast")
    assert "several days are named fast" in invoke_aoc(workspace, "record --plugin fast").stderr


def test_record_without_day_selects_last_edited_puzzle(workspace):
    workspace.write_plugin(input="x")
    assert "answers/2020/01.yaml" in invoke_aoc(workspace, "record").stdout
