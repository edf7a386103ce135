"""The `solve` hook, which answers both parts in one pass."""

import pytest

from helpers.workspace import IMPORTS, build_examples_yaml

LOG_CALL = "open('log', 'a').write(f'{data}{n} ')"


def build_solve_source(*lines):
    body = "".join(f"    {line}\n" for line in lines)
    return f"{IMPORTS}@hookimpl\ndef solve(data, n=1):\n{body}"


@pytest.mark.parametrize("lines", [["yield len(data)", "yield n"], ["return len(data), n"]])
def test_solve_runs_once_for_each_text_and_params(workspace, lines):
    examples = build_examples_yaml(part1=3)
    examples += "  - {input: abc, part2: 1}\n  - {input: abc, params: {n: 2}, part2: 2}\n"
    workspace.write_plugin(build_solve_source(LOG_CALL, *lines), examples, input="x")
    assert workspace.run_aoc("run 1 --json").get_columns("answer") == ["3", "1", "2", "1", "1"]
    assert sorted(workspace.read("log").split()) == ["abc1", "abc2", "x1"]


def test_solve_supports_part_2_alone_and_bench(workspace):
    workspace.write_plugin(build_solve_source("yield 5", "yield 6"), input="x")
    assert workspace.run_aoc("run 1 --part 2 --json").get_columns("part", "answer") == [(2, "6")]
    assert workspace.run_aoc("bench --json --budget 0.1").json["ok"]


def test_yielded_answer_survives_crash_and_part_1_alone_does_not_resume(workspace):
    workspace.write_plugin(build_solve_source("yield 8", LOG_CALL, "os._exit(1)"), input="x")
    assert workspace.run_aoc("run 1 --part 1").exit_code == 0
    assert not (workspace.root / "log").exists()
    rows = workspace.run_aoc("run 1 --json").get_columns("status", "answer")
    assert rows == [("solved", "8"), ("error", None)]


def test_yielded_answer_is_printed_before_solve_finishes(workspace):
    workspace.write_plugin(build_solve_source("yield 'early'", "time.sleep(600)"), input="x")
    with workspace.start_aoc("run 1") as process:
        process.stdout.readline()  # the heading
        first_result_line = process.stdout.readline()
        process.kill()
    assert "early" in first_result_line


@pytest.mark.parametrize("command", ["run 1", "run --all"])
def test_crash_in_solve_is_printed_once(workspace, command):
    workspace.write_plugin(build_solve_source("1 / 0"), input="x")
    output = workspace.run_aoc(command).stdout
    assert output.count("ZeroDivisionError") == 1
    assert output.count("as above") == 1


def test_timeout_restarts_for_each_part(workspace):
    source = build_solve_source("time.sleep(2)", "yield 1", "time.sleep(2)", "yield 2")
    workspace.write_plugin(source, input="x")
    assert workspace.run_aoc("run 1 --timeout 3.5 --json").get_columns("answer") == ["1", "2"]
