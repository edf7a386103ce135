"""The interface that every kind of solver implements, and its protocol with the executor."""

from collections.abc import Generator, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from aoc_hooks.models.answer import parse_answer
from aoc_hooks.models.puzzle import Puzzle
from aoc_hooks.models.task import (
    Outcome,
    OutcomeKind,
    OutputChunk,
    Task,
    TaskEvent,
    create_error_outcome,
)


class SolverSource(NamedTuple):
    """The origin of a solver. A lower `rank` takes precedence."""

    rank: int
    name: str
    is_local: bool


class InterpreterKind(Enum):
    """The interpreter that a worker requires."""

    HOST = auto()
    PROJECT = auto()
    PROJECT_IF_COMPATIBLE = auto()  # HOST if the project interpreter cannot import the framework


@dataclass(frozen=True, kw_only=True)
class WorkerRequest:
    """A request to start a worker process, and to call a runner in it."""

    runner: str  # module:function
    arguments: Mapping[str, Any]
    interpreter: InterpreterKind
    user_directories: list[str]  # the directories that contain user code
    # The value of `context.receive()` in the runner. With None, the worker stays idle and receives
    # the solver's next request.
    payload: object = None
    captures_output: bool = False  # True: the worker's output arrives as `OutputChunk` replies
    task: Task | None = None  # overrides the timeout and instrument of the running task


class WorkerExited(NamedTuple):
    outcome: Outcome  # describes the exit, in case it was unexpected
    exit_code: int | None = None


type WorkerReply = dict[str, Any] | OutputChunk | WorkerExited | None
# A running task. It yields a `WorkerRequest` to start a worker, or None to wait for the worker's
# next reply, and is resumed with that reply. A `TaskEvent` that it yields goes to the runner.
type TaskCoroutine = Generator[WorkerRequest | TaskEvent | None, WorkerReply, Outcome]


class Solver(Protocol):
    puzzle: Puzzle
    source: SolverSource
    name: str
    aliases: list[str]  # other names that --plugin accepts

    @property
    def has_untracked_dependencies(self) -> bool:
        """Whether it may read files that its workers cannot report, as a `command:` does."""

    @property
    def path(self) -> Path:
        """The solver's directory or main file."""

    @property
    def examples_file(self) -> Path | None:
        """The solver's own examples file, in addition to the puzzle's shared one."""

    def list_source_files(self) -> list[Path]:
        """Return the source files. The main file is first, even if it does not exist."""

    def load(self, task: Task) -> TaskCoroutine:
        """Yield `SolverLoaded`, or return the outcome that describes the failure."""

    def solve(self, task: Task) -> TaskCoroutine:
        """Yield `PartFinished` for each part but the last, and return the last part's outcome."""


@dataclass(eq=False)
class BrokenSolver:
    """A file or entry that is intended as a solver, but is invalid. Running it gives `message`."""

    puzzle: Puzzle  # NO_PUZZLE if it is unknown
    source: SolverSource
    name: str
    message: str
    year: int | None = None  # if `puzzle` is NO_PUZZLE, but the year is known
    is_missing: bool = False  # the puzzle has stored answers, and its solver was removed
    aliases: list[str] = field(default_factory=list)
    path: Path = field(default_factory=Path)
    examples_file: Path | None = None
    has_untracked_dependencies: bool = True

    def list_source_files(self) -> list[Path]:
        return []

    def load(self, task: Task) -> TaskCoroutine:
        yield from ()
        return create_error_outcome(self.message)

    solve = load


def filter_valid_solvers(solvers: Iterable[Solver]) -> list[Solver]:
    return [solver for solver in solvers if not isinstance(solver, BrokenSolver)]


def convert_reply_to_outcome(reply: WorkerReply) -> Outcome:
    """Return the outcome for a runner's reply, or for the exit of its worker."""
    if isinstance(reply, WorkerExited):
        return reply.outcome
    assert isinstance(reply, dict)
    return Outcome(
        kind=OutcomeKind(reply["kind"]),
        answer=parse_answer(reply["answer"]) if "answer" in reply else None,
        message=reply.get("message"),
        **{name: reply[name] for name in reply if name.endswith("seconds")},
    )
