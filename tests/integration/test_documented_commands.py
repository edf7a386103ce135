"""Every `aoc` command line in the manual's sh blocks is executed, or is mapped to its own test."""

import re
import shlex
from pathlib import Path

import pytest
import typer

from aoc_hooks.cli.app import build_app
from aoc_hooks.extensions.bench import command as bench_command
from aoc_hooks.extensions.bench.measurement import create_budget
from helpers.host_cli import call_aoc
from helpers.workspace import CHECKOUT

SH_BLOCK_PATTERN = re.compile(r"```sh\n(.*?)```", re.DOTALL)
# The arguments, without a comment. The command may follow `&&`, and may have a directory.
COMMAND_PATTERN = re.compile(r"(?m)(?:^|&&) *(?:\S+/)?aoc +([^#&\n]*[^#&\s])")
COMMAND_LINES = sorted(
    {
        command_line
        for page in (CHECKOUT / "README.md", *CHECKOUT.glob("docs/*.md"))
        for block in SH_BLOCK_PATTERN.findall(page.read_text(encoding="utf-8"))
        for command_line in COMMAND_PATTERN.findall(block)
    }
)

INTERACTIVE_ARGUMENTS = {"start", "login", "--watch", "-w", "--pdb"}
# For each interactive command line: the file and the name of the test that covers it.
INTERACTIVE_TESTS = {
    "login": ("extensions/site/test_login.py", "test_login_stores_token_from_hidden_prompt"),
    "login < token.txt": ("extensions/site/test_login.py", "test_login_stores_token_from_stdin"),
    "start": (
        "extensions/watch/test_start.py",
        "test_start_takes_puzzle_from_countdown_to_both_stars",
    ),
    "run 3 --watch": (
        "extensions/watch/test_watch.py",
        "test_save_of_source_helper_input_or_example_reruns",
    ),
    "run --all --watch": (
        "extensions/watch/test_multi_puzzle_watch.py",
        "test_save_reruns_only_dependent_solvers",
    ),
    "run 11 --example 2 --pdb": (
        "cli/test_run.py",
        "test_selected_example_has_no_timeout_under_pdb",
    ),
}

DEFAULT_YEAR = 2020  # no bundled solver has this year
PLUGIN_SOURCE = """\
from aoc_hooks import hookimpl

@hookimpl
def part1(data, steps=1):
    return sum(map(int, data.split()))

@hookimpl
def part2(data):
    return max(map(int, data.split()))

@hookimpl
def frames(data):
    yield data
"""
EXAMPLES = "examples:\n  - {input: 1 20 300, part1: 321, part2: 300}\n"
MARKED_README = "".join(
    f"<!-- aoc {name} -->\n<!-- /aoc {name} -->\n" for name in ("status", "bench")
)


def is_interactive(command_line):
    return not INTERACTIVE_ARGUMENTS.isdisjoint(command_line.split())


def find_puzzles(command_line):
    """Return the year and day of each solver that `command_line` needs."""
    name, *arguments = command_line.split()
    if name == "new":
        return []
    selection = re.sub(r"--(?!day|year)\S+( [^-]\S*)?", "", " ".join(arguments))
    puzzles = [
        (int(year or DEFAULT_YEAR), int(day or 11))
        for year, day in re.findall(r"\b(?=\d)(\d{4})?/?(\d\d?)?\b", selection)
    ]
    return puzzles or [(DEFAULT_YEAR, 11)]


def prepare_workspace(workspace, site, command_line):
    """Create the solvers, the files and the state of the site that `command_line` presumes."""
    workspace.write("config.yaml", f"year: {DEFAULT_YEAR}\n")
    workspace.write("README.md", MARKED_README)
    workspace.write("grid.txt", "5 6")
    name = command_line.split()[0]
    for year, day in find_puzzles(command_line):
        input_text = None if name == "fetch" else site.input
        workspace.write_plugin(PLUGIN_SOURCE, EXAMPLES, input_text, f"aoc_{year}_{day:02}")
    if name == "adopt":
        for day in (1, 2, 3):
            workspace.write(f"2019/day{day}.py", "print(len(open('input.txt').read()))")
    if name == "read":
        site.stars = 1
    if match := re.match(r"submit.* --answer (\S+)", command_line):
        site.answers[0] = match[1]
    if "--compare" in command_line:
        assert call_aoc(workspace, command_line.replace("--compare", "--save")).exit_code == 0


@pytest.mark.parametrize("command_line", [*filter(is_interactive, COMMAND_LINES)])
def test_interactive_command_line_parses_and_has_test(command_line):
    name, *arguments = shlex.split(command_line.partition(" < ")[0])
    typer.main.get_command(build_app([name])).commands[name].make_context(name, arguments)
    assert command_line in INTERACTIVE_TESTS, "add the test that covers it to INTERACTIVE_TESTS"
    file_name, test_name = INTERACTIVE_TESTS[command_line]
    assert f"\ndef {test_name}(" in (Path(__file__).parent / file_name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "command_line", [line for line in COMMAND_LINES if not is_interactive(line)]
)
def test_unattended_command_line_succeeds(workspace, site, monkeypatch, command_line):
    monkeypatch.setattr(bench_command, "create_budget", lambda *_: create_budget(0, False))
    prepare_workspace(workspace, site, command_line)
    result = call_aoc(workspace, command_line)
    assert result.exit_code == 0, result


def test_extraction_finds_compound_commented_and_interactive_lines():
    assert {"run --day 11", "run --all", "start"} <= set(COMMAND_LINES)
