"""Collecting and running examples with plain `pytest`."""

import sys

import pytest

from helpers.plugins import write_day_module, write_distribution
from helpers.workspace import build_examples_yaml, build_plugin_source


def run_pytest(workspace, *arguments, plugins=()):
    """Run pytest with only the aoc-hooks plugin and `plugins`; others are slow to load."""
    options = ["--disable-plugin-autoload", "-p", "no:cacheprovider"]
    for plugin in ("aoc_hooks", *plugins):
        options += ["-p", plugin]
    return workspace.run([sys.executable, "-m", "pytest", *options, *arguments])


def test_each_example_and_part_is_isolated_test(workspace):
    workspace.write("plugins/helper.py", "calls = []")
    count_calls = "helper.calls.append(1)\nreturn len(helper.calls)"
    workspace.write_plugin(
        build_plugin_source(count_calls, count_calls, "import helper"),
        build_examples_yaml(part1=1, part2=2, name="tiny"),
    )
    workspace.write_plugin("raise SystemExit", build_examples_yaml(part1=1), name="aoc_2020_02")
    workspace.write_plugin(examples="nonsense: 1", name="aoc_2020_03")
    workspace.write(
        "test_user.py",
        "import sys; sys.path.append('plugins'); import helper; helper.calls.append(1)",
    )
    output = run_pytest(workspace, "-v").stdout
    assert "plugins/aoc_2020_01/examples.yaml::part1[tiny] PASSED" in output
    assert "1, expected 2" in output
    assert "examples.yaml:4" in output
    assert "3 failed, 1 passed" in output
    assert "1 passed, 3 deselected" in run_pytest(workspace, "-k", "part1 and 2020_01").stdout
    assert "3 failed, 1 passed" in run_pytest(workspace, "-n", "2", plugins=["xdist"]).stdout


def test_unrelated_project_does_not_import_framework(workspace):
    workspace.write("data/examples.yaml", "another_tool: 1")
    workspace.write("config.yaml", "jobs:\n  scripts: [{path: a, day: 1}]")
    for path in ("solutions/day01.py", "aoc_utils/__init__.py", "plugins/export/__init__.py"):
        workspace.write(path, "")
    workspace.write(
        "test_imports.py",
        "import sys\n"
        "def test_modules():\n"
        "    names = sorted(name for name in sys.modules if name.startswith('aoc_hooks.'))\n"
        "    assert names == ['aoc_hooks.errors', 'aoc_hooks.pytest_plugin']",
    )
    assert " 1 passed " in workspace.run([sys.executable, "-m", "pytest"]).stdout


def test_invalid_config_fails_in_every_encoding(workspace):
    encodings = ("utf-8", "utf-8-sig", "utf-16")
    for encoding in encodings:
        config = "scripts:\r\n- path: '{year}/day{day}.py'\r\n"
        workspace.write(f"{encoding}/config.yaml", config.encode(encoding))
    workspace.write("plugins_only/config.yaml", "timeot: 5")
    workspace.write("plugins_only/plugins/aoc_2020/__init__.py", "")
    output = run_pytest(workspace).stdout
    for directory in (*encodings, "plugins_only"):
        assert f"FAILED {directory}/config.yaml::scripts" in output


def test_skip_marker_from_conftest_skips_every_kind_of_item(workspace):
    workspace.write_plugin(examples=build_examples_yaml(part1=4))
    workspace.write_plugin(name="aoc_2020_02")
    workspace.write("config.yaml", "timeot: 5")
    workspace.write(
        "conftest.py",
        "def pytest_collection_modifyitems(items):\n    for item in items: item.add_marker('skip')",
    )
    result = run_pytest(workspace, "-rs")
    assert result.exit_code == 0
    assert " 3 skipped " in result.stdout


def test_day_modules_are_collected_from_examples_file_or_module_path(workspace):
    write_day_module(workspace, "day01", part1=3)
    write_day_module(workspace, "day01_fast")
    write_day_module(workspace, "day02")
    output = run_pytest(workspace, "-v").stdout
    assert "plugins/aoc_2020/day01.yaml::part1[example 1] PASSED" in output
    assert "plugins/aoc_2020/day01.yaml::day01_fast part1[example 1] PASSED" in output
    assert " 2 passed, 1 skipped " in output
    assert " 1 passed " in run_pytest(workspace, "plugins/aoc_2020/day01_fast.py").stdout


@pytest.mark.parametrize("command", ["check", "run 2020", "pytest"])
def test_misnamed_files_and_entry_point_fail_with_file_and_fix(workspace, command):
    write_day_module(workspace, "day01", part1=3)
    write_day_module(workspace, "day03")
    for name in ("day3.yml", "day4.py", "day05.yaml", "day06/__init__.py", "day26.py"):
        workspace.write(f"plugins/aoc_2020/{name}", "")
    write_day_module(workspace, package="lib/advent/year2020", part1=3)
    write_distribution(workspace, "advent", bob="advent.year2020")
    result = run_pytest(workspace) if command == "pytest" else workspace.run_aoc(command)
    assert result.exit_code == 1
    for expected_message in (
        "aoc_2020/day3.yml is not read. Rename it to day03.yaml",
        "aoc_2020/day4.py is not a day module. Rename it to day04.py",
        "aoc_2020/day05.yaml has no solver. Create day05.py",
        "aoc_2020/day06 is not a day module. Move its hooks to the module day06.py",
        "aoc_2020/day26.py is for day 26, but 2020 has days 1 to 25",
        'bob = "advent.year2020" of advent has an invalid name',
    ):
        assert expected_message in result.stdout
