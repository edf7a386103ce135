"""`aoc run --changed`."""

import random
import shutil
import venv

import pytest

from aoc_hooks.runner.batch import run_batch
from aoc_hooks.runner.options import RunOptions, RunScope
from aoc_hooks.runner.reporter import Reporter
from aoc_hooks.session import Session
from aoc_hooks.workers.launcher import Launcher
from aoc_hooks.workspace.answers import compute_sha256
from helpers.workspace import build_plugin_source

CONFIG = 'scripts: [{path: "{year}/day{day}.py", input: "{year}/input{day}.txt"}]\n'
LIBRARY_DIRECTORY = ".venv/lib/python3.15/site-packages"
EDIT_COUNT = 30


def build_answers(text, answer):
    entry = f"{{part1: {{answer: '{answer}', origin: recorded}}}}"
    return f"version: 1\ninputs:\n  {compute_sha256(text)}: {entry}\n"


def build_script(imports, expression):
    return f"import {imports}\nnumber = int(open(0).read())\nprint('Part 1:', {expression})\n"


# By path: the content with which every puzzle passes, and contents that make one fail.
# None means that the file does not exist.
VARIANTS = {
    "config.yaml": (CONFIG, CONFIG.replace("input{day}", "other{day}")),
    "plugins/aoc_2020_01/__init__.py": (
        build_plugin_source("return int(data) + helper.VALUE", None, preamble="import helper"),
        build_plugin_source("return 0", None),
    ),
    "plugins/helper.py": ("from inner import VALUE", "VALUE = 0", None),
    "plugins/inner.py": ("VALUE = 1", "VALUE = 2", None),
    "plugins/helper/__init__.py": (None, "VALUE = 3"),
    "plugins/aoc_2020_01/examples.yaml": (
        "examples: [{file: small.txt, part1: 2}]",
        "examples: [{file: small.txt, part1: 3}]",
    ),
    "plugins/aoc_2020_01/small.txt": ("1", "2", None),
    "inputs/2020/01.txt": ("10", "11", None),
    "inputs/2020/01.friend.txt": (None, "invalid"),
    "answers/2020/01.yaml": (build_answers("10", 11), build_answers("10", 12)),
    "2020/day2.py": (build_script("statistics", "statistics.mode([number])"), "1 / 0"),
    "2020/statistics.py": (None, "mode = len"),
    "2020/input2.txt": ("20", "21", None),
    "answers/2020/02.yaml": (build_answers("20", 20), build_answers("20", 21)),
    "examples/2020/02.yaml": (None, "examples: [{input: 5, part1: 6}]"),
    "examples/2020/2.yaml": (None, "title: misnamed"),
    "2021/day3.py": (build_script("os", "number + int(open('offset.dat').read())"), "1 / 0"),
    "2021/offset.dat": ("1", "2", None),
    "2021/input3.txt": ("30", ""),
    "answers/2021/03.yaml": (build_answers("30", 31), "damaged"),
    "2022/day4.py": (build_script("library", "number + library.VALUE"), "1 / 0"),
    "2022/library.py": (None, "VALUE = 7"),
    "2022/input4.txt": ("40", "41"),
    "answers/2022/04.yaml": (build_answers("40", 41), build_answers("40", 42)),
    f"{LIBRARY_DIRECTORY}/library.py": ("VALUE = 1", "VALUE = 22", None),
}


def write_variant(workspace, name, content):
    if content is not None:
        workspace.write(name, content)
    elif name.endswith("__init__.py"):
        shutil.rmtree((workspace.root / name).parent, ignore_errors=True)
    else:
        (workspace.root / name).unlink(missing_ok=True)


@pytest.fixture
def run_all(workspace, monkeypatch):
    """Return a function that runs every solver, with one launcher for speed."""
    for name in ("VIRTUAL_ENV", "CONDA_PREFIX", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(workspace.home))
    venv.create(workspace.root / ".venv", symlinks=True)
    for name, (passing_content, *_) in VARIANTS.items():
        write_variant(workspace, name, passing_content)
    launcher = Launcher()

    def run_solvers(skips_unchanged):
        session = Session(workspace.root, launcher)
        options = RunOptions(scope=RunScope.MULTIPLE_PUZZLES, skips_unchanged=skips_unchanged)
        solvers = session.registry.local_solvers
        with session.create_pool() as pool:
            return run_batch(session.workspace, solvers, options, pool, Reporter()).results

    yield run_solvers
    launcher.close()


def list_failures(results):
    failures = [result for result in results if not result.status.is_ok]
    return [(result.solver.name, result.name, result.part, result.status) for result in failures]


def list_executed_days(results):
    executed = [result for result in results if result.message != "unchanged since it passed"]
    return sorted({result.solver.puzzle.day for result in executed})


def test_every_breaking_edit_after_a_pass_is_detected(workspace, run_all):
    for name, (passing_content, *failing_contents) in VARIANTS.items():
        for content in failing_contents:
            assert list_failures(run_all(skips_unchanged=True)) == []
            write_variant(workspace, name, content)
            assert list_failures(run_all(skips_unchanged=True)) != [], (name, content)
            write_variant(workspace, name, passing_content)


