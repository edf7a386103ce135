"""Parsing and validation of the entries under `scripts:`."""

import pytest

from aoc_hooks.errors import UsageError
from aoc_hooks.extensions.scripts import command_line
from aoc_hooks.extensions.scripts.config_key import SCRIPTS_KEY
from aoc_hooks.workspace.config import parse_config


def parse_entry(keys):
    text = f'scripts:\n  - path: "{{year}}/day{{day}}.x"\n    {keys}\n'
    [entry] = parse_config(text, "config.yaml", [SCRIPTS_KEY]).get(SCRIPTS_KEY)
    return entry


@pytest.mark.parametrize(
    ("keys", "expected_message"),
    [
        ('call: ["part1(text", "x"]', "is not a Python expression"),
        ('call: "x = 1"', "is not a Python expression"),
        ("call: [a, b, c]", "an expression for each part"),
        ("call: f()\n    command: node", "cannot be combined with 'call:'"),
        ("call: f()\n    args: x", "cannot be combined with 'call:'"),
        ("command: node\n    args: x", "cannot be combined with 'command:'"),
        ("command: node\n    imports: [src]", "cannot be combined with 'command:'"),
        ("part: 1\n    call: [a, b]", "Give one expression"),
        ("part: 3", "should be one of: 1, 2"),
        ("day: 3", "cannot be combined with {day}"),
        ("day: 26", "'26' should be a day from 1 to 25"),
        ("build: make", "add a 'command:'"),
        ('command: "./a < {input}"', "no shell runs"),
        ('command: "make && ./a"', "no shell runs"),
        ('command: "./a {name}"', "{name} is not one of"),
        ('command: ""', "should be a program"),
        ('command: "a \'b"', "cannot be split into arguments"),
        ('command: x\n    build: "cc {input}"', "{input} is not one of"),
        ("input: /{day}.txt", "relative to the workspace"),
        ("answers: []", "a pattern for each part"),
    ],
)
def test_invalid_key_raises_error_with_its_line(keys, expected_message):
    with pytest.raises(UsageError) as error:
        parse_entry(keys)
    assert str(error.value).startswith(f"config.yaml:{3 + keys.count('\n')}: ")
    assert expected_message in str(error.value)


@pytest.mark.parametrize(
    ("is_windows", "command", "expected_arguments"),
    [
        (True, r".\bin\sol.exe {file}", (r".\bin\sol.exe", "{file}")),
        (
            True,
            r'"C:\Program Files\x.exe" "\\host\d\"',
            (r"C:\Program Files\x.exe", "\\\\host\\d\\"),
        ),
        (False, r"a\ b \; #c", ("a b", ";", "#c")),
    ],
)
def test_backslashes_in_command_are_literal_only_on_windows(
    monkeypatch, is_windows, command, expected_arguments
):
    monkeypatch.setattr(command_line, "IS_BACKSLASH_LITERAL", is_windows)
    assert parse_entry(f"command: '{command}'").command == expected_arguments


def test_shell_operator_after_trailing_backslash_is_rejected_on_windows(monkeypatch):
    monkeypatch.setattr(command_line, "IS_BACKSLASH_LITERAL", True)
    with pytest.raises(UsageError, match="no shell runs"):
        parse_entry(r"""command: 'a "dir\" && b "c"'""")


@pytest.mark.parametrize("is_windows", [False, True])
def test_split_arguments_inverts_join_arguments(monkeypatch, is_windows):
    monkeypatch.setattr(command_line, "IS_BACKSLASH_LITERAL", is_windows)
    arguments = ("{file}", "", "a b", "it's", '"', "C:\\x\\", "&&", "#")
    assert command_line.split_arguments(command_line.join_arguments(arguments)) == arguments
