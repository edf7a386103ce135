"""Hints for a module that a worker's interpreter cannot import."""

import os
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from aoc_hooks.workers.interpreter import find_workspace_interpreter, format_interpreter
from aoc_hooks.workers.launcher import HOST_INTERPRETER, Interpreter
from aoc_hooks.workspace.paths import Workspace

# By module name. Any other name may be a user module, or an unrelated distribution on PyPI.
KNOWN_DISTRIBUTIONS = {
    **{
        name: name.replace("_", "-")
        for name in (
            *("numpy", "scipy", "sympy", "mpmath", "networkx", "pandas", "shapely", "matplotlib"),
            *("numba", "tqdm", "more_itertools", "sortedcontainers", "regex", "parse", "rich"),
            *("colorama", "termcolor", "requests", "pytest", "click", "lark", "pulp", "ortools"),
        )
    },
    "z3": "z3-solver",
    "PIL": "pillow",
    "yaml": "pyyaml",
    "bs4": "beautifulsoup4",
    "dotenv": "python-dotenv",
    "sklearn": "scikit-learn",
    "skimage": "scikit-image",
}


class EnvironmentManager(NamedTuple):
    """A tool that keeps a project's environment where the framework does not look for it."""

    name: str
    run_command: str
    add_command: str
    marker_files: tuple[str, ...] = ()
    pyproject_table: str = ""


ENVIRONMENT_MANAGERS = (
    EnvironmentManager("Poetry", "poetry run", "poetry add", ("poetry.lock",), "tool.poetry"),
    EnvironmentManager("Pipenv", "pipenv run", "pipenv install", ("Pipfile", "Pipfile.lock")),
    EnvironmentManager("pixi", "pixi run", "pixi add", ("pixi.toml", "pixi.lock"), "tool.pixi"),
)
UV = EnvironmentManager("uv", "uv run", "uv add")


def format_missing_module_hint(
    module_name: str, interpreter: Interpreter, workspace: Workspace | None
) -> str:
    """Explain how to provide `module_name`. `workspace` is None if the solver is not local."""
    error_message = f"{format_interpreter(interpreter)} has no module {module_name}."
    distribution = KNOWN_DISTRIBUTIONS.get(module_name)
    manager = workspace and _detect_environment_manager(workspace.root)
    if workspace and not find_workspace_interpreter(workspace):
        problem_in_host = f"The interpreter of aoc-hooks has no module {module_name}."
        if manager:
            return f"{problem_in_host} {_format_manager_hint(manager, distribution)}"
        if (workspace.root / ".python-version").is_file():
            return (
                f"{problem_in_host} To use the interpreter that .python-version selects, set "
                "'python:' in config.yaml to the output of `pyenv which python` or "
                "`uv python find`."
            )
    if not distribution:
        return f"{error_message} If it is a library, install it in that environment."
    if manager and not _has_pip(interpreter):
        return f"{error_message} Install it with:\n  {manager.add_command} {distribution}"
    return (
        f"{error_message} Install it with:\n  {format_install_command(distribution, interpreter)}"
    )


def format_old_interpreter_hint(module_name: str, project_interpreter: Interpreter) -> str:
    return (
        f"Plugins require Python 3.15, and {format_interpreter(project_interpreter)} is older. "
        f"This plugin ran with the interpreter of aoc-hooks, which has no module {module_name}. "
        "Recreate the environment with Python 3.15."
    )


def format_missing_profiler_error(interpreter: Interpreter) -> str:
    return (
        f"--profile requires CPython, and line_profiler in {format_interpreter(interpreter)}. "
        f"Install it with:\n  {format_install_command('line-profiler', interpreter)}"
    )


def format_install_command(distribution: str, interpreter: Interpreter) -> str:
    executable = format_interpreter(interpreter)
    if " " in executable:
        executable = f'"{executable}"'
    if _has_pip(interpreter):
        return f"{executable} -m pip install {distribution}"
    return f"uv pip install --python {executable} {distribution}"


def _has_pip(interpreter: Interpreter) -> bool:
    """Return False for the environments that uv creates, including those of `uv tool`."""
    if interpreter == HOST_INTERPRETER:
        return find_spec("pip") is not None
    return any(Path(interpreter.executable).parent.glob("pip*"))


def _detect_environment_manager(root: Path) -> EnvironmentManager | None:
    pyproject = b""
    with suppress(OSError):
        pyproject = (root / "pyproject.toml").read_bytes()
    for manager in ENVIRONMENT_MANAGERS:
        has_table = manager.pyproject_table and f"[{manager.pyproject_table}".encode() in pyproject
        if has_table or any((root / name).is_file() for name in manager.marker_files):
            return manager
    return UV if os.environ.get("UV_PROJECT_ENVIRONMENT") else None


def _format_manager_hint(manager: EnvironmentManager, distribution: str | None) -> str:
    hint = (
        f"To use the project's {manager.name} environment, set 'python:' in config.yaml to its "
        f"path, or run:\n  {manager.run_command} aoc ..."
    )
    if distribution:
        hint += (
            f"\nIf the module is missing there too, run:\n  {manager.add_command} {distribution}"
        )
    return hint