def test_random_edits_give_same_failures_as_full_run(workspace, run_all):
    generator = random.Random(2024)
    edited_names = []
    skipped_day_count = 0
    for _ in range(EDIT_COUNT):
        if generator.random() < len(edited_names) / 3:
            name = edited_names.pop(generator.randrange(len(edited_names)))
            write_variant(workspace, name, VARIANTS[name][0])
        else:
            edited_names.append(name := generator.choice(list(VARIANTS)))
            write_variant(workspace, name, generator.choice(VARIANTS[name][1:]))
        results = run_all(skips_unchanged=True)
        assert list_failures(results) == list_failures(run_all(skips_unchanged=False)), edited_names
        skipped_day_count += 4 - len(list_executed_days(results))
    assert skipped_day_count > EDIT_COUNT


def test_only_dependent_puzzles_run_again(workspace, run_all):
    assert list_executed_days(run_all(skips_unchanged=False)) == [1, 2, 3, 4]
    assert list_executed_days(run_all(skips_unchanged=True)) == []
    workspace.write("plugins/inner.py", "VALUE = 1  # edited")
    workspace.write("2021/offset.dat", "1")  # the same content
    workspace.write("2020/day5.py", build_script("os", "number"))
    workspace.write("2020/input5.txt", "50")
    assert list_executed_days(run_all(skips_unchanged=True)) == [1, 5]
    assert list_executed_days(run_all(skips_unchanged=False)) == [1, 2, 3, 4, 5]


def test_variable_that_helper_reads_is_dependency(workspace, run_all, monkeypatch):
    workspace.write("2021/settings.py", "import os\nget = os.getenv")
    workspace.write("2021/day3.py", build_script("settings", "settings.get('SIZE', number + 1)"))
    run_all(skips_unchanged=True)
    monkeypatch.setenv("SIZE", "5")
    assert list_executed_days(run_all(skips_unchanged=True)) == [3]


def test_reader_of_file_that_another_puzzle_writes_always_runs(workspace, run_all):
    writer = build_script("os; open('../2021/offset.dat', 'w').write('1')", "number")
    workspace.write("2020/day2.py", writer)
    run_all(skips_unchanged=True)
    run_all(skips_unchanged=True)
    assert 3 in list_executed_days(run_all(skips_unchanged=True))


def test_changed_file_mode_is_detected(workspace, run_all):
    run_all(skips_unchanged=True)
    (workspace.root / "2021/offset.dat").chmod(0o755)
    assert list_executed_days(run_all(skips_unchanged=True)) == [3]


@pytest.mark.parametrize(
    "statement",
    ["os.system('true')", "open('offset.dat').read(); open('offset.dat', 'a').write(' ')"],
    ids=["subprocess", "modifies a file that it read"],
)
def test_puzzle_with_uncertain_dependencies_always_runs(workspace, run_all, statement):
    workspace.write("2021/day3.py", build_script(f"os; {statement}", "number + 1"))
    run_all(skips_unchanged=True)
    assert list_executed_days(run_all(skips_unchanged=True)) == [3]


def test_summary_and_json_count_unchanged_solvers(workspace):
    preamble = "OFFSET = os.environ.get('OFFSET', '')"
    workspace.write_plugin(build_plugin_source("return OFFSET or 1", preamble=preamble), input="x")
    assert workspace.run_aoc("run --all --changed").exit_code == 0
    assert "1 unchanged" in workspace.run_aoc("run --all --changed").stdout
    result = workspace.run_aoc("run --changed --json")
    assert result.exit_code == 0
    assert result.get_columns("plugin", "status") == [("aoc_2020_01", "skipped")]
    workspace.env["OFFSET"] = "5"
    assert workspace.run_aoc("run --changed --json").get_columns("answer") == ["5", "2"]


def test_damaged_record_or_later_failure_causes_full_run(workspace):
    workspace.write_plugin(input="x")
    workspace.write("bad.txt", "")
    workspace.run_aoc("run --changed")
    [record_path] = workspace.home.rglob("passed.json")
    record_path.write_text('{"passed": {"2020/1": [1, 2, [3]]}}')
    assert workspace.run_aoc("run --changed --json").get_columns("status") == ["solved"] * 2
    assert workspace.run_aoc("run 1 --input bad.txt").exit_code == 1
    assert workspace.run_aoc("run --changed --json").get_columns("status") == ["solved"] * 2


def test_command_solver_is_never_skipped_as_unchanged(workspace):
    workspace.write("config.yaml", 'scripts: [{path: "{year}/{day}.sh", command: "sh {file}"}]')
    workspace.write("2020/1.sh", 'read number; echo "Part 1: $number"')
    workspace.write("inputs/2020/01.txt", "7\n")
    workspace.run_aoc("run --changed")
    assert workspace.run_aoc("run --changed --json").get_columns("answer")[0] == "7"
