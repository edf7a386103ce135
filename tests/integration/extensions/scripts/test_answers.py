"""What the CLI shows, records and submits as a script's answer."""

import shutil
import sys

import pytest

from helpers.host_cli import call_aoc
from helpers.planning import store_answer
from helpers.scripts import CONFIG, PERSONAL_INPUT, write_script
from helpers.workspace import TemporaryWorkspace, build_examples_yaml

ANSWERS_FILE = "answers/2020/01.yaml"
READ_INPUT = "text = open('inputs/{day:02}.txt').read()\n"
PRINT_SUM = "print('Part 1:', sum(map(int, text.split())))\n"
CONSTANT = "does not depend on the input"
# By name: a script that prints the sum of its sample, and the reason why that is not recorded.
SAMPLE_SOLVERS = {
    "imported day": (f"import other_day\n{READ_INPUT}", CONSTANT),
    "crash after sample": (f"{READ_INPUT}print('Part 1: 321')\n1 / 0", CONSTANT),
    "pasted sample": (f"{READ_INPUT}text = '1 20 300'\n{PRINT_SUM}", CONSTANT),
    "sample file": (
        f"sample = open('test.txt').read()\n{READ_INPUT}text = sample\n{PRINT_SUM}",
        CONSTANT,
    ),
    "stale cache": (
        f"import pickle\n{READ_INPUT}text = pickle.load(open('.cache.pkl', 'rb'))\n{PRINT_SUM}",
        CONSTANT,
    ),
    "crash on empty input": (
        f"{READ_INPUT}assert text\ntext = open('test.txt').read()\n{PRINT_SUM}",
        CONSTANT,
    ),
    "pasted sample after parsing": (
        f"{READ_INPUT}first = text.split()[0]\ntext = '1 20 300'\n{PRINT_SUM}",
        CONSTANT,
    ),
}


@pytest.fixture
def workspace_without_examples(script_workspace):
    shutil.rmtree(script_workspace.root / "examples")
    return script_workspace


@pytest.fixture
def online_workspace(script_workspace, site):
    site.input = PERSONAL_INPUT
    return script_workspace


@pytest.fixture(scope="module")
def sample_recording(tmp_path_factory):
    """Run `aoc record --all` once, with a day for each item of SAMPLE_SOLVERS."""
    workspace = TemporaryWorkspace(tmp_path_factory.mktemp("samples"))
    workspace.write("config.yaml", CONFIG)
    workspace.write("2020/test.txt", "1 20 300")
    workspace.write("2020/.cache.pkl", b"V1 20 300\n.")
    workspace.write("2020/other_day.py", "print('Part 1: 321')")
    for day, (source, _) in enumerate(SAMPLE_SOLVERS.values(), 1):
        workspace.write(f"2020/day{day}.py", source.format(day=day))
        workspace.write(f"2020/inputs/{day:02}.txt", PERSONAL_INPUT)
    return workspace, workspace.run_aoc("record --all")


@pytest.mark.parametrize(("day", "name"), list(enumerate(SAMPLE_SOLVERS, 1)))
def test_answer_for_sample_is_not_recorded(sample_recording, day, name):
    workspace, result = sample_recording
    expected_message = f"'321' for part 1 of 2020/inputs/{day:02}.txt {SAMPLE_SOLVERS[name][1]}"
    assert expected_message in result.stderr
    assert not (workspace.root / f"answers/2020/{day:02}.yaml").exists()
    assert result.exit_code == 1


@pytest.mark.skipif(sys.platform == "win32", reason="the command needs a POSIX shell")
@pytest.mark.parametrize("file", ["sample.txt", "input.txt"])
def test_command_that_ignores_its_argument_is_not_recorded(workspace, file):
    workspace.write(
        "config.yaml", "scripts: [{path: '{year}/{day}.sh', command: 'sh {file} {input}'}]"
    )
    workspace.write("2020/1.sh", f"echo Part 1: $(cat {file})")
    workspace.write(f"2020/{file}", "321")
    workspace.write("inputs/2020/01.txt", PERSONAL_INPUT)
    assert CONSTANT in call_aoc(workspace, "record 2020/1").stderr
    assert not (workspace.root / ANSWERS_FILE).exists()


def test_answer_before_crash_requires_force(workspace_without_examples, online_workspace, site):
    write_script(online_workspace, output_source="print('Part 1: 321')\n1 / 0")
    result = call_aoc(online_workspace, "submit")
    assert result.exit_code == 1
    assert "ZeroDivisionError" in result.output
    assert CONSTANT in result.stderr
    assert "--force" in result.stderr
    assert site.submissions == []
    assert call_aoc(online_workspace, "record --part 1 --force").exit_code == 0


