"""The hint that follows a failed import in a plugin."""

import sys
import sysconfig
import venv
from pathlib import Path

from helpers.workspace import build_plugin_source


def test_known_library_gets_an_install_command(workspace):
    workspace.write_plugin(build_plugin_source(preamble="import z3"), input="x")
    assert "-m pip install z3-solver" in workspace.run_aoc("run 1").stdout


def test_unknown_module_gets_the_interpreter_path_and_no_install_command(workspace):
    workspace.write_plugin(build_plugin_source(preamble="import utils"), input="x")
    stdout = workspace.run_aoc("run 1").stdout
    assert f"{Path(sys.executable).parent}/python" in stdout
    assert "pip install" not in stdout


def test_sibling_module_gets_a_relative_import(workspace):
    workspace.write_plugin(build_plugin_source(preamble="import intcode"), input="x")
    workspace.write("plugins/aoc_2020_01/intcode.py", "")
    stdout = workspace.run_aoc("run 1").stdout
    assert "from . import intcode" in stdout
    assert "install" not in stdout


def test_environment_without_pip_gets_a_uv_command(workspace):
    venv.create(workspace.home / "tool", symlinks=True)
    [site_packages] = workspace.home.glob("tool/lib/*/site-packages")
    for path in Path(sysconfig.get_path("purelib")).iterdir():
        if not path.name.startswith("pip"):
            (site_packages / path.name).symlink_to(path)
    workspace.write_plugin(build_plugin_source(preamble="import z3"), input="x")
    python = workspace.home / "tool/bin/python"
    stdout = workspace.run([python, "-m", "aoc_hooks", "run", "1"]).stdout
    assert f"uv pip install --python {python} z3-solver" in stdout
