"""The type that a `find_solvers` hook returns."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike


@dataclass(frozen=True)
class Program:
    """A puzzle's solver, which runs like an entry with `command:` in config.yaml."""

    year: int
    day: int
    name: str  # shown in reports, and accepted by --plugin
    # A list of arguments, or a string that is split as `command:` is. It has the same placeholders.
    command: str | Sequence[str | PathLike[str]]
    # The files to watch. The first is {file}, and the command runs in its directory.
    files: Sequence[str | PathLike[str]]
