"""`scripts:` entries on Windows. `.ci/windows` runs this under Wine."""

import sys

import pytest

from helpers.entries import EXPECTED_RESULTS, run_for_results, write_entries, write_puzzle_data
from helpers.windows import create_workspace

SOURCE = """\
import sys
numbers = [int(word) for word in sys.stdin.read().split()]
print("Part 1:", sum(numbers))
print("Part 2:", max(numbers))
"""


@pytest.fixture
def workspace(tmp_path):
    return create_workspace(tmp_path)


def test_command_with_backslashes_runs(workspace):
    write_puzzle_data(workspace)
    workspace.write("2020/day1.txt", "")
    workspace.write("tools/new/solve.py", SOURCE)
    command = rf'"{sys.executable}" ..\tools\new\solve.py'
    write_entries(workspace, {"path": r"{year}\day{day}.txt", "command": command})
    assert run_for_results(workspace) == EXPECTED_RESULTS


def test_script_receives_args_with_backslashes(workspace):
    write_puzzle_data(workspace)
    workspace.write("2020/day1.py", SOURCE + r"assert sys.argv[1:] == [r'data\new']")
    write_entries(workspace, {"path": "{year}/day{day}.py", "args": r"data\new"})
    assert run_for_results(workspace) == EXPECTED_RESULTS
