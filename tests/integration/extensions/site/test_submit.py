"""`aoc submit`: requests and verdicts, against the fake site."""

import re
import signal
import time
from datetime import UTC, datetime, timedelta

import pytest
from filelock import FileLock
from werkzeug import Response

from aoc_hooks.session import Session
from helpers.fake_site import (
    REJECTED_MESSAGE_TEMPLATE,
    TOKEN,
    WRONG_LEVEL_MESSAGE,
    render_verdict_page,
)
from helpers.host_cli import call_aoc
from helpers.workspace import build_examples_yaml, build_plugin_source, wait_until

ANSWERS_PATH = "answers/2020/01.yaml"
NUMBERS = "map(int, data.split())"
HI_ROWS = ["#..#..###", "#..#...#.", "####...#.", "#..#...#.", "#..#...#.", "#..#..###"]
LH_ROWS = ["#.......#....#"] * 4 + ["#.......######"] + ["#.......#....#"] * 4 + ["######..#....#"]


def read_lockout_end(workspace):
    match = re.search("locked_until: '(.*)'", workspace.read(ANSWERS_PATH))
    return datetime.fromisoformat(match[1])


def test_commands_take_puzzle_from_login_to_both_stars(workspace, site):
    del workspace.env["AOC_SESSION"]
    assert workspace.run_aoc("login", stdin=f"{TOKEN}\n".encode()).exit_code == 0
    assert call_aoc(workspace, "new -d 1").exit_code == 0
    assert "Counting Sheep" in call_aoc(workspace, "read -d 1").stdout

    workspace.write_plugin(build_plugin_source("return 1", None))
    result = call_aoc(workspace, "submit -d 1")
    assert result.exit_code == 1
    assert "an example fails" in result.stderr

    workspace.write_plugin(
        build_plugin_source(f"return sum({NUMBERS}) + 100 * ('5' in data)", None)
    )
    assert "754 is too high" in call_aoc(workspace, "submit -d 1").stderr
    assert "known to be wrong" in call_aoc(workspace, "run -d 1").stdout

    workspace.write_plugin(build_plugin_source(f"return sum({NUMBERS})", f"return max({NUMBERS})"))
    result = call_aoc(workspace, "submit -d 1")
    assert result.exit_code == 1
    assert "the lockout ends in" in result.stderr
    workspace.set_clock((read_lockout_end(workspace) - timedelta(seconds=0.5)).isoformat())
    assert call_aoc(workspace, "submit -d 1 --wait").exit_code == 0

    rows = call_aoc(workspace, "check --json").get_columns("status", "answer")
    assert rows == [("pass", "321"), ("pass", "300")]
    assert "Part Two" in call_aoc(workspace, "read -d 1").stdout
    assert call_aoc(workspace, "submit -d 1").exit_code == 0
    assert "already accepted" in call_aoc(workspace, "submit -d 1").stdout
    assert site.submissions == [("1", "754"), ("1", "654"), ("2", "600")]
    assert len(site.get_requests("input")) == 1
    assert call_aoc(workspace, "run -d 1 --json").get_columns("status") == ["pass"] * 4


@pytest.mark.parametrize(
    ("message", "stored_verdicts", "lockout_seconds"),
    [
        (REJECTED_MESSAGE_TEMPLATE.format(""), ["wrong"], 60),
        (REJECTED_MESSAGE_TEMPLATE.format("; your answer is too low"), ["too low"], 60),
        (REJECTED_MESSAGE_TEMPLATE.format("; your answer is too high"), ["too high"], 60),
        ("You gave an answer too recently. You have 4m 47s left to wait.", [], 287),
    ],
)
def test_verdict_and_lockout_are_stored(workspace, site, message, stored_verdicts, lockout_seconds):
    site.response_overrides["answer"] = Response(render_verdict_page(message))
    start_time = datetime.now(UTC)
    assert call_aoc(workspace, "submit 1 --answer 5").exit_code == 1
    lockout_start = read_lockout_end(workspace) - timedelta(seconds=lockout_seconds)
    assert start_time <= lockout_start <= datetime.now(UTC) + timedelta(seconds=1)
    assert re.findall("'5': (.*)", workspace.read(ANSWERS_PATH)) == stored_verdicts


@pytest.mark.parametrize(
    ("response", "message"),
    [
        (Response("", 302, {"Location": "/2020/day/1"}), "aoc login"),
        (Response(render_verdict_page(REJECTED_MESSAGE_TEMPLATE.format("")), 400), "aoc login"),
        (Response("", 503), "Try again"),
        (
            Response([b"That's the right answer"], headers={"Content-Length": "99"}),
            "may have arrived",
        ),
        (Response(render_verdict_page(f"Ho ho \x1b{TOKEN}")), "responded: Ho ho (token)"),
    ],
)
def test_response_without_verdict_is_not_stored_or_retried(workspace, site, response, message):
    site.response_overrides["answer"] = response
    result = call_aoc(workspace, "submit 1 --answer 5")
    assert result.exit_code == 1
    assert message in result.stderr
    assert len(site.submissions) == 1
    assert not (workspace.root / ANSWERS_PATH).exists()


@pytest.mark.parametrize(("answer", "is_accepted"), [("654", True), ("5", False)])
def test_verdict_is_reported_after_it_is_stored_and_unlocked(
    workspace, site, monkeypatch, answer, is_accepted
):
    reports = []

    def report_submission(session, puzzle, *arguments, **keywords):
        with FileLock(workspace.root / "answers/.lock", timeout=0):
            assert f"'{answer}'" in workspace.read(ANSWERS_PATH)
        reports.append((*puzzle, *arguments, *keywords.values()))

    monkeypatch.setattr(Session, "report_submission", report_submission)
    for _ in range(2):  # the second command makes no request, and so has no verdict
        call_aoc(workspace, f"submit 1 --part 1 --answer {answer}")
    assert reports == [(2020, 1, 1, answer, is_accepted)]


