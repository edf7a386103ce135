"""`aoc record` with failing solvers, with solvers that disagree, and with rejected answers."""

from helpers.host_cli import call_aoc
from helpers.pool import write_days
from helpers.workspace import build_examples_yaml, build_plugin_source


def test_record_of_year_stores_only_passing_puzzles(workspace):
    write_days(workspace, *[build_plugin_source()] * 3)
    workspace.write_plugin(examples=build_examples_yaml(part1=4), name="aoc_2020_02")
    workspace.write_plugin(input="x", name="aoc_2019_01")
    result = call_aoc(workspace, "record --year 2020")
    assert result.exit_code == 1
    assert "aoc_2020_02" in result.stderr
    stored_files = sorted(path.name for path in workspace.root.glob("answers/*/*"))
    assert stored_files == ["01.yaml", "03.yaml"]


def test_record_rejects_answer_on_which_solvers_disagree(workspace):
    workspace.write_plugin(input="abc")
    workspace.write_plugin(build_plugin_source("return 9"), name="aoc_2020_01_other")
    result = call_aoc(workspace, "record 1")
    assert result.exit_code == 1
    assert "--plugin" in result.stderr
    assert "part1" not in workspace.read("answers/2020/01.yaml")
    assert call_aoc(workspace, "record 1 --plugin other").exit_code == 0
    assert call_aoc(workspace, "run 1 --json").get_columns("expected") == ["9", "6"]


def test_recorded_answer_is_not_expected_after_site_rejects_it(workspace, site):
    workspace.write_plugin(build_plugin_source("return 9", None), input=site.input)
    call_aoc(workspace, "record")
    assert "too low" in call_aoc(workspace, "submit").stderr
    workspace.write_plugin(build_plugin_source("return 654", None))
    rows = call_aoc(workspace, "run --json").get_columns("status", "expected")
    assert rows[0] == ("solved", None)
    assert call_aoc(workspace, "record").exit_code == 0
