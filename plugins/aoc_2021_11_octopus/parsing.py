"""Parsing and validation of the grid of energy levels."""

import re

from aoc_hooks import InputError

type Grid = list[str]  # rows of equal length, one digit per cell

MAX_CELL_COUNT = 4_000_000


def parse_grid(text: str) -> Grid:
    """Return the rows of `text`. Raise `InputError` unless they form a rectangle of digits."""
    if len(text) > MAX_CELL_COUNT:  # shorter text cannot exceed the limit
        cell_count = sum(map(text.count, "0123456789"))
        if cell_count > MAX_CELL_COUNT:
            raise InputError(
                f"the grid has {cell_count:,} cells, which exceeds the limit of {MAX_CELL_COUNT:,}"
            )
    grid: Grid = []
    for line_number, line in enumerate(text.split("\n"), 1):
        row = line.strip()
        if not row:
            continue
        if non_digit := re.search("[^0-9]", row):
            column = line.index(row) + non_digit.start() + 1
            raise InputError(
                f"line {line_number}, column {column}: {non_digit[0]!r} is not a digit from 0 to 9"
            )
        if grid and len(row) != len(grid[0]):
            raise InputError(
                f"line {line_number}: the row has {len(row)} digits; "
                f"expected {len(grid[0])}, as in the first row"
            )
        grid.append(row)
    if not grid:
        raise InputError("line 1: the input is empty; expected at least one row of digits")
    return grid
