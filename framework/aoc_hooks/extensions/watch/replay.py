"""Reuse of a run's outcomes, for when only the examples or the stored answers have changed."""

from collections.abc import Hashable, Mapping
from dataclasses import replace

from aoc_hooks.models.result import Case, Result, SkipReason, filter_case_results
from aoc_hooks.models.solver import Solver
from aoc_hooks.models.task import (
    InputInfo,
    Outcome,
    OutcomeKind,
    PartFinished,
    Task,
    TaskEvent,
    TaskFinished,
)
from aoc_hooks.runner.main_loop import Executor

type OutcomeCache = Mapping[Hashable, Outcome]  # by the key of `_get_cache_key`


class ReplayExecutor:
    """Finishes a task from `outcomes` if they cover all its parts, and otherwise delegates it."""

    def __init__(self, executor: Executor, outcomes: OutcomeCache) -> None:
        self._executor = executor
        self._outcomes = outcomes
        self._events: list[tuple[Task, TaskEvent]] = []

    @property
    def has_capacity(self) -> bool:
        return self._executor.has_capacity

    def start(self, solver: Solver, task: Task) -> None:
        input_info = task.input_info
        keys = [_get_cache_key(input_info, part) for part in task.parts] if input_info else []
        if not (keys and all(key in self._outcomes for key in keys)):
            self._executor.start(solver, task)
            return
        *earlier_outcomes, last_outcome = (self._outcomes[key] for key in keys)
        for part, outcome in zip(task.parts, earlier_outcomes, strict=False):
            self._events.append((task, PartFinished(part, outcome)))
        self._events.append((task, TaskFinished(last_outcome)))

    def poll(self, timeout_seconds: float) -> list[tuple[Task, TaskEvent]]:
        replayed_events, self._events = self._events, []
        return replayed_events + self._executor.poll(0 if replayed_events else timeout_seconds)

    def get_stack_trace(self, task: Task) -> str:
        return self._executor.get_stack_trace(task)

    def release(self, solver: Solver) -> None:
        self._executor.release(solver)

    def cancel(self) -> None:
        self._events.clear()
        self._executor.cancel()


def build_outcome_cache(results: list[Result], new_cases: list[Case]) -> OutcomeCache:
    """Return the outcomes of `results` that are still valid for `new_cases`."""
    cache: dict[Hashable, Outcome] = {}
    for result in filter_case_results(results):
        key, outcome = _get_cache_key(result.case.input_info, result.case.part), result.outcome
        if result.skip_reason is SkipReason.NOT_APPLICABLE:
            cache[key] = Outcome(kind=OutcomeKind.SKIPPED, message=result.message)
        elif not outcome or outcome.is_control_run_pending:
            continue
        elif not outcome.has_part:
            cache |= _assign_part(outcome, result.case.input_info, new_cases)
        elif not _is_ambiguous(outcome):
            cache[key] = outcome
    return cache


def _is_ambiguous(outcome: Outcome) -> bool:
    """Return whether new examples or answers can change how a script's output is interpreted."""
    return outcome.kind is OutcomeKind.ERROR or outcome.submit_error is not None


def _assign_part(outcome: Outcome, input_info: InputInfo, new_cases: list[Case]) -> OutcomeCache:
    """Give an answer of unknown part to the part that now expects it, if there is exactly one."""
    cases = [case for case in new_cases if case.input_info == input_info]
    answer = outcome.answer and outcome.answer.text
    parts = [case.part for case in cases if answer is not None and case.expected == answer]
    if len(parts) != 1:
        return {}
    message = f"the only answer is for part {parts[0]}"
    # A script that now prints only part 2 is not a failure of part 1.
    kind = OutcomeKind.UNWRITTEN if parts == [1] else OutcomeKind.SKIPPED
    unanswered = Outcome(kind=kind, message=message)
    cache = {_get_cache_key(input_info, case.part): unanswered for case in cases}
    matched = replace(outcome, has_part=True)
    return cache | {_get_cache_key(input_info, parts[0]): matched}


def _get_cache_key(input_info: InputInfo, part: int) -> Hashable:
    params = frozenset(input_info.params.items())
    return input_info.kind, input_info.is_personal, input_info.sha256, params, part
