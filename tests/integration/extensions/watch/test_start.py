"""`aoc start`."""

import os
import re
import time

from helpers.host_cli import call_aoc
from helpers.workspace import build_plugin_source

NUMBERS = "map(int, data.split())"


def test_start_takes_puzzle_from_countdown_to_both_stars(workspace, site):
    def save_plugin(part1, part2, expected_text):
        workspace.write_plugin(build_plugin_source(part1, part2))
        terminal.expect(expected_text)
        terminal.expect("Watching")

    workspace.write("config.yaml", "")
    workspace.set_clock("2020-12-01T04:59:57Z")
    terminal = workspace.open_terminal("start")
    for text in ("plugins/aoc_2020_01", "unlocks in 0:00:0", "Counting Sheep", "Watching"):
        terminal.expect(text)
    assert "restless" in terminal.screen

    save_plugin(f"return sum({NUMBERS}) + 100 * ('5' in data)", None, "754")
    assert "restless" not in terminal.screen
    site.lockout_message = "You have 3s left to wait."
    terminal.press("s")
    terminal.expect("754 is too high")
    terminal.expect("Lockout 0:0")

    save_plugin(f"return sum({NUMBERS})", None, "654")
    terminal.press("s")
    terminal.expect("654 is queued")
    assert len(site.submissions) == 1
    terminal.press("ss")
    for text in ("654 is right", "heaviest", "Watching"):
        terminal.expect(text)
    screen_after_acceptance = terminal.screen.partition("heaviest")[2]
    assert "part 1  ✓ 654" in screen_after_acceptance
    assert screen_after_acceptance.count("  part 2  ") == 1
    assert "part 2  - " in screen_after_acceptance

    part2 = f"open('runs', 'a').write('.')\nreturn max({NUMBERS})"
    save_plugin(f"return sum({NUMBERS})", part2, "600")
    terminal.press("s")
    terminal.expect("Part 2 is accepted")
    terminal.expect("Watching")
    terminal.press("q")
    assert terminal.finish() == 0
    assert site.submissions == [("1", "754"), ("1", "654"), ("2", "600")]
    assert workspace.read("runs") == ".."  # once for the draft, and once for the input
    plugin_files = sorted(path.name for path in workspace.root.glob("plugins/*/*"))
    assert plugin_files == ["__init__.py", "examples.yaml"]
    assert "\x1b[3J" not in terminal.raw_output


def test_start_without_token_creates_solver_and_watches(workspace):
    terminal = workspace.open_terminal("start 3 -y 2999")
    for text in ("plugins/aoc_2999_03", "not logged in", "Watching"):
        terminal.expect(text)


def test_start_does_not_show_aocd_answers_of_another_account_as_accepted(workspace, site):
    workspace.write_plugin(build_plugin_source("return 111", None), "examples: []\n")
    workspace.write("../home/aocd/2020_01_input.txt", "1\n10\n100\n")
    workspace.write("../home/aocd/2020_01a_answer.txt", "111")
    call_aoc(workspace, "adopt --aocd ../home/aocd")
    assert "origin: accepted" in workspace.read("answers/2020/01.yaml")
    terminal = workspace.open_terminal("start 1")
    terminal.expect("differs from this account's")
    terminal.expect("Watching")
    assert "01.txt, recorded" in terminal.screen
    assert "accepted" not in terminal.raw_output
    terminal.press("s")
    terminal.expect("Not submitted")
    assert site.submissions == []


def test_commands_without_day_select_last_edited_solver(workspace, site):
    for name in ("aoc_2020_01", "aoc_2019_07", "aoc_2019_07_b", "aoc_2021_02"):
        workspace.write_plugin(input="x", name=name)
    mtime = time.time() + 5
    os.utime(workspace.root / "plugins/aoc_2019_07_b/__init__.py", (mtime, mtime))
    assert set(call_aoc(workspace, "run --json").get_columns("plugin")) == {"aoc_2019_07_b"}
    for command in ("submit", "read", "record", "fetch"):
        assert re.search("2019 day 7|2019/07", call_aoc(workspace, command).output), command
    workspace.set_clock("2030-06-01T00:00Z")
    workspace.open_terminal("start").expect("aoc_2019_07_b")


def test_start_fills_blank_placeholder_and_solves_it(workspace, site):
    workspace.write_plugin(build_plugin_source(f"return sum({NUMBERS})", None), input="")
    terminal = workspace.open_terminal("start 1")
    terminal.expect("Watching")
    assert workspace.read("inputs/2020/01.txt") == site.input
    assert "654" in terminal.screen
