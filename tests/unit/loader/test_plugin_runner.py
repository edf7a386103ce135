"""The replies that the runner creates from a plugin's return values."""

import time

import pytest

from aoc_hooks.loader.solver_hooks import SolverPluginManager
from aoc_hooks.runtime.user_code import Clock
from aoc_hooks.workers import in_process
from helpers.plugins import run_plugins_in_process, write_day_module
from helpers.workspace import IMPORTS, build_plugin_source


@pytest.mark.parametrize(
    ("body", "expected_statuses"),
    [
        ("yield 8", ["solved", "skipped"]),
        ("return 'abc'", ["solved", "skipped"]),
        ("return 2.5, 8", ["error", "solved"]),
        ("return 1, 2, 3", ["error", "error"]),
        ("return None", ["skipped", "skipped"]),
    ],
)
def test_value_of_solve_hook_determines_status_of_each_part(workspace, body, expected_statuses):
    workspace.write_plugin(f"{IMPORTS}@hookimpl\ndef solve(data): {body}", input="x")
    assert [result.status for result in run_plugins_in_process(workspace)] == expected_statuses


def test_import_time_includes_module_code_but_not_hook_registration(workspace, monkeypatch):
    now = [0.0]
    register = SolverPluginManager.register

    def advance_clock(seconds):
        now[0] += seconds

    def register_slowly(manager, plugin):
        advance_clock(100)
        return register(manager, plugin)

    monkeypatch.setattr(in_process, "Clock", lambda: Clock(read_time=lambda: now[0]))
    monkeypatch.setattr(time, "sleep", advance_clock)
    monkeypatch.setattr(SolverPluginManager, "register", register_slowly)
    write_day_module(workspace, source=build_plugin_source(preamble="time.sleep(2)"), part1=3)
    [result] = run_plugins_in_process(workspace)
    assert result.outcome.import_seconds == 2


def test_absolute_import_of_shared_helper_suggests_relative_import(workspace):
    write_day_module(workspace, source=build_plugin_source(preamble="import grid"), part1=3)
    workspace.write("plugins/aoc_2020/grid.py", "")
    [result] = run_plugins_in_process(workspace)
    assert "day01.py" in result.message
    assert "Write: from . import grid" in result.message
