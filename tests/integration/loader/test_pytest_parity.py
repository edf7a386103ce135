"""pytest fails for each workspace error that fails `aoc check`."""

import sys

import pytest

from helpers.host_cli import call_aoc
from helpers.scripts import write_script
from helpers.workspace import build_examples_yaml, build_plugin_source

PYTEST_COMMAND = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider"]
SOURCE, EXAMPLES = build_plugin_source(), build_examples_yaml(part1=3)
# Each item is one error. The puzzles differ, so that a single pytest process can check them all.
INVALID_FILES = [
    {"plugins/aoc_2020_02/__init__.py": "def ("},
    {"plugins/aoc_2020_03/__init__.py": "def (", "plugins/aoc_2020_03/examples.yaml": ""},
    {"plugins/aoc_2020_04/__init__.py": SOURCE, "plugins/aoc_2020_04/examples.yml": EXAMPLES},
    {"plugins/aoc_2020_5/__init__.py": SOURCE, "plugins/aoc_2020_5/examples.yaml": EXAMPLES},
    {"plugins/aoc_2020_6/__init__.py": SOURCE},
    {"plugins/aoc_2020_07/solve.py": SOURCE},
    {"plugins/aoc_2020_08.py": SOURCE},
    {"config.yaml": "scripts: [{path: '{year}/{day}.py'}]"},
]


def write_workspace(workspace, *file_groups):
    workspace.write_plugin(examples=EXAMPLES)
    for files in file_groups:
        for name, content in files.items():
            workspace.write(name, content)


@pytest.mark.parametrize("files", INVALID_FILES, ids=" ".join)
def test_check_fails_for_invalid_file(workspace, files):
    write_workspace(workspace, files)
    assert call_aoc(workspace, "check").exit_code == 1


def test_pytest_has_one_failure_for_each_invalid_file(workspace):
    write_workspace(workspace, *INVALID_FILES)
    assert f"{len(INVALID_FILES)} failed, 1 passed" in workspace.run(PYTEST_COMMAND).stdout


def test_misnamed_examples_file_fails_check_run_and_pytest(script_workspace):
    write_script(script_workspace)
    examples_path = script_workspace.root / "examples/2020/01.yaml"
    for name in ("1.yaml", "day01.yaml", "01.yml"):
        examples_path = examples_path.rename(examples_path.with_name(name))
        for result in (
            call_aoc(script_workspace, "check"),
            call_aoc(script_workspace, "run --all"),
            script_workspace.run(PYTEST_COMMAND),
        ):
            assert result.exit_code == 1
            assert f"{name} is not read. Rename it to 01.yaml" in result.stdout
