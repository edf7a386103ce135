"""Matching and generalization of path patterns."""

import pytest

from aoc_hooks.extensions.scripts.patterns import expand_pattern, generalize_path, match_path
from aoc_hooks.models.puzzle import Puzzle


@pytest.mark.parametrize("pattern", ["day{day}*.py", "*{day}.py"])
def test_wildcard_consumes_no_digit_of_the_day(pattern):
    assert match_path(pattern, "day12.py", {}) == {"{day}": 12}


def test_repeated_placeholder_with_different_values_does_not_match():
    assert match_path("{day}/{day}.py", "1/2.py", {}) is None


@pytest.mark.parametrize(
    ("day", "path", "expected_pattern"),
    [
        (13, "in/013.txt", "in/0{day}.txt"),
        (1, "in/001.txt", "in/0{day}.txt"),
        (1, "2020/01/part1.txt", "{year}/{day}/part1.txt"),
        (2, "day2/102.txt", "day{day}/102.txt"),
    ],
)
def test_generalized_pattern_expands_to_the_original_path(day, path, expected_pattern):
    assert generalize_path(path, Puzzle(2020, day)) == expected_pattern
    assert path in expand_pattern(expected_pattern, Puzzle(2020, day))
