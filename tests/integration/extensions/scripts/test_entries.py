"""The keys `call`, `part`, `day`, `imports`, `command` and `build`, and finder packages."""

import shutil
import sys

import psutil
import pytest

from helpers.entries import EXPECTED_RESULTS, run_for_results, write_entries, write_puzzle_data
from helpers.workspace import build_examples_yaml, build_plugin_source, wait_until

PERSONAL_INPUT = "4\n50\n600\n"
PATTERN_ENTRY = {"path": "{year}/day{day}.py"}
READ_NUMBERS = "numbers = [int(word) for word in open(0).read().split()]\n"
SCRIPT_SOURCE = READ_NUMBERS + "print('Part 1:', sum(numbers))\nprint('Part 2:', max(numbers))\n"
FUNCTIONS_SOURCE = """\
def parse(text): return [int(word) for word in text.split()]
def part1(numbers): return sum(numbers)
def part2(numbers): return max(numbers)
def solve(numbers):
    yield sum(numbers)
    yield max(numbers)
def print_answers(text): print('Part 1:', sum(parse(text)), '\\nPart 2:', max(parse(text)))
if __name__ == "__main__":
    raise SystemExit("it was run as a program")
"""
C_SOURCE = r"""#include <stdio.h>
int main(void) {
    int number, sum = 0, max = 0;
    while (scanf("%d", &number) == 1) { sum += number; if (number > max) max = number; }
    printf("Part 1: %d\nPart 2: %d\n", sum, max);
}
"""
C_ENTRY = {"path": "{year}/day{day}.c", "build": "cc {file} -o day{day}", "command": "./day{day}"}
SHELL_ENTRY = {"path": "{year}/day{day}.sh", "command": "sh {file}"}
SHELL_SOURCE = "awk '{ s += $1; if ($1 > m) m = $1 } END { print s; print m }'"
requires_c_compiler = pytest.mark.skipif(not shutil.which("cc"), reason="there is no C compiler")


def create_day_entry(path, day, **keys):
    return {"path": path, "year": 2020, "day": day} | keys


def write_shell_solver(workspace, source, **keys):
    write_puzzle_data(workspace)
    workspace.write("2020/day1.sh", source)
    write_entries(workspace, SHELL_ENTRY | keys)


def get_first_messages(result):
    """Return the message of each day's first result."""
    return dict(reversed(result.get_columns("day", "message")))


def test_every_form_of_call_gives_both_answers(workspace, start_method):
    calls = [
        ["part1(parse(text))", "part2([*map(int, lines)])"],
        "part1(parse(open(path).read())), part2(parse(path.read_text()))",
        "solve([int(line) for line in lines])",
        "print_answers(text)",
    ]
    workspace.write("functions.py", FUNCTIONS_SOURCE)
    entries = [
        create_day_entry("functions.py", day, call=call) for day, call in enumerate(calls, 1)
    ]
    write_entries(workspace, *entries)
    for entry in entries:
        write_puzzle_data(workspace, entry["day"])
    assert run_for_results(workspace, "run --all") == EXPECTED_RESULTS * len(calls)


def test_one_file_for_two_days_is_checked_for_both(workspace):
    workspace.write("intcode.py", SCRIPT_SOURCE)
    write_entries(workspace, create_day_entry("intcode.py", 5), create_day_entry("intcode.py", 9))
    workspace.write("examples/2020/05.yaml", build_examples_yaml('"1\\n2"', part1=4))
    workspace.write("examples/2020/09.yaml", build_examples_yaml('"1\\n2"', part1=3))
    result = workspace.run_aoc("check --json")
    assert result.exit_code == 1
    assert result.get_columns("plugin", "status") == [
        ("intcode.py@2020/5", "fail"),
        ("intcode.py@2020/9", "pass"),
    ]


def test_call_runs_parts_in_separate_processes_that_can_use_a_pool(workspace):
    source = """\
from multiprocessing import Pool
calls = []
def convert(line): return int(line)
def reduce_lines(lines, function):
    calls.append(1)
    with Pool(2) as pool: return function(pool.map(convert, lines)) * len(calls)
"""
    write_puzzle_data(workspace)
    workspace.write("2020/day1.py", source)
    call = ["reduce_lines(lines, sum)", "reduce_lines(lines, max)"]
    write_entries(workspace, PATTERN_ENTRY | {"call": call})
    assert run_for_results(workspace) == EXPECTED_RESULTS


