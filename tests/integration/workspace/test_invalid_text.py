"""YAML values that are valid text, but cannot be a path, an input or a regular expression."""

import pytest

from helpers.host_cli import call_aoc
from helpers.scripts import write_script


@pytest.mark.parametrize(
    ("file_name", "content"),
    [
        ("examples/2020/01.yaml", 'examples:\n- {file: "a\\0", part1: 1}'),
        ("examples/2020/01.yaml", 'examples:\n- {input: "\\ud800", part1: 1}'),
        ("config.yaml", 'scripts:\n- {path: "{year}/day{day}.py", input: "\\0{day}"}'),
        ("config.yaml", "scripts:\n- {path: '{year}/day{day}.py', answers: ['(a{99999999999})']}"),
    ],
    ids=["null in file", "surrogate in input", "null in pattern", "repetition overflow"],
)
def test_invalid_value_is_reported_with_its_location(script_workspace, file_name, content):
    write_script(script_workspace)
    script_workspace.write(file_name, content)
    result = call_aoc(script_workspace, "check")
    assert result.exit_code > 0
    assert f"{file_name}:2: " in result.output
