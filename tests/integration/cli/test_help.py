"""`--version`, `--help` and shell completion."""

from typer.main import get_command

from aoc_hooks.cli.app import build_app, collect_builtin_commands


def test_version_option_prints_the_version(workspace):
    assert workspace.run_aoc("--version").stdout.startswith("aoc-hooks 0.")


def test_help_lists_every_command_without_truncation(workspace):
    rows = workspace.run_aoc("--help").stdout.split("Commands:\n")[1]
    assert {row.split()[0] for row in rows.splitlines()} == set(collect_builtin_commands())
    assert "..." not in rows


def test_help_of_every_command_has_an_example(workspace):
    for name, command in get_command(build_app([])).commands.items():
        assert f"\naoc {name} " in command.help
    assert "\n  aoc run " in workspace.run_aoc("run --help").stdout


def test_completion_offers_matching_commands(workspace):
    workspace.env |= {"_AOC_COMPLETE": "complete_bash", "COMP_WORDS": "aoc ch", "COMP_CWORD": "1"}
    assert workspace.run_aoc("").stdout.split() == ["check"]
