"""Every command on a day module that imports a shared helper."""

import sys

import pytest

from helpers.plugins import write_day_module
from helpers.workspace import build_plugin_source

HELPER_SOURCE = "def read_numbers(text):\n    return [int(word) for word in text.split()]\n"
DAY_SOURCE = build_plugin_source(
    "return sum(read_numbers(data))",
    "return max(read_numbers(data))",
    "from .numbers import read_numbers\n@hookimpl\ndef frames(data): yield f'<{data}>'",
)


@pytest.fixture
def year_workspace(workspace):
    write_day_module(workspace, "day03", DAY_SOURCE, text="1 2", part1=3)
    workspace.write("plugins/aoc_2020/numbers.py", HELPER_SOURCE)
    workspace.write("inputs/2020/03.txt", "4 50")
    return workspace


def test_crash_shows_frames_of_day_module_and_helper(year_workspace, start_method):
    year_workspace.write("inputs/2020/03.txt", "four")
    output = year_workspace.run_aoc("run 3").stdout
    assert 'File "plugins/aoc_2020/day03.py"' in output
    assert 'File "plugins/aoc_2020/numbers.py"' in output


def test_debugger_opens_in_helper(year_workspace):
    year_workspace.write("inputs/2020/03.txt", "four")
    result = year_workspace.run_aoc("run 3 --part 1 --pdb", stdin=b"p text.upper()\nc\n")
    assert "FOUR" in result.output


def test_profile_shows_lines_of_day_module_and_helper(year_workspace):
    year_workspace.write("inputs/2020/03.txt", "1 " * 20_000)
    output = year_workspace.run_aoc("run 3 --part 1 --profile").output
    assert "day03.py" in output
    assert "numbers.py" in output


def test_bench_links_to_day_module(year_workspace):
    output = year_workspace.run_aoc("bench --markdown --budget 0").stdout
    assert "(plugins/aoc_2020/day03.py)" in output


def test_show_plays_frames_of_day_module(year_workspace):
    assert "<4 50>" in year_workspace.run_aoc("show 3").stdout


def test_watch_reruns_after_save_of_helper_or_examples(year_workspace):
    terminal = year_workspace.open_terminal("run --watch")
    terminal.expect("Watching")
    year_workspace.write("plugins/aoc_2020/numbers.py", "def read_numbers(text): return [777]")
    terminal.expect("777, expected 3")
    year_workspace.write("plugins/aoc_2020/day03.yaml", "examples: [{input: x, part1: 888}]")
    terminal.expect("777, expected 888")
    terminal.press("q")
    assert terminal.finish() == 0


def test_started_day_module_gets_drafts_and_submits(workspace, site):
    terminal = workspace.open_terminal("start 1 --kind module")
    terminal.expect("plugins/aoc_2020/day01.py")
    terminal.expect("Watching")
    terminal.press("q")
    assert terminal.finish() == 0
    assert "part1: 321" in workspace.read("plugins/aoc_2020/day01.yaml")
    for name in ("day01", "day01_fast"):
        write_day_module(workspace, name, DAY_SOURCE)
    workspace.write("plugins/aoc_2020/numbers.py", HELPER_SOURCE)
    assert workspace.run_aoc("submit 1").exit_code == 0
    assert site.submissions == [("1", "654")]
    assert workspace.read("plugins/aoc_2020/day01.yaml").count("part2: 300") == 1


def test_generated_year_package_passes_strict_type_check(workspace):
    pytest.importorskip("mypy")
    workspace.run_aoc("new 2020/1 --kind module")
    result = workspace.run([sys.executable, "-m", "mypy", "--strict", "plugins/aoc_2020"])
    assert "Success: no issues found in 3 source files" in result.stdout
