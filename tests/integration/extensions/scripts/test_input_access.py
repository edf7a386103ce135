"""The ways in which a Python script gets its input, and in which it returns its answers."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from helpers.script_runs import (
    POOL_START_METHODS,
    READ_INPUT_FILE,
    list_answers,
    run_cases,
    run_examples,
    run_inputs,
)
from helpers.scripts import (
    CONFIG,
    EXPECTED_RESULTS,
    LABELED_OUTPUT,
    PERSONAL_INPUT,
    read_workspace_files,
    write_script,
)
from helpers.workspace import build_examples_yaml

LOADER_MODULE = """\
from pathlib import Path
def load(year, day):
    path = Path(__file__).parents[1] / f'{year}/inputs/{day:02}.txt'
    assert path.exists()
    return path.read_text()
"""


@pytest.mark.parametrize(
    "input_source",
    [
        "text = sys.stdin.read()",
        "text = open(0).read()",
        "text = open('/dev/stdin').read()",
        "text = ' '.join(fileinput.input())",
        "text = open(sys.argv[1]).read()",
        "text = open('inputs/01.txt').read()",
        "text = open(file='2020/inputs/01.txt', mode='rb').read().decode()",
        r"text = open(r'C:\Users\me\aoc\2020\inputs\01.txt').read()",
        "text = (Path(__file__).parent / 'inputs/01.txt').read_text()",
        "text = os.read(os.open('../2020/inputs/01.txt', os.O_RDONLY), 99).decode()",
        "import numpy\ntext = ' '.join(map(str, numpy.loadtxt('inputs/01.txt', int)))",
        "from common.files import load\ntext = load(2020, 1)",
        "from aocd import data as text",
        "import aocd\ntext = aocd.get_data(day=1, year=2020)",
        "from aocd import *\ntext = data",
        "lazy from aocd import data\ntext = data",
        "text = open(sys.argv[1] + '.sample' if sys.argv[1:] else 'inputs/01.txt').read()",
        "import glob\ntext = open(*glob.glob('inputs/*.txt')).read()",
        "from aocd import lines\ntext = ' '.join(lines)",
        "from aocd.models import Puzzle\ntext = Puzzle(2020, 1).input_data",
        "from aocd import puzzle\ntext = puzzle.input_data_path.read_text()",
    ],
)
def test_script_reads_each_input_with_or_without_a_personal_input(script_workspace, input_source):
    script_workspace.write("common/files.py", LOADER_MODULE)
    write_script(script_workspace, input_source)
    files_before = read_workspace_files(script_workspace)
    assert list_answers(run_cases(script_workspace)) == EXPECTED_RESULTS
    assert read_workspace_files(script_workspace) == files_before
    (script_workspace.root / "2020/inputs/01.txt").unlink()
    assert list_answers(run_examples(script_workspace)) == EXPECTED_RESULTS[:2]


@pytest.mark.parametrize(
    "output_source",
    [
        "print(first)\nprint(second)\nsys.exit()",
        "print(f'They weigh {first} in all.')\nprint(f'The heaviest is {second}!')",
        "os.write(1, f'p1={first} p2={second}'.encode())",
        "from aocd import submit\nsubmit(first)\nsubmit(second, part='b')",
        "from aocd import puzzle\npuzzle.answer_b, puzzle.answer_a = second, first",
        "import threading, time\ndef main(): time.sleep(0.1); print(first); print(second)\n"
        "threading.Thread(target=main).start()",
        "from concurrent.futures import ThreadPoolExecutor\npool = ThreadPoolExecutor()\n"
        "print(*pool.map(int, [first, second]), sep='\\n')",
    ],
)
def test_answers_are_collected_from_each_output_method(script_workspace, output_source):
    write_script(script_workspace, output_source=output_source)
    assert list_answers(run_cases(script_workspace)) == EXPECTED_RESULTS


@pytest.mark.parametrize("pool_start_method", POOL_START_METHODS)
def test_pool_children_read_the_same_input(script_workspace, pool_start_method):
    output_source = f"""
import multiprocessing
def get_answer(index): return [first, second][index]
if __name__ == "__main__":
    with multiprocessing.get_context("{pool_start_method}").Pool(2) as pool:
        print(*pool.map(get_answer, [0, 1]), sep="\\n")
