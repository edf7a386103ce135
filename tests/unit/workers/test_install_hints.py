"""The hint for a module that a solver cannot import."""

import os
from unittest.mock import patch

import pytest

from aoc_hooks.session import Session
from aoc_hooks.workers.install_hints import format_missing_module_hint
from aoc_hooks.workers.interpreter import find_project_interpreter


def format_hint(workspace, module_name="z3"):
    with patch.dict(os.environ, workspace.env, clear=True):
        paths = Session(workspace.root).workspace
        return format_missing_module_hint(module_name, find_project_interpreter(paths), paths)


@pytest.mark.parametrize(
    ("file_name", "content", "run_command", "add_command"),
    [
        ("poetry.lock", "", "poetry run aoc", "poetry add z3-solver"),
        ("pyproject.toml", "[tool.poetry]", "poetry run aoc", "poetry add z3-solver"),
        ("Pipfile", "", "pipenv run aoc", "pipenv install z3-solver"),
        ("pixi.toml", "", "pixi run aoc", "pixi add z3-solver"),
        ("pyproject.toml", "[tool.pixi.workspace]", "pixi run aoc", "pixi add z3-solver"),
        (".python-version", "3.12", "pyenv which python", "uv python find"),
    ],
)
def test_hint_names_project_tool_instead_of_host_environment(
    workspace, file_name, content, run_command, add_command
):
    workspace.write(file_name, content)
    hint = format_hint(workspace)
    assert run_command in hint
    assert add_command in hint
    assert "'python:'" in hint
    assert "pip install" not in hint


def test_hint_names_uv_if_its_environment_is_relocated(workspace):
    workspace.env["UV_PROJECT_ENVIRONMENT"] = "environments/advent"
    hint = format_hint(workspace)
    assert "uv run aoc" in hint
    assert "pip install" not in hint


@pytest.mark.parametrize(
    ("file_name", "expected_command"),
    [
        (".venv/bin/pip", "bin/python -m pip install z3-solver"),
        (".python-version", "uv pip install --python "),
        ("poetry.lock", "poetry add z3-solver"),
    ],
)
def test_hint_installs_into_existing_environment(workspace, file_name, expected_command):
    for name in (".venv/bin/python", ".venv/pyvenv.cfg", file_name):
        workspace.write(name, "")
    hint = format_hint(workspace)
    assert expected_command in hint
    assert "'python:'" not in hint


def test_hint_has_no_install_command_for_unknown_module(workspace):
    workspace.write("poetry.lock", "")
    assert "poetry add" not in format_hint(workspace, "grid_tools")
