"""Builds the timings of `aoc bench` without running a solver."""

from aoc_hooks.extensions.bench.timing import SolverTiming
from aoc_hooks.runner.evaluation import evaluate_outcome
from helpers.planning import create_answered_outcome


def create_timing(plan, *part_seconds, part_count=2):
    """Add a round for each of `part_seconds`. The import takes 100 s, and parsing 10 s."""

    def create_results(seconds):
        outcome = create_answered_outcome(1, import_seconds=100, parse_seconds=10, seconds=seconds)
        return [evaluate_outcome(case, outcome) for case in plan.cases[:part_count]]

    timing = SolverTiming(plan.solver, plan.title, create_results(part_seconds[0]))
    for seconds in part_seconds[1:]:
        timing.add_round(create_results(seconds))
    return timing
