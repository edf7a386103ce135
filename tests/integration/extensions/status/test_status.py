"""`aoc status`."""

import shutil

import pytest

from helpers.host_cli import call_aoc
from helpers.planning import store_answer

README = "before\n<!-- aoc status -->\n<!-- /aoc status -->\nafter\n"


@pytest.fixture(autouse=True)
def solved_puzzle(workspace):
    workspace.write_plugin(examples="title: Sheep", input="x")
    workspace.write("README.md", README)
    store_answer(workspace, "x", 1, 7)
    store_answer(workspace, "x", 2, 8, origin="recorded")


def test_json_counts_accepted_answers_without_request(workspace, site):
    document = workspace.run_aoc("status --json").json
    [year] = [year for year in document["years"] if year["year"] == 2020]
    assert document["stars"] == 1
    assert year["days"][0] == {"day": 1, "stars": 1, "plugin": "aoc_2020_01", "title": "Sheep"}
    assert site.requests == []


def test_update_writes_table_between_markers(workspace):
    assert workspace.run_aoc("status --update README.md").exit_code == 0
    text = workspace.read("README.md")
    assert text.startswith("before\n<!-- aoc status -->\n")
    assert r"| Sheep | ★ | [aoc_2020_01](plugins/aoc_2020_01) |" in text
    assert text.endswith("<!-- /aoc status -->\nafter\n")


def test_damaged_answers_file_is_shown_as_unknown_and_prevents_update(workspace):
    workspace.write("answers/2020/02.yaml", "[")
    result = workspace.run_aoc("status")
    assert result.exit_code == 1
    assert "2020  ☆ ? ·" in result.stdout
    assert "answers/2020/02.yaml" in result.stderr
    assert workspace.run_aoc("status --update README.md").exit_code == 1
    assert workspace.read("README.md") == README


def test_hint_without_stars_depends_on_whether_solver_exists(workspace):
    shutil.rmtree(workspace.root / "answers")
    assert "aoc fetch --all" in call_aoc(workspace, "status").stderr
    shutil.rmtree(workspace.root / "plugins")
    assert "aoc start" in call_aoc(workspace, "status").stderr


def test_update_cannot_be_combined_with_json(workspace):
    assert call_aoc(workspace, "status --json --update README.md").exit_code == 2
