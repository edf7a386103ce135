"""The templates of a plugin's files, and the functions that write them."""

import re
from pathlib import Path

from aoc_hooks.models.puzzle import Puzzle
from aoc_hooks.workspace import git
from aoc_hooks.workspace.config import CONFIG_FILE_NAME
from aoc_hooks.workspace.examples import EXAMPLES_FILE_NAME, INPUT_PLACEHOLDER, ExampleCollection
from aoc_hooks.workspace.files import convert_os_errors, create_if_missing, read_text
from aoc_hooks.workspace.paths import Workspace

USER_TEMPLATE_FILE_NAME = "template.py"
PLUGIN_CODE_PATTERN = r"(?m)^\s*(?:(?:lazy )?(?:from|import) aoc_hooks\b|@[\w.]*hookimpl)"
YEAR_EXAMPLES_GLOB = "day[0-9][0-9].yaml"

CONFIG_TEMPLATE = """\
# This file makes its directory an aoc-hooks workspace. Every setting is optional.

# The default year for a day. If unset, it is the latest that has a solver for that day.
# year: 2024

# The timeout in seconds for a part, on an example or in a run of several days. 0 is none.
# timeout: 60

# The number of concurrent cases. If unset, it is the number of usable cores.
# jobs: 4

# The interpreter for your solvers. If unset, it is the activated environment, .venv or venv.
# python: pypy3

# Days whose inputs are skipped in runs of several days, unless --slow is passed.
# slow: [2023/23, 2016/14]
"""

HOOKS_TEMPLATE = '''\
"""Advent of Code {puzzle}."""

from aoc_hooks import hookimpl


@hookimpl
def parse(text: str) -> list[str]:
    return text.splitlines()
'''

PART_TEMPLATE = """

@hookimpl
def part{part}(data: list[str]) -> int | str | None:
    return None
"""

EXAMPLE_ITEM_TEMPLATE = f"""\
  - input: |2
      {INPUT_PLACEHOLDER}
    part1:
    part2:
"""

EXAMPLES_TEMPLATE = f"""\
# `aoc run`, `aoc check` and `pytest` check the answers declared here. All is text, as typed.
#
#   - name: small           optional
#     input: |2             the lines follow, two spaces further in; or  file: larger.txt
#     params: {{steps: 10}}   optional: values for the hooks' arguments that have defaults
#     part1: 204            a part that is blank or left out is not checked
#     no_answer: [part2]    optional: the part must raise NoAnswer
#     draft: true           optional: if this example fails, the real input still runs
title:
examples:
{EXAMPLE_ITEM_TEMPLATE}"""

YEAR_INIT_TEMPLATE = (
    '"""Advent of Code {year}: a module for each day, and the helpers that they share."""\n'
)

# It declares no dependency on aoc-hooks: that name is on no index, so anyone could register it.
PYPROJECT_TEMPLATE = """\
[build-system]
requires = ["setuptools>=84", "pyyaml>=6"]
build-backend = "setuptools.build_meta"

[project]
name = "{name}"
version = "0.1.0"
requires-python = ">=3.15"
dependencies = []

[project.entry-points.aoc_hooks]
{name} = "{name}"

[tool.setuptools]
packages = ["{name}"]
include-package-data = false
package-dir = {{ {name} = "." }}
exclude-package-data = {{ {name} = ["setup.py", "build/*", "*.egg-info/*"] }}
"""