"""
    write_script(script_workspace, READ_INPUT_FILE, output_source)
    assert list_answers(run_cases(script_workspace)) == EXPECTED_RESULTS


@pytest.mark.parametrize("suffix", ["", "\n", "\r\n\r\n"])
def test_example_has_the_trailing_newlines_of_the_personal_input(script_workspace, suffix):
    script_workspace.write("2020/inputs/01.txt", f"4\n50\n600{suffix}")
    script_workspace.write("2020/day1.py", "print('Part 1:', open(0).read().count('\\n') - 2)")
    expected_answer = str(suffix.count("\n"))
    assert run_inputs(script_workspace)[0].answer == expected_answer
    assert run_examples(script_workspace)[0].answer == expected_answer


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_input_file_with_bom_and_crlf_is_decoded(script_workspace, encoding):
    content = PERSONAL_INPUT.replace("\n", "\r\n").encode(encoding)
    script_workspace.write("2020/inputs/01.txt", content)
    write_script(script_workspace, READ_INPUT_FILE)
    assert list_answers(run_cases(script_workspace)) == EXPECTED_RESULTS


def test_input_path_in_another_case_is_redirected_if_it_is_the_same_file(script_workspace):
    directory = script_workspace.root / "2020/inputs"
    if not (directory / "01.TXT").exists():  # imitate a case-insensitive file system
        os.link(directory / "01.txt", directory / "01.TXT")
    write_script(script_workspace, "text = open('inputs/01.TXT').read()")
    assert list_answers(run_cases(script_workspace)) == EXPECTED_RESULTS


@pytest.mark.parametrize("version", ["3.9", "3.10"])
def test_pathlib_imported_at_start_up_reads_each_input(script_workspace, version):
    pyenv_root = Path(os.environ.get("PYENV_ROOT", "~/.pyenv")).expanduser()
    candidates = [*pyenv_root.glob(f"versions/{version}.*/bin/python")]
    python = next(iter(candidates), None) or shutil.which(f"python{version}")
    if not python or subprocess.run([python, "-V"], capture_output=True).returncode:
        pytest.skip(f"Python {version} is not installed")
    script_workspace.write("config.yaml", f"{CONFIG}python: {python}")
    startup_file = script_workspace.write("../home/startup/sitecustomize.py", "import pathlib")
    script_workspace.env["PYTHONPATH"] = str(startup_file.parent)
    output_source = f"Path('out').write_text(text)\nassert Path('out').exists()\n{LABELED_OUTPUT}"
    write_script(script_workspace, "text = Path('inputs/01.txt').read_text()", output_source)
    assert list_answers(run_cases(script_workspace)) == EXPECTED_RESULTS


def test_input_that_a_script_saves_becomes_the_personal_input(script_workspace):
    (script_workspace.root / "2020/inputs/01.txt").unlink()
    script_workspace.write("inputs/2020/01.txt", PERSONAL_INPUT)
    saving = "from aocd import data\nopen('inputs/01.txt', 'w').write(data)"
    write_script(script_workspace, f"{saving}\n{READ_INPUT_FILE}")
    for _ in range(2):
        assert list_answers(run_cases(script_workspace))[:4] == EXPECTED_RESULTS
        assert script_workspace.read("2020/inputs/01.txt") == PERSONAL_INPUT.rstrip()


def test_only_the_attempt_that_read_the_input_is_shown(script_workspace):
    write_script(script_workspace, "print('got', len(sys.argv))\ntext = open(sys.argv[1]).read()")
    stderr = script_workspace.run_aoc("run 1 --no-check").stderr
    assert "got 2" in stderr
    assert "got 1" not in stderr


def test_argument_is_passed_at_once_after_an_example_needed_it(script_workspace):
    input_source = (
        "open('attempts', 'a').write(str(len(sys.argv)))\ntext = open(sys.argv[1]).read()"
    )
    script_workspace.write("2020/attempts", "")
    write_script(script_workspace, input_source)
    assert list_answers(run_cases(script_workspace)) == EXPECTED_RESULTS
    assert script_workspace.read("2020/attempts") == "2"


@pytest.mark.parametrize(
    "backup",
    [
        "os.rename('best.txt', 'best.old')",
        "os.replace('best.txt', 'best.old')\nPath('best.txt').write_text('new')",
        "import shutil\nshutil.copy('best.txt', 'best.old')\nos.remove('best.txt')",
    ],
)
def test_retry_with_an_argument_preserves_moved_content(script_workspace, backup):
    script_workspace.write("2020/best.txt", "original")
    write_script(script_workspace, f"{backup}\ntext = open(sys.argv[1]).read()")
    assert list_answers(run_inputs(script_workspace)) == EXPECTED_RESULTS[2:]
    assert script_workspace.read("2020/best.old") == "original"


def test_retry_with_an_argument_does_not_see_the_first_attempts_cache(script_workspace):
    input_source = """
