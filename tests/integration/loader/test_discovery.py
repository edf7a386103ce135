"""Discovery through the CLI: ranks, misnamed plugins, `aoc list` and `aoc new`."""

import sys

import pytest

from helpers.planning import store_answer
from helpers.plugins import write_distribution, write_installed_day_package
from helpers.workspace import build_examples_yaml, build_plugin_source


def test_workspace_plugin_hides_same_name_and_run_lists_alternatives(workspace):
    for name in ("aoc_2021_11_octopus", "aoc_2021_11_a"):
        write_installed_day_package(workspace, name)
    source, examples = build_plugin_source("return 'local'"), build_examples_yaml(part1="local")
    workspace.write_plugin(source, examples, name="aoc_2021_11_octopus")
    assert workspace.run_aoc("check -d 11 --json").get_columns("answer") == ["local", "3"]
    result = workspace.run_aoc("run -d 11 --json")
    assert result.get_columns("plugin") == ["aoc_2021_11_octopus"]
    assert "aoc_2021_11_a" in result.stderr


def test_misnamed_plugins_are_reported_while_other_plugins_run(workspace):
    workspace.write_plugin(examples=build_examples_yaml(part1=3))
    workspace.write_plugin(examples=build_examples_yaml(part1=3), name="day3")
    workspace.write("plugins/aoc_2020_04.py", build_plugin_source())
    write_distribution(workspace, "broken", aoc_2020_05="elsewhere.day5")
    result = workspace.run_aoc("check --json")
    assert result.get_columns("plugin", "year", "status") == [
        ("aoc_2020_04.py", None, "error"),
        ("day3", None, "error"),
        ("aoc_2020_01", 2020, "pass"),
        ("aoc_2020_05", 2020, "error"),
    ]
    expected_message = "plugins/day3 has examples but is not a plugin. Rename it"
    assert expected_message in result.stdout
    for command in ("run -d 1", "run -d 3", "list"):
        assert expected_message in workspace.run_aoc(command).output


def test_list_describes_plugin_without_importing_it(workspace):
    examples = "title: '[b]Hi'\n" + build_examples_yaml(part1=3)
    workspace.write_plugin("open('imported', 'w')", examples, input="x")
    for part in (1, 2):
        store_answer(workspace, "x", part, part, origin="recorded")
    records = workspace.run_aoc("list --json").json["plugins"]
    assert [record["source"] for record in records] == ["bundled", "workspace", "bundled"]
    assert records[1] == {
        "year": 2020, "day": 1, "plugin": "aoc_2020_01", "title": "[b]Hi", "source": "workspace",
        "examples": 1, "input": True, "answers": 2, "problem": None,
    }  # fmt: skip
    rows = [line.split() for line in workspace.run_aoc("list").stdout.splitlines()]
    assert ["aoc_2020_01", "[b]Hi", "workspace", "1", "yes", "2"] in rows
    assert not (workspace.root / "imported").exists()


def test_new_plugin_runs_without_edits(workspace):
    assert workspace.run_aoc("new -y 2020 -d 3 --name", "Fast Way").exit_code == 0
    result = workspace.run_aoc("run -d 3")
    assert result.exit_code == 0
    assert "plugins/aoc_2020_03_fast_way/__init__.py" in result.stdout


@pytest.mark.parametrize("arguments", ["-y 2014 -d 1", "2024 --kind script", "2024 --day 3"])
def test_new_with_invalid_options_creates_no_file(workspace, arguments):
    assert workspace.run_aoc(f"new {arguments}").exit_code == 2
    assert list(workspace.root.iterdir()) == []


def test_package_runs_as_python_module(workspace):
    result = workspace.run([sys.executable, "-m", "aoc_hooks", "run", "--day", "11"])
    assert "1656" in result.stdout
