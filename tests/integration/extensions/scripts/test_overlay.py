"""On any input but the personal one, a script changes no file and sees no cache."""

import sys

import pytest

from aoc_hooks.models.task import AccessKind, FileOpened, Instrument
from helpers.pool import run_in_pool
from helpers.script_runs import (
    POOL_SOURCE,
    POOL_START_METHODS,
    READ_INPUT_FILE,
    list_answers,
    run_cases,
    run_examples,
    run_inputs,
)
from helpers.scripts import (
    EXPECTED_RESULTS,
    LABELED_OUTPUT,
    PERSONAL_INPUT,
    read_workspace_files,
    write_script,
)
from helpers.workspace import wait_until

CHANGE_SOURCES = {
    "write": "open('out.txt', 'w').write(text)\nassert open('out.txt').read() == text",
    "append": "open('notes.txt', 'a').write('!')\nassert Path('notes.txt').read_text() == 'mine!'",
    "update": "with open('notes.txt', 'r+') as file: file.write('w')\nos.truncate('notes.txt', 2)\n"
    "assert open('notes.txt').read() == 'wi'",
    "replace": "Path('new').write_text('9')\nos.replace('new', 'inputs/01.txt')",
    "in place": "for line in fileinput.input('inputs/01.txt', inplace=True): print(9)",
    "remove": "os.remove('inputs/01.txt')\nassert os.listdir('inputs') == []",
    "rename": "Path('notes.txt').rename('old.txt')\n"
    "assert sorted(p.name for p in Path().glob('*.txt')) == ['old.txt']",
    "directories": "import shutil\nos.makedirs('a/b')\nshutil.copy2('notes.txt', 'a/b')\n"
    "os.chdir('a')\nassert open('b/notes.txt').read() == open('../notes.txt').read()\n"
    "os.chdir('..')\nshutil.rmtree('a')\nshutil.rmtree('inputs')\n"
    "assert not Path('inputs').exists()",
    "numpy": "import numpy\nnumpy.save('n.npy', [7])\nnumpy.savetxt('n.csv', numpy.load('n.npy'))\n"
    "assert numpy.loadtxt('n.csv') == 7",
    "shelve": "import shelve\nwith shelve.open('memo') as memo: memo['k'] = 1\n"
    "assert shelve.open('memo')['k']",
    "tempfile": "import tempfile\nwith tempfile.TemporaryDirectory() as d: Path(d, 'f').touch()\n"
    "tempfile.NamedTemporaryFile(dir='.', delete=False).write(b'x')",
    "link to the input": "open('link', 'w').write('9')",
    "outside the workspace": "Path('~/memo').expanduser().write_text('9')",
    "saving the input": "from aocd import data\nopen('inputs/01.txt', 'w').write(data)",
    **{f"{method} pool": POOL_SOURCE.format(method) for method in POOL_START_METHODS},
}
CACHING_SOURCE = """
cache = Path('{}').expanduser()
if not cache.exists(): cache.write_text(f'Part 1: {{first}}\\nPart 2: {{second}}')
print(cache.read_text())
"""


def write_caching_script(workspace, cache_path):
    input_source = f"{READ_INPUT_FILE} or '0'"
    write_script(workspace, input_source, CACHING_SOURCE.format(cache_path))


@pytest.mark.parametrize(
    ("name", "start_method"),
    [*((name, "fork") for name in CHANGE_SOURCES), ("directories", "spawn"), ("numpy", "spawn")],
    indirect=["start_method"],
)
def test_example_and_other_input_change_no_file(script_workspace, start_method, name):
    script_workspace.write("2020/notes.txt", "mine")
    other_input = script_workspace.write("other.txt", "7\n8")
    (script_workspace.root / "2020/link").symlink_to("inputs/01.txt")
    write_script(script_workspace, READ_INPUT_FILE, f"{CHANGE_SOURCES[name]}\n{LABELED_OUTPUT}")
    files_before = read_workspace_files(script_workspace)
    results = run_cases(script_workspace, inputs=other_input)
    assert list_answers(results) == [*EXPECTED_RESULTS[:2], ("solved", "15"), ("solved", "8")]
    assert read_workspace_files(script_workspace) == files_before
    assert not (script_workspace.home / "memo").exists()


@pytest.mark.parametrize(
    "change",
    [
        "import io\nio.FileIO('inputs/01.txt', 'w')",
        "import posix\nposix.remove('inputs/01.txt')",
        "os.link('inputs/01.txt', 'twin')",
        "os.rename('inputs', 'moved')",
    ],
)
def test_change_that_cannot_be_redirected_is_blocked(script_workspace, change):
    write_script(script_workspace, READ_INPUT_FILE, change)
    files_before = read_workspace_files(script_workspace)
    assert "cannot be redirected" in run_examples(script_workspace)[0].message
    assert read_workspace_files(script_workspace) == files_before


@pytest.mark.parametrize("cache_path", ["memo.txt", "~/memo.txt"])
def test_cache_of_the_personal_input_is_hidden_from_other_runs(script_workspace, cache_path):
    write_caching_script(script_workspace, cache_path)
    for _ in range(2):
        results = run_cases(script_workspace, needs_control_run=True)
        assert list_answers(results) == EXPECTED_RESULTS
        assert [result.outcome.warning for result in results] == [None] * 4


