"""The commands and worker failures on Windows. `.ci/windows` runs this under Wine."""

import json
import sys
import threading
import venv
from http.server import BaseHTTPRequestHandler, HTTPServer

import psutil
import pytest

from helpers.scripts import (
    EXPECTED_RESULTS,
    LABELED_OUTPUT,
    read_workspace_files,
    write_script,
    write_script_puzzle,
)
from helpers.windows import create_workspace
from helpers.workspace import (
    build_examples_yaml,
    build_plugin_source,
    wait_until,
)


@pytest.fixture
def workspace(tmp_path):
    return create_workspace(tmp_path)


@pytest.fixture
def script_workspace(workspace):
    return write_script_puzzle(workspace)


def test_platform_is_windows():
    assert sys.platform == "win32"


def test_bundled_solvers_run(workspace):
    assert "✓ 1656  example" in workspace.run_aoc("run --day 11").stdout
    assert workspace.run_aoc("check --json").json["ok"]
    assert "aoc_2015_24_balance" in workspace.run_aoc("list").stdout
    assert "step 2: 35 flashes" in workspace.run_aoc("show 11 --limit 3").stdout


def test_new_plugin_works_with_record_run_bench_profile_and_pytest(workspace):
    assert workspace.run_aoc("new 1 -y 2020").exit_code == 0
    source = build_plugin_source(part2="time.sleep(0.1)\nreturn len(data) * 2")
    workspace.write_plugin(source, build_examples_yaml(part1=3), input="hello\r\n")
    assert workspace.run_aoc("record").exit_code == 0
    assert workspace.run_aoc("run --all --json").get_columns("status") == ["pass"] * 3
    assert workspace.run_aoc("bench --json --budget 0").json["ok"]
    assert "time.sleep(0.1)" in workspace.run_aoc("run --profile").stdout
    assert "1 passed" in workspace.run([sys.executable, "-m", "pytest", "plugins"]).stdout


def test_module_state_does_not_leak_between_cases(workspace):
    workspace.write("lib/memo.py", "seen = []")
    body = "memo.seen.append(1)\nreturn len(memo.seen)"
    workspace.write_plugin(
        build_plugin_source(body, body, "from lib import memo"),
        build_examples_yaml(part1=1),
        input="x",
    )
    assert workspace.run_aoc("run 1 --jobs 1 --json").get_columns("answer") == ["1"] * 3


@pytest.mark.parametrize(
    ("body", "status", "expected_text"),
    [
        ("1 / 0", "error", "ZeroDivisionError"),
        ("sys.exit(0)", "error", "sys.exit()"),
        ("print('x'); os._exit(3)", "error", "exited with status 3"),
        ("import faulthandler; faulthandler._read_null()", "error", "segmentation fault"),
        ("while True: pass", "timeout", "while True: pass"),
        ("sum(range(10**12))", "timeout", "sum(range(10**12))"),
        ("return input()", "error", "cannot read stdin"),
        ("breakpoint()", "error", "--pdb"),
    ],
)
def test_worker_crash_does_not_affect_other_part(workspace, body, status, expected_text):
    workspace.write_plugin(build_plugin_source(body), input="abc")
    result = workspace.run_aoc("run -d 1 --timeout 3 --json")
    assert result.exit_code == 1
    assert result.get_columns("status", "answer") == [(status, None), ("solved", "6")]
    assert expected_text in result.get_columns("message")[0]


def test_captured_output_is_complete_and_belongs_to_its_failure(workspace):
    workspace.write_plugin(
        build_plugin_source("for n in range(200): print('line', n)\nreturn 1"), input="x"
    )
    workspace.write_plugin(
        build_plugin_source("print('failing')\n1 / 0"), input="x", name="aoc_2020_02"
    )
    assert workspace.run_aoc("run 1").stderr.count("line ") == 200
    stdout = workspace.run_aoc("run --all --jobs 1").stdout
    assert "| failing" in stdout
    assert "line 199" not in stdout
    assert "\\x0d" not in stdout


def test_36_workers_run_concurrently(workspace):
    for number in range(36):
        source = build_plugin_source("time.sleep(3); return 1")
        workspace.write_plugin(source, build_examples_yaml(part1=1), name=f"aoc_2020_01_v{number}")
    assert workspace.run_aoc("check --jobs 36 --json").get_columns("status") == ["pass"] * 36


def test_solver_can_use_multiprocessing(workspace):
    body = "with multiprocessing.Pool(2) as pool:\n    return sum(pool.map(square, range(4)))"
    workspace.write_plugin(
        build_plugin_source(body, None, "import multiprocessing\ndef square(n): return n * n"),
        input="x",
    )
    assert workspace.run_aoc("run 1 --json").get_columns("answer")[0] == "14"


