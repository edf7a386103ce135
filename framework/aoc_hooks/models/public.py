"""The value types of the public API. Their fields are a compatibility promise."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, kw_only=True)
class SolverInfo:
    """A solver, as `list_solvers` returns it."""

    year: int
    day: int
    plugin: str  # the solver's name
    title: str  # from its examples file; empty if it declares none
    source: str  # workspace, script, program, installed or bundled
    path: Path  # its directory or main file


@dataclass(frozen=True, kw_only=True)
class AnswerInfo:
    """What is stored for one part of the personal input."""

    answer: str | None
    is_accepted: bool  # True if the site accepted it; False if it is only recorded


@dataclass(frozen=True, kw_only=True)
class ResultInfo:
    """One result of a run, with the fields of `aoc run --json`."""

    year: int | None
    day: int | None
    plugin: str
    source: str
    name: str | None
    part: int | None
    status: str
    answer: str | None
    expected: str | None
    message: str | None
    parse_seconds: float | None
    seconds: float | None


@dataclass(frozen=True, kw_only=True)
class SubmissionInfo:
    """An answer that the site has accepted or rejected."""

    year: int
    day: int
    part: int
    answer: str
    is_accepted: bool