def test_control_run_detects_the_cache_of_an_earlier_personal_input(script_workspace):
    write_caching_script(script_workspace, "memo.txt")
    script_workspace.write("2020/inputs/01.txt", "1\n20\n300\n")
    run_inputs(script_workspace)
    script_workspace.write("2020/inputs/01.txt", PERSONAL_INPUT)
    result = run_inputs(script_workspace, needs_control_run=True)[0]
    assert result.answer == "321"
    assert "does not depend on the input" in result.outcome.warning


def test_cache_from_plain_python_is_not_recorded_for_another_input(script_workspace):
    write_caching_script(script_workspace, ".cache.pkl")
    script_workspace.run([sys.executable, "day1.py"], cwd="2020")
    script_workspace.write("inputs/2020/01.second.txt", "7\n8")
    (script_workspace.root / "examples/2020/01.yaml").unlink()
    run = script_workspace.run_aoc("record 1")
    assert run.exit_code == 1
    assert "does not depend on the input" in run.output
    assert not (script_workspace.root / "answers/2020/01.yaml").exists()


def test_file_that_a_library_reads_on_import_is_not_a_data_file(script_workspace):
    script_workspace.write("../home/.cache/plotting/fontlist.json", "{}")
    library_source = "import os\nopen(os.path.expanduser('~/.cache/plotting/fontlist.json')).read()"
    library = script_workspace.write("../home/site-packages/plotting.py", library_source)
    script_workspace.env["PYTHONPATH"] += f":{library.parent}"
    # Two unlabeled values are ambiguous if the script has read a data file.
    (script_workspace.root / "examples/2020/01.yaml").unlink()
    write_script(script_workspace, output_source="import plotting\nprint(first)\nprint(second)")
    assert list_answers(run_inputs(script_workspace)) == EXPECTED_RESULTS[2:]


def test_manager_starts_under_a_long_tmpdir(script_workspace):
    long_directory = script_workspace.home / ("t" * 56)
    long_directory.mkdir()
    script_workspace.env["TMPDIR"] = str(long_directory)
    output_source = "import multiprocessing\nmultiprocessing.get_context('fork').Manager().list()\n"
    write_script(script_workspace, output_source=output_source + LABELED_OUTPUT)
    run = script_workspace.run_aoc("check --json")
    assert run.get_columns("status", "answer") == EXPECTED_RESULTS[:2]


def test_directory_of_a_killed_run_is_removed_by_the_next_run(script_workspace):
    (script_workspace.home / "real").mkdir()
    (script_workspace.home / "link").symlink_to("real")
    script_workspace.env["TMPDIR"] = str(script_workspace.home / "link")
    write_script(script_workspace, output_source="print('ready')\nwhile True: pass")
    with script_workspace.start_aoc("run 1 --no-check") as process:
        process.stderr.readline()
        process.kill()
    assert wait_until(lambda: list(script_workspace.home.glob("real/*/input.txt")))
    write_script(script_workspace, "text = open(sys.argv[1]).read()")
    assert (
        script_workspace.run_aoc("run 1 --json").get_columns("status", "answer") == EXPECTED_RESULTS
    )
    assert not list(script_workspace.home.glob("real/*"))


@pytest.mark.parametrize("input_kind", ["example", "personal"])
def test_redirection_hides_no_access_from_the_file_log(script_workspace, input_kind):
    for name in ("helper.py", "read.txt", "edited.txt", "size.txt", "data/1.txt", "child.txt"):
        script_workspace.write(f"2020/{name}", "")
    script_workspace.write("2020/child.py", "import child_helper\nopen('child.txt').read()")
    script_workspace.write("2020/child_helper.py", "")
    file_access_source = """
import glob, helper, subprocess
open('read.txt').read(), open('edited.txt', 'r+').read(), os.path.getsize('size.txt')
Path('missing.txt').exists(), glob.glob('data/*')
subprocess.run([sys.executable, 'child.py'], check=True)
"""
    write_script(script_workspace, READ_INPUT_FILE, file_access_source + LABELED_OUTPUT)
    other_kind_path = "2020/inputs/01.txt" if input_kind == "example" else "examples/2020/01.yaml"
    (script_workspace.root / other_kind_path).unlink()
    _, events = run_in_pool(script_workspace, instrument=Instrument.FILE_LOG)
    accesses = {
        (event.path.removeprefix(f"{script_workspace.root}/2020/"), event.kind)
        for event in events
        if isinstance(event, FileOpened) and not event.is_write
    }
    assert accesses >= {
        ("helper.py", AccessKind.CONTENT),
        ("read.txt", AccessKind.CONTENT),
        ("edited.txt", AccessKind.CONTENT),
        ("size.txt", AccessKind.METADATA),
        ("missing.txt", AccessKind.METADATA),
        ("data", AccessKind.LISTING),
        ("child_helper.py", AccessKind.CONTENT),
        ("child.txt", AccessKind.CONTENT),
    }
    assert [path for path, _ in accesses if "aoc-hooks-" in path] == []


def test_created_file_does_not_hide_a_module_with_the_same_prefix(script_workspace):
    module = script_workspace.write("2020/logic.py", "")
    write_script(script_workspace, "open('log', 'a').close()\nimport logic\ntext = open(0).read()")
    run_inputs(script_workspace)
    _, events = run_in_pool(script_workspace, instrument=Instrument.FILE_LOG)
    accesses = [event for event in events if isinstance(event, FileOpened)]
    assert {event.is_write for event in accesses if event.path == str(module)} == {False}
