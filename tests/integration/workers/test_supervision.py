"""A solver's failure does not affect the run, and no process outlives it."""

import gc
import os
import signal
import subprocess
import sys
import time
import warnings
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from helpers.host_cli import call_aoc
from helpers.pool import run_in_pool, write_days
from helpers.workspace import AOC, build_examples_yaml, build_plugin_source, wait_until

START_CHILDREN_AND_HANG = """
    import subprocess
    children = [
        subprocess.Popen(["sleep", "600"], start_new_session=is_detached)
        for is_detached in (False, True)
    ]
    orphan_pid = subprocess.check_output("sleep 600 >/dev/null & echo $!", shell=True)
    with open("pids.tmp", "w") as file:
        print(os.getpid(), int(orphan_pid), *(child.pid for child in children), file=file)
    os.rename("pids.tmp", "pids")
    time.sleep(600)
"""
EXPECTED_MESSAGES_BY_BODY = {
    "1 / 0": "ZeroDivisionError",
    "sys.exit(0)": "sys.exit()",
    "os._exit(3)": "exited with status 3",
    "import ctypes; ctypes.string_at(0)": "segmentation fault",
    "os.kill(os.getpid(), 9)": "memory ran out",
    "raise KeyboardInterrupt": "KeyboardInterrupt",
    "part1(data)": "RecursionError",
    "return input()": "cannot read stdin",
    "return len(sys.stdin.read())": "cannot read stdin",
    "return len(open(0).read())": "cannot read stdin",
    "breakpoint()": "--pdb",
    "os.fork() or time.sleep(600); os._exit(4)": "exited with status 4",
}


def wait_for_solver_pids(workspace):
    wait_until((workspace.root / "pids").exists)
    return [int(pid) for pid in workspace.read("pids").split()]


