"""The altered inputs of a control run."""

import pytest

from aoc_hooks.extensions.scripts.control_inputs import create_altered_inputs
from aoc_hooks.models.task import InputText


@pytest.mark.parametrize(
    ("body", "expected_bodies"),
    [
        ("x=10..29", ["x=10..32", "x=10..98"]),
        ("\n".join("abcdefghi"), ["\n".join("abcdefgh"), "\n".join("bcdefghi")]),
        ("a,b,c,d,e,f,g,h,i\n\n#.", ["a,b,c,d,e,f,g,h\n\n#.", "b,c,d,e,f,g,h,i\n\n#."]),
        ("abc", []),
    ],
)
def test_altered_inputs_keep_syntax_and_trailing_newlines(body, expected_bodies):
    expected_texts = [InputText(expected_body, "\n") for expected_body in expected_bodies]
    assert create_altered_inputs(InputText(body, "\n")) == expected_texts
