"""The answers that `aoc record` stores and rejects."""

import pytest

from aoc_hooks.models.task import ControlRunFinished, PartFinished, TaskFinished
from aoc_hooks.workspace.answers import compute_sha256
from helpers.in_process_cli import ScriptedExecutor, get_statuses, invoke_aoc
from helpers.planning import create_answered_outcome
from helpers.workspace import OCTOPUS_GRID, build_examples_yaml, build_plugin_source

ANSWERS_PATH = "answers/2020/01.yaml"
SITE_VERDICTS = f"""\
version: 1
locked_until: '2020-12-01T05:10:00+00:00'
inputs:
  {compute_sha256("abc")}:
    part1:
      answer: '3'
      origin: accepted
    part2:
      refused:
        '5': too high
"""
UNVERIFIED = create_answered_outcome(654, is_control_run_pending=True)


def test_recorded_answer_is_expected_until_force_replaces_it(workspace):
    workspace.write_plugin(input="abc\n")
    assert invoke_aoc(workspace, "record -d 1").exit_code == 0
    workspace.write_plugin(build_plugin_source("return 4"), input="abc\r\n")
    result = invoke_aoc(workspace, "run --all --json")
    assert result.exit_code == 1
    assert result.get_columns("status", "expected") == [("fail", "3"), ("pass", "6")]
    rejected_result = invoke_aoc(workspace, "record -d 1")
    assert rejected_result.exit_code == 1
    assert "--force" in rejected_result.stderr
    assert get_statuses(workspace, "run 1") == ["fail", "pass"]
    assert invoke_aoc(workspace, "record -d 1 --force").exit_code == 0
    assert get_statuses(workspace, "run 1") == ["pass", "pass"]
    workspace.write_plugin(build_plugin_source(None))
    assert get_statuses(workspace, "run 1") == ["fail", "pass"]


def test_recorded_answers_apply_only_to_their_input_and_default_params(workspace):
    workspace.write("inputs/2021/11.txt", OCTOPUS_GRID)  # the text of an example
    assert invoke_aoc(workspace, "record -d 11").exit_code == 0
    assert get_statuses(workspace, "run 11 --no-check") == ["pass"] * 2
    assert get_statuses(workspace, "run 11 --no-check --param steps=1") == ["solved"] * 2
    workspace.write("inputs/2021/11.txt", "123\n456")
    assert get_statuses(workspace, "run 11 --no-check") == ["solved"] * 2


@pytest.mark.parametrize("answer", ["007", "a: #b", " x ", "é\nü", "", "\x1b\x00"])
def test_recorded_answer_text_round_trips(workspace, answer):
    workspace.write_plugin(build_plugin_source(f"return {answer!r}"), input="abc")
    invoke_aoc(workspace, "record -d 1" if answer else "record -d 1 --force")
    assert get_statuses(workspace, "run 1") == ["pass", "pass"]


def test_nothing_is_recorded_without_input_or_with_failing_example(workspace):
    workspace.write_plugin(examples=build_examples_yaml(part1=4))
    assert invoke_aoc(workspace, "record -d 1").exit_code == 2
    workspace.write_plugin(input="abc")
    assert invoke_aoc(workspace, "record -d 1").exit_code == 1
    assert not (workspace.root / ANSWERS_PATH).exists()


def test_force_does_not_override_site_verdicts(workspace):
    workspace.write_plugin(build_plugin_source("return 4"), input="abc")
    workspace.write(ANSWERS_PATH, SITE_VERDICTS)
    assert invoke_aoc(workspace, "record 1 --force").exit_code == 1
    assert invoke_aoc(workspace, "record 1 --part 1 --answer 4 --force").exit_code == 1
    assert invoke_aoc(workspace, "record 1 --part 2 --answer 9 --force").exit_code == 1
    assert workspace.read(ANSWERS_PATH) == SITE_VERDICTS
    assert invoke_aoc(workspace, "run 1 --json").get_columns("status", "expected", "message") == [
        ("fail", "3", None),
        ("fail", None, "known to be wrong: the site said that 5 is too high"),
    ]
    workspace.write_plugin(build_plugin_source(part2="return 4"))
    assert invoke_aoc(workspace, "record -d 1").exit_code == 0
    for preserved_text in ("origin: accepted", "'5': too high", "locked_until"):
        assert preserved_text in workspace.read(ANSWERS_PATH)


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("", id="empty"),
        pytest.param("version: 2\nnew: 1", id="newer"),
        pytest.param("version: 1\ninputs: [", id="invalid YAML"),
        pytest.param(SITE_VERDICTS[:-50], id="truncated"),
        pytest.param("<<<<<<< HEAD\n" + SITE_VERDICTS, id="merge conflict"),
    ],
)
def test_invalid_answers_file_is_not_modified(workspace, text):
    workspace.write_plugin(input="abc")
    workspace.write(ANSWERS_PATH, text)
    result = invoke_aoc(workspace, "record -d 1 --force")
    assert result.exit_code == 2
    assert result.stderr.startswith(f"{ANSWERS_PATH}:")
    assert invoke_aoc(workspace, "record 1 --part 1 --answer 3 --force").exit_code == 2
    assert get_statuses(workspace, "run 1") == ["error", "solved", "solved"]
    assert workspace.read(ANSWERS_PATH) == text


