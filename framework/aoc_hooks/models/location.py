"""A path and line number in a user's file."""

from typing import NamedTuple


class Location(NamedTuple):
    path: str  # as shown to the user
    line: int | None = None  # 1-based; None for the whole file

    def __str__(self) -> str:
        return self.path if self.line is None else f"{self.path}:{self.line}"
