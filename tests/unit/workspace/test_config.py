"""Invalid values in config.yaml."""

import pytest

from aoc_hooks.errors import UsageError
from aoc_hooks.workspace.config import parse_config


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("url: http://localhost", "The keys here are: year, timeout, jobs"),
        ("year: 21", "a year from 2015"),
        ("timeout: soon", "number of seconds"),
        ("timeout: -1", "number of seconds"),
        ("timeout: nan", "number of seconds"),
        ("slow: [23]", "such as 2023/23"),
        ("jobs: 0", "from 1"),
        ("year:2021", "a space after each colon"),
    ],
)
def test_invalid_setting_is_rejected_with_its_line_and_a_hint(text, hint):
    with pytest.raises(UsageError, match=r"^config\.yaml:2: ") as error_info:
        parse_config(f"# comment\n{text}", "config.yaml")
    assert hint in str(error_info.value)
