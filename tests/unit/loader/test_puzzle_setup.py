"""The files that `aoc new` and `aoc start` create, and the default of `--kind`."""

import time
from datetime import datetime

import pytest

from aoc_hooks.cli.puzzle_setup import create_puzzle_solver, create_year_package, prepare_puzzle
from aoc_hooks.cli.solver_kinds import SolverKind
from aoc_hooks.errors import UsageError
from aoc_hooks.runner.registry import SolverFilter
from aoc_hooks.session import Session
from helpers.plugins import write_day_module
from helpers.workspace import CHECKOUT, build_examples_yaml, build_plugin_source

SCRIPTS_CONFIG = "scripts: [{path: '{year}/day{day}.py'}]"


class OfflineSession(Session):
    """A session whose `fetch_puzzle_data` hook does nothing, whatever account the user has."""

    class Hooks:
        def __init__(self, hooks):
            vars(self).update(vars(hooks), fetch_puzzle_data=lambda **arguments: None)

    def __init__(self, root):
        super().__init__(root)
        self.hooks = self.Hooks(self.hooks)

    def reload(self):
        return OfflineSession(self.workspace.root)


@pytest.fixture
def create_solver(workspace, monkeypatch, capsys):
    """Return a function that runs `aoc new` in-process and returns the last reported path."""
    monkeypatch.chdir(workspace.root)

    def run_new_command(year=2020, day=9, name="", kind=None):
        create_puzzle_solver(OfflineSession(workspace.root), SolverFilter(year, day), name, kind)
        return capsys.readouterr().out.split()[-1]

    return run_new_command


@pytest.mark.parametrize(
    ("existing_paths", "expected_path"),
    [
        ([], "plugins/aoc_2020_09"),
        (["plugins/aoc_2020/__init__.py"], "plugins/aoc_2020/day09.py"),
        (["plugins/aoc_2019/day01.py"], "plugins/aoc_2020/day09.py"),
        (["plugins/aoc_2020/x.py", "plugins/aoc_2020_me/day01.py"], "plugins/aoc_2020_me/day09.py"),
        (["2019/day1.py", "2019/day2.py", "plugins/aoc_2018_01/x.py"], "2020/day9.py"),
        (["2020/day1.py", "2020/day2.py", "plugins/aoc_2020_03/x.py"], "2020/day9.py"),
        (["2019/day1.py", "2019/day2.py", "plugins/aoc_2020_03/x.py"], "plugins/aoc_2020_09"),
        (["2019/day1.py", "plugins/aoc_2020/__init__.py"], "plugins/aoc_2020/day09.py"),
    ],
)
def test_default_kind_follows_existing_solvers(
    workspace, create_solver, existing_paths, expected_path
):
    for path in existing_paths:
        workspace.write(path, "")
        if not path.startswith("plugins/"):
            workspace.write("config.yaml", SCRIPTS_CONFIG)
    assert create_solver() == expected_path


@pytest.mark.parametrize(
    ("kind", "expected_path", "examples_path"),
    [
        (SolverKind.PACKAGE, "plugins/aoc_2020_09", "plugins/aoc_2020_09/examples.yaml"),
        (SolverKind.MODULE, "plugins/aoc_2020/day09.py", "plugins/aoc_2020/day09.yaml"),
        (SolverKind.SCRIPT, "2020/day09.py", "examples/2020/09.yaml"),
    ],
)
def test_explicit_kind_creates_solver_once(
    workspace, create_solver, kind, expected_path, examples_path
):
    assert create_solver(kind=kind) == expected_path
    [solver] = Session(workspace.root).registry.local_solvers
    assert solver.path == workspace.root / expected_path
    assert "examples:" in workspace.read(examples_path)
    with pytest.raises(UsageError, match=f"{expected_path} already exists"):
        create_solver()


def test_plugin_template_excludes_script_from_default_kind(workspace, create_solver):
    workspace.write("config.yaml", SCRIPTS_CONFIG)
    workspace.write("2020/day1.py", "")
    workspace.write("template.py", build_plugin_source())
    assert workspace.read(f"{create_solver()}/__init__.py") == build_plugin_source()


def test_script_template_is_not_used_for_plugin(workspace, create_solver):
    workspace.write("template.py", "print(1)\n")
    assert "@hookimpl" in workspace.read(create_solver(kind=SolverKind.MODULE))
    assert workspace.read(create_solver(day=10, kind=SolverKind.SCRIPT)) == "print(1)\n"


