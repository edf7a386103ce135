"""Interleaved timing, and the formatting of report rows."""

import time
from statistics import median

from aoc_hooks.reporting.formatting import format_duration


class Seconds(float):
    """A task returns this to report its own duration, which excludes its set-up."""


def measure_seconds(task):
    start_time = time.perf_counter()
    result = task()
    return result if isinstance(result, Seconds) else Seconds(time.perf_counter() - start_time)


def measure_interleaved(round_count, *tasks):
    """Return each task's median seconds. The tasks alternate, so drift affects all equally."""
    rounds = [[measure_seconds(task) for task in tasks] for _ in range(round_count)]
    return [median(samples) for samples in zip(*rounds, strict=True)]


def with_setup(setup, task):
    """Return a task that calls `setup` and then `task`, and times only the latter."""

    def run_task():
        setup()
        return measure_seconds(task)

    return run_task


def format_row(label, summary, meets_goal=None):
    verdict = {True: "  met", False: "  MISSED", None: ""}[meets_goal]
    return f"  {label:58} {summary}{verdict}"


def format_speedup_row(label, seconds, reference_seconds, minimum=None):
    """Format how many times as fast as the reference something is."""
    speedup = reference_seconds / seconds
    summary = f"{_format_pair(seconds, reference_seconds)}: {speedup:.2f}× as fast"
    if minimum is None:
        return format_row(label, summary)
    return format_row(label, f"{summary} (goal {minimum}×)", speedup >= minimum)


def format_cost_row(label, seconds, reference_seconds, maximum=None):
    """Format how many times the reference's time something takes."""
    ratio = seconds / reference_seconds
    summary = f"{_format_pair(seconds, reference_seconds)}: {ratio:.2f}× the time"
    if maximum is None:
        return format_row(label, summary)
    return format_row(label, f"{summary} (goal {maximum}×)", ratio <= maximum)


def _format_pair(seconds, reference_seconds):
    return f"{format_duration(seconds)} against {format_duration(reference_seconds)}"
