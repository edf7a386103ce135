"""Decides whether a solver's time differs from its baseline by more than the noise."""

import math
from enum import StrEnum
from itertools import pairwise
from statistics import geometric_mean, median
from typing import NamedTuple

from aoc_hooks.extensions.bench.timing import SolverTiming, compute_stats

MIN_SAMPLE_COUNT = 5
TIMER_RESOLUTION_SECONDS = 1e-9
# A first call in a new process varies by this much, whatever the solver does.
MIN_CHANGE_SECONDS = 0.0003
# Margins are natural logarithms of ratios.
MIN_MARGIN = math.log(1.2)  # whole runs differ by this much on a shared machine
MAX_MARGIN = math.log(1.75)  # a wider margin could report half the speed as no change
# Solvers and the calibration workload do not respond equally to a change in machine speed.
DRIFT_MARGIN_SHARE = 0.3
STANDARD_ERROR_COUNT = 3
# The standard error of a median is this factor times the median absolute deviation over sqrt(n).
MEDIAN_ERROR_FACTOR = 1.86


class Measurement(NamedTuple):
    """A solver's samples. The field names are keys in a baseline file."""

    workload: str
    seconds: list[float]  # the total of each round
    calibration_seconds: list[float]  # the calibration workload's duration around each round


class Verdict(StrEnum):
    FASTER = "faster"
    SLOWER = "slower"
    NO_CHANGE = "no-change"
    NOT_DETERMINED = "not-determined"


class Comparison(NamedTuple):
    """The field names are JSON keys."""

    verdict: Verdict
    reason: str | None = None  # why it is not determined
    baseline_seconds: float | None = None
    ratio: float | None = None  # current to baseline, corrected for the machine's speed
    margin: float | None = None  # ratios from 1 / (1 + margin) to 1 + margin are noise

    @property
    def is_change(self) -> bool:
        return self.verdict in (Verdict.FASTER, Verdict.SLOWER)


def create_measurement(timing: SolverTiming) -> Measurement | None:
    """Return the samples of a calibrated timing, or None if no part was timed.

    The first round is omitted unless it is the only one, because it fills the caches.
    """
    if not timing.cases:
        return None
    totals = [max(seconds, TIMER_RESOLUTION_SECONDS) for seconds in timing.get_round_totals()]
    calibrations = [geometric_mean(pair) for pair in pairwise(timing.calibration_seconds)]
    return Measurement(
        timing.describe_workload(), totals[1:] or totals, calibrations or timing.calibration_seconds
    )


def compare_measurements(baseline: Measurement | None, current: Measurement | None) -> Comparison:
    """Compare the medians of the rounds' times, each divided by its calibration time."""
    if baseline is None:
        return Comparison(Verdict.NOT_DETERMINED, "not in the baseline")
    baseline_seconds = median(baseline.seconds)
    if current is None:
        return Comparison(Verdict.NOT_DETERMINED, "not timed", baseline_seconds)
    if current.workload != baseline.workload:
        return Comparison(Verdict.NOT_DETERMINED, "other input or parts", baseline_seconds)
    if min(len(baseline.seconds), len(current.seconds)) < MIN_SAMPLE_COUNT:
        return Comparison(Verdict.NOT_DETERMINED, "too few rounds", baseline_seconds)
    change, margin = _estimate_change(baseline, current)
    is_negligible = abs(math.expm1(change)) * baseline_seconds < MIN_CHANGE_SECONDS
    if abs(change) > margin and not is_negligible:
        verdict = Verdict.SLOWER if change > 0 else Verdict.FASTER
    elif margin > MAX_MARGIN and not is_negligible:
        return Comparison(Verdict.NOT_DETERMINED, "too much noise", baseline_seconds)
    else:
        verdict = Verdict.NO_CHANGE
    relative_margin = max(math.expm1(margin), MIN_CHANGE_SECONDS / baseline_seconds)
    return Comparison(verdict, None, baseline_seconds, math.exp(change), relative_margin)


def confirm_change(first: Comparison, repeat: Comparison) -> Comparison:
    """Return the change `first`, unless the independent measurement `repeat` contradicts it."""
    if repeat.verdict is Verdict.NO_CHANGE:
        return repeat
    if repeat.is_change and repeat.verdict is not first.verdict:
        return Comparison(Verdict.NOT_DETERMINED, "too much noise", first.baseline_seconds)
    return first


def _estimate_change(baseline: Measurement, current: Measurement) -> tuple[float, float]:
    """Return the logarithm of the calibrated ratio, and the margin within which it is noise."""
    both_stats = [
        compute_stats(_normalize_samples(measurement)) for measurement in (baseline, current)
    ]
    change = both_stats[1].median - both_stats[0].median
    raw_change = math.log(median(current.seconds) / median(baseline.seconds))
    standard_error = math.hypot(
        *(MEDIAN_ERROR_FACTOR * stats.spread / math.sqrt(stats.runs) for stats in both_stats)
    )
    spread = max(stats.spread for stats in both_stats)
    drift = abs(raw_change - change)
    margin = max(MIN_MARGIN, spread, STANDARD_ERROR_COUNT * standard_error)
    margin += DRIFT_MARGIN_SHARE * drift
    longer_seconds = max(median(baseline.seconds), median(current.seconds))
    margin += math.log1p(MIN_CHANGE_SECONDS / longer_seconds)
    # A solver that waits, or is bound by memory, does not follow the calibration workload. So a
    # change only counts if the uncorrected times show one in the same direction.
    is_confirmed = raw_change * change > 0 and abs(raw_change) > MIN_MARGIN
    return change, margin if is_confirmed else max(margin, abs(change))


def _normalize_samples(measurement: Measurement) -> list[float]:
    pairs = zip(measurement.seconds, measurement.calibration_seconds, strict=True)
    return [math.log(seconds / calibration_seconds) for seconds, calibration_seconds in pairs]
