"""Year packages, archive commands and extensions on Windows. `.ci/windows` runs this under Wine."""

import pytest

from helpers.planning import store_answer
from helpers.plugins import write_day_module
from helpers.windows import create_workspace
from helpers.workspace import build_plugin_source

HELPER_PATH = "plugins/aoc_2020/factors.py"
EXTENSION_SOURCE = """\
import os, subprocess, sys
from aoc_hooks import hookimpl

@hookimpl
def report_result(result):
    print("from print \\u2605")
    os.write(1, b"from descriptor\\n")
    subprocess.run([sys.executable, "-c", "print('from child')"])
"""


@pytest.fixture
def workspace(tmp_path):
    """Return a workspace with a year package, of which only day 1 imports a helper."""
    workspace = create_workspace(tmp_path)
    source = build_plugin_source("return len(data) * FACTOR", None, "from .factors import FACTOR")
    write_day_module(workspace, "day01", source, part1=6)
    write_day_module(workspace, "day02", build_plugin_source(part2=None), part1=3)
    workspace.write(HELPER_PATH, "FACTOR = 2\r\n")
    workspace.write("inputs/2020/01.txt", "hello\r\n")
    workspace.write("inputs/2020/02.txt", "hello\r\n")
    return workspace


def test_year_package_runs_each_day(workspace):
    result = workspace.run_aoc("run --all --part 1 --json")
    assert result.get_columns("day", "answer") == [(1, "6"), (1, "10"), (2, "3"), (2, "5")]


def test_new_adds_day_module_to_year_package(workspace):
    assert workspace.run_aoc("new 2020/3").exit_code == 0
    assert (workspace.root / "plugins/aoc_2020/day03.py").is_file()


def test_changed_reruns_only_the_day_whose_helper_was_edited(workspace):
    assert workspace.run_aoc("run --all --changed").exit_code == 0
    assert "2 unchanged" in workspace.run_aoc("run --all --changed").stdout
    workspace.write(HELPER_PATH, "FACTOR = 3\r\n")
    rows = workspace.run_aoc("run --all --changed --json").get_columns("day", "status")
    assert (1, "fail") in rows
    assert [status for day, status in rows if day == 2] == ["skipped"]


def test_status_shows_stars_and_preserves_crlf_in_readme(workspace):
    store_answer(workspace, "hello", 1, 10)
    store_answer(workspace, "hello", 2, 20)
    assert "2020  ★" in workspace.run_aoc("status").stdout
    workspace.write("README.md", "é\r\n<!-- aoc status -->\r\n<!-- /aoc status -->\r\n")
    assert workspace.run_aoc("status --update README.md").exit_code == 0
    content = (workspace.root / "README.md").read_bytes().decode()
    assert content.startswith("é\r\n<!-- aoc status -->\r\n")
    assert content.count("\n") == content.count("\r\n")
    assert "(plugins/aoc_2020/day01.py)" in content


def test_extension_output_goes_to_stderr_and_json_stays_valid(workspace):
    workspace.install_module("aoc_printer", EXTENSION_SOURCE, "aoc_hooks.extensions")
    result = workspace.run_aoc("check 1 --json")
    assert result.get_columns("status") == ["pass"]
    assert result.stderr.splitlines() == ["from print ★", "from descriptor", "from child"]


def test_bench_compares_with_saved_baseline(workspace):
    assert workspace.run_aoc("bench 1 --save main --budget 0").exit_code == 0
    result = workspace.run_aoc("bench --compare main --budget 0 --json")
    reasons = [comparison["reason"] for comparison in result.get_columns("comparison")]
    assert reasons == ["too few rounds", "not in the baseline"]
