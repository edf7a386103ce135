"""Encodings, line ends and whitespace in inputs, examples and config.yaml."""

import os

import pytest

import aoc_2015_24_balance as balance
import aoc_2021_11_octopus as octopus
from aoc_hooks.errors import UsageError
from aoc_hooks.models.result import Status
from aoc_hooks.workspace.config import Config, read_config
from aoc_hooks.workspace.examples import ExampleCollection
from aoc_hooks.workspace.files import read_text
from helpers.planning import build_plans
from helpers.workspace import OCTOPUS_GRID, build_examples_yaml

ENCODERS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "blank lines": lambda text: f"\n{text}\n".replace("\n", "\n\n").encode(),
    "extra spaces": lambda text: f" {text}".replace("\n", "  \n ").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
}


@pytest.fixture(params=ENCODERS)
def write_variant(request, workspace):
    return lambda name, text: workspace.write(name, ENCODERS[request.param](text))


@pytest.mark.parametrize(
    ("plugin", "text", "expected"),
    [(octopus, OCTOPUS_GRID, [1656, 195]), (balance, "1\n2\n3\n4\n5\n7\n8\n9\n10\n11\n", [99, 44])],
    ids=["octopus", "balance"],
)
def test_input_variant_gives_the_same_answers(write_variant, plugin, text, expected):
    decoded_text = read_text(write_variant("input.txt", text))
    assert [part(plugin.parse(decoded_text)) for part in (plugin.part1, plugin.part2)] == expected


def test_config_variant_gives_the_same_settings(workspace, write_variant):
    write_variant("config.yaml", "# comment\nyear: 2020\ntimeout: 9.5\n")
    assert read_config(workspace.root) == Config(year=2020, timeout=9.5)


def test_examples_variant_gives_the_same_example(write_variant):
    path = write_variant("examples.yaml", build_examples_yaml(part1=3, part2=6))
    [example] = ExampleCollection().read(path).items
    assert example.text == "abc"
    assert [expected.answer for expected in example.expected.values()] == ["3", "6"]


def test_only_trailing_newlines_are_stripped(workspace):
    path = workspace.write("input.txt", "\ufeff\r\n  a \r\n\r\nb \r\n\r\n")
    assert read_text(path) == "\n  a \n\nb "


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"1\ncaf\xe9", "01.txt:2: this is not UTF-8"),
        ("12".encode("utf-16-le"), "UTF-16"),
        (b"\n", "empty"),
        (b"\0GITCRYPT\0\x9c\xff", "git-crypt unlock"),
    ],
)
def test_unreadable_input_is_bad_input_with_its_cause(workspace, content, cause):
    workspace.write_plugin(input=content)
    [error] = build_plans(workspace)[0].errors
    assert error.status is Status.BAD_INPUT
    assert cause in error.message


def test_input_over_the_size_limit_is_rejected(workspace):
    path = workspace.write("large", "")
    os.truncate(path, 256 * 2**20 + 1)
    with pytest.raises(UsageError, match="large is over the limit of 256 MiB"):
        read_text(path)
