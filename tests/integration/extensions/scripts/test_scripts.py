"""A script as a solver: its failures, and its use in every command."""

import sys

import pytest

from helpers.planning import store_answer
from helpers.script_runs import list_answers, run_cases, run_examples, run_inputs
from helpers.scripts import LABELED_OUTPUT, write_script


@pytest.mark.parametrize(
    ("source", "expected_message"),
    [
        ("open(0).read()\n1 / 0", 'File "2020/day1.py", line 2'),
        ("open(0).read()\nprint(8)\nexit(3)", "exited with an error"),
        ("while True: print('x' * 99_999)", "more than 16 MiB"),
        ("open(0).read()", "printed no answer"),
        ("open(0).read()\nprint(1, 2, 3, sep='\\n')", "| 1\n| 2\n| 3\n"),
        ("print(8)", "did not read its input"),
        ("print(len(open('mine01.txt').read()))", 'input: "2020/mine01.txt"'),
        ("open('../data/2020-1')", 'input: "data/2020-1"'),
        ("import subprocess\nsubprocess.run(['curl', '--version'])", "use the network"),
        ("import os\nos.system('curl --version')", "use the network"),
        ("import aocd\naocd.get_data(day=2)", "asks aocd for 2020 day 2"),
    ],
)
def test_failing_script_gives_an_error_that_names_the_cause(
    script_workspace, source, expected_message
):
    script_workspace.write("2020/day1.py", source)
    script_workspace.write("2020/mine01.txt", "abc")
    results = run_inputs(script_workspace, parts=(1,))
    assert list_answers(results) == [("error", None)]
    assert expected_message in results[0].message


def test_failing_scripts_do_not_affect_other_days(script_workspace):
    sources = ["while True: pass", "while True: print('x' * 99_999)", "1 / 0", "print(input())"]
    for day, source in enumerate(sources, 1):
        script_workspace.write(f"2020/day{day}.py", source)
        script_workspace.write(f"2020/inputs/{day:02}.txt", "7")
    run = script_workspace.run_aoc("run --all --part 1 --no-check --timeout 2 --json")
    assert run.get_columns("status") == ["timeout", "error", "error", "solved"]
    assert run.get_columns("answer") == [None, None, None, "7"]
    assert "while True: pass" in run.get_columns("message")[0]


def test_helper_that_submits_an_answer_is_blocked(script_workspace, site):
    submit_source = (
        "import urllib.request\nurllib.request.urlopen(os.environ['AOC_URL'] + 'answer', b'x')"
    )
    write_script(script_workspace, output_source=submit_source)
    assert "tried to use the network" in run_examples(script_workspace)[0].message
    assert not site.requests


def test_labeled_part_1_passes_although_part_2_crashes(script_workspace):
    write_script(script_workspace, output_source="print('Part 1:', first)\n1 / 0")
    statuses = [result.status.value for result in run_cases(script_workspace)]
    assert statuses == ["pass", "error", "solved", "skipped"]


def test_script_with_a_pasted_input_passes_only_for_stored_answers(script_workspace):
    write_script(script_workspace, "text = '4 50 600'")
    store_answer(script_workspace, "4\n50\n600", 1, 654)
    assert [result.status.value for result in run_inputs(script_workspace)] == ["pass", "error"]


def test_invalid_entry_fails_the_command_with_its_line(workspace):
    workspace.write("config.yaml", "scripts:\n  - path: '{year}/{day}.py'")
    run = workspace.run_aoc("run --all")
    assert run.exit_code > 0
    assert "config.yaml:2: no file matches" in run.output


def test_script_works_in_every_command(script_workspace, site):
    script_workspace.write("2020/inputs/01.txt", site.input)
    write_script(script_workspace)
    assert script_workspace.run_aoc("submit").exit_code == 0
    assert script_workspace.run_aoc("record").exit_code == 0
    assert site.submissions == [("1", "654")]
    assert script_workspace.run_aoc("bench --json --budget 0.1").json["ok"]
    assert "(2020/day1.py)" in script_workspace.run_aoc("bench --markdown --budget 0").stdout
    pytest_run = script_workspace.run([sys.executable, "-m", "pytest", "-vp", "no:cacheprovider"])
    assert "examples/2020/01.yaml::2020/day1.py part2[example 1] PASSED" in pytest_run.stdout
    terminal = script_workspace.open_terminal("run --watch")
    terminal.expect("Watching")
    write_script(script_workspace, output_source="print('Part 1: saved')")
    terminal.expect("saved, expected 6")
    terminal.press("q")
    write_script(script_workspace, output_source=f"breakpoint()\n{LABELED_OUTPUT}")
    debugger_run = script_workspace.run_aoc(
        "run --pdb --no-check --json", stdin=b"p first * 2\nc\n"
    )
    assert "1308" in debugger_run.stderr
    assert debugger_run.get_columns("status") == ["pass"] * 2


def test_draft_for_a_script_is_saved_in_the_shared_examples_file(script_workspace, site):
    script_workspace.write("2020/inputs/01.txt", site.input)
    (script_workspace.root / "examples/2020/01.yaml").unlink()
    write_script(script_workspace)
    script_workspace.run_aoc("fetch 1")
    script_workspace.write_plugin()
    assert script_workspace.run_aoc("check --json").get_columns("plugin", "status") == [
        ("aoc_2020_01", "fail"),
        ("2020/day1.py", "pass"),
    ]


def test_discovery_lists_only_directories_that_can_match(script_workspace):
    write_script(script_workspace)
    for directory in (".git/2020", "venv/2020", "2020/deep"):
        script_workspace.write(f"{directory}/day2.py", "")
    tracing_source = """
import sys
EVENTS = ("os.listdir", "os.scandir")
sys.addaudithook(lambda event, args: event in EVENTS and print("<", args[0], file=sys.stderr))
from aoc_hooks.__main__ import main
main()
"""
    lines = script_workspace.run([sys.executable, "-c", tracing_source, "list"]).stderr.splitlines()
    prefix = f"< {script_workspace.root}"
    listed_directories = {line.removeprefix(prefix) for line in lines if line.startswith(prefix)}
    assert listed_directories == {"", "/2020"}


def test_input_path_without_a_year_is_not_used_for_another_year(workspace):
    workspace.write("config.yaml", "scripts: [{path: '{year}/{day}.py', input: 'data/{day}.txt'}]")
    workspace.write("2020/1.py", "print(open('data/1.txt').read())")
    workspace.write("data/1.txt", "7")
    workspace.write_plugin(name="aoc_2021_01")
    run = workspace.run_aoc("run --all --part 1 --json")
    assert run.get_columns("year", "answer") == [(2020, "7")]
