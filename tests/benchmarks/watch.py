"""The latency from saving a file to the last answer, in watch mode."""

import time
from contextlib import contextmanager, suppress
from itertools import count

import psutil
from harness import read_until
from measurement import format_row, measure_interleaved, with_setup
from workspaces import SUM_EXPRESSION, write_day_packages

from aoc_hooks.reporting.formatting import format_duration
from helpers.workspace import build_plugin_source

HEAVY_IMPORTS = "import networkx, numpy, sympy"
WATCH_ONE_DAY = "run -y 2015 -d 2 --watch"
IDLE_INTERVAL_SECONDS = 0.4


def wait_until_idle(process):
    """Wait until the previous run has ended, and the next workers have started."""

    def read_cpu_seconds():
        total_seconds = 0
        for member in [process, *process.children(recursive=True)]:
            with suppress(psutil.Error):
                total_seconds += sum(member.cpu_times()[:4])  # with its finished children
        return total_seconds

    for _ in range(100):
        cpu_seconds = read_cpu_seconds()
        time.sleep(IDLE_INTERVAL_SECONDS)
        if abs(read_cpu_seconds() - cpu_seconds) < 0.15 * IDLE_INTERVAL_SECONDS:
            return
    raise TimeoutError(f"{process.args} did not become idle")


@contextmanager
def start_watch(harness, workspace, line, imports="", environment=None):
    """Yield a task that saves the solver of 2015/2, and waits for its new answer."""
    save_numbers = count()

    def save_solver():
        answer = f"save{next(save_numbers)}x"
        part2 = f"return 3 if len(data) < 9 else {answer!r}"  # the example's answer is 3
        source = build_plugin_source(f"return {SUM_EXPRESSION}", part2, imports)
        workspace.write_plugin(source, name="aoc_2015_02_v0")
        return answer

    first_answer = save_solver()
    with harness.start_aoc(workspace, line, environment=environment) as process:
        read_until(process, first_answer)
        yield with_setup(
            lambda: wait_until_idle(process), lambda: read_until(process, save_solver())
        )


def benchmark_watch(harness):
    day_count = harness.select_size(25, 3)
    workspace = harness.get_workspace("watch", write_day_packages, day_count)
    venv_workspace = harness.get_workspace("watch_venv", write_day_packages, 2)
    if not (venv_workspace.root / ".venv").exists():
        (venv_workspace.root / ".venv").symlink_to(harness.peer_environment)
    goal_seconds = 0.1 if harness.is_forked else 0.15
    round_count = harness.select_size(9 if harness.is_forked else 5)
    for label, *arguments in (
        ("no libraries", workspace, WATCH_ONE_DAY, ""),
        ("3 heavy libraries", workspace, WATCH_ONE_DAY, HEAVY_IMPORTS),
        ("3 heavy libraries from a .venv", venv_workspace, WATCH_ONE_DAY, HEAVY_IMPORTS),
        (f"run --all --watch, {day_count} days", workspace, "run --all --watch", ""),
    ):
        with start_watch(harness, *arguments) as save_and_wait:
            [seconds] = measure_interleaved(round_count, save_and_wait)
        summary = f"{format_duration(seconds)} (goal {format_duration(goal_seconds)})"
        yield format_row(f"save to answer, {label}", summary, seconds < goal_seconds)
