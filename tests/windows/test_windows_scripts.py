"""Scripts and commands on Windows. `.ci/windows` runs this under Wine."""

import json
import os
import sys

import pytest

from helpers.scripts import (
    EXPECTED_RESULTS,
    LABELED_OUTPUT,
    read_workspace_files,
    write_script,
    write_script_puzzle,
)
from helpers.windows import create_workspace
from helpers.workspace import build_examples_yaml

READ_INPUT_FILE = "text = open('inputs/01.txt').read()"


@pytest.fixture
def script_workspace(tmp_path):
    return write_script_puzzle(create_workspace(tmp_path))


def set_command(workspace, command):
    entry = {"path": "{year}/day{day}.py", "input": "{year}/inputs/{day}.txt", "command": command}
    workspace.write("config.yaml", json.dumps({"scripts": [entry]}))


def run_day(workspace):
    return workspace.run_aoc("run 1 --json").get_columns("status", "answer")


@pytest.mark.parametrize("program_name", ["kotlin", "python"])
def test_command_runs_the_batch_file_that_is_first_on_path(script_workspace, program_name):
    batch_source = f'@set LAUNCHER=batch\r\n@"{sys.executable}" %*\r\n'
    batch_file = script_workspace.write(f"../home/bin/{program_name}.bat", batch_source)
    script_workspace.env["PATH"] = f"{batch_file.parent}{os.pathsep}{script_workspace.env['PATH']}"
    set_command(script_workspace, f"{program_name} {{file}}")
    write_script(script_workspace, "assert os.environ['LAUNCHER']\ntext = open(0).read()")
    assert run_day(script_workspace) == EXPECTED_RESULTS


def test_command_that_opens_a_crlf_input_file_gets_each_input(script_workspace):
    script_workspace.write("2020/inputs/01.txt", "4\r\n50\r\n600\r\n")
    set_command(script_workspace, f"'{sys.executable}' {{file}}")
    input_source = "text = open('inputs/01.txt', newline='').read()\nassert '\\r' not in text"
    write_script(script_workspace, input_source)
    files_before = read_workspace_files(script_workspace)
    assert run_day(script_workspace) == EXPECTED_RESULTS
    assert read_workspace_files(script_workspace) == files_before


def test_input_path_in_another_case_is_redirected(script_workspace):
    write_script(script_workspace, "text = open('Inputs/01.TXT').read()")
    assert run_day(script_workspace) == EXPECTED_RESULTS


def test_pool_child_prints_non_ascii_text(script_workspace):
    script_workspace.env["PYTHONUTF8"] = "0"  # the default before Python 3.15
    output_source = f"""
import multiprocessing
if __name__ == "__main__":
    with multiprocessing.Pool(1) as pool: pool.apply(print, ["\\u2588"])
    exec({LABELED_OUTPUT!r})
"""
    write_script(script_workspace, READ_INPUT_FILE, output_source)
    assert run_day(script_workspace) == EXPECTED_RESULTS


def test_python_command_prints_non_ascii_text(script_workspace):
    script_workspace.env["PYTHONUTF8"] = "0"  # the default before Python 3.15
    set_command(script_workspace, f"'{sys.executable}' {{file}}")
    write_script(script_workspace, output_source=f"print('\\u2588')\n{LABELED_OUTPUT}")
    assert run_day(script_workspace) == EXPECTED_RESULTS


def test_retry_with_an_argument_preserves_a_renamed_file(script_workspace):
    script_workspace.write("2020/best.txt", "original")
    input_source = "os.rename('best.txt', 'best.old')\ntext = open(sys.argv[1]).read()"
    write_script(script_workspace, input_source)
    assert script_workspace.run_aoc("run 1 --no-check").exit_code == 0
    assert script_workspace.read("2020/best.old") == "original"


@pytest.mark.parametrize("is_command", [False, True])
def test_record_stores_only_answers_that_pass_the_control_run(script_workspace, is_command):
    if is_command:
        set_command(script_workspace, f"'{sys.executable}' {{file}}")
    answers_path = script_workspace.root / "answers/2020/01.yaml"
    (script_workspace.root / "examples/2020/01.yaml").unlink()
    write_script(script_workspace, "open(0).read()\ntext = '4 50 600'")
    result = script_workspace.run_aoc("record 1")
    assert "Not recorded" in result.output
    assert not answers_path.exists()
    write_script(script_workspace)
    assert script_workspace.run_aoc("record 1").exit_code == 0
    assert "654" in answers_path.read_text(encoding="utf-8")


def test_script_reads_params_from_environment(script_workspace):
    examples = build_examples_yaml("1 2 3", part1=60, params="{scale: 10}")
    script_workspace.write("examples/2020/01.yaml", examples)
    output_source = "print('Part 1:', first * int(os.getenv('AOC_PARAM_SCALE', 1)))"
    write_script(script_workspace, output_source=output_source)
    result = script_workspace.run_aoc("run 1 --part 1 --param scale=2 --json")
    assert result.get_columns("status", "answer") == [("pass", "60"), ("solved", "1308")]


def test_changed_reruns_script_after_its_data_file_is_edited(script_workspace):
    script_workspace.write("2020/extra.dat", "")
    write_script(script_workspace, f"{READ_INPUT_FILE} + ' ' + Path('extra.dat').read_text()")
    assert script_workspace.run_aoc("run --changed").exit_code == 0
    assert "1 unchanged" in script_workspace.run_aoc("run --changed").stdout
    script_workspace.write("2020/extra.dat", "7")
    assert "fail" in script_workspace.run_aoc("run --changed --json").get_columns("status")
