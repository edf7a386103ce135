"""The report of `--profile`: the slowest functions, and their slowest lines."""

import linecache
import sys
from collections import defaultdict
from pathlib import Path

from aoc_hooks.models.result import Case, filter_case_results
from aoc_hooks.models.task import LineTiming, Profile
from aoc_hooks.reporting.formatting import format_duration, format_input_name, format_parts
from aoc_hooks.reporting.terminal import get_terminal_width, print_line
from aoc_hooks.runner.reporter import RunSummary
from aoc_hooks.workspace.files import format_path

MAX_FUNCTION_COUNT = 6
MAX_LINES_PER_FUNCTION = 4
MIN_TIME_FRACTION = 0.02


def print_profiles(summary: RunSummary) -> None:
    results = filter_case_results(summary.results)
    unwritten_cases = {result.case for result in results if result.is_unwritten}
    for cases, profile in summary.profiles:
        written_cases = [case for case in cases if case not in unwritten_cases]
        if written_cases and profile.lines:
            _print_profile(written_cases, profile)


def _print_profile(cases: list[Case], profile: Profile) -> None:
    """Print the profile of one task, which answered `cases`."""
    heading = f"\nProfile of {format_parts(cases)}"
    print_line((heading, "bold"), (f"  {format_input_name(cases[0])}", "dim"))
    total = format_duration(profile.seconds)
    print_line((f"{total} under the profiler. A line includes what it calls.", "dim"))
    timings_by_function: dict[tuple[str, int, str], list[LineTiming]] = defaultdict(list)
    for timing in sorted(profile.lines, key=lambda timing: -timing.seconds):
        timings_by_function[timing.path, timing.first_line, timing.function].append(timing)
    functions = sorted(timings_by_function.values(), key=_sum_seconds, reverse=True)
    min_seconds = MIN_TIME_FRACTION * min(profile.seconds, _sum_seconds(functions[0]))
    for timings in functions[:MAX_FUNCTION_COUNT]:
        if _sum_seconds(timings) >= min_seconds:
            _print_function(timings, min_seconds, profile.seconds)


def _sum_seconds(timings: list[LineTiming]) -> float:
    return sum(timing.seconds for timing in timings)


def _print_function(timings: list[LineTiming], min_seconds: float, total_seconds: float) -> None:
    """Print one function and its slowest lines. `timings` is sorted by descending time."""
    slowest = timings[0]
    location = f"{format_path(Path(slowest.path))}:{slowest.first_line}"
    function_time = _format_time(_sum_seconds(timings), total_seconds)
    print_line(f"{function_time}  ", (slowest.function, "bold"), (f"  {location}", "dim"))
    slow_timings = [timing for timing in timings if timing.seconds >= min_seconds] or [slowest]
    for timing in sorted(slow_timings[:MAX_LINES_PER_FUNCTION]):
        source_line = linecache.getline(timing.path, timing.line).strip()
        line_time = _format_time(timing.seconds, total_seconds)
        text = f"{line_time}  {timing.hit_count:>11,}×  {timing.line:>4}  {source_line}"
        width = get_terminal_width(sys.stdout) or len(text)
        print_line(text if len(text) <= width else f"{text[: width - 1]}…")


def _format_time(seconds: float, total_seconds: float) -> str:
    # A recursive call is counted at every level, so `seconds` can exceed `total_seconds`.
    seconds = min(seconds, total_seconds)
    return f"{seconds / total_seconds:>4.0%} {format_duration(seconds):>8}"