def has_exited(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_worker_crash_does_not_affect_other_part(workspace, start_method):
    write_days(workspace, *map(build_plugin_source, EXPECTED_MESSAGES_BY_BODY))
    result = workspace.run_aoc("run --all --json", stdin=b"typed\n")
    assert result.exit_code == 1
    expected_rows = [("error", None), ("solved", "2")] * len(EXPECTED_MESSAGES_BY_BODY)
    assert result.get_columns("status", "answer") == expected_rows
    messages = result.get_columns("message")[::2]
    for expected, message in zip(EXPECTED_MESSAGES_BY_BODY.values(), messages, strict=True):
        assert expected in message


def test_plugin_that_fails_to_load_does_not_affect_others(workspace):
    sources = ["def (", "import sys; sys.exit()", "import os; os._exit(0)"]
    sources += ["import time; time.sleep(600)", build_plugin_source()]
    for day, source in enumerate(sources, 1):
        workspace.write_plugin(source, build_examples_yaml(part1=3), name=f"aoc_2020_{day:02}")
    workspace.write("config.yaml", "timeout: 1")
    result = call_aoc(workspace, "check --json")
    expected_rows = [*[("error", None)] * 3, ("timeout", None), ("pass", 1)]
    assert result.get_columns("status", "part") == expected_rows
    assert "line 1\n    def (" in result.get_columns("message")[0]


def test_solver_can_use_multiprocessing(workspace, start_method):
    closed_pool = (
        "with multiprocessing.Pool(2) as pool:\n    return sum(pool.map(square, range(4)))"
    )
    open_pool = "return sum(multiprocessing.get_context('spawn').Pool(1).map(square, range(4)))"
    preamble = "import multiprocessing\ndef square(number): return number * number"
    write_days(workspace, build_plugin_source(closed_pool, open_pool, preamble))
    assert call_aoc(workspace, "run 1 --json").get_columns("answer") == ["14", "14"]


def test_forked_child_sends_no_reply(workspace):
    write_days(workspace, build_plugin_source("if not os.fork(): sys.exit()\nos.wait()\nreturn 1"))
    assert call_aoc(workspace, "run 1 --json").get_columns("answer") == ["1", "2"]


def test_output_of_single_puzzle_is_streamed_to_stderr(workspace, start_method):
    write_days(workspace, build_plugin_source("print('x' * 10**6); os.write(1, b'raw'); return 1"))
    result = call_aoc(workspace, "run 1 --json")
    assert result.get_columns("answer") == ["1", "2"]
    assert result.stderr.startswith("x" * 10**6 + "\nraw")


def test_multiple_puzzles_show_only_output_tail_of_failures(workspace):
    write_days(
        workspace,
        build_plugin_source("print('passing'); return 1", "while True: print('endless ' * 999)"),
        build_plugin_source("print('before exit'); os._exit(1)"),
    )
    result = call_aoc(workspace, "run --all --timeout 1")
    assert "endless" in result.stdout
    assert "before exit" in result.stdout
    assert "passing" not in result.output
    assert len(result.output) < 10_000


def test_timeout_kills_all_descendants(workspace, start_method):
    write_days(workspace, build_plugin_source(START_CHILDREN_AND_HANG))
    result = call_aoc(workspace, "run 1 --timeout 1.5 --json")
    assert result.exit_code == 1
    assert result.get_columns("status", "answer") == [("timeout", None), ("solved", "2")]
    assert "stopped after 1.5 s" in result.get_columns("message")[0]
    pids = wait_for_solver_pids(workspace)
    wait_until(lambda: all(map(has_exited, pids)))


@pytest.mark.parametrize(
    ("command_line", "signal_number"), [("run 1", signal.SIGINT), ("run --all", signal.SIGTERM)]
)
def test_interrupt_reports_results_and_kills_all_descendants(
    workspace, start_method, command_line, signal_number
):
    write_days(workspace, build_plugin_source("return 'found'", START_CHILDREN_AND_HANG))
    with workspace.start_aoc(f"{command_line} --jobs 1") as process:
        pids = wait_for_solver_pids(workspace)
        process.send_signal(signal_number)
        stdout, stderr = process.communicate()
    assert process.returncode == 130
    assert "found" in stdout
    assert "Traceback" not in stderr
    wait_until(lambda: all(map(has_exited, pids)))


def test_interrupt_during_worker_start_is_not_lost(workspace, start_method):
    write_days(workspace, build_plugin_source("while True: pass"))
    script = """
import signal, sys
from aoc_hooks.__main__ import main
sys.addaudithook(lambda name, _: name == "subprocess.Popen" and signal.raise_signal(signal.SIGINT))
main()
"""
    result = workspace.run([sys.executable, "-c", script, "run", "1", "--timeout", "5"])
    assert result.exit_code == 130
    assert result.stderr == "Stopped.\n"


def test_results_and_output_are_unbuffered_and_worker_dies_with_host(workspace, start_method):
    source = build_plugin_source("return 'found'", "print(os.getpid())\ntime.sleep(600)")
    write_days(workspace, source)
    with workspace.start_aoc("run 1 --jobs 1", stderr=subprocess.STDOUT) as process:
        _heading, result_line, pid_line = (process.stdout.readline() for _ in range(3))
        process.kill()
    assert "found" in result_line
    wait_until(lambda: has_exited(int(pid_line)))


@pytest.mark.parametrize(
    ("statement", "method"),
    [("while True: pass", "fork"), ("sum(range(10**12))", "spawn"), ("time.sleep(600)", "fork")],
)
def test_timeout_message_has_solver_stack(workspace, statement, method):
    workspace.env["AOC_WORKERS"] = method
    workspace.write("plugins/hélper.py", f"import time\ndef search():\n    {statement}\n")
    write_days(workspace, build_plugin_source("hélper.search()", None, "import hélper"))
    message = call_aoc(workspace, "run 1 --timeout 0.5 --json").get_columns("message")[0]
    assert message.splitlines()[2:] == [
        '  File "plugins/aoc_2020_01/__init__.py", line 6, in part1',
        "    hélper.search()",
        '  File "plugins/hélper.py", line 3, in search',
        f"    {statement}",
    ]


def test_worker_in_native_code_dies_with_killed_process_group(workspace, start_method):
    write_days(workspace, build_plugin_source("print(os.getpid())\nsum(range(10**12))", None))
    with workspace.start_aoc("run 1", process_group=0) as process:
        worker_pid = int(process.stderr.readline())
        os.killpg(process.pid, signal.SIGKILL)
    wait_until(lambda: has_exited(worker_pid))


def test_sigtstp_pauses_worker_and_its_timeout(workspace):
    body = "print(os.getpid())\nwhile not os.path.exists('resume'): time.sleep(0.01)\nreturn 1"
    write_days(workspace, build_plugin_source(body, None))
    with workspace.start_aoc("run 1 --timeout 2", process_group=0) as process:
        worker = psutil.Process(int(process.stderr.readline()))
        process.send_signal(signal.SIGTSTP)
        wait_until(lambda: worker.status() == psutil.STATUS_STOPPED)
        time.sleep(2.2)
        process.send_signal(signal.SIGCONT)
        wait_until(lambda: worker.status() != psutil.STATUS_STOPPED)
        workspace.write("resume", "")
        process.communicate()
    assert process.returncode == 0


def test_memory_error_is_reported_as_out_of_memory(workspace):
    body = "while True: blocks.append([len(blocks)])"
    write_days(workspace, build_plugin_source(body, preamble="blocks = []"))
    result = workspace.run(["bash", "-c", 'ulimit -v 200000; exec "$0" run 1 --json', *AOC])
    assert result.get_columns("status") == ["error", "solved"]
    assert "ran out of memory" in result.get_columns("message")[0]


def test_session_token_is_removed_from_worker_environment(workspace, start_method):
    workspace.env["AOC_SESSION"] = "5ecret"
    write_days(workspace, build_plugin_source("return os.getenv('AOC_SESSION', 'unset')", None))
    assert call_aoc(workspace, "run 1 -p 1 --json").get_columns("answer") == ["unset"]


def test_pool_runs_outside_main_thread_without_warnings(workspace, start_method):
    write_days(workspace, build_plugin_source())
    with warnings.catch_warnings(record=True, action="always") as caught_warnings:
        with ThreadPoolExecutor() as executor:
            results, _ = executor.submit(run_in_pool, workspace).result()
        gc.collect()
    assert [result.answer for result in results] == ["1", "2"]
    assert [str(warning.message) for warning in caught_warnings] == []
