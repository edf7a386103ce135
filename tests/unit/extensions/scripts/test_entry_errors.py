"""An invalid entry under `scripts:` is reported with its line."""

import pytest

from aoc_hooks.errors import UsageError
from aoc_hooks.session import Session


@pytest.mark.parametrize(
    ("entry", "line", "expected_message"),
    [
        ("input: x", 2, "needs a path"),
        ("path: '{year}/a.py'", 2, "needs {day}"),
        ("path: '{day}.py'", 2, "either {year}"),
        ("path: '{year}/{day:02}.py'", 2, "leading zero"),
        ("path: {year}/{day}.py", 2, "quotes"),
        ("path: '/{year}/{day}.py'", 2, "the workspace"),
        ("path: '{year}/{day}.py'\n    answers: ['(']", 3, "regular expression"),
        ("path: '{year}/{day}.py'\n    answers: [a]", 3, "one group"),
        ("path: '{year}/{day}.py'\n    args: a {file}", 3, "{file}"),
        ("path: '{year}/{day}.py'\n    inputs: a", 3, "unknown key"),
    ],
)
def test_invalid_entry_raises_an_error_with_its_line(tmp_path, entry, line, expected_message):
    (tmp_path / "config.yaml").write_text(f"scripts:\n  - {entry}")
    with pytest.raises(UsageError) as error_info:
        Session(tmp_path)
    assert f"config.yaml:{line}: " in str(error_info.value)
    assert expected_message in str(error_info.value)
