"""`aoc submit`: the checks that prevent a submission."""

from datetime import UTC, datetime, timedelta

import pytest

from helpers.host_cli import call_aoc
from helpers.planning import store_answer
from helpers.scripts import CONFIG
from helpers.workspace import build_examples_yaml, build_plugin_source

HI_ROWS = ["#..#..###", "#..#...#.", "####...#.", "#..#...#.", "#..#...#.", "#..#..###"]
UNKNOWN_LETTER_ROWS = [HI_ROWS[0] + ".####", *(row + "..#.." for row in HI_ROWS[1:])]


def submit_return_value(workspace, expression, options=""):
    workspace.write_plugin(build_plugin_source(f"return {expression}"))
    return call_aoc(workspace, f"submit 1 {options}")


def test_answer_excluded_by_earlier_verdicts_is_not_submitted(workspace, site):
    for submission_count, answer in enumerate([700, 600, "abc"], 1):
        assert call_aoc(workspace, f"submit 1 --answer {answer}").exit_code == 1
        future_time = datetime.now(UTC) + timedelta(seconds=100 * submission_count)
        workspace.set_clock(future_time.isoformat())
    for answer in (700, 701, 1000, 600, 99, -5, "abc"):
        result = call_aoc(workspace, f"submit 1 --force --answer={answer}")
        assert result.exit_code == 1
        assert "known to be wrong" in result.stderr
    assert "known to be wrong" in submit_return_value(workspace, 701, "--force").stderr
    assert submit_return_value(workspace, 654).exit_code == 0
    result = submit_return_value(workspace, 655, "--part 1")
    assert result.exit_code == 1
    assert "the site accepted 654" in result.stderr
    assert len(site.submissions) == 4


@pytest.mark.parametrize(
    ("answer", "warning"),
    [
        (654, "equals part 1's answer"),
        (3, "equals an example's answer"),
        (0, "is a common sentinel value"),
        (-1, "is a common sentinel value"),
    ],
)
def test_suspicious_answer_requires_force(workspace, site, answer, warning):
    site.stars = 1
    source = build_plugin_source(part2=f"return {answer}")
    workspace.write_plugin(source, build_examples_yaml(part1=3), site.input)
    store_answer(workspace, site.input.rstrip(), 1, 654)
    for command in ("submit", f"submit --answer={answer}"):
        result = call_aoc(workspace, command)
        assert result.exit_code == 1
        assert f"answer '{answer}' for part 2 {warning}. Pass --force" in result.stderr
    assert site.submissions == []
    call_aoc(workspace, "submit --force")
    assert site.submissions == [("2", str(answer))]


@pytest.mark.parametrize("text", ["None", "inf", "nan", "True", "False"])
def test_sentinel_text_is_not_submitted(workspace, site, text):
    result = submit_return_value(workspace, repr(text))
    assert f"answer '{text}' for part 1 is a common sentinel value" in result.stderr
    assert site.submissions == []


@pytest.mark.parametrize(
    "expression",
    [
        "None",
        "''",
        "True",
        "False",
        "float('inf')",
        "float('nan')",
        repr("\n".join(UNKNOWN_LETTER_ROWS)),
        repr("\n".join(HI_ROWS[:5])),
    ],
)
def test_invalid_return_value_is_not_submitted(workspace, site, expression):
    assert submit_return_value(workspace, expression).exit_code == 1
    assert site.submissions == []


def test_recorded_answer_is_ignored_and_force_overrides_examples(workspace, site):
    workspace.write_plugin(examples=build_examples_yaml(part1=1, draft="true"), input=site.input)
    store_answer(workspace, site.input.rstrip(), 1, 1, origin="recorded")
    assert submit_return_value(workspace, 654).exit_code == 1
    assert submit_return_value(workspace, 654, "--force").exit_code == 0
    assert site.submissions == [("1", "654")]


def test_answer_for_input_of_another_account_is_not_submitted(workspace, site):
    workspace.write("inputs/2020/01.txt", site.input[:-3])
    assert "differs from this account's" in submit_return_value(workspace, 654).stderr
    assert site.submissions == []


def test_accepted_answer_of_another_account_is_not_reported_as_star(workspace, site):
    workspace.write("inputs/2020/01.txt", "another account's")
    store_answer(workspace, "another account's", 1, 654)
    result = submit_return_value(workspace, 654, "--part 1")
    assert result.exit_code == 1
    assert "differs from this account's" in result.stderr
    assert "★" not in result.stdout


def test_example_answer_is_not_submitted_for_invalid_input(workspace, site):
    workspace.write_plugin(examples=build_examples_yaml(part1=3), input="404 Not Found")
    assert "produced no answer" in call_aoc(workspace, "submit 1").stderr
    assert not site.requests


def test_answer_is_not_submitted_if_answers_file_is_unwritable(workspace, site):
    workspace.write("answers/2020", "a file instead of a directory")
    assert "could not be stored" in call_aoc(workspace, "submit 1 --answer 5").stderr
    assert site.submissions == []


def test_script_answer_that_ignores_input_requires_force(workspace, site):
    workspace.write("config.yaml", CONFIG)
    workspace.write("2020/day1.py", "open(0).read()\nprint('Part 1:', 600 + 54)")
    assert "Pass --force" in call_aoc(workspace, "submit 2020/1").stderr
    assert site.submissions == []
    assert call_aoc(workspace, "submit 2020/1 --force").exit_code == 0


def test_script_crash_after_part1_is_shown(workspace, site):
    workspace.write("config.yaml", CONFIG)
    workspace.write("2020/day1.py", "print('Part 1:', sum(map(int, open(0))))\n1 / 0")
    assert "ZeroDivisionError" in call_aoc(workspace, "submit 2020/1").output
    assert site.submissions == [("1", "654")]


def test_unwritten_part_is_not_reported_as_error(workspace, site):
    workspace.write_plugin(build_plugin_source("return 654", None), "examples: []\n")
    assert "not written yet" in call_aoc(workspace, "submit 1 --part 2").stderr