def test_call_without_a_valid_answer_is_an_error(workspace):
    cases = {
        1: (["missing(text)"], "'call:' at config.yaml:2: missing(text)"),
        2: (["parse(text)"], "the list [4, 50, 600] is not an answer"),
        3: ("parse(text)", "3 values"),
        4: (["part1([1, 2])"], "did not read its input"),
    }
    workspace.write("functions.py", FUNCTIONS_SOURCE)
    entries = [create_day_entry("functions.py", day, call=call) for day, (call, _) in cases.items()]
    write_entries(workspace, *entries)
    for day in cases:
        workspace.write(f"inputs/2020/{day:02}.txt", PERSONAL_INPUT)
    result = workspace.run_aoc("run --all --json")
    assert result.exit_code == 1
    for day, (_, expected_message) in cases.items():
        assert (day, "error") in result.get_columns("day", "status")
        assert expected_message in get_first_messages(result)[day]


def test_last_day_needs_no_function_for_part_2(workspace):
    workspace.write("inputs/2020/25.txt", PERSONAL_INPUT)
    workspace.write("2020/day25.py", "def part1(text): return len(text)")
    write_entries(workspace, PATTERN_ENTRY | {"call": ["part1(text)", "part2(text)"]})
    assert run_for_results(workspace, "run 25") == [("solved", "8"), ("skipped", None)]


def test_entries_for_each_part_run_as_one_solver(workspace):
    write_puzzle_data(workspace)
    workspace.write("2020/1/silver.py", READ_NUMBERS + "print(sum(numbers))")
    workspace.write("2020/1/gold.py", READ_NUMBERS + "print(max(numbers))")
    write_entries(
        workspace,
        {"path": "{year}/{day}/gold.py", "part": 2},
        {"path": "{year}/{day}/silver.py", "part": 1},
    )
    assert run_for_results(workspace, "run --all") == EXPECTED_RESULTS


def test_day_entry_overrides_the_script_and_input_of_a_pattern(workspace):
    workspace.write("2020/day1.py", "1 / 0")
    workspace.write("2020/inputs/01.txt", PERSONAL_INPUT)
    workspace.write("2020/other.py", SCRIPT_SOURCE.replace("open(0)", "open('program.txt')"))
    workspace.write("2020/program.txt", "7 8")
    write_entries(
        workspace,
        PATTERN_ENTRY | {"input": "{year}/inputs/{day}.txt"},
        create_day_entry("2020/other.py", 1, input="2020/program.txt"),
    )
    assert run_for_results(workspace, "run --all") == [("solved", "15"), ("solved", "8")]


def test_imports_is_suggested_validated_and_applied(workspace):
    workspace.write("src/util/sums.py", FUNCTIONS_SOURCE)
    for day in (1, 2, 3):
        write_puzzle_data(workspace, day)
        workspace.write(f"2020/day{day}.py", "import sums\nsums.print_answers(open(0).read())")
    write_entries(
        workspace,
        create_day_entry("2020/day1.py", 1),
        create_day_entry("2020/day2.py", 2, imports=["src/utils"]),
        create_day_entry("2020/day3.py", 3, imports=["src/util"]),
    )
    result = workspace.run_aoc("run --all --json")
    assert 'imports: ["src/util"]' in get_first_messages(result)[1]
    assert "config.yaml:3: 'imports:' names src/utils" in get_first_messages(result)[2]
    assert result.get_columns("status", "answer")[-4:] == EXPECTED_RESULTS


def test_labeled_answers_on_stderr_are_used_if_stdout_is_empty(workspace):
    source = f"""\
import logging
{READ_NUMBERS}
logging.warning('rows 3')
logging.warning('part one = %d', sum(numbers))
logging.warning('part two = %d', max(numbers))
"""
    write_puzzle_data(workspace)
    workspace.write("2020/day1.py", source)
    write_entries(workspace, PATTERN_ENTRY)
    assert run_for_results(workspace) == EXPECTED_RESULTS


def test_invalid_key_exits_with_its_line(workspace):
    workspace.write("config.yaml", 'scripts:\n  - path: "{year}/day{day}.py"\n    part: 3\n')
    result = workspace.run_aoc("list")
    assert result.exit_code == 2
    assert "config.yaml:3: " in result.stderr


