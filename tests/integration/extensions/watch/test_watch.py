"""`aoc run --watch` for one solver: which saves start a new run."""

import os
import py_compile
import re
import shutil
import sys
import time

import pexpect
import psutil
import pytest

from helpers.terminal import Terminal
from helpers.workspace import TIMEOUT_SECONDS, build_examples_yaml, build_plugin_source, wait_until

SOURCE_PATH = "plugins/aoc_2020_01/__init__.py"
SLOW_SEARCH = """\
def search():
    print("line\\n" * 500, flush=True)
    while True: pass
open("runs", "a").write(".")
"""


@pytest.fixture
def start_watch(workspace):
    """Return a function that starts watch. At teardown, Ctrl-C must end it with exit code 130."""
    terminals = []

    def open_terminal(options=""):
        terminals.append(workspace.open_terminal(f"run -d 1 --watch {options}"))
        return terminals[-1]

    yield open_terminal
    for terminal in terminals:
        terminal.child.sendintr()
        assert terminal.finish() == 130


def test_save_of_source_helper_input_or_example_reruns(workspace, start_watch, start_method):
    workspace.write("plugins/lib/helper.py", "WORD = 'alpha'")
    source = build_plugin_source("return f'{WORD}-{data}'", None, "from lib.helper import WORD")
    workspace.write_plugin(source)
    terminal = start_watch()
    terminal.expect("No input yet")
    for path, content, expected_text in [
        ("inputs/2020/01.txt", "one", "alpha-one"),
        ("plugins/lib/helper.py", "WORD = 'gamma'", "gamma-one"),
        (SOURCE_PATH, "def (", "SyntaxError"),
        (SOURCE_PATH, source, "gamma-one"),
        ("inputs/2020/01.txt", b"\xff", "UTF-8"),
        ("inputs/2020/01.txt", "two", "gamma-two"),
        ("inputs/2020/01.friend.txt", "three", "gamma-three"),
        ("plugins/aoc_2020_01/examples.yaml", "examples: [{file: e.txt, part1: x}]", "Cannot read"),
        ("plugins/aoc_2020_01/e.txt", "four", "gamma-four, expected x"),
    ]:
        workspace.write(path, content)
        terminal.expect(expected_text)


def test_save_by_rename_with_equal_size_and_mtime_reruns(workspace, start_watch):
    workspace.write_plugin(build_plugin_source("return 'version0'"), input="x")
    mtime = (workspace.root / SOURCE_PATH).stat().st_mtime_ns
    py_compile.compile(workspace.root / SOURCE_PATH)
    terminal = start_watch()
    for version in range(1, 4):
        terminal.expect(f"version{version - 1}")
        source = build_plugin_source(f"return 'version{version}'")
        temporary_path = workspace.write(f"{SOURCE_PATH}.swp", source)
        os.utime(temporary_path, ns=(mtime, mtime))
        temporary_path.replace(workspace.root / SOURCE_PATH)
    terminal.expect("version3")


def test_each_save_starts_one_run(workspace, start_watch):
    workspace.write_plugin(input="x")
    terminal = start_watch()
    for version in range(10):
        terminal.expect("Watching")
        time.sleep(version / 1000)  # vary the phase of the save within the polling interval
        source = build_plugin_source(f"return 'version{version}'")
        workspace.write("temporary", source).replace(workspace.root / SOURCE_PATH)
        terminal.expect(f"version{version}")
    assert terminal.raw_output.count("2020 day 1") == 11


def test_save_kills_running_worker(workspace, start_watch, start_method):
    source = build_plugin_source("print(f'<{os.getpid()}>')\nwhile True: pass", None)
    workspace.write_plugin(source, input="x")
    terminal = start_watch()
    terminal.child.expect(r"<(\d+)>")
    worker_pid = int(terminal.child.match[1])
    workspace.write_plugin(build_plugin_source("return 'finished'"))
    terminal.expect("finished")
    wait_until(lambda: not psutil.pid_exists(worker_pid))


def test_replaced_directories_stay_watched(workspace, start_watch):
    workspace.write_plugin(build_plugin_source("return data"), input="first")
    terminal = start_watch()
    terminal.expect("first")
    for text in ("second", "third"):
        shutil.rmtree(workspace.root / "plugins")
        shutil.rmtree(workspace.root / "inputs")
        workspace.write_plugin(build_plugin_source("return data"), input=text)
        terminal.expect(text)
        workspace.write_plugin(build_plugin_source("return data.upper()"))
        terminal.expect(text.upper())


def test_imported_plugin_reruns_and_unrelated_file_does_not(workspace, start_watch):
    workspace.write_plugin("WORD = 'old'", name="aoc_2020_02")
    workspace.write_plugin(name="aoc_2020_03")
    body = "open('plugins/aoc_2020_01/log.txt', 'a').write('.')\nreturn WORD + data"
    workspace.write_plugin(build_plugin_source(body, None, "from aoc_2020_02 import WORD"))
    workspace.write("other/input.txt", "er")
    terminal = start_watch("--input other/input.txt")
    terminal.expect("older")
    workspace.write_plugin(examples=build_examples_yaml(part1=3), name="aoc_2020_03")
    workspace.write("other/notes.py", "")
    assert terminal.child.expect_exact(["part 1", pexpect.TIMEOUT], timeout=0.3) == 1
    workspace.write_plugin("WORD = 'new'", name="aoc_2020_02")
    terminal.expect("newer")
    workspace.write("other/input.txt", "est")
    terminal.expect("newest")


