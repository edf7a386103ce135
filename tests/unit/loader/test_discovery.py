"""Finding day packages, year packages and entry points, and reporting the misnamed ones."""

import os
import sys

import pytest

from aoc_hooks.cli.templates import find_unmodified_template
from aoc_hooks.errors import UsageError
from aoc_hooks.loader.discovery import BUNDLED_SOURCE
from aoc_hooks.models.puzzle import NO_PUZZLE, Puzzle
from aoc_hooks.models.solver import BrokenSolver
from aoc_hooks.runner.registry import SolverFilter
from aoc_hooks.session import Session
from aoc_hooks.workspace.scaffold import render_plugin_source
from helpers.plugins import write_day_module, write_distribution, write_installed_day_package


def find_solvers(workspace):
    solvers = Session(workspace.root).registry.solvers
    return [solver for solver in solvers if solver.source is not BUNDLED_SOURCE]


def find_broken_solvers(workspace):
    return [solver for solver in find_solvers(workspace) if isinstance(solver, BrokenSolver)]


def select_names(workspace, **fields):
    solvers = Session(workspace.root).registry.select(SolverFilter(**fields))
    return [solver.name for solver in solvers]


def test_solvers_are_ordered_by_rank_then_name(workspace, library_directory):
    write_installed_day_package(workspace, "aoc_2021_11_a")
    assert select_names(workspace, day=11) == ["aoc_2021_11_a", "aoc_2021_11_octopus"]
    workspace.write_plugin(name="aoc_2021_11_z")
    workspace.write_plugin(name="aoc_2021_11_y")
    unbundled_names = ["aoc_2021_11_y", "aoc_2021_11_z", "aoc_2021_11_a"]
    assert select_names(workspace) == unbundled_names
    assert select_names(workspace, day=11) == [*unbundled_names, "aoc_2021_11_octopus"]
    assert select_names(workspace, day=11, name="octopus") == ["aoc_2021_11_octopus"]


def test_day_without_year_selects_configured_or_newest_year(workspace):
    workspace.write_plugin(name="aoc_2016_11")
    workspace.write_plugin(name="aoc_2018_11")
    assert select_names(workspace, day=11) == ["aoc_2018_11"]
    workspace.write("config.yaml", "year: 2016")
    assert select_names(workspace, day=11) == ["aoc_2016_11"]
    assert select_names(workspace, year=2021, day=11) == ["aoc_2021_11_octopus"]
    with pytest.raises(UsageError, match="aoc new 2016/24"):
        select_names(workspace, day=24)


def test_workspace_is_nearest_directory_with_its_config(workspace, monkeypatch):
    workspace.write_plugin()
    plugin_directory = workspace.root / "plugins/aoc_2020_01"
    monkeypatch.chdir(plugin_directory)
    assert Session(None).workspace.root == plugin_directory
    assert Session(plugin_directory / "../..").workspace.root == workspace.root
    workspace.write("config.yaml", "")
    assert Session(None).workspace.root == workspace.root
    workspace.write("other/config.yaml", "another_tool: 1")
    monkeypatch.chdir(workspace.write("other/deep/file", "").parent)
    assert Session(None).workspace.root == workspace.root


def test_year_package_has_solver_for_each_day_module(workspace):
    for name in ("day01", "day01_fast", "day25"):
        write_day_module(workspace, name, package="plugins/aoc_2020_bob")
    solvers = find_solvers(workspace)
    assert [(solver.name, solver.puzzle, solver.examples_file.name) for solver in solvers] == [
        ("aoc_2020_bob.day01", (2020, 1), "day01.yaml"),
        ("aoc_2020_bob.day01_fast", (2020, 1), "day01.yaml"),
        ("aoc_2020_bob.day25", (2020, 25), "day25.yaml"),
    ]
    for alias in ("fast", "day01_fast"):
        assert select_names(workspace, name=alias) == ["aoc_2020_bob.day01_fast"]
    for alias in ("bob", "aoc_2020_bob"):
        assert select_names(workspace, name=alias) == [solver.name for solver in solvers]


@pytest.mark.parametrize(
    "path",
    [
        *("grid.py", "days.py", "day_template.py", "d2_vectors.py", "_day01_old.py", "2020.yaml"),
        *("day01.txt", "day01/larger.txt", "day01.py.bak", ".#day01.py", "lib/day3.py"),
    ],
)
def test_helper_or_data_file_in_year_package_is_ignored(workspace, path):
    write_day_module(workspace, part1=3)
    workspace.write(f"plugins/aoc_2020/{path}", "")
    assert [solver.name for solver in find_solvers(workspace)] == ["aoc_2020.day01"]
    assert find_broken_solvers(workspace) == []


@pytest.mark.parametrize(
    ("path", "expected_day", "expected_fix"),
    [
        ("day3.py", 3, "Rename it to day03.py"),
        ("Day03.py", 3, "Rename it to day03.py"),
        ("day_03.py", 3, "Rename it to day03.py"),
        ("d03.py", 3, "Rename it to day03.py"),
        ("03.py", 3, "Rename it to day03.py"),
        ("aoc_2025_03.py", 3, "Rename it to day03.py"),
        ("day03b.py", 3, "Rename it to day03_b.py"),
        ("day03-fast.py", 3, "Rename it to day03_fast.py"),
        ("day03/__init__.py", 3, "Move its hooks to the module day03.py"),
        ("day1.py", None, "Rename it to day01_NAME.py"),
        ("day26.py", None, "2025 has days 1 to 12"),
        ("day13.py", None, "2025 has days 1 to 12"),
        ("day00.yaml", None, "2025 has days 1 to 12"),
        ("day3.yml", 3, "Rename it to day03.yaml"),
        ("day03.yaml", 3, "Create day03.py"),
        ("day01.yml", 1, "Move its examples to day01.yaml"),
        ("day01_fast.yaml", 1, "Move its examples to day01.yaml"),
        ("examples.yaml", None, "one file for each day"),
    ],
)
def test_misnamed_file_in_year_package_is_reported_with_fix(
    workspace, path, expected_day, expected_fix
):
    write_day_module(workspace, package="plugins/aoc_2025", part1=3)
    workspace.write(f"plugins/aoc_2025/{path}", "")
    [solver] = find_broken_solvers(workspace)
    assert f"plugins/aoc_2025/{path.partition('/')[0]} " in solver.message
    assert expected_fix in solver.message
    assert solver.puzzle == (Puzzle(2025, expected_day) if expected_day else NO_PUZZLE)
    assert solver.name in select_names(workspace, year=2025)


