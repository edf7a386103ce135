"""The order in which results and output of concurrent cases are reported."""

import pytest

from aoc_hooks.runner.reporter import REORDER_DELAY_SECONDS, OrderedOutput, Reporter

FIRST, SECOND, THIRD = (0, 1), (0, 2), (0, 3)


class RecordingReporter(Reporter):
    def __init__(self):
        self.events = []
        self.on_result = self.on_output = self.events.append


@pytest.fixture
def output():
    return OrderedOutput(RecordingReporter())


def test_results_within_reorder_delay_are_sorted(output):
    output.add_result(SECOND, "two", 0)
    output.release(FIRST, REORDER_DELAY_SECONDS / 2)
    output.add_result(FIRST, "one", REORDER_DELAY_SECONDS / 2)
    output.release(THIRD, REORDER_DELAY_SECONDS / 2)
    assert output.reporter.events == ["one", "two"]


def test_result_is_reported_after_reorder_delay_despite_pending_case(output):
    output.add_result(SECOND, "two", 0)
    output.release(FIRST, REORDER_DELAY_SECONDS)
    assert output.reporter.events == ["two"]


def test_streaming_task_delays_other_output_but_not_results(output):
    for now, (position, chunk) in enumerate([(FIRST, b"a"), (SECOND, b"x"), (FIRST, b"b")]):
        output.add_output(position, chunk, now)
        output.release(FIRST, now + REORDER_DELAY_SECONDS)
    output.add_result(SECOND, "two", 5)
    output.finish_output(SECOND)
    output.release(FIRST, 6)
    output.flush()
    assert output.reporter.events == [b"a", b"b", "two", b"x"]
