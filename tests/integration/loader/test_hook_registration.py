"""Registering the hooks of plugins that use less common language features."""

from helpers.host_cli import call_aoc
from helpers.workspace import IMPORTS, build_examples_yaml, build_plugin_source


def test_hook_annotations_are_not_evaluated(workspace):
    source = f"{IMPORTS}@hookimpl\ndef part1(data: Grid, size: Size = 3) -> Count: return size"
    workspace.write_plugin(source, build_examples_yaml(part1=3))
    assert call_aoc(workspace, "check").exit_code == 0


def test_lazily_imported_hooks_are_registered(workspace):
    source = "lazy from .solution import part1, part2"
    workspace.write_plugin(source, build_examples_yaml(part1=3, part2=6))
    workspace.write("plugins/aoc_2020_01/solution.py", build_plugin_source())
    assert call_aoc(workspace, "check --json").get_columns("status") == ["pass", "pass"]


def test_star_import_from_other_puzzle_provides_parse_but_not_parts(workspace):
    other_source = build_plugin_source(preamble="@hookimpl\ndef parse(text): return text * 2")
    workspace.write_plugin(other_source, name="aoc_2020_02")
    source = build_plugin_source(part2=None, preamble="from aoc_2020_02 import *")
    workspace.write_plugin(source, input="x", name="aoc_2020_05")
    rows = call_aoc(workspace, "run 5 --json").get_columns("status", "answer")
    assert rows == [("solved", "2"), ("skipped", None)]


def test_hook_wrapper_receives_its_param(workspace):
    hooks = """
@hookimpl
def part1(data, steps=100): return steps
@hookimpl(wrapper=True, specname="part1")
def scale_answer(data, scale=1): return (yield) * scale
"""
    workspace.write_plugin(IMPORTS + hooks, input="x")
    result = call_aoc(workspace, "run 1 --param steps=10 --param scale=3 --json")
    assert result.get_columns("answer")[0] == "30"


def test_callable_that_raises_on_attribute_access_is_ignored(workspace):
    preamble = """
        class Table:
            def __call__(self): ...
            def __getattr__(self, name): raise KeyError(name)
        table = Table()
    """
    workspace.write_plugin(build_plugin_source(preamble=preamble), build_examples_yaml(part1=3))
    assert call_aoc(workspace, "check").exit_code == 0