# No pattern in pyproject.toml can distinguish an example's file from a personal input.
SETUP_TEMPLATE = '''\
"""Package the code, the examples and the files that they name, and so no personal input."""

# mypy: ignore-errors
if __name__ == "__main__":  # pragma: no cover
    from glob import escape
    from pathlib import Path
    from tempfile import TemporaryDirectory

    import yaml
    from setuptools import setup

    package_data = ["**/*.py"]
    for examples_file in Path().glob("{examples_glob}"):
        package_data.append(examples_file.name)
        with examples_file.open("rb") as stream:
            document = yaml.load(stream, yaml.BaseLoader) or {{}}
        for example in document.get("examples") or []:
            if example and (name := example.get("file")):
                if not Path(name).resolve().is_relative_to(Path().resolve()):
                    raise SystemExit(f"{{examples_file}}: move {{name}} into the package.")
                package_data.append(escape(name))

    with TemporaryDirectory() as build_directory:  # build/ may hold stale files
        setup(
            script_name="setup.py",  # so that this file is not packaged as a module
            package_data={{"": package_data}},
            options={{"build": {{"build_base": build_directory}}}},
        )
'''


def is_examples_file_unmodified(path: Path) -> bool:
    return not path.exists() or read_text(path) == EXAMPLES_TEMPLATE.rstrip("\n")


def read_user_template(workspace: Workspace, for_plugin: bool) -> str | None:
    """Return the workspace's template.py. It is for plugins if and only if it imports aoc_hooks."""
    path = workspace.root / USER_TEMPLATE_FILE_NAME
    if not path.exists():
        return None
    source = read_text(path) + "\n"
    return source if bool(re.search(PLUGIN_CODE_PATTERN, source)) == for_plugin else None


def render_plugin_source(workspace: Workspace, puzzle: Puzzle) -> str:
    if user_template := read_user_template(workspace, for_plugin=True):
        return user_template
    parts = "".join(PART_TEMPLATE.format(part=part) for part in puzzle.parts)
    return HOOKS_TEMPLATE.format(puzzle=puzzle) + parts


def write_packaging_files(directory: Path, examples_glob: str = EXAMPLES_FILE_NAME) -> None:
    """Write pyproject.toml and setup.py, unless they exist."""
    pyproject = PYPROJECT_TEMPLATE.format(name=directory.name)
    create_if_missing(directory / "pyproject.toml", pyproject.encode())
    setup_source = SETUP_TEMPLATE.format(examples_glob=examples_glob)
    create_if_missing(directory / "setup.py", setup_source.encode())


def write_year_package(workspace: Workspace, year: int, directory: Path) -> None:
    """Write the missing files of a year package, which has no days yet."""
    create_if_missing(directory / "__init__.py", YEAR_INIT_TEMPLATE.format(year=year).encode())
    write_packaging_files(directory, YEAR_EXAMPLES_GLOB)
    initialize_workspace(workspace, Puzzle(year, 1))


def write_plugin(
    workspace: Workspace, puzzle: Puzzle, main_file: Path, examples_file: Path
) -> None:
    """Write the missing files of a day package or a day module."""
    create_if_missing(main_file, render_plugin_source(workspace, puzzle).encode())
    create_if_missing(examples_file, EXAMPLES_TEMPLATE.encode())
    initialize_workspace(workspace, puzzle)


def initialize_workspace(workspace: Workspace, puzzle: Puzzle) -> None:
    """Create config.yaml and the directory for the input of `puzzle`, which git must ignore."""
    create_if_missing(workspace.root / CONFIG_FILE_NAME, CONFIG_TEMPLATE.encode())
    git.ignore_inputs_directory(workspace.root)
    with convert_os_errors("create", workspace.root / "inputs"):
        workspace.get_description_path(puzzle).parent.mkdir(parents=True, exist_ok=True)


def copy_examples(source_file: Path, target_file: Path) -> None:
    """Copy an examples file and the files that it names, unless any of the copies exists."""
    source_directory = source_file.parent.resolve()
    source_paths = {target_file: source_file}
    for path in ExampleCollection().read(source_file).files:
        # The copy reaches a file outside the source package by the same relative path.
        if path.resolve().is_relative_to(source_directory):
            source_paths[target_file.parent / path.resolve().relative_to(source_directory)] = path
    if any(target_path.exists() for target_path in source_paths):
        return
    for target_path, source_path in source_paths.items():
        with convert_os_errors("read", source_path):
            create_if_missing(target_path, source_path.read_bytes())