def test_workers_and_their_children_die_with_host_process(workspace):
    body = """
        import subprocess
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
        print(os.getpid(), child.pid)
        sum(range(10**12))
    """
    workspace.write_plugin(build_plugin_source(body, None), input="x")
    with workspace.start_aoc("run 1") as process:
        pids = [int(pid) for pid in process.stderr.readline().split()]
        process.kill()
    assert len(pids) == 2
    assert wait_until(lambda: not any(map(psutil.pid_exists, pids)))


def test_debugger_reads_piped_commands(workspace):
    workspace.write_plugin(build_plugin_source("x = 6\nbreakpoint()\nreturn x", None), input="x")
    assert "42" in workspace.run_aoc("run 1 --pdb", stdin=b"p x * 7\nc\n").stderr


def test_watch_reruns_after_save(workspace):
    workspace.write_plugin(build_plugin_source("return data", None), input="before")
    with workspace.start_aoc("run 1 --watch", encoding="utf-8") as process:
        try:
            assert any("before" in line for line in process.stdout)
            workspace.write_plugin(build_plugin_source("return data.upper()", None))
            assert any("BEFORE" in line for line in process.stdout)
        finally:
            process.kill()


def test_adopted_scripts_read_their_inputs(workspace):
    open_expressions = ["open(0)", "open(sys.argv[1])", "open('../inputs/day4.txt')"]
    for day, open_expression in enumerate(open_expressions, 2):
        code = f"import sys\ntext = {open_expression}.read()\nprint('Part 1:', len(text))"
        workspace.write(f"2020/src/day{day}.py", code)
        workspace.write(f"2020/inputs/day{day}.txt", "hello\r\n")
        workspace.write(f"examples/2020/{day:02}.yaml", build_examples_yaml(part1=4))
    assert workspace.run_aoc("adopt").exit_code == 0
    assert workspace.run_aoc("run --all --part 1 --json").get_columns("answer") == ["4", "6"] * 3


def test_example_changes_no_file_and_can_use_asyncio(script_workspace):
    body = "import asyncio\nasyncio.run(asyncio.sleep(0))\n"
    body += "Path('out.txt').write_text(text)\nos.replace('out.txt', 'inputs/01.txt')\n"
    write_script(
        script_workspace, "text = Path('inputs/01.txt').read_text()", body + LABELED_OUTPUT
    )
    files_before = read_workspace_files(script_workspace)
    assert (
        script_workspace.run_aoc("check --json").get_columns("status", "answer")
        == EXPECTED_RESULTS[:2]
    )
    assert read_workspace_files(script_workspace) == files_before
    assert (
        script_workspace.run_aoc("run 1 --json").get_columns("status", "answer") == EXPECTED_RESULTS
    )


@pytest.mark.parametrize(
    "entry", [{"call": "first, second"}, {"command": f"'{sys.executable}' {{file}}"}]
)
def test_call_and_command_entries_run(script_workspace, entry):
    write_script(script_workspace)
    entry = entry | {"path": "{year}/day{day}.py", "input": "{year}/inputs/{day}.txt"}
    script_workspace.write("config.yaml", json.dumps({"scripts": [entry]}))
    assert (
        script_workspace.run_aoc("run 1 --json").get_columns("status", "answer") == EXPECTED_RESULTS
    )


def test_solvers_import_from_workspace_environment(script_workspace):
    venv.create(script_workspace.root / ".venv")
    script_workspace.write(".venv/Lib/site-packages/project_library.py", "")
    write_script(script_workspace, "import project_library\ntext = open(0).read()")
    script_workspace.write_plugin(
        build_plugin_source(preamble="import project_library"), input="abc", name="aoc_2020_02"
    )
    assert script_workspace.run_aoc("run --all --json").get_columns("answer") == [
        "6",
        "3",
        "654",
        "600",
        "3",
        "6",
    ]


def test_new_creates_script_in_workspace_of_scripts(script_workspace):
    write_script(script_workspace)
    assert script_workspace.run_aoc("new 2020/2").exit_code == 0
    script_workspace.write("2020/inputs/02.txt", "x")
    assert "Write your code in" in script_workspace.run_aoc("run 2").stdout


class RejectingSiteHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_text("hello\n")

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_text("<main><article>That's not the right answer. Please wait one minute")

    def send_text(self, text):
        self.send_response(200)
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text.encode())


def test_submit_fetches_input_and_stores_rejection(workspace):
    server = HTTPServer(("127.0.0.1", 0), RejectingSiteHandler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    workspace.env |= {"AOC_URL": f"http://127.0.0.1:{server.server_port}", "AOC_SESSION": "abc"}
    workspace.write_plugin()
    assert "5 is wrong" in workspace.run_aoc("submit").stderr
    assert "known to be wrong" in workspace.run_aoc("run").stdout
    server.shutdown()
    server.server_close()
