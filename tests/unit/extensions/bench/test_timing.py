"""The statistics and the time budget of `aoc bench`."""

import pytest

from aoc_hooks.extensions.bench.measurement import create_budget
from aoc_hooks.extensions.bench.timing import Benchmark, TimingStats
from aoc_hooks.runner.evaluation import evaluate_outcome
from helpers.planning import build_plans, create_answered_outcome
from helpers.timings import create_timing


def test_stats_are_the_median_and_the_median_absolute_deviation(workspace):
    workspace.write_plugin(input="x")
    stats = create_timing(build_plans(workspace)[0], 5, 1, 2, 90, 3).compute_phase_stats()
    assert stats["part1"] == TimingStats(median=3, spread=2, runs=5)


def test_total_counts_the_fastest_solver_with_the_most_parts_of_each_puzzle(workspace):
    for name in ("aoc_2020_01", "aoc_2020_01_fast", "aoc_2020_01_half", "aoc_2020_02"):
        workspace.write_plugin(input="x", name=name)
    slow_plan, fast_plan, partial_plan, other_plan = build_plans(workspace)
    benchmark = Benchmark(
        [
            create_timing(slow_plan, 65),
            create_timing(fast_plan, 5),
            create_timing(partial_plan, 1, part_count=1),
            create_timing(other_plan, 2),
        ]
    )
    assert [row.total_seconds for row in benchmark.rows] == [240, 120, 111, 114]
    assert [row.ratio for row in benchmark.rows] == [2, 1, None, None]
    assert benchmark.total_seconds == 120 + 114


def test_part_whose_answer_changes_is_not_timed(workspace):
    workspace.write_plugin(input="x")
    [plan] = build_plans(workspace)
    timing = create_timing(plan, 1)
    timing.add_round([evaluate_outcome(plan.cases[0], create_answered_outcome(2))])
    assert "part1" not in timing.compute_phase_stats()
    assert [failure.message for failure in timing.failures] == ["the first run returned 1"]


@pytest.mark.parametrize(
    ("budget_option", "uses_baseline", "round_seconds", "expected_round_count"),
    [
        (None, False, 0.25, 4),
        (None, False, 0.001, 100),
        (None, True, 0.0625, 32),
        (None, True, 0.5, 21),
        (None, True, 2, 10),
        (1, True, 0.25, 4),
        (0, True, 0.001, 1),
    ],
)
def test_budget_limits_the_round_count(
    budget_option, uses_baseline, round_seconds, expected_round_count
):
    budget = create_budget(budget_option, uses_baseline)
    round_count = 1
    while budget.allows_round(round_count, round_count * round_seconds, round_seconds):
        round_count += 1
    assert round_count == expected_round_count
