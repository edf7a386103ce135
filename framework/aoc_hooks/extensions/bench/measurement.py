"""Runs solvers repeatedly, one case at a time."""

import time
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from aoc_hooks.extensions.bench.calibration import measure_calibration_seconds
from aoc_hooks.extensions.bench.timing import Benchmark, SolverTiming
from aoc_hooks.models.solver import Solver
from aoc_hooks.models.task import Instrument
from aoc_hooks.reporting.summary_reporter import ProgressReporter
from aoc_hooks.runner.main_loop import PuzzlePlan, run_plans
from aoc_hooks.runner.options import InputSelection, RunOptions
from aoc_hooks.runner.plan import Plan, build_plan
from aoc_hooks.runner.reporter import Reporter
from aoc_hooks.session import Session
from aoc_hooks.workers.pool import WorkerPool

MAX_ROUND_COUNT = 100
DEFAULT_BUDGET_SECONDS = 1
BASELINE_BUDGET_SECONDS = 2
BASELINE_ROUND_COUNT = 21
BASELINE_MAX_SECONDS = 20


class Budget(NamedTuple):
    """The limits on one solver's measurement time and round count."""

    seconds: float
    min_round_count: int = 0  # applies only while the total is within BASELINE_MAX_SECONDS

    def allows_round(self, round_count: int, elapsed_seconds: float, round_seconds: float) -> bool:
        """Return whether another round of `round_seconds` may follow `round_count` rounds."""
        if round_count < self.min_round_count:
            # The solver's own time decides, so that a busy machine does not reduce the count.
            return (round_count + 1) * round_seconds <= BASELINE_MAX_SECONDS
        return round_count < MAX_ROUND_COUNT and elapsed_seconds + round_seconds <= self.seconds


def create_budget(seconds: float | None, uses_baseline: bool) -> Budget:
    """Return the budget for the value of `--budget`. A baseline needs more rounds by default."""
    if seconds is not None:
        return Budget(seconds)
    if uses_baseline:
        return Budget(BASELINE_BUDGET_SECONDS, BASELINE_ROUND_COUNT)
    return Budget(DEFAULT_BUDGET_SECONDS)


def measure_solvers(
    session: Session,
    solvers: list[Solver],
    options: RunOptions,
    budget: Budget,
    should_calibrate: bool,
) -> Benchmark:
    """Time `solvers`. With `should_calibrate`, exclude CPU contention and measure CPU speed."""
    options = replace(options, inputs=InputSelection.PERSONAL)
    if should_calibrate:
        options = replace(options, instrument=Instrument.BENCHMARK)
    session.workspace.protect_inputs()
    timings: list[SolverTiming] = []
    reporter = ProgressReporter(len(solvers), lambda: len(timings))
    with session.create_pool(1) as pool:
        for _, puzzle_solvers in groupby(solvers, lambda solver: solver.puzzle):
            plans = [build_plan(solver, session.workspace, options) for solver in puzzle_solvers]
            results = run_plans([PuzzlePlan(plans)], pool, reporter).results
            for plan in plans:
                solver_results = [result for result in results if result.solver is plan.solver]
                timing = SolverTiming(plan.solver, plan.title, solver_results)
                _run_rounds(timing, plan, pool, reporter, budget, should_calibrate)
                timings.append(timing)
    return Benchmark(timings)


def _run_rounds(
    timing: SolverTiming,
    plan: Plan,
    pool: WorkerPool,
    reporter: Reporter,
    budget: Budget,
    should_calibrate: bool,
) -> None:
    """Rerun the timed cases for as long as another round fits in `budget`."""
    round_seconds = timing.first_round_seconds
    start_time = time.monotonic() - round_seconds
    while timing.cases:
        totals = timing.get_round_totals()
        if should_calibrate:
            timing.calibration_seconds.append(measure_calibration_seconds(totals[-1]))
        if not budget.allows_round(len(totals), time.monotonic() - start_time, round_seconds):
            return
        round_plan = Plan(solver=plan.solver, load_task=plan.load_task, cases=timing.cases)
        timing.add_round(run_plans([PuzzlePlan([round_plan])], pool, reporter).results)
