"""`aoc fetch` and `aoc read`, against the fake site."""

import time

import pytest
from werkzeug import Response

from helpers.host_cli import call_aoc
from helpers.workspace import build_plugin_source

INPUT_PATH = "inputs/2020/01.txt"
DESCRIPTION_PATH = "inputs/2020/01.md"
ANSWERS_PATH = "answers/2020/01.yaml"


def test_fetch_saves_input_description_and_accepted_answers(workspace, site):
    site.stars = 2
    assert workspace.run_aoc("fetch -d 1").exit_code == 0
    assert call_aoc(workspace, "fetch -d 1").exit_code == 0
    assert [request["path"] for request in site.get_requests("input")] == ["/2020/day/1/input"]
    assert workspace.read(INPUT_PATH) == site.input
    assert workspace.read("inputs/.gitignore") == "*\n!.gitignore\n"
    description = workspace.read(DESCRIPTION_PATH)
    assert "*restless*" in description
    assert "```\n  1\n20\n300\n```" in description
    assert description.count("Part Two") == 1
    workspace.write_plugin(build_plugin_source("return 654", "return 1"))
    rows = call_aoc(workspace, "run 1 --json").get_columns("status", "expected")
    assert rows == [("pass", "654"), ("fail", "600")]


@pytest.mark.parametrize(
    ("command", "content"),
    [
        ("fetch 1", b""),
        ("fetch 1", b"\xef\xbb\xbf \r\n"),
        ("fetch --all", b"\n"),
        ("new 1 --name other", b""),
        ("run 1", b""),
        ("submit 1", b""),
    ],
)
def test_blank_placeholder_is_filled(workspace, site, command, content):
    workspace.write_plugin(input=content)
    call_aoc(workspace, command)
    assert workspace.read(INPUT_PATH) == site.input


def test_unreadable_input_is_not_overwritten(workspace, site):
    path = workspace.write(INPUT_PATH, b"\0GITCRYPT\0")
    assert "git-crypt" in call_aoc(workspace, "fetch 1").stderr
    assert path.read_bytes() == b"\0GITCRYPT\0"


@pytest.mark.parametrize(("text", "is_match"), [("  4\r\n50\r\n600", True), ("4\n50\n600", False)])
def test_pasted_input_is_verified_with_one_download(workspace, site, text, is_match):
    site.stars = 1
    path = workspace.write(INPUT_PATH, text)
    first_result = call_aoc(workspace, "fetch 1")
    call_aoc(workspace, "fetch 1")
    assert len(site.get_requests("input")) == 1
    assert path.read_bytes() == text.encode()
    assert (workspace.root / ANSWERS_PATH).exists() == is_match
    assert first_result.stderr.count("differs from this account's") == (0 if is_match else 1)


def test_run_fetches_input_only_for_single_day_and_only_once(workspace, site):
    workspace.write_plugin()
    call_aoc(workspace, "run --all")
    assert not site.requests
    for _ in range(2):
        assert call_aoc(workspace, "run 1 --json").get_columns("answer") == ["10", "20"]
    assert len(site.requests) == 1


@pytest.mark.parametrize(
    ("endpoint", "response", "message"),
    [
        ("input", Response("Puzzle inputs differ by user.", 400), "aoc login"),
        ("input", Response("Oops", 500), "aoc login"),
        ("input", Response("Please don't repeatedly request this endpoint", 404), "unlocked"),
        ("input", Response("", 302, {"Location": "/2020/day/2/input"}), "aoc login"),
        ("input", Response("<!DOCTYPE html><p>Hotel wifi"), "an HTML page"),
        ("input", Response("502 Bad Gateway"), "the HTTP error"),
        ("input", Response(""), "an empty response"),
        ("input", Response("1" * 9 * 2**20), "limit of 8 MiB"),
        ("input", Response([b"12"], headers={"Content-Length": "9"}), "Incomplete response"),
        ("page", Response("", 404), "unlocked"),
        ("page", Response("<p>Hotel wifi"), "no puzzle"),
    ],
)
def test_error_response_is_not_saved_or_retried(workspace, site, endpoint, response, message):
    site.response_overrides[endpoint] = response
    result = call_aoc(workspace, "fetch 1")
    assert result.exit_code == 1
    assert message in result.stderr
    assert len(site.get_requests(endpoint)) == 1
    assert not (workspace.root / (INPUT_PATH if endpoint == "input" else DESCRIPTION_PATH)).exists()


def test_locked_puzzle_is_requested_only_after_countdown(workspace, site):
    workspace.env["TZ"] = "UTC"
    workspace.set_clock("2020-12-01T04:00Z")
    assert "unlocks at 2020-12-01 05:00 UTC" in workspace.run_aoc("fetch 1").stderr
    for command in ("new", "run"):
        assert call_aoc(workspace, f"{command} 1").exit_code == 0
    assert not site.requests
    unlock_time = time.monotonic() + 0.5
    workspace.set_clock("2020-12-01T04:59:59.5Z")
    assert call_aoc(workspace, "fetch 1 --wait").exit_code == 0
    assert site.requests[0]["time"] >= unlock_time
    assert "\n    draft: true" in workspace.read("plugins/aoc_2020_01/examples.yaml")


def test_read_fetches_part2_once_and_keeps_notes(workspace, site):
    assert "Counting Sheep" in workspace.run_aoc("read 1").stdout
    workspace.write(DESCRIPTION_PATH, workspace.read(DESCRIPTION_PATH) + "\nmy note")
    site.stars = 1
    for _ in range(2):
        stdout = call_aoc(workspace, "read 1").stdout
        assert stdout.index("restless") < stdout.index("my note") < stdout.index("heaviest")
    assert len(site.requests) == 2


def test_code_block_is_saved_verbatim(workspace, site):
    ascii_art = "/---\\\n| *_ |  \n\n\\---/"
    site.articles[0] += f"<pre><code>{ascii_art}</code></pre>"
    call_aoc(workspace, "fetch 1")
    assert workspace.read(DESCRIPTION_PATH).startswith("## --- Day 1: Counting Sheep ---\n")
    assert ascii_art in workspace.read(DESCRIPTION_PATH)


def test_new_writes_plugin_despite_server_error(workspace, site):
    site.response_overrides["input"] = Response("", 500)
    assert call_aoc(workspace, "new 1").exit_code == 0
    assert "def part1" in workspace.read("plugins/aoc_2020_01/__init__.py")


def test_read_of_locked_part2_fails(workspace, site):
    result = call_aoc(workspace, "read 1 --part 2")
    assert result.exit_code == 1
    assert "once part 1 is accepted" in result.stderr


def test_read_shows_saved_description_despite_server_error(workspace, site):
    call_aoc(workspace, "fetch 1")
    site.response_overrides["page"] = Response("", 500)
    result = call_aoc(workspace, "read 1")
    assert "restless" in result.stdout
    assert "part two was not fetched" in result.stderr
