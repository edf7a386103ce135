"""The cases, timeouts and errors of a plan."""

import pytest

from aoc_hooks.models.result import SkipReason
from aoc_hooks.models.task import Instrument
from aoc_hooks.runner.options import ExampleSelection, InputSelection, RunScope
from aoc_hooks.session import Session, SessionOptions
from helpers.planning import build_plans, store_answer
from helpers.workspace import build_examples_yaml


def list_cases(workspace, **options):
    [plan] = build_plans(workspace, **options)
    return [(case.input_info.name, case.part) for case in plan.cases]


def test_cases_are_examples_by_part_and_then_inputs(workspace):
    workspace.write_plugin(
        examples=build_examples_yaml(part1=3, part2=6) + "  - {input: b, part1: 1}\n", input="x"
    )
    workspace.write("inputs/2020/01.friend.txt", "y")
    examples = [("example 1", 1), ("example 2", 1), ("example 1", 2)]
    personal, additional = (
        [("01.txt", 1), ("01.txt", 2)],
        [("01.friend.txt", 1), ("01.friend.txt", 2)],
    )
    assert list_cases(workspace) == examples + personal + additional
    assert list_cases(workspace, inputs=InputSelection.PERSONAL) == examples + personal
    assert list_cases(workspace, inputs=InputSelection.NONE) == examples
    assert list_cases(workspace, examples=ExampleSelection.IF_NO_INPUT) == personal + additional


def test_example_without_answers_is_planned_only_on_request(workspace):
    workspace.write_plugin(
        examples=build_examples_yaml() + "  - input: paste the example here\n  - input:\n"
    )
    assert list_cases(workspace) == []
    assert list_cases(workspace, examples=ExampleSelection.ALL) == [
        ("example 1", 1),
        ("example 1", 2),
    ]


@pytest.mark.parametrize(
    ("options", "example_timeout", "input_timeout", "skip_reason"),
    [
        ({}, 7, None, None),
        ({"timeout": 2}, 2, 2, None),
        ({"timeout": 0}, None, None, None),
        ({"scope": RunScope.MULTIPLE_PUZZLES}, 7, None, SkipReason.SLOW),
        ({"scope": RunScope.MULTIPLE_PUZZLES_WITH_SLOW}, 7, None, None),
    ],
)
def test_slow_puzzle_timeouts_depend_on_scope_and_option(
    workspace, options, example_timeout, input_timeout, skip_reason
):
    workspace.write("config.yaml", "timeout: 7\nslow: [2020/1]")
    workspace.write_plugin(examples=build_examples_yaml(part1=3), input="x")
    [plan] = build_plans(workspace, parts=(1,), **options)
    assert [(case.task.timeout, case.skip_reason) for case in plan.cases] == [
        (example_timeout, None),
        (input_timeout, skip_reason),
    ]


def test_slow_option_keeps_timeout_of_other_puzzles(workspace):
    workspace.write("config.yaml", "timeout: 7\nslow: [2020/2]")
    workspace.write_plugin(input="x")
    [plan] = build_plans(workspace, scope=RunScope.MULTIPLE_PUZZLES_WITH_SLOW)
    assert {case.task.timeout for case in plan.cases} == {7}


@pytest.mark.parametrize(
    ("personal", "additional", "recorded", "is_unchecked"),
    [
        (None, None, ["personal"], True),
        ("personal ", None, ["personal"], True),
        (None, "additional", ["personal", "additional"], True),
        ("personal", None, ["personal", "older"], False),
        ("personal", "additional", ["additional"], False),
        (None, None, [], False),
    ],
)
def test_answers_of_missing_or_changed_input_are_unchecked(
    workspace, personal, additional, recorded, is_unchecked
):
    workspace.write_plugin(input=personal)
    if additional:
        workspace.write("inputs/2020/01.friend.txt", additional)
    for text in recorded:
        store_answer(workspace, text, 1, 4)
    [batch_plan] = build_plans(workspace, scope=RunScope.MULTIPLE_PUZZLES)
    [single_plan] = build_plans(workspace)
    assert [error.status for error in batch_plan.errors] == ["unchecked"] * is_unchecked
    assert single_plan.errors == []
    assert single_plan.hints == [error.message for error in batch_plan.errors]


@pytest.mark.parametrize(("instrument", "timeout"), [(None, 7), (Instrument.DEBUGGER, None)])
def test_configured_timeout_does_not_apply_under_debugger(workspace, instrument, timeout):
    workspace.write("config.yaml", "timeout: 7")
    workspace.write_plugin(examples=build_examples_yaml(part1=3))
    [plan] = build_plans(workspace, instrument=instrument)
    assert plan.load_task.timeout == timeout
    assert plan.cases[0].task.timeout == timeout


@pytest.mark.parametrize(("name", "instrument"), [(None, None), ("1", Instrument.PROFILER)])
def test_example_is_profiled_only_if_selected(workspace, name, instrument):
    workspace.write_plugin(examples=build_examples_yaml(part1=3))
    [plan] = build_plans(workspace, instrument=Instrument.PROFILER, example_name=name)
    assert plan.cases[0].task.instrument == instrument


def test_planning_writes_no_file(workspace):
    (workspace.root / ".git").mkdir()
    workspace.write_plugin(examples=build_examples_yaml(part1=3), input="x")
    workspace.write_plugin(name="aoc_2021_02")
    paths_before = set(workspace.root.rglob("*"))
    build_plans(workspace)
    assert set(workspace.root.rglob("*")) == paths_before


@pytest.mark.parametrize(("option", "size"), [(None, 37), (5, 5)])
def test_jobs_come_from_the_option_or_else_the_config(workspace, option, size):
    workspace.write("config.yaml", "jobs: 37")
    session = Session(workspace.root, None, SessionOptions(jobs=option))
    assert session.create_pool().size == size