@pytest.mark.parametrize(("answer", "exit_code"), [(654, 0), (5, 1)])
def test_part_solved_in_browser_is_recorded_from_page(workspace, site, answer, exit_code):
    site.stars = 1
    site.response_overrides["answer"] = Response(render_verdict_page(WRONG_LEVEL_MESSAGE))
    assert call_aoc(workspace, f"submit 1 --answer {answer}").exit_code == exit_code
    assert "answer: '654'\n      origin: accepted" in workspace.read(ANSWERS_PATH)


def test_part2_is_submitted_if_unwritten_part1_was_solved_in_browser(workspace, site):
    site.stars = 1
    workspace.write_plugin(build_plugin_source(None, "return 600"))
    assert workspace.run_aoc("submit").exit_code == 0
    assert site.submissions == [("2", "600")]


def test_locked_part_is_reported(workspace, site):
    assert "Part 2 is still locked" in call_aoc(workspace, "submit 1 --part 2 --answer 1").stderr


def test_answer_option_needs_no_solver_and_shows_part2(workspace, site):
    result = call_aoc(workspace, "submit 1 --answer 654")
    assert result.exit_code == 0
    assert "2020 day 1" in result.stdout
    for stdout in (result.stdout, call_aoc(workspace, "read 1 --part 2").stdout):
        assert "heaviest" in stdout
        assert "restless" not in stdout


def test_answer_is_form_encoded(workspace, site):
    workspace.write_plugin(build_plugin_source("return 'a&level=2 é'"))
    call_aoc(workspace, "submit")
    assert site.submissions == [("1", "a&level=2 é")]


def test_concurrent_commands_submit_once(workspace, site):
    workspace.write_plugin(input=site.input)
    for process in [workspace.start_aoc("submit -d 1") for _ in range(2)]:
        process.communicate()
    assert len(site.submissions) == 1


def test_last_day_has_only_part1(workspace, site):
    workspace.write_plugin(build_plugin_source("return 654"), name="aoc_2020_25")
    for _ in range(2):
        assert call_aoc(workspace, "submit 25").exit_code == 0
    assert call_aoc(workspace, "submit 25 --part 2").exit_code == 2
    assert len(site.submissions) == 1


def test_wait_solves_again_after_countdown(workspace, site, monkeypatch):
    def edit_solver_during_countdown(label, end_time):
        workspace.write_plugin(build_plugin_source("return 654"))
        workspace.write(ANSWERS_PATH, "version: 1\n")

    monkeypatch.setattr(
        "aoc_hooks.extensions.site.submitter.show_countdown", edit_solver_during_countdown
    )
    workspace.write(ANSWERS_PATH, "version: 1\nlocked_until: '2999-01-01T00:00:00+00:00'\n")
    workspace.write_plugin(build_plugin_source("return 5"))
    call_aoc(workspace, "submit --wait")
    assert site.submissions == [("1", "654")]


def test_verdict_is_shown_if_storing_it_fails(workspace, site):
    def generate_response():
        (workspace.root / "answers/2020").rmdir()
        workspace.write("answers/2020", "")
        yield render_verdict_page(REJECTED_MESSAGE_TEMPLATE.format("; your answer is too low"))

    site.response_overrides["answer"] = Response(generate_response())
    assert "too low" in call_aoc(workspace, "submit 1 --answer 5").stderr


def test_ctrl_c_during_request_does_not_lose_verdict(workspace, site):
    def generate_response():
        wait_until(lambda: signals_sent)
        time.sleep(0.1)
        yield render_verdict_page(REJECTED_MESSAGE_TEMPLATE.format(""))

    signals_sent = []
    site.response_overrides["answer"] = Response(generate_response())
    workspace.write_plugin()
    with workspace.start_aoc("submit") as process:
        wait_until(lambda: site.submissions)
        process.send_signal(signal.SIGINT)
        signals_sent.append(signal.SIGINT)
        _, stderr = process.communicate()
    assert "10 is wrong" in stderr
    assert "'10': wrong" in workspace.read(ANSWERS_PATH)


@pytest.mark.parametrize(
    ("rows", "foreground", "background", "letters"),
    [
        (HI_ROWS, "#", ".", "HI"),
        (HI_ROWS, "█", " ", "HI"),
        (HI_ROWS, "██", "  ", "HI"),
        (HI_ROWS, "1", "0", "HI"),
        (LH_ROWS, "#", ".", "LH"),
    ],
)
def test_ascii_art_is_shown_verbatim_and_submitted_as_letters(
    workspace, site, rows, foreground, background, letters
):
    art_rows = [f".{row}.".replace("#", foreground).replace(".", background) for row in rows]
    answer = "\n".join(["", *art_rows, ""])
    site.answers[0] = letters
    block_scalar = "|\n" + "".join(f"      {row}\n" for row in rows)
    examples = build_examples_yaml(part1=block_scalar) + f"  - input: b\n    part1: {letters}\n"
    workspace.write_plugin(build_plugin_source(f"return {answer!r}"), examples)
    assert call_aoc(workspace, "check --json").get_columns("status") == ["pass", "pass"]
    result = call_aoc(workspace, "submit --force")
    assert result.exit_code == 0
    assert site.submissions == [("1", letters)]
    for row in art_rows:
        assert row.rstrip() in result.stdout
