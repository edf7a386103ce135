"""The status of an outcome, and the conversion of returned values to answers."""

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import numpy
import pytest

from aoc_hooks.models.answer import AnswerOrigin, StoredAnswer
from aoc_hooks.models.task import Outcome, OutcomeKind
from aoc_hooks.runner.evaluation import compare_solver_answers, evaluate_outcome
from aoc_hooks.runtime.replies import create_answer_reply
from helpers.planning import build_plans, create_answered_outcome

NINE_RECORDED = StoredAnswer(answer="9", origin=AnswerOrigin.RECORDED)
NINE_TOO_LOW = NINE_RECORDED.with_rejected_answer("9", "too low")


@pytest.mark.parametrize(
    ("stored", "outcome", "status", "answer"),
    [
        (StoredAnswer(), create_answered_outcome(9), "solved", "9"),
        (NINE_RECORDED, create_answered_outcome(9), "pass", "9"),
        (NINE_RECORDED, create_answered_outcome(8), "fail", "8"),
        (NINE_TOO_LOW, create_answered_outcome(654), "solved", "654"),
        (NINE_TOO_LOW, create_answered_outcome(9), "fail", "9"),
        (
            NINE_RECORDED.with_rejected_answer("20", "too low"),
            create_answered_outcome(21),
            "solved",
            "21",
        ),
        (StoredAnswer(), Outcome(kind=OutcomeKind.UNWRITTEN), "skipped", None),
        (NINE_RECORDED, Outcome(kind=OutcomeKind.UNWRITTEN), "fail", None),
        (NINE_RECORDED, Outcome(kind=OutcomeKind.TIMEOUT), "timeout", None),
    ],
)
def test_input_status_depends_on_outcome_and_stored_answer(
    workspace, stored, outcome, status, answer
):
    workspace.write_plugin(input="x")
    result = evaluate_outcome(replace(build_plans(workspace)[0].cases[0], stored=stored), outcome)
    assert result.status == status
    assert result.answer == answer


@pytest.mark.parametrize(("other_answer", "statuses"), [(1, ["solved"] * 2), (2, ["fail"] * 2)])
def test_solvers_of_one_puzzle_fail_only_if_they_disagree(workspace, other_answer, statuses):
    workspace.write_plugin(input="x")
    workspace.write_plugin(name="aoc_2020_01_b")
    first, second = (plan.cases[0] for plan in build_plans(workspace))
    results = [
        evaluate_outcome(first, create_answered_outcome(1)),
        evaluate_outcome(second, create_answered_outcome(other_answer)),
    ]
    assert [result.status for result in compare_solver_answers(results)] == statuses


@pytest.mark.parametrize(
    "value", [Fraction(14, 2), Decimal(7), Decimal("7.00"), numpy.float32(7), numpy.uint8(7), 7.0]
)
def test_whole_number_of_any_type_is_an_answer(value):
    assert create_answer_reply(value)["answer"] == "7"


# The boolean type of NumPy 2.0, which has `__index__`.
NumpyBool = type("bool_", (), {"__index__": lambda self: 1})


@pytest.mark.parametrize(
    "value",
    [
        *(Fraction(7, 2), Decimal("NaN"), Decimal(10) ** 40 / 3, numpy.float32(2**24)),
        *(-(2.0**53), 2.0**53 + 2, float("inf"), 7 + 0j, numpy.True_, NumpyBool()),
    ],
)
def test_inexact_or_non_numeric_value_is_not_an_answer(value):
    assert "is not an answer" in create_answer_reply(value)["message"]