def test_misnamed_examples_file_breaks_every_solver_of_its_day_only(workspace):
    for name in ("day01", "day01_fast", "day02"):
        write_day_module(workspace, name)
    workspace.write("plugins/aoc_2020/day1.yml", "")
    names = [solver.name for solver in find_broken_solvers(workspace)]
    assert names == ["aoc_2020.day01", "aoc_2020.day01_fast"]


@pytest.mark.parametrize(
    ("paths", "expected_fix"),
    [
        (["day3/examples.yaml"], "has examples but is not a plugin. Rename it to aoc_YYYY_DD"),
        (["aoc_2020_3/__init__.py"], "Rename it to aoc_YYYY_DD"),
        (["aoc_2020_day03/__init__.py"], "Rename it to aoc_YYYY_DD"),
        (["aoc_2020_04.py"], "aoc_2020_04/__init__.py"),
        (["aoc2020/__init__.py", "aoc2020/day01.py"], "Rename it to aoc_YYYY or"),
        (["aoc_2014/__init__.py", "aoc_2014/day01.py"], "Rename it to aoc_YYYY or"),
        (["solutions/day01.yaml"], "Rename it to aoc_YYYY or"),
        (["day01.yaml", "day01.py"], "into a year package"),
    ],
)
def test_misnamed_package_is_reported_with_fix(workspace, paths, expected_fix):
    for path in paths:
        workspace.write(f"plugins/{path}", "")
    [solver] = find_solvers(workspace)
    assert f"plugins/{paths[0].partition('/')[0]} " in solver.message
    assert expected_fix in solver.message


@pytest.mark.parametrize("has_init_file", [True, False], ids=["regular", "namespace"])
def test_dotted_entry_point_is_discovered_without_import(
    workspace, library_directory, has_init_file
):
    write_day_module(workspace, package="lib/bobs_advent/year2020")
    if has_init_file:
        workspace.write("lib/bobs_advent/__init__.py", "")
    write_distribution(workspace, "bobs_advent", aoc_2020_bob="bobs_advent.year2020")
    assert select_names(workspace, year=2020) == ["aoc_2020_bob.day01"]
    assert find_broken_solvers(workspace) == []
    assert "bobs_advent" not in sys.modules


@pytest.mark.parametrize(
    ("name", "value", "expected_fix"),
    [
        ("bob", "advent.year2020", "use aoc_YYYY or aoc_YYYY_name"),
        ("aoc-2020", "advent.year2020", "use aoc_YYYY or aoc_YYYY_name"),
        ("aoc_2020", "advent.year2002", "does not refer to an installed package"),
        ("aoc_2020", "advent.year2020:main", "does not refer to an installed package"),
        ("aoc_2020", "advent.year2020.day01", "does not refer to an installed package"),
        ("aoc_2020_05", "elsewhere.day5", "does not refer to an installed package"),
        ("aoc_2020", "advent", "the package that has day01.py"),
        ("aoc_2020", "aoc_2021", "Make both sides agree"),
    ],
)
def test_invalid_entry_point_is_reported_with_fix(
    workspace, library_directory, name, value, expected_fix
):
    write_day_module(workspace, package="lib/advent/year2020")
    write_day_module(workspace, package="lib/aoc_2021")
    write_distribution(workspace, "bobs_advent", **{name: value})
    [solver] = find_solvers(workspace)
    assert f'{name} = "{value}" of bobs_advent' in solver.message
    assert expected_fix in solver.message
    assert "pyproject.toml" in solver.message
    assert select_names(workspace, year=2020) == [name]


def test_entry_point_name_in_two_distributions_is_reported(workspace, library_directory):
    for name in ("alice", "bob"):
        write_day_module(workspace, package=f"lib/{name}")
        write_distribution(workspace, name, aoc_2020=name)
    [solver] = find_solvers(workspace)
    assert "of alice" in solver.message
    assert "of bob" in solver.message


def test_editing_shared_helper_does_not_change_last_edited_solver(workspace):
    for name in ("day01", "day02", "day03", "grid"):
        write_day_module(workspace, name)
    for modification_time, name in enumerate(("day01", "day03", "day02", "grid")):
        os.utime(workspace.root / f"plugins/aoc_2020/{name}.py", (0, modification_time))
    assert Session(workspace.root).registry.find_last_edited_solver(None).name == "aoc_2020.day02"


def test_day_module_is_unmodified_template_regardless_of_shared_helpers(workspace):
    session = Session(workspace.root)
    write_day_module(workspace, "day01")
    write_day_module(workspace, "day02", render_plugin_source(session.workspace, Puzzle(2020, 2)))
    workspace.write("plugins/aoc_2020/grid.py", "")
    edited_solver, new_solver = find_solvers(workspace)
    assert find_unmodified_template(session, edited_solver) is None
    assert find_unmodified_template(session, new_solver) == new_solver.main_file
