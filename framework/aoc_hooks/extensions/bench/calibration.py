"""A fixed workload that measures the machine's current speed.

Baselines store its duration, so any change to it requires a new baseline format version.
"""

from contextlib import closing

from aoc_hooks.runtime.benchmark_timer import BenchmarkTimer

MIN_DURATION_SECONDS = 0.001
MAX_DURATION_SECONDS = 0.25


def measure_calibration_seconds(solver_seconds: float) -> float:
    """Return the mean duration of the workload, repeated for about `solver_seconds`.

    The durations match because other processes preempt a long task more often than a short one.
    """
    duration = min(max(solver_seconds, MIN_DURATION_SECONDS), MAX_DURATION_SECONDS)
    _run_workload()  # warms the CPU caches
    run_count = 0
    with closing(BenchmarkTimer()) as timer:
        start_time = timer.read_seconds()
        while True:
            _run_workload()
            run_count += 1
            if (elapsed_seconds := timer.read_seconds() - start_time) >= duration:
                return elapsed_seconds / run_count


def _run_workload() -> None:
    """Exercise what solvers typically use: integer arithmetic, tuples and a dict."""
    counts: dict[tuple[int, int], int] = {}
    state = 1
    for step in range(500):
        state = (state * 31 + step) % 100_003
        key = state & 15, step & 7
        counts[key] = counts.get(key, 0) + 1
