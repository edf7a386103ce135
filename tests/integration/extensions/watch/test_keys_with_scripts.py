"""The keys of watch, with scripts and commands."""

import shutil
import subprocess
import sys

import pytest

from helpers.fake_site import MISLEADING_PART_ONE
from helpers.host_cli import call_aoc
from helpers.scripts import CONFIG
from helpers.workspace import wait_until

READ_NUMBERS = "numbers = [int(word) for word in open('inputs/01.txt').read().split()]\n"
PRINT_SUM = "print('Part 1:', sum(numbers))\n"
EXAMPLES_PATH = "examples/2020/01.yaml"
C_CONFIG = """\
scripts:
  - path: "{year}/day{day}.c"
    build: "cc -I ../include {file} -o solver"
    command: "./solver"
"""
# Watch does not follow a header that is found through -I.
C_SOURCE = """\
#include <stdio.h>
#include <offset.h>
int main(void) {
    int number, sum = OFFSET;
    while (scanf("%d", &number) == 1) sum += number;
    printf("Part 1: %d\\n", sum);
}
"""


@pytest.fixture(autouse=True)
def configure_scripts(workspace):
    workspace.write("config.yaml", CONFIG)
    workspace.write("2019/day1.py", "")  # new files follow the zero-padding of these two
    workspace.write("2019/inputs/01.txt", "x")


def start_with_script(workspace, code, command="start 2020/1"):
    workspace.write("2020/day1.py", READ_NUMBERS + code)
    terminal = workspace.open_terminal(command)
    terminal.expect("Watching")
    return terminal


def save_file(workspace, terminal, path, content):
    workspace.write(path, content)
    terminal.expect("\x1b[H")
    terminal.expect("Watching")


def test_both_parts_are_accepted_for_script_rewritten_for_part2(workspace, site, start_method):
    subprocess.run(["git", "init", "-q"], cwd=workspace.root, check=True)
    terminal = workspace.open_terminal("start 2020/1")
    terminal.expect("Watching")
    assert terminal.screen.splitlines()[-3:-1] == [
        "2020 day 1: Counting Sheep  2020/day1.py",
        "  Write your code in 2020/day1.py",
    ]
    assert workspace.run([sys.executable, "2020/day1.py"]).stdout == "Part 1: None\nPart 2: None\n"
    save_file(workspace, terminal, "2020/day1.py", READ_NUMBERS + "print(sum(numbers))")
    terminal.press("s")
    for expected_text in ("654 is right", "now an example", "heaviest", "Watching"):
        terminal.expect(expected_text)
    save_file(workspace, terminal, "2020/day1.py", READ_NUMBERS + "print(max(numbers))")
    terminal.press("s")
    terminal.expect("Part 2 is accepted")
    terminal.expect("Watching")
    terminal.press("q")
    assert terminal.finish() == 0
    assert site.submissions == [("1", "654"), ("2", "600")]
    assert "Running again" not in terminal.raw_output
    assert not (workspace.root / "plugins").exists()
    assert workspace.read("2020/inputs/01.txt") == site.input
    assert "2020/inputs" not in workspace.run(["git", "status", "--porcelain", "-uall"]).stdout
    assert call_aoc(workspace, "check").exit_code == 0
    assert "    draft: true\n" not in workspace.read(EXAMPLES_PATH)


@pytest.mark.parametrize("print_answer", [PRINT_SUM, "print(sum(numbers))"])
def test_acceptance_does_not_run_script_on_input_again(workspace, site, print_answer):
    log_run = f"if 50 in numbers: open({str(workspace.home / 'runs')!r}, 'a').write('.')\n"
    terminal = start_with_script(workspace, log_run + print_answer, "run 2020/1 --watch")
    assert workspace.read("../home/runs") == "."
    terminal.press("s")
    terminal.expect("654 is right")
    terminal.expect("Watching")
    assert "part 1  ✓ 654" in terminal.screen
    assert workspace.read("../home/runs") == "."


def test_capital_s_submits_despite_failing_draft_and_disables_it(workspace, site):
    site.articles[0] = MISLEADING_PART_ONE
    terminal = start_with_script(workspace, PRINT_SUM)
    terminal.press("s")
    terminal.expect("Press S")
    terminal.expect("Watching")
    assert site.submissions == []
    terminal.press("S")
    for expected_text in ("654 is right", "commented out", "Watching"):
        terminal.expect(expected_text)
    assert "#     part1: 999\n" in workspace.read(EXAMPLES_PATH)
    assert call_aoc(workspace, "check --json").get_columns("part") == [2]


