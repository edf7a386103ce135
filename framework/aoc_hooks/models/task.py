"""Tasks, their outcomes, and the events that a running task emits."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from aoc_hooks.models.answer import Answer
from aoc_hooks.models.location import Location

# Changes whenever the file is written. None if the file does not exist.
type StatSignature = tuple[int, ...] | None


class Instrument(StrEnum):
    DEBUGGER = "debugger"
    PROFILER = "profiler"
    FILE_LOG = "file log"
    BENCHMARK = "benchmark"


class ResultKind(StrEnum):
    """Whether a result is for a solver, an example or an input. The JSON key is `source`."""

    PLUGIN = "plugin"
    EXAMPLE = "example"
    INPUT = "input"


class InputText(NamedTuple):
    """Decoded text, with `\\n` line endings and no byte-order mark."""

    body: str
    trailing_newlines: str = ""


EMPTY_TEXT = InputText("")


@dataclass(frozen=True, kw_only=True)
class InputInfo:
    """An example or an input, without its text."""

    kind: ResultKind
    name: str
    location: Location
    params: Mapping[str, str] = frozendict()
    sha256: str  # the hash of `InputText.body`
    is_personal: bool = False
    is_draft: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Task:
    """A request to solve `parts` for `text`. Without `input_info`, it only loads the solver."""

    input_info: InputInfo | None = None
    text: InputText = EMPTY_TEXT
    parts: tuple[int, ...] = ()
    params: Mapping[str, str] = frozendict()
    timeout: float | None = None
    instrument: Instrument | None = None
    # The answers may be recorded or submitted, so check that they depend on the input.
    needs_control_run: bool = False


class OutcomeKind(StrEnum):
    ANSWERED = "answered"
    UNWRITTEN = "unwritten"
    SKIPPED = "skipped"  # the case is not applicable to the solver
    NO_ANSWER = "no answer"
    BAD_INPUT = "bad input"
    BAD_PARAM = "bad param"
    ERROR = "error"
    TIMEOUT = "timeout"


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """What the execution of a part produced, before comparison with the expected answer."""

    kind: OutcomeKind
    answer: Answer | None = None
    message: str | None = None
    import_seconds: float | None = None
    parse_seconds: float | None = None
    seconds: float | None = None
    # For an answer that was extracted from captured output:
    has_part: bool = True  # False if it is not known which part it answers
    source_line: str | None = None
    # Why the answer requires --force, as a predicate: "does not depend on the input".
    warning: str | None = None
    submit_error: str | None = None  # why the answer must not be submitted
    is_control_run_pending: bool = False  # a ControlRunFinished follows in the same task


def create_error_outcome(message: str) -> Outcome:
    return Outcome(kind=OutcomeKind.ERROR, message=message)


class SolverLoaded(NamedTuple):
    """The solver is ready for its cases."""

    is_single_pass: bool  # one task can answer both parts
    # Maps part -> param name -> default value as text. None if the solver cannot take params.
    param_defaults: Mapping[int, Mapping[str, str]] | None = None


class PartFinished(NamedTuple):
    """A task for both parts has answered one, and is still running."""

    part: int
    outcome: Outcome


class ControlRunFinished(NamedTuple):
    """The control run has checked the answers that the task reported with `PartFinished`."""

    warnings: Mapping[int, str]  # part -> the reason that its answer requires --force


class TaskFinished(NamedTuple):
    """The task has ended. `outcome` applies to each part that had no `PartFinished`."""

    outcome: Outcome


class OutputChunk(NamedTuple):
    data: bytes
    is_stdout: bool = False


class AccessKind(StrEnum):
    """Which property of a path a solver depends on."""

    CONTENT = "content"
    METADATA = "metadata"  # the result of `stat`; for a directory, only that it exists
    LISTING = "listing"  # the names in a directory
    IMPORTS = "imports"  # the importable names in a directory
    UNTRACKED = "untracked"  # unknown files, as read by a subprocess; the path is empty


class FileOpened(NamedTuple):
    path: str
    signature: StatSignature
    is_write: bool
    solver_name: str = ""  # set by the runner
    kind: AccessKind = AccessKind.CONTENT


class LineTiming(NamedTuple):
    path: str
    function: str
    first_line: int  # the first line number of `function`
    line: int
    hit_count: int
    seconds: float


class Profile(NamedTuple):
    """The cumulative measurements of the profiler."""

    seconds: float
    lines: list[LineTiming]


class StackFrame(NamedTuple):
    """The innermost frame of user code in a slow task."""

    function: str
    path: str
    line: int


class Notice(NamedTuple):
    """A message that is shown at most once in a run."""

    text: str


type TaskEvent = (
    Notice
    | SolverLoaded
    | PartFinished
    | ControlRunFinished
    | TaskFinished
    | OutputChunk
    | FileOpened
    | Profile
    | StackFrame
)