def test_named_day_module_shares_existing_examples(workspace, create_solver):
    write_day_module(workspace, "day09", part1=3)
    assert create_solver(name="Fast Way") == "plugins/aoc_2020/day09_fast_way.py"
    assert workspace.read("plugins/aoc_2020/day09.yaml") == build_examples_yaml(part1=3)


def test_second_plugin_gets_copy_of_examples_and_their_files(workspace, create_solver):
    examples = "examples: [{file: more/large.txt, part1: 3}]"
    workspace.write_plugin(examples=examples, name="aoc_2020_09")
    workspace.write("plugins/aoc_2020_09/more/large.txt", "abc")
    create_solver(name="fast")
    create_solver(kind=SolverKind.MODULE)
    for examples_path in ("aoc_2020_09_fast/examples.yaml", "aoc_2020/day09.yaml"):
        assert workspace.read(f"plugins/{examples_path}") == examples
        assert workspace.read(f"plugins/{examples_path.partition('/')[0]}/more/large.txt") == "abc"


def test_new_creates_workspace_files_and_overwrites_none(workspace, create_solver):
    create_solver(name="fast")
    assert workspace.read("config.yaml") == (CHECKOUT / "config.yaml").read_text()
    assert workspace.read("inputs/.gitignore") == "*\n!.gitignore\n"
    edited_paths = ["config.yaml", "inputs/.gitignore", "plugins/aoc_2020_09_fast/__init__.py"]
    for path in edited_paths:
        workspace.write(path, "# edited")
    with pytest.raises(UsageError, match="already exists"):
        create_solver(name="fast")
    create_solver()
    assert {workspace.read(path) for path in edited_paths} == {"# edited"}


def test_existing_packages_get_only_packaging_files(workspace, create_solver):
    workspace.write_plugin(name="aoc_2020_09")
    write_day_module(workspace)
    create_solver()
    create_year_package(Session(workspace.root), 2020, "")
    assert workspace.read("plugins/aoc_2020_09/__init__.py") == build_plugin_source()
    assert workspace.read("plugins/aoc_2020/__init__.py") == ""
    for name in ("aoc_2020_09", "aoc_2020"):
        assert f'{name} = "{name}"' in workspace.read(f"plugins/{name}/pyproject.toml")
    with pytest.raises(UsageError, match="plugins/aoc_2020 already exists"):
        create_year_package(Session(workspace.root), 2020, "")


@pytest.mark.parametrize(("today", "expected_year"), [("2030-10-31", 2029), ("2030-11-01", 2030)])
def test_default_year_is_latest_event(create_solver, monkeypatch, today, expected_year):
    monkeypatch.setattr(time, "time", datetime.fromisoformat(f"{today}T12:00Z").timestamp)
    assert create_solver(year=None) == f"plugins/aoc_{expected_year}_09"


def test_default_year_is_that_of_empty_year_package(workspace, create_solver, monkeypatch):
    monkeypatch.setattr(time, "time", datetime.fromisoformat("2030-06-01T12:00Z").timestamp)
    create_year_package(Session(workspace.root), 2018, "Bob")
    assert create_solver(year=None) == "plugins/aoc_2018_bob/day09.py"


@pytest.mark.parametrize(
    "arguments",
    [
        {"year": 2025, "day": 13},
        {"name": "../x"},
        {"name": "é"},
        {"name": "fast", "kind": SolverKind.SCRIPT},
    ],
)
def test_invalid_arguments_create_no_file(workspace, create_solver, arguments):
    with pytest.raises(UsageError):
        create_solver(**arguments)
    assert list(workspace.root.iterdir()) == []


@pytest.mark.parametrize("name", ["03", "2nd", "day3"])
def test_year_package_suffix_must_not_look_like_day(workspace, name):
    with pytest.raises(UsageError, match=f"--name '{name}'"):
        create_year_package(Session(workspace.root), 2020, name)
    assert list(workspace.root.iterdir()) == []


@pytest.mark.parametrize(
    ("kind", "expected_name"), [(None, "aoc_2020.day01"), (SolverKind.PACKAGE, "aoc_2020_01")]
)
def test_start_creates_solver_only_if_none_has_requested_kind(workspace, kind, expected_name):
    write_day_module(workspace)
    session, solver = prepare_puzzle(OfflineSession(workspace.root), SolverFilter(2020, 1), kind)
    assert solver.name == expected_name
    assert session.registry.local_solvers[-1].name == expected_name
