"""Solvers run with the project interpreter, in which aoc-hooks is not installed."""

import shutil
import subprocess
import sys
import venv
from functools import cache
from pathlib import Path

import pytest

from aoc_hooks.workers.interpreter import query_import_path
from aoc_hooks.workers.launcher import Interpreter
from helpers.host_cli import call_aoc
from helpers.scripts import (
    CONFIG,
    EXPECTED_RESULTS,
    LABELED_OUTPUT,
    read_workspace_files,
    write_script,
)
from helpers.workspace import IMPORTS, build_examples_yaml, build_plugin_source


def create_environment(directory, executable=None, **module_sources):
    if executable:
        subprocess.run([executable, "-m", "venv", "--without-pip", directory], check=True)
    else:
        venv.create(directory, symlinks=True)
    site_packages = next(directory.glob("lib/*/site-packages"))
    for name, source in module_sources.items():
        (site_packages / f"{name}.py").write_text(source)
    return directory


@cache
def find_working_interpreter(name):
    """Return the first executable called `name` that starts, which a pyenv shim may not."""
    pyenv_executables = Path.home().glob(f".pyenv/versions/*/bin/{name}")
    for executable in filter(None, [*pyenv_executables, shutil.which(name)]):
        command = [executable, "-c", "import sys; print(sys.executable)"]
        if path := subprocess.run(command, capture_output=True, text=True).stdout.strip():
            return path
    return None


@pytest.fixture(params=["python3.9", "pypy3"])
def old_interpreter(request):
    name = request.param
    return find_working_interpreter(name) or pytest.skip(f"{name} is not installed")


def test_worker_uses_workspace_environment_and_reports_it_once(workspace):
    workspace.write_plugin(build_plugin_source("return os.path.basename(sys.prefix)"), input="x")
    result = call_aoc(workspace, "run 1 --json")
    assert result.get_columns("answer")[0] == Path(sys.prefix).name
    assert "Using" not in call_aoc(workspace, "run 1").stderr
    create_environment(workspace.root / ".venv")
    assert call_aoc(workspace, "run 1 --json").get_columns("answer")[0] == ".venv"
    assert call_aoc(workspace, "run 1").stderr.count("Using .venv/bin/python (Python 3.") == 1


def test_host_packages_neither_shadow_project_packages_nor_are_importable(workspace, start_method):
    create_environment(workspace.root / ".venv", pluggy="OWNER = 'project'")
    workspace.env["AOC_SESSION"] = "5ecret"
    hooks = """
import pluggy, importlib.util, multiprocessing
def get_owner(count): return pluggy.OWNER * count
@hookimpl
def part1(data, n=1): return multiprocessing.get_context("spawn").Pool(1).apply(get_owner, [n])
@hookimpl
def part2(data): return f"{importlib.util.find_spec('yaml')} {os.getenv('AOC_SESSION')}"
"""
    workspace.write_plugin(IMPORTS + hooks, input="x")
    answers = call_aoc(workspace, "run 1 --param n=2 --json").get_columns("answer")
    assert answers == ["projectproject", "None None"]


def test_show_imports_project_libraries(workspace):
    create_environment(workspace.root / ".venv", project_library="WORD = 'seen'")
    hooks = "import project_library\n@hookimpl\ndef frames(data): yield project_library.WORD"
    workspace.write_plugin(IMPORTS + hooks, input="x")
    assert workspace.run_aoc("show 1").stdout.split() == ["seen"]


def test_import_path_of_other_interpreter_has_its_site_packages(tmp_path):
    directory = create_environment(tmp_path / "environment")
    import_path = query_import_path(Interpreter(str(directory / "bin/python")))
    assert import_path.version == sys.version
    assert str(next(directory.glob("lib/*/site-packages"))) in import_path.directories
    assert "" not in import_path.directories


@pytest.mark.parametrize(
    ("open_expression", "method"),
    [("Path('inputs/01.txt').open()", "fork"), ("open(sys.argv[1])", "spawn")],
)
def test_script_runs_in_old_interpreter(script_workspace, old_interpreter, open_expression, method):
    script_workspace.env["AOC_WORKERS"] = method
    create_environment(script_workspace.root / ".venv", old_interpreter, project_library="")
    body = """
import multiprocessing, project_library, shutil
from aocd import submit
assert sys.version_info < (3, 15)
def double(number): return number * 2
if __name__ == "__main__":
    os.makedirs("new/deep")
    shutil.copy("inputs/01.txt", "new/deep")
    Path("new/deep/01.txt").rename("new/copy")
    assert Path("new/copy").read_text() == text and len(list(Path("new").iterdir())) == 2
    shutil.rmtree("new")
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        submit(pool.apply(double, [first]) // 2, part="a")
    print("Part 2:", second)
"""
    write_script(script_workspace, f"text = {open_expression}.read()", body)
    result = call_aoc(script_workspace, "run 1 --json")
    assert result.get_columns("status", "answer") == EXPECTED_RESULTS
    assert "Using .venv/bin/python" in result.stderr


