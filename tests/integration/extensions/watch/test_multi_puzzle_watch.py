"""`aoc run --all --watch`."""

import re

from helpers.planning import store_answer
from helpers.workspace import build_examples_yaml, build_plugin_source

CLEAR_SCREEN = "\x1b[H"


def write_solver(workspace, suffix, expression="data", imports=""):
    source = build_plugin_source(f"return {expression}", None, imports)
    workspace.write_plugin(source, name=f"aoc_2020_{suffix}")


def read_rerun_solvers(terminal):
    """Wait for the next run to finish, and return the name suffixes in its rows."""
    terminal.expect(CLEAR_SCREEN)
    terminal.expect("Watching")
    return re.findall(r"(?m)^aoc_2020_(\w+)", terminal.screen)


def test_save_reruns_only_dependent_solvers(workspace):
    workspace.write("plugins/helper.py", "SUFFIX = '-a'")
    workspace.write("data.txt", "-b")
    write_solver(workspace, "01", "data + SUFFIX", "from helper import SUFFIX")
    write_solver(workspace, "02", "data + SUFFIX", "from helper import SUFFIX")
    write_solver(workspace, "03", "data + open('data.txt').read()")
    write_solver(workspace, "04")
    for day in (1, 2, 3):
        workspace.write(f"inputs/2020/0{day}.txt", f"text{day}")
    terminal = workspace.open_terminal("run --all --watch")
    terminal.expect("Watching 4 solvers")
    for path, content, expected_solvers in [
        ("plugins/helper.py", "SUFFIX = '-c'", ["01", "02"]),
        ("data.txt", "-d", ["03"]),
        ("inputs/2020/02.txt", "edited", ["02"]),
        ("inputs/2020/04.txt", "created", ["04"]),
        ("inputs/2020/01.friend.txt", "added", ["01"]),
        ("examples/2020/04.yaml", build_examples_yaml(part1="abc"), ["04"]),
        ("plugins/aoc_2020_02/__init__.py", build_plugin_source(), ["02"]),
        ("plugins/helper.py", "SUFFIX = '-e'", ["01"]),
        ("config.yaml", "timeout: 30", ["01", "02", "03", "04"]),
    ]:
        workspace.write(path, content)
        assert read_rerun_solvers(terminal) == expected_solvers, path

    store_answer(workspace, "text3", 1, "other", day=3)
    assert read_rerun_solvers(terminal) == ["03"]
    assert "text3-d, expected other" in terminal.screen
    workspace.write("inputs/2020/04.txt", "edited")
    assert read_rerun_solvers(terminal) == ["04"]
    assert "Still failing: aoc_2020_03" in terminal.screen
    terminal.press("\r")
    assert read_rerun_solvers(terminal) == ["01", "02", "03", "04"]
    terminal.press("q")
    assert terminal.finish() == 0


def test_solvers_of_one_puzzle_are_compared_until_answer_is_stored(workspace):
    write_solver(workspace, "01")
    write_solver(workspace, "01_fast")
    workspace.write("inputs/2020/01.txt", "text")
    terminal = workspace.open_terminal("run --all --watch")
    terminal.expect("Watching")
    write_solver(workspace, "01_fast", "'other'")
    assert read_rerun_solvers(terminal) == ["01", "01_fast"]
    assert "solvers disagree" in terminal.screen
    store_answer(workspace, "text", 1, "text")
    assert read_rerun_solvers(terminal) == ["01", "01_fast"]
    write_solver(workspace, "01_fast")
    assert read_rerun_solvers(terminal) == ["01_fast"]


def test_solver_that_a_save_interrupts_is_run_again(workspace):
    imports = "def wait_for_file():\n    while not os.listdir('flags'): time.sleep(0.01)"
    (workspace.root / "flags").mkdir()
    write_solver(workspace, "01")
    write_solver(workspace, "02", "wait_for_file() or data", imports)
    for day in (1, 2):
        workspace.write(f"inputs/2020/0{day}.txt", f"text{day}")
    terminal = workspace.open_terminal("run --all --watch --jobs 2")
    terminal.expect("text1")
    workspace.write("inputs/2020/01.txt", "edited")
    terminal.expect("edited")
    workspace.write("flags/continue", "")
    terminal.expect("text2")


def test_added_solver_runs_if_selected_and_removed_solver_is_dropped(workspace):
    write_solver(workspace, "01")
    for day in (1, 2, 9):
        workspace.write(f"inputs/2020/0{day}.txt", f"text{day}")
    terminal = workspace.open_terminal("run 2020/1-5 --watch")
    terminal.expect("Watching 1 solver")
    write_solver(workspace, "09")
    write_solver(workspace, "02")
    assert read_rerun_solvers(terminal) == ["02"]
    write_solver(workspace, "02", "'edited'")
    assert read_rerun_solvers(terminal) == ["02"]
    assert "edited" in terminal.screen
    write_solver(workspace, "01_fast", "'other'")
    assert read_rerun_solvers(terminal) == ["01", "01_fast"]
    assert "solvers disagree" in terminal.screen
    (workspace.root / "plugins/aoc_2020_01_fast").rename(workspace.home / "removed")
    assert read_rerun_solvers(terminal) == ["01"]
    assert "solvers disagree" not in terminal.screen
    (workspace.root / "plugins/aoc_2020_02").rename(workspace.home / "also_removed")
    terminal.expect("Watching 1 solver")