def test_path_with_shell_syntax_stays_one_argument(workspace, start_method):
    write_puzzle_data(workspace)
    workspace.env["AOC_SESSION"] = "secret"
    directory_name = "a 'b' \"c\" $(touch ran) `touch ran` {day} ;"
    workspace.root = workspace.root.rename(workspace.root.with_name(directory_name))
    check = '[ $# = 2 ] && [ -f "$1/config.yaml" ] && [ -z "$AOC_SESSION" ] || exit 9\n'
    workspace.write("2020/day1 $(touch ran).sh", f'{check}{SHELL_SOURCE} "$2"')
    keys = {"command": "sh {file} {workspace} {input}", "build": "sh {file} {workspace} {file}"}
    write_entries(workspace, {"path": "{year}/day{day} *.sh"} | keys)
    assert run_for_results(workspace) == EXPECTED_RESULTS
    assert not list(workspace.root.parent.rglob("ran"))


def test_fetch_saves_the_input_where_a_command_opens_it(workspace, site):
    site.input = PERSONAL_INPUT
    workspace.write(
        "2020/day1.sh", f"{SHELL_SOURCE} data/1.txt | sed '1s/^/Part 1: /; 2s/^/Part 2: /'"
    )
    write_entries(workspace, SHELL_ENTRY | {"input": "{year}/data/{day}.txt"})
    assert workspace.run_aoc("fetch 2020/1").exit_code == 0
    assert workspace.read("2020/data/1.txt") == PERSONAL_INPUT
    assert run_for_results(workspace, "run 1 --no-check") == EXPECTED_RESULTS[2:]


def test_command_with_part_placeholder_runs_once_per_part(workspace):
    write_shell_solver(workspace, f'{SHELL_SOURCE} | sed -n "$1p"', command="sh {file} {part}")
    assert run_for_results(workspace) == EXPECTED_RESULTS


def assert_failures_are_isolated(workspace, cases, timeout_seconds):
    """Run one failing command per day, followed by a plugin that must still succeed."""
    entries = []
    for day, (source, keys, _) in enumerate(cases, 1):
        workspace.write(f"inputs/2020/{day:02}.txt", PERSONAL_INPUT)
        workspace.write(f"2020/{day}/main.sh", source)
        entries.append(create_day_entry(f"2020/{day}/main.sh", day, command="sh {file}") | keys)
    write_entries(workspace, *entries)
    workspace.write_plugin(input="abc", name="aoc_2020_20")
    result = workspace.run_aoc(f"run --all --timeout {timeout_seconds} --json")
    assert result.exit_code == 1
    assert result.get_columns("answer")[-2:] == ["3", "6"]
    for day, (_, _, expected_message) in enumerate(cases, 1):
        assert expected_message in get_first_messages(result)[day]

    def has_no_remaining_process():
        directories = (process.info["cwd"] or "" for process in psutil.process_iter(["cwd"]))
        return not any(str(workspace.root) in directory for directory in directories)

    wait_until(has_no_remaining_process)


def test_failing_command_or_build_does_not_affect_other_solvers(workspace, start_method):
    cases = [
        ("", {"build": "sh -c 'echo bad token >&2; exit 3'"}, "| bad token"),
        ("", {"build": "no-such-compiler {file}"}, "no-such-compiler"),
        ("", {"build": "yes"}, "more than 16 MiB"),
        ("", {"command": "./missing"}, "./missing"),
        ("", {"command": "{file}"}, "Permission denied"),
        ("cat; kill -SEGV $$", {}, "killed by SIGSEGV"),
        ("sleep 987 & yes", {}, "more than 16 MiB"),
        ("sleep 987 & yes >&2", {}, "more than 16 MiB"),
    ]
    assert_failures_are_isolated(workspace, cases, timeout_seconds=30)


def test_command_timeout_kills_detached_children(workspace, start_method):
    cases = [("setsid sleep 987 & sleep 987", {}, "stopped after 1 s")]
    assert_failures_are_isolated(workspace, cases, timeout_seconds=1)


def test_build_runs_once_for_all_days_and_is_not_timed(workspace):
    write_shell_solver(workspace, SHELL_SOURCE, build="sh -c 'sleep 1.5; echo built >> log'")
    write_puzzle_data(workspace, 2)
    workspace.write("2020/day2.sh", SHELL_SOURCE)
    assert run_for_results(workspace, "run --all --timeout 1") == EXPECTED_RESULTS * 2
    assert workspace.read("2020/log") == "built\n"
    assert workspace.run_aoc("bench 1 --budget 0 --json").json["total"] < 1
    assert workspace.read("2020/log") == "built\n" * 2


