"""The conversion of a param's text to the type of its default."""

from fractions import Fraction

import pytest

from aoc_hooks.loader.params import ParamError, convert_param


@pytest.mark.parametrize("text", ["true", "True", "yes", "YES", "1"])
def test_true_spelling_converts_to_true(text):
    assert convert_param("wrap", text, default=False) is True


@pytest.mark.parametrize("text", ["false", "False", "no", "NO", "0"])
def test_false_spelling_converts_to_false(text):
    assert convert_param("wrap", text, default=True) is False


@pytest.mark.parametrize(
    ("text", "default", "expected"),
    [
        ("10", 100, 10),
        ("007", "", "007"),
        ("2", 0.5, 2.0),
        ("1/3", Fraction(1), Fraction(1, 3)),
        ("7,7", (1, 1), (7, 7)),
        ("7,7", [], [7, 7]),
        ("{'a': 1}", {}, {"a": 1}),
    ],
)
def test_text_converts_to_type_of_default(text, default, expected):
    value = convert_param("size", text, default)
    assert value == expected
    assert type(value) is type(expected)


@pytest.mark.parametrize(
    ("text", "default"), [("ten", 1), ("maybe", True), ("'ab'", ()), ("7", ()), ("1/0", Fraction())]
)
def test_invalid_text_raises_error_with_name_and_value(text, default):
    with pytest.raises(ParamError) as error:
        convert_param("size", text, default)
    assert f"size is {text!r}, but should be of type {type(default).__name__}" in str(error.value)


def test_param_with_default_none_cannot_be_set():
    with pytest.raises(ParamError, match="size cannot be set, because its default is None"):
        convert_param("size", "1", None)
