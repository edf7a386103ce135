"""Invalid hooks, and valid code that resembles them."""

import pluggy
import pytest

from helpers.plugins import run_plugins_in_process, write_day_module
from helpers.workspace import IMPORTS, build_examples_yaml, build_plugin_source


def run_source(workspace, source):
    """Run a day package on one example whose part 1 is 3, and return the result."""
    workspace.write_plugin(source, build_examples_yaml(part1=3))
    [result] = run_plugins_in_process(workspace)
    return result


@pytest.mark.parametrize(
    ("source", "expected_fix"),
    [
        ("def part1(data): return 1", "Put @hookimpl"),
        ("def parse(text): return 1\n@hookimpl\ndef part1(data): return 1", "parse is not marked"),
        ("@hookimpl\ndef part_1(data): return 1", "Rename it to part1"),
        ("def part_two(data): return 1", "Rename it to part2"),
        ("@hookimpl\ndef answer(data): return 1", "one of: parse, part1"),
        ("@hookimpl\ndef part1(grid): return 1", "def part1(data)"),
        ("@hookimpl\ndef part1(grid=None): return 1", "def part1(data)"),
        ("@hookimpl\ndef parse(data): return 1", "def parse(text)"),
        ("@hookimpl\ndef part1(data, *, n=1): return 1", "keyword-only"),
        ("@hookimpl\ndef part1(data, n): return 1", "n has no default"),
        ("@hookimpl\n@cache\ndef part1(data): return 1", "helper function"),
        ("@cache\n@hookimpl\ndef part1(data): return 1", "helper function"),
    ],
)
def test_invalid_hook_is_reported_with_line_and_fix(workspace, source, expected_fix):
    result = run_source(workspace, f"{IMPORTS}from functools import cache\n{source}\n")
    assert result.status == "error"
    assert result.part is None
    assert "plugins/aoc_2020_01/__init__.py:4:" in result.message
    assert expected_fix in result.message


@pytest.mark.parametrize(
    ("source", "expected_message"),
    [
        ("", "__init__.py: no hooks"),
        (
            build_plugin_source(preamble="@hookimpl\ndef parse(text): pass"),
            ":3: parse returned None",
        ),
        (build_plugin_source(preamble="parse = str.split"), "__init__.py: parse is not marked"),
        (
            build_plugin_source(preamble="@hookimpl\ndef solve(data): return 1, 2"),
            "__init__.py:3: solve answers both parts",
        ),
    ],
    ids=["no hooks", "parse without return", "unmarked builtin", "solve and part1"],
)
def test_invalid_module_is_reported(workspace, source, expected_message):
    assert expected_message in run_source(workspace, source).message


@pytest.mark.parametrize(
    "source",
    [
        build_plugin_source(preamble="from ast import parse"),
        build_plugin_source(preamble="def solve(grid): return 1"),
        f"{IMPORTS}@hookimpl\ndef solve(data): return part1(data), 0\ndef part1(data): return 3",
    ],
    ids=["parse from a library", "unmarked solve", "unmarked part beside solve"],
)
def test_helper_with_hook_name_is_accepted(workspace, source):
    assert run_source(workspace, source).status == "pass"


@pytest.mark.parametrize("path", ["aoc_2020_01/solve.py", "aoc_2020/day01.py"])
def test_package_without_init_file_is_reported(workspace, path):
    workspace.write(f"plugins/{path}", build_plugin_source())
    [result] = run_plugins_in_process(workspace)
    assert "__init__.py: no such file" in result.message


def test_helper_named_like_day_module_is_reported_with_fix(workspace):
    write_day_module(workspace, "day01_utils", "def walk(): ...")
    [result] = run_plugins_in_process(workspace)
    assert "day01_utils.py: no hooks" in result.message
    assert "its name must not begin with dayDD" in result.message


@pytest.mark.parametrize(
    ("importer", "statement", "expected_answers"),
    [
        ("aoc_2020/day02.py", "from .day01 import *", [None, None]),
        ("aoc_2020/day01_fast.py", "from .day01 import *", ["1", "2"]),
        ("aoc_2021/day01.py", "from aoc_2020.day01 import *", [None, None]),
        ("aoc_2020_02/__init__.py", "from aoc_2020.day01 import *", [None, None]),
        ("aoc_2020_01/__init__.py", "from aoc_2020.day01 import *", ["1", "2"]),
    ],
)
def test_imported_parts_count_only_for_same_puzzle(
    workspace, importer, statement, expected_answers
):
    write_day_module(
        workspace, source=build_plugin_source(preamble="@hookimpl\ndef parse(): return 'x'")
    )
    workspace.write(f"plugins/{importer.partition('/')[0]}/__init__.py", "")
    path = workspace.write(f"plugins/{importer}", statement)
    for name in ("2020/01", "2020/02", "2021/01"):
        workspace.write(f"inputs/{name}.txt", "text")
    results = run_plugins_in_process(workspace)
    answers = [result.answer for result in results if result.solver.main_file == path]
    assert answers == expected_answers


@pytest.mark.parametrize("decorator", ["", "@forward_call"], ids=["plain", "decorated"])
def test_param_is_found_without_evaluating_annotations(workspace, decorator):
    source = f"""{IMPORTS}
import functools
def forward_call(function):
    return functools.wraps(function)(lambda *args, **kwargs: function(*args, **kwargs))
@hookimpl
{decorator}
def part1(data: Undefined, steps: Undefined = 1) -> Undefined: return steps
"""
    workspace.write_plugin(source, build_examples_yaml(part1=3, params="{steps: 3}"))
    [result] = run_plugins_in_process(workspace)
    assert result.answer == "3"


def test_pluggy_passes_arguments_that_have_defaults():
    class Spec:
        @pluggy.HookspecMarker("test")(firstresult=True)
        def count_steps(self, data): ...

    class Plugin:
        @pluggy.HookimplMarker("test")
        def count_steps(self, data, steps=100):
            return steps

    manager = pluggy.PluginManager("test")
    manager.add_hookspecs(Spec)
    manager.register(Plugin())
    assert manager.hook.count_steps(data=1, steps=10) == 10


def test_hook_imported_from_other_year_package_is_ignored(workspace):
    write_day_module(workspace, package="plugins/aoc_2019")
    source = build_plugin_source(part2=None, preamble="from aoc_2019.day01 import part2\n")
    write_day_module(workspace, source=source, part2=6)
    result = run_plugins_in_process(workspace)[-1]
    assert result.message == "not written yet: there is no part2 hook"
