"""The statuses and messages of `aoc run` and `aoc check`."""

import pytest

from aoc_hooks.models.task import PartFinished, TaskFinished
from helpers.in_process_cli import ScriptedExecutor, get_statuses, invoke_aoc
from helpers.planning import create_answered_outcome, store_answer
from helpers.workspace import IMPORTS, build_examples_yaml, build_plugin_source

DRAFT = build_examples_yaml(part1=3, part2=6, draft="true")


def test_failing_example_blocks_only_its_part(workspace):
    workspace.write_plugin(examples=build_examples_yaml(part1=4, part2=6), input="hello")
    result = invoke_aoc(workspace, "run --day 1")
    assert result.exit_code == 1
    assert "✗ 3, expected 4" in result.stdout
    assert "plugins/aoc_2020_01/examples.yaml:3" in result.stdout
    assert "--no-check" in result.stderr
    assert get_statuses(workspace, "run -d 1") == ["fail", "pass", "skipped", "solved"]
    assert invoke_aoc(workspace, "run -d 1 --no-check --json").get_columns("answer") == ["5", "10"]
    assert invoke_aoc(workspace, "check").exit_code == 1


def test_failing_draft_does_not_block_inputs_or_suggest_unknown_params(workspace):
    workspace.write_plugin(examples=build_examples_yaml(part1=4, draft="true"), input="hello")
    result = invoke_aoc(workspace, "run -d 1 --json")
    assert result.exit_code == 1
    assert result.get_columns("status") == ["fail", "solved", "solved"]
    assert "params: {" not in result.get_columns("message")[0]


@pytest.mark.parametrize("part2", [None, "return None"])
def test_unwritten_part_fails_only_a_declared_example(workspace, part2):
    workspace.write_plugin(build_plugin_source(part2=part2), input="hello")
    result = invoke_aoc(workspace, "run -d 1 --json")
    assert result.exit_code == 0
    assert result.get_columns("status") == ["solved", "skipped"]
    workspace.write_plugin(build_plugin_source(part2=part2), build_examples_yaml(part2=1))
    assert get_statuses(workspace, "check") == ["fail"]


@pytest.mark.parametrize("input_text", ["hello", None])
def test_unwritten_part2_with_draft_is_one_skipped_line(workspace, input_text):
    workspace.write_plugin(build_plugin_source(part2=None), DRAFT, input_text)
    result = invoke_aoc(workspace, "run 1")
    assert result.exit_code == 0
    assert result.stdout.count("  part 2  ") == 1
    assert "  part 2  - " in result.stdout
    assert "draft" not in result.stdout.partition("  part 2  - ")[2]
    assert "✓ 1/1" in invoke_aoc(workspace, "check").stdout


def test_draft_fails_if_part2_returns_none_only_for_it(workspace):
    source = build_plugin_source(part2="return None if data == 'abc' else 7")
    workspace.write_plugin(source, DRAFT, "hello")
    assert get_statuses(workspace, "run 1 --part 2") == ["fail", "solved"]


def test_no_answer_and_input_error_have_their_own_statuses(workspace):
    source = build_plugin_source('raise NoAnswer("no path")', 'raise InputError("line 1: odd")')
    workspace.write_plugin(source, build_examples_yaml(no_answer="[part1]"), input="x")
    result = invoke_aoc(workspace, "run -d 1 --json")
    assert result.exit_code == 1
    assert result.get_columns("status", "message") == [
        ("pass", "no path"),
        ("no-answer", "no path"),
        ("bad-input", "line 1: odd"),
    ]


def test_answer_fails_an_example_that_declares_no_answer(workspace):
    workspace.write_plugin(examples=build_examples_yaml(no_answer="[part1]"))
    result = invoke_aoc(workspace, "check --json")
    assert result.get_columns("status", "message") == [("fail", "expected NoAnswer")]


def test_check_without_declared_answers_fails(workspace):
    workspace.write_plugin(examples="examples:\n  - input: abc\n    part1:\n")
    result = invoke_aoc(workspace, "check --json")
    assert result.exit_code == 1
    assert result.json == {"ok": False, "results": []}
    assert "Nothing to check" in result.stderr


def test_error_page_is_bad_input_and_is_not_recorded(workspace):
    workspace.write_plugin(input="404 Not Found\n")
    result = invoke_aoc(workspace, "run 1 --json")
    assert result.get_columns("status") == ["bad-input"]
    assert "01.txt contains the HTTP error '404 Not Found'" in result.get_columns("message")[0]
    assert invoke_aoc(workspace, "record 1 --force").exit_code == 1
    assert invoke_aoc(workspace, "record 1 --part 1 --answer 5").exit_code == 2
    assert not (workspace.root / "answers").exists()


UNLABELED = create_answered_outcome(655, has_part=False)


