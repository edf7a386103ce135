"""The options of a run."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from aoc_hooks.models.task import Instrument


class ExampleSelection(Enum):
    NONE = auto()
    IF_NO_INPUT = auto()
    DECLARED = auto()
    ALL = auto()  # including examples that declare no answer


class InputSelection(Enum):
    NONE = auto()
    PERSONAL = auto()
    FIRST = auto()
    ALL = auto()
    STDIN = auto()


class RunScope(Enum):
    SINGLE_PUZZLE = auto()  # the timeout in config.yaml does not apply to inputs
    MULTIPLE_PUZZLES = auto()  # the inputs of the puzzles under `slow:` are skipped
    MULTIPLE_PUZZLES_WITH_SLOW = auto()


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    examples: ExampleSelection = ExampleSelection.DECLARED
    examples_file: Path | None = None  # None: all of the solver's examples files
    example_name: str | None = None  # the name or number of the only example to run
    inputs: InputSelection | Path = InputSelection.ALL
    scope: RunScope = RunScope.SINGLE_PUZZLE
    parts: tuple[int, ...] = (1, 2)
    params: Mapping[str, str] = frozendict()
    compare_with_stored: bool = True  # False: inputs have no expected answers
    timeout: float | None = None  # None: the value in config.yaml; 0: no limit
    instrument: Instrument | None = None
    needs_control_run: bool = False  # the answers of inputs may be recorded or submitted
    skips_unchanged: bool = False  # `--changed`
