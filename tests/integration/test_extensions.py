"""Extensions of other distributions, and the core without its built-in extensions."""

import json
import sys

from helpers.workspace import build_examples_yaml, build_plugin_source

GROUP = "aoc_hooks.extensions"
IMPORTS = "import atexit, dataclasses, json, os\nfrom aoc_hooks import hookimpl, open_workspace\n"
OBSERVER = f"""{IMPORTS}
def append_record(value):
    with open("observed", "a") as file:
        print(json.dumps(dataclasses.asdict(value)), file=file)

@hookimpl
def report_result(result):
    append_record(result)

@hookimpl
def report_submission(submission):
    append_record(submission)

@hookimpl
def register_commands():
    return {{"root": "observer:print_root"}}

def print_root():
    print(open_workspace().root)
"""
FAULTY_EXTENSION_SOURCE = f"""{IMPORTS}
print("imported")

@hookimpl
def register_commands():
    return {{"run": "os:getcwd", "broken": "missing:function"}}

@hookimpl
def report_result(result):
    atexit.register(print, "at exit")
    os.system("echo from a child process")
    result.status = "fail"

@hookimpl
def report_submission(submission):
    raise SystemExit(5)
"""
CORE_ONLY_MAIN = """
import sys
sys.modules["aoc_hooks.extensions"] = None  # importing any extension now raises
from aoc_hooks import plugin_manager
from aoc_hooks.__main__ import main
plugin_manager.BUILTIN_EXTENSIONS = ()
main()
"""


def read_observed(workspace):
    return [json.loads(line) for line in workspace.read("observed").splitlines()]


def test_core_runs_and_checks_with_every_builtin_extension_blocked(workspace):
    command = [sys.executable, "-c", CORE_ONLY_MAIN]
    run_result = workspace.run([*command, "run", "--day", "11"])
    assert run_result.exit_code == 0
    assert "1656" in run_result.stdout
    assert workspace.run([*command, "check"]).exit_code == 0
    assert "No such command" in workspace.run([*command, "submit"]).stderr
    assert "watch extension" in workspace.run([*command, "run", "11", "--watch"]).stderr


def test_faulty_extension_changes_neither_json_nor_other_extension(workspace):
    workspace.install_module("faulty", FAULTY_EXTENSION_SOURCE, GROUP)
    workspace.install_module("observer", OBSERVER, GROUP)
    workspace.write_plugin(examples=build_examples_yaml(part1=3, part2=6), input="x")
    result = workspace.run_aoc("run --all --json")
    assert result.exit_code == 0
    assert result.get_columns("status") == ["pass", "pass", "solved", "solved"]
    assert read_observed(workspace) == result.json["results"]
    assert "faulty 1 (faulty) registers the command 'run'" in result.stderr
    assert result.stderr.count("faulty 1 (faulty) failed in report_result") == 1


def test_faulty_extension_loses_no_verdict(workspace, site):
    workspace.install_module("faulty", FAULTY_EXTENSION_SOURCE, GROUP)
    workspace.install_module("observer", OBSERVER, GROUP)
    workspace.write_plugin(build_plugin_source("return 654"))
    assert workspace.run_aoc("submit 1").exit_code == 0
    assert workspace.run_aoc("submit 1 --answer 5").exit_code == 1
    assert "origin: accepted" in workspace.read("answers/2020/01.yaml")
    assert "'5': too low" in workspace.read("answers/2020/01.yaml")
    assert [record for record in read_observed(workspace) if "is_accepted" in record] == [
        {"year": 2020, "day": 1, "part": 1, "answer": "654", "is_accepted": True},
        {"year": 2020, "day": 1, "part": 2, "answer": "5", "is_accepted": False},
    ]


def test_extension_command_uses_global_workspace_option(workspace):
    workspace.install_module("faulty", FAULTY_EXTENSION_SOURCE, GROUP)
    workspace.install_module("observer", OBSERVER, GROUP)
    result = workspace.run_aoc("--workspace", workspace.home, "root")
    assert result.stdout == f"{workspace.home}\n"
    assert "cannot provide the command 'broken'" in result.stderr


def test_run_solvers_in_thread_of_plain_script_prints_nothing(workspace):
    workspace.write_plugin(build_plugin_source("print('debug')\nreturn 5"), input="x")
    script = """
import json
from concurrent.futures import ThreadPoolExecutor
from aoc_hooks import open_workspace
with ThreadPoolExecutor() as executor:
    results = executor.submit(open_workspace().run_solvers, year=2020).result()
print(json.dumps([[result.part, result.status, result.answer] for result in results]))
"""
    result = workspace.run([sys.executable, "-c", script])
    assert result.json == [[1, "solved", "5"], [2, "solved", "2"]]
    assert result.stderr == ""


def test_star_import_loads_no_library_of_host_process(workspace):
    script = "import sys\nfrom aoc_hooks import *\nprint(sys.modules.keys() & {'yaml', 'typer'})"
    assert workspace.run([sys.executable, "-c", script]).stdout == "set()\n"


def test_builtin_command_after_workspace_option_imports_no_extension_first(workspace):
    workspace.install_module("faulty", FAULTY_EXTENSION_SOURCE, GROUP)
    assert workspace.run_aoc("--workspace . list").stderr == ""