@pytest.fixture
def mixed_workspace(workspace):
    """Make day 1 a C program, day 2 a script, day 3 a file of functions and day 4 a plugin."""
    workspace.write("2020/day1.c", C_SOURCE)
    workspace.write("2020/day2.py", SCRIPT_SOURCE)
    workspace.write("2020/day3.py", FUNCTIONS_SOURCE)
    bodies = (f"return {function}(map(int, data.split()))" for function in ("sum", "max"))
    workspace.write_plugin(build_plugin_source(*bodies), name="aoc_2020_04")
    call_entry = create_day_entry("2020/day3.py", 3, call="solve(parse(text))")
    write_entries(workspace, C_ENTRY, PATTERN_ENTRY, call_entry)
    for day in (1, 2, 3, 4):
        write_puzzle_data(workspace, day)
    return workspace


@requires_c_compiler
def test_every_solver_kind_runs_with_both_start_methods(mixed_workspace, start_method):
    assert run_for_results(mixed_workspace, "run --all") == EXPECTED_RESULTS * 4


@requires_c_compiler
def test_every_solver_kind_works_with_check_record_bench_and_pytest(mixed_workspace):
    assert run_for_results(mixed_workspace, "check") == EXPECTED_RESULTS[:2] * 4
    assert "8 of 8 answers" in mixed_workspace.run_aoc("record --all").stdout
    assert set(mixed_workspace.run_aoc("run --all --json").get_columns("status")) == {"pass"}
    benchmark = mixed_workspace.run_aoc("bench --budget 0 --json")
    assert benchmark.exit_code == 0
    assert len(benchmark.get_columns("total")) == 4
    assert min(benchmark.get_columns("total")) > 0
    assert "8 passed" in mixed_workspace.run([sys.executable, "-m", "pytest", "-q"]).stdout


@requires_c_compiler
@pytest.mark.parametrize(
    ("day", "path", "old_code", "new_code"),
    [
        (1, "2020/day1.c", "sum, max)", "sum, max + (max > 9))"),
        (2, "2020/day2.py", "max(numbers)", "max(numbers) + (max(numbers) > 9)"),
        (3, "2020/day3.py", "yield max(numbers)", "yield max(numbers) + (max(numbers) > 9)"),
        (4, "plugins/aoc_2020_04/__init__.py", "return max", "return (len(data) > 6) + max"),
    ],
    ids=["command", "script", "call", "plugin"],
)
def test_solver_kind_can_be_submitted_and_watched(
    mixed_workspace, site, day, path, old_code, new_code
):
    site.input = PERSONAL_INPUT
    assert mixed_workspace.run_aoc(f"submit {day}").exit_code == 0
    assert site.submissions == [("1", "654")]
    terminal = mixed_workspace.open_terminal(f"run {day} --watch")
    terminal.expect("Watching")
    mixed_workspace.write(path, mixed_workspace.read(path).replace(old_code, new_code))
    terminal.expect("601")
    terminal.press("q")
    assert terminal.finish() == 0


def test_solvers_in_two_languages_are_compared(workspace):
    workspace.write("inputs/2020/02.txt", PERSONAL_INPUT)
    workspace.write("2020/day2.py", SCRIPT_SOURCE)
    workspace.write("2020/day2.sh", SHELL_SOURCE.replace("print m", "print m + 1"))
    write_entries(workspace, PATTERN_ENTRY, SHELL_ENTRY)
    output = workspace.run_aoc("run --all").stdout
    assert "disagree" in output
    assert "2020/day2.py gives 600" in output


def install_finder(workspace, name, source):
    metadata_directory = f"../home/site/{name}-1.dist-info"
    workspace.write(f"../home/site/{name}.py", f"from aoc_hooks import Program, hookimpl\n{source}")
    workspace.write(f"{metadata_directory}/METADATA", f"Name: {name}\nVersion: 1\n")
    entry_points = f"[aoc_hooks.finders]\n{name} = {name}\n"
    workspace.write(f"{metadata_directory}/entry_points.txt", entry_points)
    workspace.env["PYTHONPATH"] += f":{workspace.home / 'site'}"


def test_failing_finder_package_does_not_affect_other_packages(workspace):
    valid_source = """\
@hookimpl
def find_solvers(workspace):
    print('searching')
    yield Program(2020, 1, 'x', 'sh {file}', ['a b/sums.sh'])
"""
    write_puzzle_data(workspace)
    workspace.write("a b/sums.sh", SHELL_SOURCE)
    install_finder(workspace, "valid", valid_source)
    install_finder(workspace, "broken", "import missing")
    result = workspace.run_aoc("run --all --json")
    assert result.exit_code == 1
    assert result.get_columns("status", "answer")[1:] == EXPECTED_RESULTS
    assert "The package broken" in result.get_columns("message")[0]
    assert workspace.run_aoc("run 1").exit_code == 0
