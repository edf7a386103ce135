"""`aoc run` for several days, with worker processes."""

from helpers.workspace import build_plugin_source


def build_barrier_source(own_marker, other_marker):
    """Return a plugin whose part 1 finishes only if another plugin runs concurrently."""
    return build_plugin_source(
        f"open('{own_marker}', 'w')\n"
        f"while not os.path.exists('{other_marker}'): time.sleep(0.01)\n"
        "return 1"
    )


def test_days_run_in_parallel_and_are_reported_in_order(workspace):
    workspace.write_plugin(build_barrier_source("first", "last"), input="x", name="aoc_2019_09")
    workspace.write_plugin(input="x", name="aoc_2019_10")
    workspace.write_plugin(build_barrier_source("last", "first"), input="x", name="aoc_2020_01")
    result = workspace.run_aoc("run --all --jobs 2 --part 1 --timeout 20 --json")
    assert result.get_columns("day", "status") == [(9, "solved"), (10, "solved"), (1, "solved")]
    assert workspace.run_aoc("run --year 2019 --part 1 --json").get_columns("day") == [9, 10]


def test_configured_timeout_applies_to_inputs_only_for_several_days(workspace):
    workspace.write("config.yaml", "timeout: 0.5")
    workspace.write_plugin(input="x", name="aoc_2020_02")
    workspace.write_plugin(build_plugin_source("time.sleep(1); return 1", None), input="x")
    assert workspace.run_aoc("run -d 1 --json").get_columns("status")[0] == "solved"
    stdout = workspace.run_aoc("run --all --part 1").stdout
    assert "part 1  ✗ timeout" in stdout
    assert "Slowest: aoc_2020_01 500 ms" in stdout
    assert workspace.run_aoc("run --all --timeout 0 --json").get_columns("status")[0] == "solved"
