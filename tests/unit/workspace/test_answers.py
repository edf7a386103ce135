"""Errors for a damaged answers file."""

import pytest

from aoc_hooks.errors import UsageError
from aoc_hooks.workspace.answers import AnswersFile


@pytest.mark.parametrize(
    ("content", "expected_message"),
    [
        ("inputs: {abc: {}}", "'abc' is not a SHA-256"),
        ("locked_until: soon", "'soon' is not an ISO 8601 time"),
        (f"inputs: {{{'a' * 64}: {{part1: {{answer: 5}}}}}}", "expected 'answer' with 'origin'"),
    ],
)
def test_damaged_file_is_reported_with_its_line(workspace, content, expected_message):
    path = workspace.write("answers/2020/01.yaml", f"version: 1\n{content}\n")
    with pytest.raises(UsageError, match=f"01.yaml:2: .*{expected_message}"):
        AnswersFile(path)
