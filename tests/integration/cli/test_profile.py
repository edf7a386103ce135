"""`aoc run --profile`."""

import re
import signal

import pytest

from helpers.host_cli import call_aoc
from helpers.pool import write_days
from helpers.scripts import write_script
from helpers.workspace import build_examples_yaml, build_plugin_source

SEARCH_SOURCE = """
def search(round_count):
    seen = list(range(20_000))
    for step in range(round_count):
        if -step in seen:
            pass
        seen.count
    return 1
"""


def find_slowest_line(profile_text):
    rows = re.findall(r"(\d+)% .*× +\d+  (.*)", profile_text)
    return max(rows, key=lambda row: int(row[0]))[1]


def test_plugin_profile_lists_user_functions_and_lines_for_input_only(workspace):
    workspace.write("plugins/helper.py", SEARCH_SOURCE)
    source = build_plugin_source("return search(300)", None, "from helper import search")
    workspace.write_plugin(source, build_examples_yaml(part1=1), "x")
    stdout = call_aoc(workspace, "run 1 --profile").stdout
    assert stdout.count("Profile of part 1  inputs/2020/01.txt") == 1
    assert "example" not in stdout.split("Profile of")[1]
    search_section = stdout.split("search  plugins/helper.py:2")[1].split("part1 ")[0]
    assert find_slowest_line(search_section) == "if -step in seen:"


def test_script_has_profile_after_timeout(workspace):
    workspace.write("config.yaml", "scripts: [{path: '{year}/{day}.py'}]")
    workspace.write("2020/1.py", f"open(0).read()\n{SEARCH_SOURCE}\nsearch(10**9)")
    workspace.write("inputs/2020/01.txt", "x")
    result = call_aoc(workspace, "run 1 --profile --timeout 2")
    assert result.exit_code == 1
    assert find_slowest_line(result.stdout) == "if -step in seen:"
    assert "both parts" in result.stdout


def test_profiled_script_exits_without_traceback(script_workspace):
    write_script(script_workspace)
    result = call_aoc(script_workspace, "run 1 --profile")
    assert result.exit_code == 0
    assert "Profile of" in result.stdout
    assert "Traceback" not in result.output


def test_interrupt_prints_partial_profile(workspace):
    body = """
        start_time = time.time()
        while time.time() < start_time + 0.7:
            sum(range(10**4))
        print("ready")
        time.sleep(600)
    """
    write_days(workspace, build_plugin_source(body, None))
    with workspace.start_aoc("run 1 --profile") as process:
        process.stderr.readline()
        process.send_signal(signal.SIGINT)
        stdout, _ = process.communicate()
    assert process.returncode == 130
    assert find_slowest_line(stdout) == "sum(range(10**4))"


@pytest.mark.parametrize("options", ["11", "--all", "11 -i - --json", "11 --pdb", "11 --watch"])
def test_conflicting_option_or_missing_input_is_usage_error(workspace, options):
    result = call_aoc(workspace, f"run {options} --profile")
    assert result.exit_code == 2
    assert "--profile" in result.stderr


def test_recursive_function_time_does_not_exceed_total(workspace):
    preamble = "def fib(n):\n    if n < 2:\n        return n\n    return fib(n - 1) + fib(n - 2)"
    write_days(workspace, build_plugin_source("return fib(24)", None, preamble))
    stdout = call_aoc(workspace, "run 1 --profile").stdout
    total_duration = re.search(r"(.*) under the profiler", stdout)[1]
    assert re.search(rf"100% +{total_duration}  fib", stdout)
    assert "return fib(24)" in stdout


def test_unwritten_part_has_no_profile(workspace):
    write_days(workspace, build_plugin_source(part2="return None"))
    assert call_aoc(workspace, "run 1 --profile").stdout.count("Profile of") == 1