def test_output_to_pipe_is_not_buffered(workspace):
    workspace.write_plugin(build_plugin_source("return data", None), input="before")
    with workspace.start_aoc("run -d 1 --watch") as process:
        try:
            assert any("before" in line for line in process.stdout)
            workspace.write("inputs/2020/01.txt", "after")
            assert any("after" in line for line in process.stdout)
        finally:
            process.terminate()


def test_files_outside_workspace_and_config_are_watched(workspace, start_watch):
    imports = "sys.path.append('../home')\nfrom external import WORD"
    source = build_plugin_source("return WORD + open('../home/data.txt').read()", None, imports)
    workspace.write_plugin(source, input="x")
    terminal = start_watch()
    terminal.expect("ModuleNotFoundError")
    for path, content, expected_text in [
        ("../home/external.py", "WORD = 'one'", "FileNotFoundError"),
        ("../home/data.txt", "-a", "one-a"),
        ("../home/external.py", "WORD = 'two'", "two-a"),
        ("../home/data.txt", "-b", "two-b"),
        ("config.yaml", "jobs: 0", "config.yaml:1"),
        ("config.yaml", "jobs: 1", "two-b"),
    ]:
        workspace.write(path, content)
        terminal.expect(expected_text)


def test_save_immediately_after_result_reruns(workspace, start_watch):
    workspace.write_plugin(build_plugin_source("return 'version0'"), input="x")
    terminal = start_watch()
    for version in (1, 2, 3):
        terminal.expect(f"version{version - 1}")
        workspace.write_plugin(build_plugin_source(f"return 'version{version}'"))
    terminal.expect("version3")


def test_undecodable_name_and_symlink_loop_do_not_stop_watch(workspace, start_watch):
    workspace.write_plugin(input="x")
    terminal = start_watch()
    terminal.expect("Watching")
    for directory in ("plugins", "plugins/aoc_2020_01", "inputs/2020"):
        workspace.write(f"{directory}/caf\udce9.py", "")
        (workspace.root / directory / "loop.py").symlink_to("loop.py")
    (workspace.root / "inputs/2020/01.loop.txt").symlink_to("01.loop.txt")
    terminal.expect("Cannot read")
    workspace.write_plugin(build_plugin_source("return 'alive'"))
    terminal.expect("alive")


def test_file_that_solver_reads_and_writes_does_not_rerun(workspace, start_watch):
    body = "old = os.path.exists('cache') and open('cache').read()\nopen('cache', 'a').write('.')"
    workspace.write("cache", "")
    workspace.write_plugin(build_plugin_source(f"{body}\nreturn 1", None), input="x")
    start_watch().expect("Watching")
    time.sleep(0.3)
    assert workspace.read("cache") == "."


def test_slow_part_shows_its_frame_and_ignores_identical_save(workspace, start_method):
    source = build_plugin_source("return search()", None, SLOW_SEARCH)
    workspace.write_plugin(source, input="x")
    terminal = workspace.open_terminal("run --watch")
    terminal.expect("321 lines omitted")
    run_log = workspace.read("runs")
    workspace.write_plugin(source, input="x")
    terminal.expect("in search, __init__.py:5")
    workspace.write_plugin(source, input="x")
    time.sleep(0.2)
    terminal.child.sendintr()
    assert terminal.finish() == 130
    assert workspace.read("runs") == run_log
    assert "\x1b[H" not in terminal.raw_output
    assert "line 10, in part1" in terminal.screen
    assert "while True: pass" in terminal.screen


def test_watch_works_without_site_extension(workspace):
    workspace.write(
        "aoc_without_site.py",
        "import sys\n"
        "from aoc_hooks import __main__, plugin_manager\n"
        "plugin_manager.get_plugin_manager().set_blocked('aoc_hooks.extensions.site')\n"
        "sys.modules['aoc_hooks.extensions.site'] = None\n"
        "__main__.main()\n",
    )
    workspace.write_plugin(build_plugin_source("return data", None), input="before")
    command = [sys.executable, "aoc_without_site.py", "run", "1", "--watch"]
    terminal = Terminal(workspace, command, TIMEOUT_SECONDS)
    workspace.terminals.append(terminal)
    terminal.expect("Watching.  e inputs off  Enter rerun  q quit")
    terminal.press("s")
    workspace.write("inputs/2020/01.txt", "after")
    terminal.expect("after")
    terminal.press("q")
    assert terminal.finish() == 0


def test_extension_receives_results_once_for_each_run(workspace, start_watch):
    site_packages = workspace.home / "site-packages"
    workspace.env["PYTHONPATH"] += f"{os.pathsep}{site_packages}"
    workspace.write(site_packages / "logger-1.dist-info/METADATA", "Name: logger\nVersion: 1\n")
    workspace.write(
        site_packages / "logger-1.dist-info/entry_points.txt",
        "[aoc_hooks.extensions]\nlogger = result_logger\n",
    )
    workspace.write(
        site_packages / "result_logger.py",
        "from aoc_hooks import hookimpl\n"
        "@hookimpl\n"
        "def report_result(result):\n"
        "    print(f'<{result.answer}>')\n",
    )
    workspace.write_plugin(build_plugin_source("return data"), input="one")
    terminal = start_watch("--part 1")
    terminal.expect("Watching")
    workspace.write("inputs/2020/01.txt", "two")
    terminal.expect("two")
    terminal.expect("Watching")
    assert re.findall(r"<(\w+)>", terminal.raw_output) == ["one", "two"]
