"""The keys of watch, with plugins."""

import signal
import termios
import time

import pytest
from werkzeug import Response

from helpers.fake_site import ACCEPTED_MESSAGE, render_verdict_page
from helpers.workspace import build_examples_yaml, build_plugin_source


def start_watch(workspace, site, part1="return 654", part2=None, options=""):
    workspace.write_plugin(build_plugin_source(part1, part2), input=site.input)
    terminal = workspace.open_terminal(f"run --watch {options}")
    terminal.expect("Watching")
    return terminal


def test_s_submits_and_updates_mark_without_solving_again(workspace, site):
    workspace.write_plugin(examples="examples: []\n")
    log_run = "open('runs', 'a').write('{}')\n"
    terminal = start_watch(
        workspace, site, log_run.format(1) + "return 654", log_run.format(2) + "return 600"
    )
    for answer in (654, 600):
        terminal.press("s")
        terminal.expect(f"{answer} is right")
        terminal.expect("Watching")
    assert "part 1  ✓ 654" in terminal.screen
    assert "part 2  ✓ 600" in terminal.screen
    assert sorted(workspace.read("runs")) == ["1", "2"]


def test_s_does_not_submit_answer_from_before_latest_save(workspace, site):
    terminal = start_watch(workspace, site)
    workspace.write_plugin(build_plugin_source("time.sleep(600)", None))
    for _ in range(2):  # first together with the save, and then during the new run
        terminal.press("s")
        terminal.expect("no answer since the latest save")
        time.sleep(0.05)
    assert site.submissions == []


def test_s_pressed_during_request_is_discarded(workspace, site):
    def generate_response():
        terminal.press("s")
        time.sleep(0.1)
        yield render_verdict_page(ACCEPTED_MESSAGE)

    terminal = start_watch(workspace, site, part2="return 600")
    site.response_overrides["answer"] = Response(generate_response())
    terminal.press("s")
    terminal.expect("654 is right")
    terminal.expect("Watching")
    terminal.press("q")
    assert terminal.finish() == 0
    assert site.submissions == [("1", "654")]


def test_save_during_page_request_prevents_submission(workspace, site):
    def generate_response():
        workspace.write_plugin(build_plugin_source(None, "return 601"))
        yield site.render_page(is_logged_in=True)

    site.stars = 1
    terminal = start_watch(workspace, site, None, "return 600")
    site.response_overrides["page"] = Response(generate_response())
    terminal.press("s")
    terminal.expect("part 2 has no answer since the latest save")
    assert site.submissions == []


def test_s_does_not_submit_with_failing_draft_or_inputs_off(workspace, site):
    workspace.write_plugin(examples=build_examples_yaml(part1=1, draft="true"))
    terminal = start_watch(workspace, site)
    terminal.press("s")
    terminal.expect("a draft example fails")
    terminal.expect("Watching")
    terminal.press("e")
    terminal.expect("e inputs on")
    assert "01.txt" not in terminal.screen
    terminal.press("s")
    terminal.expect("the inputs are off")
    assert site.submissions == []


def test_s_reports_missing_answer_before_failing_draft(workspace, site):
    workspace.write_plugin(examples=build_examples_yaml(part1=1, draft="true"))
    terminal = start_watch(workspace, site, "raise ValueError")
    terminal.press("s")
    terminal.expect("part 1 produced no answer")


def test_s_does_not_wait_for_other_part(workspace, site):
    workspace.write_plugin(build_plugin_source("return 654", "time.sleep(600)"), input=site.input)
    terminal = workspace.open_terminal("run --watch")
    terminal.expect("654")
    terminal.expect("Busy ")
    terminal.expect(".  s submit")
    terminal.expect("q quit")
    terminal.press("s")
    terminal.expect("654 is right")


@pytest.mark.parametrize("options", ["--no-check", "--input inputs/2020/01.txt", "--example 1"])
def test_s_is_disabled_by_options_that_change_cases(workspace, site, options):
    workspace.write_plugin(examples=build_examples_yaml(part1=654))
    terminal = start_watch(workspace, site, options=options)
    terminal.press("S")
    terminal.expect("Run: aoc submit")
    assert site.submissions == []


def test_capital_s_overrides_warning_only_after_it_was_shown(workspace, site):
    site.answers[0] = "0"
    terminal = start_watch(workspace, site, "return 0")
    terminal.press("S")
    terminal.expect("sentinel value")
    terminal.expect("Watching")
    assert site.submissions == []
    terminal.press("S")
    terminal.expect("0 is right")


def test_r_shows_description_and_enter_reruns(workspace, site):
    terminal = start_watch(workspace, site)
    terminal.press("r")
    terminal.expect("restless")
    terminal.expect("Watching")
    terminal.press("\r")
    terminal.expect("654")
    assert "restless" not in terminal.screen


@pytest.mark.parametrize("signal_number", [None, signal.SIGINT, signal.SIGTERM])
def test_terminal_echo_is_restored_on_exit(workspace, site, signal_number):
    def is_echo_enabled():
        return bool(termios.tcgetattr(terminal.child.child_fd)[3] & termios.ECHO)

    terminal = start_watch(workspace, site)
    assert not is_echo_enabled()
    if signal_number:
        terminal.child.kill(signal_number)
    else:
        terminal.press("q")
    terminal.child.wait()
    assert is_echo_enabled()


def test_keys_from_pipe_are_ignored(workspace, site):
    workspace.write_plugin(build_plugin_source("return 654"))
    with workspace.start_aoc("start 1") as process:
        process.stdin.write("s\n")
        process.stdin.close()
        assert any("Ctrl-C stops" in line for line in process.stderr)
        time.sleep(0.2)
        process.terminate()
    assert site.submissions == []


def start_watch_with_queued_answer(workspace, site):
    """Queue 654 during a lockout, and return the terminal."""
    terminal = start_watch(workspace, site, "return 704")
    site.lockout_message = "You have 2s left to wait."
    terminal.press("s")
    terminal.expect("too high")
    workspace.write_plugin(build_plugin_source("return 654", None))
    terminal.expect("654")
    terminal.expect("Watching")
    terminal.press("s")
    terminal.expect("654 is queued")
    return terminal


@pytest.mark.parametrize("action", ["save", "\x1b", "e"])
def test_queued_answer_is_cancelled(workspace, site, action):
    terminal = start_watch_with_queued_answer(workspace, site)
    if action == "save":
        workspace.write_plugin(build_plugin_source("return 654  # edited", None))
    else:
        terminal.press(action)
    terminal.expect("no longer queued")
    terminal.expect("\rWatching")  # without the lockout's countdown
    terminal.press("q")
    assert terminal.finish() == 0
    assert site.submissions == [("1", "704")]


def test_queued_answer_is_submitted_at_most_once(workspace, site):
    terminal = start_watch_with_queued_answer(workspace, site)
    message = "You gave an answer too recently. You have 1s left to wait."
    site.response_overrides["answer"] = Response(render_verdict_page(message))
    terminal.expect("No verdict")
    terminal.expect("\rWatching")
    terminal.press("q")
    assert terminal.finish() == 0
    assert site.submissions == [("1", "704"), ("1", "654")]
