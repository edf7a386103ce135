"""The verdicts of `aoc bench --compare`, on simulated measurements."""

import random
from collections import Counter

import pytest

from aoc_hooks.extensions.bench.comparison import (
    Comparison,
    Measurement,
    Verdict,
    compare_measurements,
    confirm_change,
    create_measurement,
)
from aoc_hooks.extensions.bench.report import format_change
from helpers.planning import build_plans
from helpers.timings import create_timing


def create_constant_measurement(seconds, calibration_seconds=1, round_count=20, workload="a"):
    return Measurement(workload, [seconds] * round_count, [calibration_seconds] * round_count)


def simulate_measurement(rng, seconds):
    """Simulate a machine whose speed varies by 1.6 times, with 10% noise and some outliers."""
    slowdown = rng.uniform(1, 1.6)

    def generate_samples(mean):
        return [
            mean * slowdown * rng.lognormvariate(0, 0.1) * rng.choices([1, 3], [9, 1])[0]
            for _ in range(20)
        ]

    return Measurement("a", generate_samples(seconds), generate_samples(0.0001))


@pytest.mark.parametrize(
    ("factor", "expected"), [(1, Verdict.NO_CHANGE), (2, Verdict.SLOWER), (0.5, Verdict.FASTER)]
)
def test_verdict_is_correct_in_95_percent_of_noisy_runs(factor, expected):
    rng = random.Random(1)
    verdict_counts = Counter(
        compare_measurements(
            simulate_measurement(rng, 0.01), simulate_measurement(rng, 0.01 * factor)
        ).verdict
        for _ in range(100)
    )
    assert verdict_counts[expected] >= 95


@pytest.mark.parametrize(
    ("seconds", "calibration_seconds", "expected"),
    [
        pytest.param(1.05, 1, "no change (within 20%)", id="small difference"),
        pytest.param(1.3, 1, "1.3× slower", id="slower"),
        pytest.param(0.25, 1, "4.0× faster", id="faster"),
        pytest.param(1.6, 1.6, "no change (within 38%)", id="slower machine"),
        pytest.param(2 / 1.6, 1 / 1.6, "2.0× slower", id="slower solver on a faster machine"),
        pytest.param(1, 1.6, "no change (within 60%)", id="solver that waits"),
        pytest.param(1, 0.5, "not determined: too much noise", id="ambiguous"),
    ],
)
def test_change_is_corrected_for_the_machine_speed(seconds, calibration_seconds, expected):
    current = create_constant_measurement(seconds, calibration_seconds)
    assert format_change(compare_measurements(create_constant_measurement(1), current)) == expected


def test_difference_within_the_spread_is_no_change():
    baseline = Measurement("a", [0.7, 1, 1.4] * 30, [1] * 90)
    current = create_constant_measurement(1.3)
    assert compare_measurements(baseline, current).verdict is Verdict.NO_CHANGE


def test_difference_of_microseconds_is_no_change():
    comparison = compare_measurements(*map(create_constant_measurement, (5e-5, 1.5e-4)))
    assert comparison.verdict is Verdict.NO_CHANGE


@pytest.mark.parametrize(
    ("baseline", "reason"),
    [
        (None, "not in the baseline"),
        (create_constant_measurement(1, workload="b"), "other input or parts"),
        (create_constant_measurement(1, round_count=4), "too few rounds"),
        (Measurement("a", [1, 2, 4, 8, 16], [1] * 5), "too much noise"),
    ],
)
def test_insufficient_data_is_not_determined(baseline, reason):
    comparison = compare_measurements(baseline, create_constant_measurement(2))
    assert comparison.verdict is Verdict.NOT_DETERMINED
    assert comparison.reason == reason
    assert comparison.ratio is None


def test_solver_that_is_no_longer_timed_is_not_determined():
    assert compare_measurements(create_constant_measurement(1), None).reason == "not timed"


def test_measurement_omits_the_first_round_and_averages_adjacent_calibrations(workspace):
    workspace.write_plugin(input="x")
    timing = create_timing(build_plans(workspace)[0], 50, 1, 2)
    timing.calibration_seconds += [1, 4, 9]
    measurement = create_measurement(timing)
    assert measurement.seconds == [112, 114]
    assert measurement.calibration_seconds == pytest.approx([2, 6])


def test_workload_depends_on_the_input_and_the_parts(workspace):
    workloads = set()
    for text, part_count in (("x", 2), ("x", 2), ("x", 1), ("y", 2)):
        workspace.write_plugin(input=text)
        timing = create_timing(build_plans(workspace)[0], 1, part_count=part_count)
        workloads.add(timing.describe_workload())
    assert len(workloads) == 3


def test_margin_of_very_fast_solver_is_shown_as_duration():
    measurement = create_constant_measurement(0.0002)
    comparison = compare_measurements(measurement, measurement)
    assert format_change(comparison) == "no change (within 300 µs)"


@pytest.mark.parametrize(
    ("repeat", "expected"),
    [
        (Verdict.SLOWER, Verdict.SLOWER),
        (Verdict.NOT_DETERMINED, Verdict.SLOWER),
        (Verdict.NO_CHANGE, Verdict.NO_CHANGE),
        (Verdict.FASTER, Verdict.NOT_DETERMINED),
    ],
)
def test_change_counts_unless_second_measurement_contradicts_it(repeat, expected):
    assert confirm_change(Comparison(Verdict.SLOWER), Comparison(repeat)).verdict is expected
