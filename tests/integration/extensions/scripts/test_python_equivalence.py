"""On the personal input, a script prints and writes the same as under `python FILE`."""

import shutil
import sys

import pytest

from aoc_hooks.models.task import OutputChunk
from aoc_hooks.runner.options import ExampleSelection
from helpers.pool import run_in_pool
from helpers.script_runs import (
    POOL_SOURCE,
    POOL_START_METHODS,
    READ_INPUT_FILE,
    list_answers,
    run_inputs,
)
from helpers.scripts import EXPECTED_RESULTS, LABELED_OUTPUT, read_workspace_files, write_script

# A forked worker has a shortened finalization, so these run with both start methods.
SHUTDOWN_SOURCES = {
    "thread": "import threading, time\n"
    "threading.Thread(target=lambda: (time.sleep(0.1), print('late'))).start()",
    "thread pool": "import concurrent.futures as f, time\n"
    "f.ThreadPoolExecutor().submit(lambda: (time.sleep(0.1), print('late')))",
    "atexit": "import atexit\natexit.register(print, 'bye')\n"
    "atexit.register(lambda: open('bye.txt', 'w').write('bye'))",
    "unclosed files": "import numpy\nlog = open('log.txt', 'w')\nlog.write(text)\n"
    "def get_log(): return log\nimport helper\n"
    "helper.file = open('h', 'wb')\nhelper.file.write(b'h')",
    "unclosed file in a standard module": "os.log = open('log.txt', 'w')\nos.log.write(text)",
    "unclosed archive": "import bz2\nlog = bz2.open('log.bz2', 'wt')\nlog.write(text)",
    "__del__": "class Last:\n    def __del__(self): print('gone')\nlast = Last()",
    "C stdio": "import ctypes\nlibc = ctypes.CDLL(None)\nlibc.fopen.restype = ctypes.c_void_p\n"
    "libc.fputs(b'buffered', ctypes.c_void_p(libc.fopen(b'c.txt', b'w')))",
    "__main__": "print([n for n in globals() if n[:2] == '__'], __spec__, __builtins__, "
    "__file__, __package__, type(__loader__), sys.argv, type(sys.argv), sys.path[0], "
    "sys.modules['__main__'].__dict__ is globals())",
    "shadowing module": "import inspect\nprint(inspect.WORD)",
    "recursion limit": "def get_depth(n):\n    try: return get_depth(n + 1)\n"
    "    except RecursionError: return n\n"
    "print(get_depth(0))",
}
OTHER_SOURCES = {
    **{f"{method} pool": POOL_SOURCE.format(method) for method in POOL_START_METHODS},
    "lazy import": "lazy import helper\nprint('before')\nprint(helper.WORD)",
    "missing paths": "print([*map(os.path.exists, ('01.txt', 'inputs/1.txt', 'x/inputs/01.txt'))])",
    "in place": "for line in fileinput.input('inputs/01.txt', inplace=True): print(line, end='')",
    "asyncio": "import asyncio, socket\nserver = socket.create_server(('127.0.0.1', 0))\n"
    "socket.create_connection(server.getsockname())\nprint(asyncio.run(asyncio.sleep(0, 'up')))",
    "shell command": "sys.stdout.flush()\nos.system('echo aoc day 1')",
}


@pytest.mark.parametrize(
    ("name", "start_method"),
    [
        *((name, "fork") for name in SHUTDOWN_SOURCES | OTHER_SOURCES),
        *((name, "spawn") for name in SHUTDOWN_SOURCES),
    ],
    indirect=["start_method"],
)
def test_output_and_files_equal_those_of_plain_python(script_workspace, start_method, name):
    source = (SHUTDOWN_SOURCES | OTHER_SOURCES)[name]
    module_name = "inspect" if name == "shadowing module" else "helper"
    script_workspace.write(f"2020/{module_name}.py", "print('hi')\nWORD = 'w'")
    write_script(script_workspace, READ_INPUT_FILE, f"{source}\n{LABELED_OUTPUT}")
    original_directory = shutil.copytree(script_workspace.root, script_workspace.home / "original")
    plain_run = script_workspace.run([sys.executable, "-B", "day1.py"], cwd="2020")
    assert plain_run.exit_code == 0
    expected_files = read_workspace_files(script_workspace)
    shutil.rmtree(script_workspace.root)
    original_directory.rename(script_workspace.root)
    results, events = run_in_pool(script_workspace, examples=ExampleSelection.NONE)
    output = b"".join(event.data for event in events if isinstance(event, OutputChunk))
    assert output.decode() == plain_run.stdout
    assert read_workspace_files(script_workspace) == expected_files
    assert list_answers(results) == EXPECTED_RESULTS[2:]


def test_shutdown_is_complete_after_a_library_was_preloaded(script_workspace):
    shutdown_source = """
import atexit, threading, time
log = open(f'{Path(__file__).stem}.log', 'w')
log.write('main ')
threading.Thread(target=lambda: (time.sleep(0.05), log.write('thread '))).start()
atexit.register(log.write, 'atexit')
print('Part 1:', len(open(0).read()))
"""
    libraries = {1: "numpy", 2: "sys", 3: "numpy"}
    for day, library in libraries.items():
        imports = f"import {library}\nfrom pathlib import Path"
        script_workspace.write(f"2020/day{day}.py", imports + shutdown_source)
        script_workspace.write(f"2020/inputs/{day:02}.txt", "abc")
    run = script_workspace.run_aoc("run --all --part 1 --no-check --jobs 1 --json")
    assert run.get_columns("answer") == ["3"] * 3
    for day in libraries:
        assert script_workspace.read(f"2020/day{day}.log") == "main thread atexit"


def test_spawned_pool_child_prints_utf_8_whatever_its_default_encoding(script_workspace):
    script_workspace.env["PYTHONIOENCODING"] = "cp1252"
    output_source = f"""
import multiprocessing
if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool(1) as pool: pool.apply(print, ["█"])
    exec({LABELED_OUTPUT!r})
"""
    write_script(script_workspace, READ_INPUT_FILE, output_source)
    assert list_answers(run_inputs(script_workspace)) == EXPECTED_RESULTS[2:]


def test_profile_prints_no_traceback_at_exit(script_workspace):
    write_script(script_workspace, output_source=f"import json\n{LABELED_OUTPUT}")
    run = script_workspace.run_aoc("run 1 --no-check --profile")
    assert run.exit_code == 0
    assert "import json" in run.stdout
    assert "Traceback" not in run.output
    assert "Exception ignored" not in run.output