def test_example_changes_no_file_in_old_interpreter(script_workspace, old_interpreter):
    script_workspace.write("config.yaml", f"{CONFIG}python: {old_interpreter}")
    body = f"os.remove('inputs/01.txt')\nopen('new', 'w')\n{LABELED_OUTPUT}"
    write_script(script_workspace, "text = open(0).read()", body)
    files_before = read_workspace_files(script_workspace)
    assert call_aoc(script_workspace, "check").exit_code == 0
    assert read_workspace_files(script_workspace) == files_before


@pytest.mark.parametrize(
    ("body", "timeout", "expected_text"),
    [
        ("1 / 0", 30, 'File "2020/day1.py", line 6'),
        ("import time; time.sleep(600)", 0.3, "stopped after 0.3 s"),
        ("import socket\nsocket.create_connection(('127.0.0.1', 9))", 30, "network"),
    ],
    ids=["exception", "timeout", "network"],
)
def test_failure_is_reported_in_old_interpreter(
    script_workspace, old_interpreter, body, timeout, expected_text
):
    script_workspace.write("config.yaml", f"{CONFIG}python: {old_interpreter}")
    write_script(script_workspace, "text = open(0).read()", body)
    assert expected_text in call_aoc(script_workspace, f"check --timeout {timeout}").stdout


def test_old_interpreter_has_debugger_but_no_profiler(script_workspace, old_interpreter):
    script_workspace.write("config.yaml", f"{CONFIG}python: {old_interpreter}")
    write_script(script_workspace, "text = open(0).read()", f"breakpoint()\n{LABELED_OUTPUT}")
    result = script_workspace.run_aoc("run --pdb --no-check", stdin=b"p first * 2\nc\n")
    assert "1308" in result.stderr
    assert "line-profiler" in call_aoc(script_workspace, "run --profile --no-check").stderr


def test_profiler_is_imported_from_host_environment(workspace, start_method):
    create_environment(workspace.root / ".venv", project_library="")
    source = build_plugin_source("return sum(range(10**6))", None, "import project_library")
    workspace.write_plugin(source, input="x")
    result = call_aoc(workspace, "run --profile")
    assert result.exit_code == 0
    assert "sum(range(10**6))" in result.stdout


def test_profiler_is_not_imported_from_host_with_other_abi(workspace, monkeypatch):
    free_threaded_suffix = ".cpython-315t-other.so"
    monkeypatch.setattr("aoc_hooks.workers.launcher.get_abi_suffix", lambda: free_threaded_suffix)
    create_environment(workspace.root / ".venv")
    workspace.write_plugin(input="x")
    result = call_aoc(workspace, "run --profile")
    assert result.exit_code == 2
    assert "--python .venv/bin/python line-profiler" in result.stderr


def test_plugin_uses_host_interpreter_if_project_interpreter_is_old(workspace, old_interpreter):
    create_environment(workspace.root / ".venv", old_interpreter, project_library="")
    workspace.write_plugin(examples=build_examples_yaml(part1=3))
    assert call_aoc(workspace, "check").exit_code == 0
    workspace.write_plugin(build_plugin_source(preamble="import project_library"))
    expected_hint = "Plugins require Python 3.15, and .venv/bin/python is older"
    assert expected_hint in call_aoc(workspace, "check").stdout


def test_failed_import_in_poetry_project_names_poetry(workspace):
    workspace.write("poetry.lock", "")
    workspace.write_plugin(build_plugin_source(preamble="import project_library"), input="x")
    assert "poetry run aoc" in call_aoc(workspace, "run 1").stdout


@pytest.mark.parametrize(
    ("setting", "expected_text"),
    [
        ("no-such-python", "no such program"),
        ("./failing", "does not start:\n  cannot find its library"),
        ("./garbage", "Exec format error"),
    ],
)
def test_interpreter_that_cannot_start_is_usage_error(
    workspace, start_method, setting, expected_text
):
    workspace.write("failing", "#!/bin/sh\necho cannot find its library >&2\nexit 1").chmod(0o755)
    workspace.write("garbage", "\1").chmod(0o755)
    workspace.write("config.yaml", f"python: {setting}")
    workspace.write_plugin(input="x")
    result = call_aoc(workspace, "run 1")
    assert result.exit_code == 2
    assert expected_text in result.stderr
    assert "config.yaml:1" in result.stderr


@pytest.mark.parametrize("setting", ["no-such-python", "./failing"])
def test_bundled_solver_and_list_ignore_broken_project_interpreter(workspace, setting):
    workspace.write("failing", "#!/bin/sh\nexit 1").chmod(0o755)
    workspace.write("config.yaml", f"python: {setting}")
    workspace.write_plugin(input="x")
    assert call_aoc(workspace, "run 11").exit_code == 0
    assert call_aoc(workspace, "list").exit_code == 0
