"""The order and the concurrency of a run over several puzzles."""

import os

import pytest

from aoc_hooks.session import Session
from helpers.host_cli import call_aoc
from helpers.pool import write_days
from helpers.workspace import build_plugin_source


def test_slowest_puzzle_starts_first_and_is_reported_in_order(workspace):
    bodies = [
        f"open('order', 'a').write('{day}')\ntime.sleep({0.3 * (day == 3)})\nreturn 1"
        for day in (1, 2, 3)
    ]
    write_days(workspace, *map(build_plugin_source, bodies))
    for _ in range(2):
        assert call_aoc(workspace, "run --all -j 1 -p 1 --json").get_columns("day") == [1, 2, 3]
    [durations_file] = workspace.home.rglob("times")
    durations_file.write_bytes(b"\xff damaged")
    assert call_aoc(workspace, "run --all -j 1 -p 1").exit_code == 0
    assert workspace.read("order") == "123" + "312" + "123"


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="requires CPU affinity")
def test_default_job_count_follows_cpu_affinity(workspace):
    allowed_cpus = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed_cpus)})
    try:
        assert Session(workspace.root).create_pool().size == 1
    finally:
        os.sched_setaffinity(0, allowed_cpus)


def test_slow_puzzle_is_skipped_unless_requested(workspace):
    slow_source = build_plugin_source("time.sleep(0.8); return 1", None)
    write_days(workspace, build_plugin_source(), slow_source)
    workspace.write("config.yaml", "slow: [2020/02]\ntimeout: 0.5")
    result = call_aoc(workspace, "run --all --part 1")
    assert result.exit_code == 0
    assert "1 skipped" in result.stdout
    assert "inputs of 1 day" in result.stdout
    statuses = call_aoc(workspace, "run --all -p 1 --slow --json").get_columns("status")
    assert statuses == ["solved", "solved"]
    assert "2 of 2" in call_aoc(workspace, "record --all").stdout
    assert "3 of 3" in call_aoc(workspace, "record --all --slow").stdout


def test_unreadable_input_does_not_affect_other_inputs(workspace):
    workspace.write_plugin(input="x")
    workspace.write("inputs/2020/01.friend.txt", b"\xff")
    for command_line in ("run -d 1 --json", "run --all -d 1 --json"):
        result = call_aoc(workspace, command_line)
        assert result.get_columns("status") == ["bad-input", "solved", "solved"]
        assert result.exit_code == 1