@pytest.mark.parametrize(
    "events", [[TaskFinished(UNLABELED)], [PartFinished(1, UNLABELED), TaskFinished(UNLABELED)]]
)
def test_unmatched_accepted_answer_is_unchecked_only_in_a_batch(workspace, events):
    workspace.write_plugin(input="x")
    executor = ScriptedExecutor(*events)
    assert get_statuses(workspace, "run --all", executor) == ["solved"]
    store_answer(workspace, "x", 1, 654)
    assert get_statuses(workspace, "run 1", executor) == ["solved"]
    assert get_statuses(workspace, "run --all", executor) == ["solved", "unchecked"]
    result = invoke_aoc(workspace, "run --all", executor)
    assert result.exit_code == 1
    assert "accepted answer '654' of part 1" in result.stdout


@pytest.mark.parametrize(
    ("expression", "answer"),
    [
        ("0", "0"),
        ("-7", "-7"),
        ("2.0", "2"),
        ("'00100'", "00100"),
        ("__import__('numpy').int64(5)", "5"),
        pytest.param("10**5000", "1" + "0" * 5000, id="5001 digits"),
    ],
)
def test_returned_value_is_converted_to_text(workspace, expression, answer):
    source = build_plugin_source(f"return {expression}", f"return {expression}")
    workspace.write_plugin(source, build_examples_yaml(part1=answer), input="x")
    result = invoke_aoc(workspace, "run -d 1 --json")
    assert result.get_columns("status") == ["pass", "solved", "solved"]
    assert result.get_columns("answer") == [answer] * 3


@pytest.mark.parametrize(
    ("expression", "description"),
    [
        ("True", "bool True"),
        ("2.5", "float 2.5"),
        ("2.0**53", "2^53"),
        ("float('nan')", "nan"),
        ("(1, 2)", "tuple (1, 2)"),
        ("__import__('numpy').True_", "bool"),
        ("__import__('numpy').array([1])", "ndarray"),
    ],
)
def test_invalid_return_value_is_an_error_that_names_it(workspace, expression, description):
    workspace.write_plugin(build_plugin_source(f"return {expression}", None), input="x")
    status, message = invoke_aoc(workspace, "run -d 1 --json").get_columns("status", "message")[0]
    assert status == "error"
    assert description in message


@pytest.mark.parametrize("command_line", ["run -d 1", "run --all"])
def test_answer_is_escaped_and_not_truncated(workspace, command_line):
    source = build_plugin_source("return '[red]' + 'x' * 300", "return '\\x1b[2Jhi'")
    workspace.write_plugin(source, input="x")
    stdout = invoke_aoc(workspace, command_line).stdout
    assert "[red]" + "x" * 300 in stdout
    assert "\\x1b[2Jhi" in stdout


def test_param_is_converted_to_the_type_of_each_hooks_default(workspace):
    hooks = """
@hookimpl
def parse(text, n=1): return [n]
@hookimpl
def part1(data, n=1.0, on=True, size=(1, 1), word=""): return repr([data, n, on, size, word])
"""
    workspace.write_plugin(IMPORTS + hooks, input="x")
    params = "--param n=3 --param on=false --param size=7,7 --param word=0=1"
    result = invoke_aoc(workspace, f"run -d 1 --json {params}")
    assert result.get_columns("answer")[0] == "[[3], 3.0, False, (7, 7), '0=1']"


def test_unknown_param_of_an_example_is_an_error(workspace):
    workspace.write_plugin(examples=build_examples_yaml(part1=3, params="{step: 1}"))
    result = invoke_aoc(workspace, "check")
    assert result.exit_code == 1
    assert "param 'step'" in result.stdout
    assert "examples.yaml:3" in result.stdout


def test_solvers_fail_only_on_the_input_for_which_they_disagree(workspace):
    workspace.write_plugin(build_plugin_source("return len(data)", None), input="ab")
    workspace.write_plugin(build_plugin_source("return 2", None), name="aoc_2020_01_lazy")
    workspace.write("inputs/2020/01.friend.txt", "abc")
    workspace.write("inputs/2020/011.txt", "not an input of day 1")
    result = invoke_aoc(workspace, "run --all --part 1 --json")
    assert result.exit_code == 1
    expected = [("01.txt", "solved"), ("01.friend.txt", "fail")]
    assert result.get_columns("name", "status") == expected * 2
    assert "solvers disagree: aoc_2020_01_lazy gives 2" in invoke_aoc(workspace, "run --all").stdout


def test_puzzle_is_not_reported_before_its_last_solver_has_started(workspace):
    workspace.write_plugin(build_plugin_source("return 1", None), input="x")
    for number in range(2, 6):
        source = build_plugin_source(f"return {number}", None)
        workspace.write_plugin(source, name=f"aoc_2020_01_v{number}")
    assert get_statuses(workspace, "run --all -p 1") == ["fail"] * 5


def test_imported_function_named_parse_is_not_an_error(workspace):
    workspace.write("plugins/shared_code.py", "def parse(line): return 1")
    source = build_plugin_source(preamble="from shared_code import *")
    workspace.write_plugin(source, build_examples_yaml(part1=3))
    assert invoke_aoc(workspace, "check").exit_code == 0
