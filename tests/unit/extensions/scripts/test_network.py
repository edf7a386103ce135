"""Which commands of a script count as network access. None of them is executed."""

from pathlib import Path

import pytest

from aoc_hooks.extensions.scripts.runtime.network import has_network_program


@pytest.mark.parametrize(
    ("command_line", "expected"),
    [
        ("curl --version", True),
        ("/usr/bin/wget --version", True),
        ("cd .. && aoc submit 1 8", True),
        ("echo 8 | aocd", True),
        ("TOKEN=x curl --version", True),
        ("time curl --version", True),
        ("sh -c 'curl --version'", True),
        ('echo "$(curl --version)"', True),
        (r'"C:\Program Files\curl.exe" --version', True),
        ("echo aoc day 1", False),
        ("echo 'done; aoc day 1'", False),
        ('"/home/me/aoc 2020/bin/python" day1.py', False),
        ("cd aoc && make", False),
        ("", False),
    ],
)
def test_shell_command_is_blocked_only_if_it_runs_a_network_program(command_line, expected):
    assert has_network_program(command_line, is_shell_command=True) is expected


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["curl", "--version"], True),
        (Path("/usr/bin/curl"), True),
        ([b"sh", b"-c", b"wget --version"], True),
        (["/home/me/aoc 2020/bin/python", "day1.py"], False),
        (["echo", "aoc"], False),
        ([], False),
    ],
)
def test_argument_list_is_blocked_only_if_it_runs_a_network_program(arguments, expected):
    assert has_network_program(arguments) is expected