if not os.path.exists('cache'):
    Path('cache').write_text(open(sys.argv[1]).read() if sys.argv[1:] else '1 2 3')
text = Path('cache').read_text()
"""
    write_script(script_workspace, input_source)
    assert list_answers(run_inputs(script_workspace)) == EXPECTED_RESULTS[2:]


def test_part_placeholder_in_args_runs_the_script_for_each_part(script_workspace):
    script_workspace.write("config.yaml", CONFIG + "    args: --part {part}")
    write_script(script_workspace, output_source="print([first, second][int(sys.argv[2]) - 1])")
    assert list_answers(run_cases(script_workspace)) == EXPECTED_RESULTS


def test_args_and_answers_keys_apply_and_an_unused_param_skips_its_example(script_workspace):
    keys = "    args: -n {day} {input}\n    answers: ['T(\\d+)', 'B(\\d+)']"
    script_workspace.write("config.yaml", CONFIG + keys)
    output_source = "print(1, sys.argv[2], f'B{second} T{first}')"
    write_script(script_workspace, "text = open(sys.argv[3]).read()", output_source)
    script_workspace.write("examples/2020/01.yaml", build_examples_yaml(part1=1, params="{n: 1}"))
    results = run_cases(script_workspace)
    assert list_answers(results) == [("skipped", None), *EXPECTED_RESULTS[2:]]
    assert "AOC_PARAM_N" in results[0].message
    assert script_workspace.run_aoc("check").exit_code == 1


@pytest.mark.parametrize("command_key", ["", "    command: python3 {file}"])
def test_params_are_exported_and_inherited_ones_are_unset(script_workspace, command_key):
    script_workspace.write("config.yaml", CONFIG + command_key)
    script_workspace.env |= {"AOC_PARAM_SCALE": "7", "AOC_PARAM_OFFSET": "7"}
    adjustment = (
        "first *= int(os.getenv('AOC_PARAM_SCALE', 1))\n"
        "second += int(os.getenv('AOC_PARAM_OFFSET', 0))\n"
    )
    write_script(script_workspace, output_source=adjustment + LABELED_OUTPUT)
    results = run_inputs(script_workspace, params={"scale": "2"})
    assert [result.answer for result in results] == ["1308", "600"]


def test_aocd_shim_provides_the_puzzle_and_collects_answers(script_workspace):
    examples = "title: Sheep\n" + build_examples_yaml("1 2 3", part1=6, part2=3)
    script_workspace.write("examples/2020/01.yaml", examples)
    output_source = """
import aocd, numpy
from aocd.examples import Example
from aocd.exceptions import PuzzleUnsolvedError
from aocd.models import Puzzle, User
day, year = aocd.get_day_and_year()
puzzle = Puzzle(year=year, day=day, user=User("token"))
[example] = puzzle.examples
assert example == Example(input_data="1 2 3", answer_a="6", answer_b="3")
assert (example.input_data, example.answers, example.extra) == ("1 2 3", ("6", "3"), None)
assert (puzzle.title, puzzle.url[-10:], puzzle.answered_a) == ("Sheep", "2020/day/1", False)
assert puzzle.unlock_time(local=False).isoformat() == "2020-12-01T00:00:00-05:00"
assert puzzle.unlock_time() == puzzle.unlock_time(local=False)
puzzle.answer_a = numpy.array([float(first)])
assert puzzle.answer_a == str(first) and puzzle.answered_a
aocd.submit(complex(second), part="b", day=day, year=year, reopen=False)
"""
    write_script(script_workspace, "from aocd import data as text", output_source)
    assert list_answers(run_cases(script_workspace)) == EXPECTED_RESULTS


def test_missing_aocd_example_names_the_file_to_create(script_workspace):
    shutil.rmtree(script_workspace.root / "examples")
    write_script(script_workspace, "from aocd import puzzle\npuzzle.examples[0]")
    assert "Add the example to examples/2020/01.yaml" in run_inputs(script_workspace)[0].message
