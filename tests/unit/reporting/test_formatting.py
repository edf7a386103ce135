"""The text of one result."""

from dataclasses import replace

import pytest

from aoc_hooks.models.location import Location
from aoc_hooks.models.result import ExpectedAnswer
from aoc_hooks.models.task import create_error_outcome
from aoc_hooks.reporting.formatting import collapse_repeated_message, format_result
from aoc_hooks.reporting.json_reporter import create_result_record
from aoc_hooks.reporting.terminal import strip_styles
from aoc_hooks.runner.evaluation import evaluate_outcome
from helpers.planning import build_plans, create_answered_outcome


@pytest.fixture
def case(workspace):
    workspace.write_plugin(input="x")
    return build_plans(workspace)[0].cases[0]


@pytest.mark.parametrize(
    ("answer", "expected", "expected_text"),
    [
        ("3", "3\u200b", r"3, expected 3\u200b"),
        ("3\ufe0f", "3", r"3\ufe0f, expected 3"),
        ("a b", "a\xa0b", r"a b, expected a\xa0b"),
        ("a b", "a\tb", r"a b, expected a\tb"),
        ("-3", "\u22123", r"-3, expected \u22123"),
        ("3", "3 ", '3, expected "3 "'),
        ("█a\nb", "█a\u200b\nb", "expected:\n    █a\\u200b\n    b"),
        ("é", "é", "✓ é"),
    ],
)
def test_difference_between_answers_is_visible(case, answer, expected, expected_text):
    case = replace(case, declared=ExpectedAnswer(expected, Location("examples.yaml")))
    result = evaluate_outcome(case, create_answered_outcome(answer))
    assert expected_text in strip_styles(format_result(result))


@pytest.mark.parametrize("prefix", ["| ", "  ", ""])
@pytest.mark.parametrize("earlier_output", ["", "alpha\n"])
def test_output_that_the_message_quotes_is_shown_once(case, prefix, earlier_output):
    outcome = create_error_outcome(f"ambiguous output:\n{prefix}beta\n{prefix}gamma\nFix it.")
    result = evaluate_outcome(case, outcome)
    result = replace(result, captured_output=f"{earlier_output}beta\n\ngamma\n")
    for text in (strip_styles(format_result(result)), create_result_record(result)["message"]):
        assert text.count("alpha") == earlier_output.count("alpha")
        assert text.count("beta") == 1
        assert text.count("gamma") == 1


@pytest.mark.parametrize(
    ("last_line", "expected"),
    [("b", "Part 2: (as above)\nFix it."), ("c", "Part 2:\n| a\n| c\nFix it.")],
)
def test_quotation_is_abbreviated_only_if_it_repeats(case, last_line, expected):
    previous = evaluate_outcome(case, create_error_outcome("Part 1:\n| a\n| b\nFix it."))
    result = replace(previous, message=f"Part 2:\n| a\n| {last_line}\nFix it.")
    assert collapse_repeated_message(result, previous).message == expected


def test_unquoted_output_is_shown_in_full(case):
    result = evaluate_outcome(case, create_error_outcome("crashed"))
    text = strip_styles(format_result(replace(result, captured_output="alpha\nbeta\n")))
    assert text.endswith("captured output:\n    | alpha\n    | beta")