def test_script_that_also_checks_its_sample_is_recorded(script_workspace):
    script_workspace.write("2020/sample.txt", "1\n2\n3")
    input_source = READ_INPUT.format(day=1) + "assert open('sample.txt').read()"
    output_source = "print('Part 1:', sum(numbers))"
    script_workspace.write(
        "2020/day1.py", f"{input_source}\nnumbers = map(int, text.split())\n{output_source}"
    )
    assert call_aoc(script_workspace, "record 1 --part 1").exit_code == 0


def test_single_value_is_recorded_only_with_part(workspace_without_examples):
    workspace = workspace_without_examples
    write_script(workspace, output_source="print(second)")
    rejected_result = call_aoc(workspace, "record 1")
    assert "part ?  → 600" in rejected_result.stdout
    assert rejected_result.exit_code == 1
    assert "--part" in rejected_result.stderr
    assert not (workspace.root / ANSWERS_FILE).exists()
    assert call_aoc(workspace, "record 1 --part 2").exit_code == 0
    result = call_aoc(workspace, "run 1 --json")
    assert result.get_columns("part", "status") == [(1, "skipped"), (2, "pass")]


def test_changed_single_value_fails_run_of_all_days(workspace_without_examples):
    store_answer(workspace_without_examples, PERSONAL_INPUT.rstrip(), 1, 654)
    write_script(workspace_without_examples, output_source="print(first + 1)")
    assert call_aoc(workspace_without_examples, "run --all").exit_code == 1


def test_wildcard_in_input_pattern_never_matches_example(workspace_without_examples):
    workspace = workspace_without_examples
    workspace.write("config.yaml", CONFIG.replace("inputs/{day}.txt", "{day}/*.txt"))
    for name, text in {"example": "1", "answers": "2", "mine": PERSONAL_INPUT}.items():
        workspace.write(f"2020/1/{name}.txt", text)
    write_script(workspace)
    assert call_aoc(workspace, "run 1 --json").get_columns("answer") == ["654", "600"]
    workspace.write("2020/1/1_edited.txt", "3")
    result = call_aoc(workspace, "run --all --json")
    assert result.exit_code == 1
    assert "2020/1/1_edited.txt, 2020/1/mine.txt" in result.get_columns("message")[0]


def test_debug_value_is_not_submitted(workspace_without_examples, online_workspace, site):
    write_script(online_workspace, output_source="print(8192)\nprint(first)")
    assert call_aoc(online_workspace, "submit").exit_code == 1
    assert site.submissions == []


def test_value_at_example_position_is_submitted(online_workspace, site):
    write_script(online_workspace, output_source="print('length', 8192)\nprint('so', first)")
    result = online_workspace.run_aoc("submit")
    assert site.submissions == [("1", "654")]
    assert "line:\n| so 654" in result.stderr


def test_script_edited_for_part_two_is_submitted_and_passes(online_workspace, site):
    workspace = online_workspace
    examples = build_examples_yaml("1 2 3", part1=6) + "  - {input: 4 5, part2: 5}"
    workspace.write("examples/2020/01.yaml", examples)
    for variable in ("first", "second"):
        write_script(workspace, output_source=f"print({variable})")
        assert call_aoc(workspace, "submit").exit_code == 0
    assert site.submissions == [("1", "654"), ("2", "600")]
    result = call_aoc(workspace, "run --all --json")
    assert result.exit_code == 0
    assert result.get_columns("part", "status")[-2:] == [(1, "skipped"), (2, "pass")]
    assert call_aoc(workspace, "check").exit_code == 0
    assert workspace.run([sys.executable, "-m", "pytest", "-p", "no:cacheprovider"]).exit_code == 0


def test_fetched_answers_resolve_ambiguous_output(
    workspace_without_examples, online_workspace, site
):
    site.stars = 2
    write_script(online_workspace, output_source="print(*numbers, first, second, sep='\\n')")
    assert "2 accepted answers" in call_aoc(online_workspace, "fetch --all").stdout
    assert call_aoc(online_workspace, "run --all --json").get_columns("status") == ["pass", "pass"]
    assert call_aoc(online_workspace, "fetch --all").exit_code == 0
    assert len(site.get_requests("page")) == 1


def test_labeled_part_one_survives_timeout(workspace_without_examples):
    output_source = "print('Part 1:', first)\nimport time\ntime.sleep(60)"
    write_script(workspace_without_examples, READ_INPUT.format(day=1), output_source)
    result = call_aoc(workspace_without_examples, "run 1 --timeout 2 --json")
    assert result.get_columns("status") == ["solved", "timeout"]


def test_script_reads_params_from_environment(script_workspace):
    examples = build_examples_yaml("1 2 3", part1=60, params="{scale: 10}")
    script_workspace.write("examples/2020/01.yaml", examples)
    output_source = "print('Part 1:', first * int(os.getenv('AOC_PARAM_SCALE', 1)))"
    write_script(script_workspace, output_source=output_source)
    result = call_aoc(script_workspace, "run 1 --part 1 --param scale=2 --json")
    assert result.get_columns("status", "answer") == [("pass", "60"), ("solved", "1308")]