def test_x_selects_example_or_disables_draft(workspace, site):
    def press_keys(*steps):
        for key, expected_text in steps:
            terminal.press(key)
            terminal.expect(expected_text)
        terminal.expect("Watching")

    site.articles[0] = MISLEADING_PART_ONE
    terminal = start_with_script(workspace, PRINT_SUM)
    terminal.expect("x fix draft")
    original_examples = workspace.read(EXAMPLES_PATH)
    press_keys(("x", "20 ⏎ 300"), ("2", "999"), ("\x1b", "Nothing was changed"))
    assert workspace.read(EXAMPLES_PATH) == original_examples
    press_keys(("x", "or Esc"), ("2", "its answer"), ("1", "1 example passes"))
    assert call_aoc(workspace, "check --json").get_columns("status", "answer") == [("pass", "321")]
    press_keys(("x", "d to disable"), ("d", "No example to check"))
    assert workspace.read(EXAMPLES_PATH).count("#     part1:") == 3  # one is in the file's header


def test_s_waits_for_control_run_which_does_not_show_as_busy(workspace, site):
    # The control run has no numbers. It prints the same answer once the test removes the file.
    lock_path = workspace.write("../home/lock", "")
    code = (
        "import os, time\n"
        f"while not numbers and os.path.exists({str(lock_path)!r}): time.sleep(0.01)\n"
        "print('Part 1:', 600 + 54)\n"
    )
    terminal = start_with_script(workspace, code, "run 2020/1 --watch")
    assert "654" in terminal.screen
    terminal.press("s")
    lock_path.unlink()
    terminal.expect("Not submitted: answer '654' for part 1")
    terminal.expect("Watching")
    assert site.submissions == []
    terminal.press("S")
    terminal.expect("654 is right")


def test_s_submits_after_control_run_times_out(workspace, site):
    code = "import time\nif not numbers: time.sleep(600)\n" + PRINT_SUM
    terminal = start_with_script(workspace, code, "run 2020/1 --watch")
    terminal.press("s")
    terminal.expect("654 is right")
    assert "Busy" not in terminal.raw_output.partition("Watching")[2].partition("654 is right")[0]


def test_save_of_helper_reruns_although_created_file_is_prefix_of_its_name(workspace, site):
    workspace.write("2020/logic.py", "OFFSET = 50")
    code = "open('log', 'w').close()\nimport logic\nprint('Part 1:', sum(numbers) + logic.OFFSET)"
    terminal = start_with_script(workspace, code, "run 2020/1 --watch")
    wait_until((workspace.root / "2020/log").exists)
    save_file(workspace, terminal, "2020/logic.py", "OFFSET = 0")
    terminal.press("s")
    terminal.expect("654 is right")
    assert site.submissions == [("1", "654")]
    assert "Running again" not in terminal.raw_output


@pytest.mark.skipif(not shutil.which("cc"), reason="no C compiler is installed")
def test_s_rebuilds_command_and_submits_only_unchanged_answer(workspace, site):
    workspace.write("config.yaml", C_CONFIG)
    workspace.write("2020/day1.c", C_SOURCE)
    workspace.write("include/offset.h", "#define OFFSET 50\n")
    terminal = workspace.open_terminal("run 2020/1 --watch")
    terminal.expect("704")
    terminal.expect("Watching")
    workspace.write("include/offset.h", "#define OFFSET 0\n")
    terminal.press("s")
    terminal.expect("changed from '704' to '654'")
    terminal.expect("Watching")
    assert site.submissions == []
    terminal.press("s")
    terminal.expect("654 is right")
    assert site.submissions == [("1", "654")]


def test_s_reruns_script_that_starts_subprocess_also_after_lockout(workspace, site):
    offset_path = workspace.write("../home/offset", "60")
    code = (
        "import subprocess\n"
        f"offset = int(subprocess.check_output(['cat', {str(offset_path)!r}]))\n"
        "print('Part 1:', sum(numbers) + offset)\n"
    )
    site.lockout_message = "You have 3s left to wait."
    terminal = start_with_script(workspace, code, "run 2020/1 --watch")
    offset_path.write_text("50")
    terminal.press("s")
    terminal.expect("changed from '714' to '704'")
    terminal.expect("Watching")
    terminal.press("s")
    terminal.expect("704 is too high")
    terminal.expect("Watching")
    offset_path.write_text("10")
    terminal.press("\r")
    terminal.expect("664")
    terminal.expect("Watching")
    terminal.press("s")
    assert terminal.child.expect_exact(["664 is queued until", "664 is too high"]) == 0
    offset_path.write_text("0")
    terminal.expect("changed from '664' to '654'")
    assert site.submissions == [("1", "704")]


def test_s_reruns_script_after_edit_of_file_that_it_also_writes(workspace, site):
    workspace.write("2020/offset", "50")
    code = "print('Part 1:', sum(numbers) + int(open('offset', 'r+').read()))"
    terminal = start_with_script(workspace, code, "run 2020/1 --watch")
    workspace.write("2020/offset", "0")
    terminal.press("s")
    terminal.expect("changed from '704' to '654'")
    assert site.submissions == []
