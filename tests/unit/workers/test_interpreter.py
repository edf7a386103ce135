"""Finding the project interpreter."""

import os
from pathlib import Path
from unittest.mock import patch

import pytest

from aoc_hooks.errors import UsageError
from aoc_hooks.session import Session
from aoc_hooks.workers.interpreter import find_project_interpreter
from aoc_hooks.workers.launcher import HOST_INTERPRETER


def write_environment(workspace, name):
    workspace.write(f"{name}/bin/python", "").chmod(0o755)
    return workspace.write(f"{name}/pyvenv.cfg", "").parent


def find_interpreter(workspace):
    with patch.dict(os.environ, workspace.env, clear=True):
        return find_project_interpreter(Session(workspace.root).workspace)


def find_environment_name(workspace):
    return Path(find_interpreter(workspace).executable).parents[1].name


def test_interpreter_sources_have_fixed_precedence(workspace):
    assert find_interpreter(workspace) == HOST_INTERPRETER
    write_environment(workspace, "venv")
    assert find_environment_name(workspace) == "venv"
    write_environment(workspace, ".venv")
    workspace.env["CONDA_PREFIX"] = str(write_environment(workspace, "conda"))
    workspace.env["CONDA_DEFAULT_ENV"] = "base"
    assert find_environment_name(workspace) == ".venv"
    workspace.env["CONDA_DEFAULT_ENV"] = "advent"
    assert find_environment_name(workspace) == "conda"
    workspace.env["VIRTUAL_ENV"] = str(write_environment(workspace, "activated"))
    assert find_environment_name(workspace) == "activated"
    workspace.write("config.yaml", "python: venv/bin/python")
    assert find_environment_name(workspace) == "venv"


@pytest.mark.parametrize("missing_file", ["bin/python", "pyvenv.cfg"])
def test_broken_environment_is_error_instead_of_fallback(workspace, missing_file):
    (write_environment(workspace, ".venv") / missing_file).unlink()
    with pytest.raises(
        UsageError, match=r"\.venv, the workspace's environment, is broken"
    ) as error:
        find_interpreter(workspace)
    assert error.value.exit_code == 2
