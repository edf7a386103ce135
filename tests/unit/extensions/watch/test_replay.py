"""Selection of the outcomes that a replay may reuse."""

import pytest

from aoc_hooks.extensions.watch.replay import build_outcome_cache
from aoc_hooks.runner.evaluation import evaluate_outcome
from helpers.planning import build_plans, create_answered_outcome, store_answer


@pytest.mark.parametrize(
    ("outcome_fields", "is_reused"),
    [
        ({}, True),
        ({"has_part": False}, True),
        ({"is_control_run_pending": True}, False),
        ({"is_control_run_pending": True, "has_part": False}, False),
        ({"submit_error": "ambiguous"}, False),
    ],
)
def test_outcome_is_reused_only_if_verified_and_unambiguous(workspace, outcome_fields, is_reused):
    workspace.write_plugin(input="text")
    store_answer(workspace, "text", 1, 654, origin="recorded")
    [plan] = build_plans(workspace)
    result = evaluate_outcome(plan.cases[0], create_answered_outcome(654, **outcome_fields))
    assert bool(build_outcome_cache([result], plan.cases)) == is_reused
