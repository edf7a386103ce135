"""Cases, and the results of evaluating them."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from aoc_hooks.models.answer import StoredAnswer
from aoc_hooks.models.location import Location
from aoc_hooks.models.solver import Solver
from aoc_hooks.models.task import InputInfo, Outcome, OutcomeKind, ResultKind, Task


class Status(StrEnum):
    PASS = "pass"
    SOLVED = "solved"
    SKIPPED = "skipped"
    FAIL = "fail"
    NO_ANSWER = "no-answer"
    BAD_INPUT = "bad-input"
    ERROR = "error"
    TIMEOUT = "timeout"
    UNCHECKED = "unchecked"

    @property
    def is_ok(self) -> bool:
        return self in (Status.PASS, Status.SOLVED, Status.SKIPPED)


class SkipReason(StrEnum):
    """The reason for the status `skipped`. The value is the default message."""

    BLOCKED = "blocked by a failing example"
    SLOW = "skipped as slow; pass --slow"
    NOT_APPLICABLE = "not applicable to this solver"
    UNWRITTEN = "not written yet"
    UNCHANGED = "unchanged since it passed"
    INVALID_DRAFT = "the draft fails, but the input gives the accepted answer"


class ExpectedAnswer(NamedTuple):
    """The answer that an example declares for one part."""

    answer: str | None  # None: the part must raise NoAnswer
    location: Location


@dataclass(frozen=True, kw_only=True, eq=False)
class Case:
    """One part of one input, with its expected answer and the task that computes it."""

    solver: Solver
    input_info: InputInfo
    part: int
    task: Task
    skip_reason: SkipReason | None = None  # set if the task must not run
    declared: ExpectedAnswer | None = None  # for an example
    stored: StoredAnswer = field(default_factory=StoredAnswer)  # for an input
    accepted: str | None = None  # the personal input's accepted answer for `part`
    is_check_required: bool = False  # the input is `unchecked` unless a stored answer is matched

    @property
    def is_example(self) -> bool:
        return self.input_info.kind is ResultKind.EXAMPLE

    @property
    def expected(self) -> str | None:
        return self.declared.answer if self.declared else self.stored.expected

    @property
    def is_blocking(self) -> bool:
        """Whether the part's inputs wait for this case, and are skipped if it fails."""
        return self.declared is not None and not self.input_info.is_draft


@dataclass(frozen=True, kw_only=True)
class Result:
    """An evaluated outcome, or an error of a solver or file that belongs to no single case."""

    solver: Solver
    kind: ResultKind
    status: Status = Status.ERROR
    message: str | None = None
    name: str | None = None  # the example's name, or the input's file name
    outcome: Outcome | None = None  # None if nothing was executed
    skip_reason: SkipReason | None = None
    captured_output: str = ""  # the last bytes; empty if the output was streamed

    @property
    def part(self) -> int | None:
        return None

    @property
    def expected(self) -> str | None:
        return None

    @property
    def is_checked(self) -> bool:
        """Whether something was checked, in this run or in the run that `--changed` reuses."""
        return self.status is not Status.SKIPPED or self.skip_reason is SkipReason.UNCHANGED

    @property
    def answer(self) -> str | None:
        return self.outcome.answer.text if self.outcome and self.outcome.answer else None

    @property
    def is_unwritten(self) -> bool:
        return self.outcome is not None and self.outcome.kind is OutcomeKind.UNWRITTEN

    @property
    def seconds(self) -> float:
        """The execution time, including parsing."""
        outcome = self.outcome
        return (outcome.parse_seconds or 0) + (outcome.seconds or 0) if outcome else 0


@dataclass(frozen=True, kw_only=True)
class CaseResult(Result):
    """A result that belongs to a case, from which it takes its solver, kind and name."""

    case: Case
    solver: Solver = field(init=False)
    kind: ResultKind = field(init=False)
    name: str = field(init=False)

    def __post_init__(self) -> None:
        input_info = self.case.input_info
        vars(self).update(solver=self.case.solver, kind=input_info.kind, name=input_info.name)

    @property
    def part(self) -> int | None:
        """The part, or None for an answer whose part is unknown."""
        return self.case.part if not self.outcome or self.outcome.has_part else None

    @property
    def expected(self) -> str | None:
        return self.case.expected


def filter_case_results(results: list[Result], kind: ResultKind | None = None) -> list[CaseResult]:
    """Return the results that belong to a case, and that are of `kind` if it is given."""
    return [
        result
        for result in results
        if isinstance(result, CaseResult) and kind in (None, result.kind)
    ]
