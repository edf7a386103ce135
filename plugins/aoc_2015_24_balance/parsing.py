"""Parsing and validation of the package weights."""

import re
from collections.abc import Iterator

from aoc_hooks import InputError

MAX_PACKAGE_COUNT = 2000
WEIGHT_PATTERN = re.compile(r"0*([1-9][0-9]{0,17}|10{18})")  # 1 to 10^18, after leading zeros


def parse_weights(text: str) -> list[int]:
    """Return the weights in `text`. Raise `InputError` for an invalid or ambiguous field."""
    weights: list[int] = []
    for field in _iter_fields(text):
        weight_match = WEIGHT_PATTERN.fullmatch(field[0].rstrip())
        if weight_match is None:
            raise _create_input_error(
                field, f"{field[0][:40]!r} is not a weight; expected one integer from 1 to 10^18"
            )
        if len(weights) == MAX_PACKAGE_COUNT:
            raise _create_input_error(
                field, f"the input exceeds the limit of {MAX_PACKAGE_COUNT:,} packages"
            )
        weights.append(int(weight_match[1]))
    if not weights:
        raise InputError("line 1: the input is empty; expected at least one weight")
    return weights


def _iter_fields(text: str) -> Iterator[re.Match[str]]:
    """Split `text` into fields, keeping ambiguous text in one field so that it fails validation."""
    is_multiline = "\n" in text.strip()
    if is_multiline:
        return re.finditer(r"\S.*", text)
    # If other separators are in use, the comma in `1,250` may be a thousands separator.
    has_other_separators = re.search(r"\d,?[\s;]+\d", text)
    thousands_suffix = r"(,\d{3}\b)?" if has_other_separators else ""
    repeated_separator = r"[,;]\s*[,;]"
    return re.finditer(rf"[^\s,;]+{thousands_suffix}|{repeated_separator}", text)


def _create_input_error(field: re.Match[str], message: str) -> InputError:
    """Return an `InputError` that prefixes `message` with the line number of `field`."""
    line_number = field.string.count("\n", 0, field.start()) + 1
    return InputError(f"line {line_number}: {message}")
