"""The timer of `aoc bench --save` and `--compare`."""

import sys
from contextlib import closing

import pytest

from aoc_hooks.runtime import benchmark_timer


@pytest.fixture
def stats_path(tmp_path, monkeypatch):
    path = tmp_path / "schedstat"
    monkeypatch.setattr(benchmark_timer, "SCHEDULER_STATS_PATH", str(path))
    monkeypatch.setattr(benchmark_timer.time, "perf_counter", lambda: 10.0)
    return path


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux reports the run queue delay")
def test_run_queue_delay_is_subtracted(stats_path):
    stats_path.write_text("7 2000000000 1\n")
    with closing(benchmark_timer.BenchmarkTimer()) as timer:
        assert timer.read_seconds() == 8
        stats_path.write_text("7 3500000000 2\n")
        assert timer.read_seconds() == 6.5


def test_wall_time_is_used_without_scheduler_statistics(stats_path):
    with closing(benchmark_timer.BenchmarkTimer()) as timer:
        assert timer.read_seconds() == 10
