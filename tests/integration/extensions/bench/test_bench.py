"""`aoc bench`."""

import pytest

from helpers.host_cli import call_aoc
from helpers.workspace import build_examples_yaml, build_plugin_source


def test_every_round_runs_in_a_new_process(workspace):
    preamble = """
        from functools import cache
        @cache
        def compute():
            open("calls", "a").write(".")
            time.sleep(0.01)
            return 1
    """
    workspace.write_plugin(build_plugin_source("return compute()", preamble=preamble), input="x")
    [record] = workspace.run_aoc("bench --json --budget 0.3").json["results"]
    assert record["source"] == "input"
    assert 1 < record["part1"]["runs"] == len(workspace.read("calls")) <= 30
    assert record["part1"]["median"] >= 0.01
    assert set(record["parse"]) == set(record["part2"]) == {"median", "spread", "runs"}
    assert record["comparison"] is None


def test_failing_part_is_not_timed(workspace):
    wrong_example = build_examples_yaml(part1=2)
    workspace.write_plugin(build_plugin_source("return 1"), wrong_example, "x", "aoc_2020_01")
    workspace.write_plugin(build_plugin_source("return time.time_ns()"), None, "x", "aoc_2020_02")
    workspace.write_plugin(build_plugin_source("1 / 0"), None, "x", "aoc_2020_03")
    result = workspace.run_aoc("bench 2020/1-3 --json --budget 0.1")
    assert result.exit_code == 1
    assert result.json["ok"] is False
    assert result.get_columns("part1") == [None] * 3
    assert min(stats["runs"] for stats in result.get_columns("part2")) > 1
    assert result.stderr.count("is not timed") == 3


def test_one_day_has_ratios_and_several_days_have_bars(workspace):
    workspace.write_plugin(input="x")
    slow_source = build_plugin_source("time.sleep(0.3); return 1")
    workspace.write_plugin(slow_source, name="aoc_2020_01_slow")
    workspace.write_plugin(examples=build_examples_yaml(part1=3), name="aoc_2020_02")
    _, fast_row, slow_row = workspace.run_aoc("bench -d 1 --budget 0").stdout.splitlines()
    assert fast_row.split()[-1] == "1.0×"
    assert float(slow_row.split()[-1].removesuffix("×")) > 1
    terminal = workspace.open_terminal("bench --budget 0")
    assert terminal.finish() == 0
    _, _, slow_row, example_row, total_row, _, footnote = terminal.screen.splitlines()
    assert slow_row.endswith("████")
    assert example_row.startswith("aoc_2020_02*")
    assert total_row.startswith("Total")
    assert "first example" in footnote


def test_import_is_timed_and_only_the_personal_input_runs(workspace):
    source = build_plugin_source(
        "open('texts', 'a').write(data); return 1", preamble="time.sleep(0.1)"
    )
    workspace.write_plugin(source, input="x")
    workspace.write("inputs/2020/01.friend.txt", "y")
    document = workspace.run_aoc("bench --json --budget 0").json
    assert document["total"] >= document["results"][0]["import"]["median"] >= 0.1
    assert workspace.read("texts") == "x"


def test_markdown_option_prints_the_table(workspace):
    lines = workspace.run_aoc("bench 11 --markdown --budget 0").stdout.splitlines()
    assert lines[1].startswith("| --- | --: |")
    assert lines[2].startswith("| 2021 day 11")


def test_update_keeps_the_row_of_a_day_that_became_slow(workspace):
    for name in ("aoc_2020_01", "aoc_2020_02"):
        workspace.write_plugin(examples=build_examples_yaml(part1=3), input="x", name=name)
    workspace.write("README.md", "<!-- aoc bench -->\n<!-- /aoc bench -->\n")
    assert workspace.run_aoc("bench --budget 0 --update README.md").exit_code == 0
    [row] = [line for line in workspace.read("README.md").splitlines() if "day 2" in line]
    workspace.write("config.yaml", "slow: [2020/2]")
    workspace.write("plugins/aoc_2020_01/examples.yaml", "title: Renamed")
    result = workspace.run_aoc("bench --budget 0 --update README.md")
    assert result.exit_code == 0
    assert "Skipped as slow: aoc_2020_02" in result.stderr
    assert "2020 day 1: Renamed" in workspace.read("README.md")
    assert [line for line in workspace.read("README.md").splitlines() if "day 2" in line] == [row]


def test_update_without_markers_is_a_usage_error(workspace):
    workspace.write("README.md", "text")
    result = workspace.run_aoc("bench --update README.md")
    assert result.exit_code == 2
    assert "<!-- /aoc bench -->" in result.stderr
    assert workspace.read("README.md") == "text"


def test_compare_reads_the_baseline_before_save_replaces_it(workspace):
    for name in ("aoc_2020_01", "aoc_2020_02", "aoc_2020_03"):
        workspace.write_plugin(input="x", name=name)
    saving = workspace.run_aoc("bench 1 2 --save main --budget 0")
    assert saving.exit_code == 0
    assert "Too few rounds for a comparison" in saving.stderr
    workspace.write("inputs/2020/02.txt", "y")
    compare_result = workspace.run_aoc("bench --compare main --save main --budget 0")
    assert compare_result.exit_code == 0
    assert [line.partition(": ")[2].strip() for line in compare_result.stdout.splitlines()[1:]] == [
        "too few rounds",
        "other input or parts",
        "not in the baseline",
    ]
    comparisons = workspace.run_aoc("bench --compare main --budget 0 --json").get_columns(
        "comparison"
    )
    assert [comparison["reason"] for comparison in comparisons] == ["too few rounds"] * 3
    assert set(comparisons[0]) == {"verdict", "reason", "baseline_seconds", "ratio", "margin"}


@pytest.mark.parametrize(
    ("option", "message"),
    [("--save ../a", "not a valid baseline name"), ("--compare a", "No baseline is named 'a'")],
)
def test_invalid_baseline_is_rejected_before_any_solver_runs(workspace, option, message):
    workspace.write_plugin(build_plugin_source(preamble="open('imported', 'w')"), input="x")
    result = workspace.run_aoc(f"bench {option}")
    assert result.exit_code == 2
    assert message in result.stderr
    assert not (workspace.root / "imported").exists()


def test_script_shows_no_time_for_phases_that_are_not_measured(script_workspace):
    source = "import sys\nvalues = [*map(int, sys.stdin)]\nprint(sum(values))\nprint(max(values))"
    script_workspace.write("2020/day1.py", source)
    row = call_aoc(script_workspace, "bench 2020/1 --budget 0 --markdown").stdout.splitlines()[2]
    assert [cell.strip() for cell in row.split("|")].count("-") == 3
