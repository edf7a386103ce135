"""The stored answers of a user who has two accounts, or who changes the token."""

import shutil

import pytest

from helpers import fake_site
from helpers.host_cli import call_aoc
from helpers.planning import store_answer

ANSWERS_PATH = "answers/2020/01.yaml"
OTHER_INPUT = "1\n2\n"


@pytest.fixture
def switch_account(workspace, site, monkeypatch):
    """Solve both parts with one account, and return a function that logs in with another token."""

    def log_in(token, input_text, star_count):
        monkeypatch.setattr(fake_site, "TOKEN", token)
        workspace.env["AOC_SESSION"] = token
        site.input, site.stars = input_text, star_count

    workspace.write_plugin()
    site.stars = 2
    call_aoc(workspace, "fetch 1")
    return log_in


def get_star_count(workspace):
    return call_aoc(workspace, "status --json").json["stars"]


def test_new_token_of_same_account_keeps_answers(workspace, site, switch_account):
    original_answers = workspace.read(ANSWERS_PATH)
    switch_account("renewed", site.input, 2)
    assert "differs" not in call_aoc(workspace, "fetch 1").stderr
    assert workspace.read(ANSWERS_PATH) == original_answers


def test_second_account_keeps_answers_of_first(workspace, site, switch_account):
    original_answers = workspace.read(ANSWERS_PATH)
    switch_account("second", OTHER_INPUT, 0)
    assert "differs" in call_aoc(workspace, "fetch 1").stderr
    assert call_aoc(workspace, "submit 1 --answer 3").exit_code == 1
    assert site.submissions == []
    assert workspace.read(ANSWERS_PATH) == original_answers
    assert get_star_count(workspace) == 2


@pytest.mark.parametrize("star_count", [0, 1, 2])
def test_unknown_account_keeps_answers_and_its_fetch_restores_stars(
    workspace, site, switch_account, star_count
):
    original_answers, original_input = workspace.read(ANSWERS_PATH), site.input
    shutil.rmtree(next(workspace.home.rglob("downloads")))  # as on another machine
    switch_account("second", OTHER_INPUT, star_count)
    call_aoc(workspace, "fetch 1")
    assert get_star_count(workspace) == star_count
    assert call_aoc(workspace, "run 1 --json").get_columns("expected") == ["654", "600"]
    switch_account("first", original_input, 2)
    call_aoc(workspace, "fetch 1")
    assert workspace.read(ANSWERS_PATH) == original_answers


def test_other_accounts_answers_do_not_imply_missing_solver(workspace, site):
    workspace.write_plugin(input="x", name="aoc_2020_02")
    workspace.write("inputs/2020/01.txt", "foreign")
    store_answer(workspace, "foreign", 1, 111)
    call_aoc(workspace, "fetch 1")
    assert call_aoc(workspace, "run --all").exit_code == 0
