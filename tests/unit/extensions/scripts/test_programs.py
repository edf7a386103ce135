"""Solvers from finder packages, and the errors of such packages."""

import sys
from importlib.metadata import EntryPoint
from types import ModuleType

import pytest

from aoc_hooks.extensions.scripts import command_line
from aoc_hooks.extensions.scripts.finder import assign_unique_names
from aoc_hooks.extensions.scripts.programs import find_program_solvers
from aoc_hooks.session import Session

FINDER_HEADER = "@hookimpl\ndef find_solvers(workspace):\n    print('searching')\n    "
VALID_FINDER = FINDER_HEADER + r"yield Program(2020, 1, 'x', r'bin\x.exe {file}', ['a.sh'])"


@pytest.fixture
def run_finder(workspace, monkeypatch):
    def find_solvers(source):
        module = ModuleType("finder_module")
        exec(f"from aoc_hooks import Program, hookimpl\n{source}", vars(module))
        monkeypatch.setitem(sys.modules, module.__name__, module)
        entry_point = EntryPoint("my-finder", module.__name__, "aoc_hooks.finders")
        return find_program_solvers(Session(workspace.root).workspace, entry_point)

    return find_solvers


@pytest.mark.parametrize(
    ("source", "expected_message"),
    [
        ("def find_solvers(workspace): pass", "no function find_solvers decorated"),
        (FINDER_HEADER + "1 / 0", "ZeroDivisionError"),
        (FINDER_HEADER + "raise SystemExit", "SystemExit"),
        (FINDER_HEADER + "return ['a.sh']", "expected an aoc_hooks.Program"),
        (FINDER_HEADER + "return [Program(2020, 77, 'x', 'sh', ['a.sh'])]", "a day from 1 to 25"),
        (
            FINDER_HEADER + "return [Program(2020, day, 'x', 'sh', ['a.sh']) for day in (2, 3)]",
            "several programs are named 'x'",
        ),
        (VALID_FINDER + "\n@hookimpl\ndef find_solver(): pass", "unknown hook find_solver;"),
        (
            VALID_FINDER + "\n@hookimpl\ndef register_commands(): pass",
            "register_commands belongs in a module of the entry point group aoc_hooks.extensions",
        ),
    ],
)
def test_invalid_finder_gives_error_that_names_the_package(
    run_finder, capsys, source, expected_message
):
    [solver] = run_finder(source)
    assert solver.message.startswith("The package my-finder (finder_module)")
    assert expected_message in solver.message
    assert capsys.readouterr().out == ""


def test_command_string_keeps_backslashes_on_windows(run_finder, monkeypatch):
    monkeypatch.setattr(command_line, "IS_BACKSLASH_LITERAL", True)
    [solver] = run_finder(VALID_FINDER)
    assert solver.files[None][0].command == (r"bin\x.exe", "{file}")


def test_programs_of_two_packages_with_one_name_get_distinct_names(run_finder):
    solvers = run_finder(VALID_FINDER) + run_finder(VALID_FINDER)
    assign_unique_names(solvers)
    assert [solver.name for solver in solvers] == ["x@2020/1", "x@2020/1-2"]
