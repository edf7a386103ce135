"""The shim for aocd, without an import hook."""

from types import ModuleType

import pytest

from aoc_hooks.extensions.scripts.runtime.aocd import AocdError, AocdShim, Puzzle
from aoc_hooks.extensions.scripts.runtime.log import OperationBlockedError, RecordLog


@pytest.fixture
def shim(tmp_path, monkeypatch):
    metadata = {"year": 2020, "day": 3, "expected": {1: "654"}}
    shim = AocdShim(metadata, str(tmp_path / "input.txt"), RecordLog(str(tmp_path / "log")))
    monkeypatch.setattr(Puzzle, "shim", shim, raising=False)
    return shim


def load_module(shim, name):
    module = ModuleType(name)
    shim.exec_module(module)
    return module


def test_current_date_is_that_of_the_script(shim):
    aocd = load_module(shim, "aocd")
    assert aocd.current_day() == 3
    assert aocd.most_recent_year() == 2020


def test_puzzle_has_expected_answer_until_answers_are_assigned(shim):
    puzzle = Puzzle(2020, 3, user=shim.User.from_id("github"))
    assert puzzle.answer_a == "654"
    assert not hasattr(puzzle, "answer_b")
    puzzle.answers = 8, b"70"
    assert puzzle.answers == ("8", "70")
    assert shim.log.get_values("submitted") == [(1, "8"), (2, "70")]


@pytest.mark.parametrize("answer", [1.5, float("inf"), float("nan"), [8]])
def test_answer_that_is_no_integer_or_string_is_not_submitted(shim, answer):
    aocd = load_module(shim, "aocd")
    with pytest.raises(aocd.CoercionError):
        aocd.submit(answer, part="a")
    assert shim.submitted_answers == {}


def test_unknown_part_and_other_day_are_errors(shim):
    with pytest.raises(AocdError, match="part must be"):
        shim.submit(8, part="c")
    with pytest.raises(OperationBlockedError, match="2020 day 4"):
        shim.submit(8, part="a", day=4)


@pytest.mark.parametrize(
    ("text", "expected"),
    [("7", 7), ("1,-2", [1, -2]), ("1\n\n2", [1, 2]), ("1 2\n3", [[1, 2], [3]])],
)
def test_numbers_omits_levels_with_one_item(shim, text, expected):
    assert load_module(shim, "aocd.transforms").numbers(text) == expected
