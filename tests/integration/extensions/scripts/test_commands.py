"""How a `command:` gets its input, and how a `build:` is observed."""

import json
import shutil

import pytest

from aoc_hooks.models.task import FileOpened, Instrument
from helpers.pool import run_in_pool
from helpers.script_runs import list_answers, run_cases, run_examples, run_inputs
from helpers.scripts import EXPECTED_RESULTS, PERSONAL_INPUT, read_workspace_files

SOLVE = (
    """awk '{ s += $1; if ($1 > m) m = $1 } END { print "Part 1:", s+0; print "Part 2:", m+0 }'"""
)
CONSTANT_ANSWER_WARNING = "does not depend on the input"


def write_command(workspace, source, **keys):
    workspace.write("2020/day1.sh", source)
    entry = {
        "path": "{year}/day{day}.sh",
        "input": "{year}/inputs/{day}.txt",
        "command": "sh {file}",
    }
    workspace.write("config.yaml", json.dumps({"scripts": [entry | keys]}))


@pytest.mark.parametrize(
    "source",
    [
        SOLVE,
        f"cat /dev/stdin | {SOLVE}",
        f"{SOLVE} inputs/01.txt",
        f"{SOLVE} ../2020/inputs/01.txt",
        f'{SOLVE} "$(dirname "$0")/inputs/01.txt"',
        "sh neighbor.sh inputs/01.txt",
        "exec sh ../library/solve.sh",
        "sh ../library/solve.sh inputs/01.txt",
    ],
)
def test_command_solves_each_input_and_passes_the_control_run(script_workspace, source):
    for name in ("2020/neighbor.sh", "library/solve.sh"):
        script_workspace.write(name, f'{SOLVE} "$@"')
    write_command(script_workspace, source)
    files_before = read_workspace_files(script_workspace)
    results = run_cases(script_workspace, needs_control_run=True)
    assert list_answers(results) == EXPECTED_RESULTS
    assert [result.outcome.warning for result in results] == [None] * 4
    assert read_workspace_files(script_workspace) == files_before


def test_input_larger_than_a_pipe_buffer_is_delivered_or_reported_as_unread(script_workspace):
    other_input = script_workspace.write("large.txt", "1\n" * 200_000)
    write_command(script_workspace, SOLVE)
    assert run_inputs(script_workspace, inputs=other_input)[0].answer == "200000"
    write_command(script_workspace, "echo Part 1: 8", input="unused{day}/*")
    assert "did not read" in run_inputs(script_workspace, inputs=other_input)[0].message


def test_program_outside_the_source_directory_runs_in_the_copy(script_workspace):
    script_workspace.write("bin/solve", f"#!/bin/sh\n{SOLVE} inputs/01.txt").chmod(0o755)
    write_command(script_workspace, "", command="../bin/solve")
    assert list_answers(run_cases(script_workspace)) == EXPECTED_RESULTS


def test_example_of_a_fixed_file_command_changes_no_file(script_workspace):
    write_command(script_workspace, f"{SOLVE} inputs/01.txt | tee output.txt; rm inputs/01.txt")
    files_before = read_workspace_files(script_workspace)
    assert list_answers(run_examples(script_workspace)) == EXPECTED_RESULTS[:2]
    assert read_workspace_files(script_workspace) == files_before


def test_fixed_file_with_crlf_gives_the_same_answer_as_stdin(script_workspace):
    script_workspace.write("2020/inputs/01.txt", PERSONAL_INPUT.replace("\n", "\r\n"))
    write_command(script_workspace, "echo Part 1: $(cat inputs/01.txt | wc -c)")
    assert run_inputs(script_workspace)[0].answer == str(len(PERSONAL_INPUT))


def test_failure_in_the_copy_names_the_alternatives_and_leaves_answer_unverified(script_workspace):
    script_workspace.write("2020/library/solve.sh", f"{SOLVE} inputs/01.txt")
    write_command(script_workspace, "sh library/solve.sh")
    result = run_examples(script_workspace)[0]
    assert result.answer is None
    assert "read stdin, or add {input}" in result.message
    result = run_inputs(script_workspace, needs_control_run=True)[0]
    assert "is unverified" in result.outcome.warning


def test_example_does_not_overwrite_input_outside_the_source_directory(script_workspace):
    script_workspace.write("data/01.txt", PERSONAL_INPUT)
    write_command(script_workspace, f"{SOLVE} ../data/01.txt", input="data/{day}.txt")
    assert list_answers(run_cases(script_workspace)) == EXPECTED_RESULTS
    assert script_workspace.read("data/01.txt") == PERSONAL_INPUT


@pytest.mark.parametrize(
    ("source", "command"),
    [
        (f"{SOLVE} sample.txt", "sh {file}"),
        (f"sh ../library/empty.sh && {SOLVE} sample.txt", "sh {file}"),
        (f"{SOLVE} sample.txt", "sh {file} {input}"),
        (f"{SOLVE} inputs/01.txt", "sh {file} {input}"),
    ],
)
def test_control_run_detects_a_command_that_opens_another_file(script_workspace, source, command):
    script_workspace.write("2020/sample.txt", "1\n20\n300\n")
    script_workspace.write("library/empty.sh", "")
    write_command(script_workspace, source, command=command)
    result = run_inputs(script_workspace, needs_control_run=True)[0]
    assert CONSTANT_ANSWER_WARNING in result.outcome.warning


def test_answer_that_a_command_cached_for_an_example_is_not_recorded(script_workspace):
    source = f'[ -f cache ] || {SOLVE} "$1" > cache; cat cache'
    write_command(script_workspace, source, command="sh {file} {input}")
    run_examples(script_workspace)
    run = script_workspace.run_aoc("record 1")
    assert run.exit_code == 1
    assert "Not recorded" in run.output
    assert not (script_workspace.root / "answers/2020/01.yaml").exists()


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
def test_node_reads_dev_stdin(script_workspace):
    source = """
const numbers = require('fs').readFileSync('/dev/stdin', 'utf8').trim().split('\\n').map(Number);
console.log(`Part 1: ${numbers.reduce((a, b) => a + b)}\\nPart 2: ${Math.max(...numbers)}`);
"""
    script_workspace.write("2020/day1.js", source)
    write_command(script_workspace, "", path="{year}/day{day}.js", command="node {file}")
    assert list_answers(run_cases(script_workspace)) == EXPECTED_RESULTS


def test_build_reports_included_headers_to_watch(script_workspace):
    header = script_workspace.write("common/grid.h", "")
    write_command(script_workspace, f'#include "../common/grid.h"\n{SOLVE}', build="true")
    _, events = run_in_pool(script_workspace, instrument=Instrument.FILE_LOG)
    assert str(header) in [event.path for event in events if isinstance(event, FileOpened)]


def test_days_that_build_one_program_from_their_own_directories_conflict(workspace):
    for day in (1, 2):
        workspace.write(f"2020/day{day}/main.c", "")
    entry = {"path": "{year}/day{day}/main.c", "build": "cc main.c -o ../sol", "command": "../sol"}
    workspace.write("config.yaml", json.dumps({"scripts": [entry]}))
    assert workspace.run_aoc("run --all").stdout.count("overwrite each other") == 2