def test_message_mentions_errors_only_after_failure(workspace):
    workspace.write_plugin(examples=build_examples_yaml(part1=3))
    result = invoke_aoc(workspace, "record --all")
    assert result.exit_code == 1
    assert "aoc fetch --all" in result.stderr
    assert "errors" not in result.stderr
    workspace.write_plugin(build_plugin_source("1 / 0", None), input="x")
    assert "Fix the errors above" in invoke_aoc(workspace, "record --all").stderr


def test_range_records_only_its_days(workspace):
    for day in (1, 2, 3):
        workspace.write_plugin(input="abc", name=f"aoc_2020_0{day}")
    assert invoke_aoc(workspace, "record 2-3").exit_code == 0
    assert get_statuses(workspace, "run --all --part 1") == ["solved", "pass", "pass"]


def test_answers_on_which_solvers_disagree_are_not_recorded(workspace):
    workspace.write_plugin(input="abc")
    workspace.write_plugin(build_plugin_source("return 4"), name="aoc_2020_01_fast")
    assert "--plugin" in invoke_aoc(workspace, "record 1 --force").stderr
    assert get_statuses(workspace, "run 1") == ["solved", "pass"]


def test_answer_option_stores_a_value_without_running_the_solver(workspace):
    workspace.write_plugin("raise SystemExit", input="abc")
    workspace.write("other.txt", "abcd\r\n")
    assert invoke_aoc(workspace, "record 1 --part 1 --answer ' 3 '").exit_code == 0
    assert invoke_aoc(workspace, "record 1 --part 2 --answer -8 --input other.txt").exit_code == 0
    workspace.write_plugin()
    assert invoke_aoc(workspace, "run 1 --json").get_columns("expected") == ["3", None]
    assert invoke_aoc(workspace, "run 1 -i other.txt --json").get_columns("expected") == [
        None,
        "-8",
    ]


def test_answer_option_replaces_a_recorded_value_only_with_force(workspace):
    workspace.write("inputs/2020/01.txt", "abc")  # the puzzle has no solver
    assert invoke_aoc(workspace, "record 2020/1 --part 1 --answer 3").exit_code == 0
    assert invoke_aoc(workspace, "record 2020/1 --part 1 --answer 4").exit_code == 1
    assert "answer: '3'" in workspace.read(ANSWERS_PATH)
    assert invoke_aoc(workspace, "record 2020/1 --part 1 --answer 4 --force").exit_code == 0
    assert "answer: '4'" in workspace.read(ANSWERS_PATH)


@pytest.mark.parametrize("command_line", ["record 1 --part 1", "record 1 --part 1 --answer 3"])
def test_answer_of_an_example_requires_force(workspace, command_line):
    workspace.write_plugin(build_plugin_source("return 3"), build_examples_yaml(part1=3), "hello")
    rejected_result = invoke_aoc(workspace, command_line)
    assert rejected_result.exit_code == 1
    assert "is also the answer of an example" in rejected_result.stderr
    assert not (workspace.root / ANSWERS_PATH).exists()
    assert invoke_aoc(workspace, f"{command_line} --force").exit_code == 0
    assert invoke_aoc(workspace, command_line).exit_code == 0


@pytest.mark.parametrize(
    ("control_events", "message"),
    [
        ([ControlRunFinished({1: "does not depend on the input"})], "does not depend on the input"),
        ([], "the control run did not finish"),
    ],
)
def test_answer_without_successful_control_run_is_not_recorded(workspace, control_events, message):
    workspace.write_plugin(input="x")
    events = [PartFinished(1, UNVERIFIED), *control_events, TaskFinished(UNVERIFIED)]
    result = invoke_aoc(workspace, "record 1 --part 1", ScriptedExecutor(*events))
    assert result.exit_code == 1
    assert message in result.stderr
    assert not (workspace.root / ANSWERS_PATH).exists()


def test_answer_is_recorded_after_successful_control_run(workspace):
    workspace.write_plugin(input="x")
    events = [PartFinished(1, UNVERIFIED), ControlRunFinished({}), TaskFinished(UNVERIFIED)]
    assert invoke_aoc(workspace, "record 1 --part 1", ScriptedExecutor(*events)).exit_code == 0
    assert "answer: '654'" in workspace.read(ANSWERS_PATH)


@pytest.mark.parametrize(
    ("part1", "input_text", "expected_message"),
    [
        ("return ''", "x", "answer '' for part 1 of inputs/2020/01.txt is empty"),
        ("return 5", " \n", "01.txt is empty"),
        ("return None", "x", "no part returned an answer"),
    ],
)
def test_blank_answer_or_input_is_not_recorded(workspace, part1, input_text, expected_message):
    workspace.write_plugin(build_plugin_source(part1, None), input=input_text)
    result = invoke_aoc(workspace, "record 1")
    assert result.exit_code == 1
    assert expected_message in result.output
    assert not (workspace.root / "answers/2020/01.yaml").exists()


def test_answer_value_is_recorded_for_solver_selected_by_name(workspace):
    workspace.write_plugin(input="x")
    result = invoke_aoc(workspace, "record --plugin aoc_2020_01 --part 1 --answer 5")
    assert "Recorded 5 for part 1 of inputs/2020/01.txt" in result.stdout


def test_stdin_is_rejected_for_several_solvers(workspace):
    workspace.write_plugin()
    workspace.write_plugin(name="aoc_2020_01_fast")
    assert "requires one solver" in invoke_aoc(workspace, "record 1 --input -").stderr
