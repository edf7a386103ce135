"""`aoc record` with concurrent and interrupted writes."""

import sys

from helpers.planning import store_answer
from helpers.workspace import build_plugin_source

ANSWERS_PATH = "answers/2020/01.yaml"
LOCK_HOLDER = f"""
import pathlib, time
from aoc_hooks.workspace.answers import compute_sha256, edit_answers_file

key = compute_sha256("other"), 1
with edit_answers_file(pathlib.Path("{ANSWERS_PATH}")) as answers:
    pathlib.Path("locked").touch()
    time.sleep(1)
    answers[key] = answers[key].with_recorded_answer("from_lock_holder")
"""
EXIT_DURING_WRITE = (
    "import os; os.fsync = lambda fd: os._exit(9); from aoc_hooks.__main__ import main; main()"
)


def test_concurrent_writers_keep_both_answers(workspace):
    part1 = "while not os.path.exists('locked'): time.sleep(0.01)\nreturn 'from_solver'"
    workspace.write_plugin(build_plugin_source(part1), input="abc")
    with workspace.start_aoc("record -d 1") as process:
        workspace.run([sys.executable, "-c", LOCK_HOLDER])
        process.communicate()
    assert process.returncode == 0
    assert "from_solver" in workspace.read(ANSWERS_PATH)
    assert "from_lock_holder" in workspace.read(ANSWERS_PATH)


def test_exit_during_write_leaves_the_file_unchanged(workspace):
    workspace.write_plugin(input="abc")
    store_answer(workspace, "abc", 1, 3)
    original_text = workspace.read(ANSWERS_PATH)
    result = workspace.run([sys.executable, "-c", EXIT_DURING_WRITE, "record", "-d", "1"])
    assert result.exit_code == 9
    assert workspace.read(ANSWERS_PATH) == original_text
    assert workspace.run_aoc("record -d 1").exit_code == 0
    assert workspace.run_aoc("run -d 1 --json").get_columns("status") == ["pass", "pass"]
