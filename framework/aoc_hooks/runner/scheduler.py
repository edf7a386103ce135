"""The order in which a solver's cases run. The scheduler is independent of processes."""

import sys
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import replace

from aoc_hooks.errors import UsageError
from aoc_hooks.models.result import Case, CaseResult, Result, SkipReason, Status
from aoc_hooks.models.task import (
    ControlRunFinished,
    Outcome,
    OutcomeKind,
    PartFinished,
    ResultKind,
    SolverLoaded,
    Task,
    TaskEvent,
    TaskFinished,
)
from aoc_hooks.runner.evaluation import FAILURE_STATUSES, evaluate_failed_draft, evaluate_outcome
from aoc_hooks.runner.plan import Plan


class Scheduler:
    """The state of one plan: it loads the solver, runs the examples, then the unblocked inputs.

    A position is a result's index in the report: the plan's errors, the load task, then the cases.
    """

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.solver = plan.solver
        self.load_position = len(plan.errors)
        self.results: dict[int, Result] = dict(enumerate(plan.errors))  # by position
        self.running_tasks: dict[Task, list[int]] = {}  # task -> positions that it must answer
        self._load_task = plan.load_task  # None once it has started
        self._loaded: SolverLoaded | None = None
        self._new_positions = list(self.results)  # not yet returned by take_new_results
        self._pending_cases = dict(enumerate(plan.cases, self.load_position + 1))  # by position
        self._queues: dict[tuple[ResultKind, int], dict[int, Case]] = defaultdict(dict)
        self._positions_by_input: dict[Hashable, list[int]] = defaultdict(list)
        self._failed_drafts: dict[int, CaseResult] = {}  # by position; they depend on other cases
        # By part:
        self._blocking_example_counts: Counter[int] = Counter()
        self._personal_results: dict[int, CaseResult | None] = {}  # None while pending
        self._written_parts: set[int] = set()

    @property
    def is_done(self) -> bool:
        return not (self._pending_cases or self._load_task or self.running_tasks)

    @property
    def first_pending_position(self) -> int:
        if not self._loaded:
            return self.load_position
        return next(iter(self._pending_cases), sys.maxsize)  # only a control run remains

    def take_next_task(self) -> Task | None:
        """Return the runnable task with the highest priority, and mark it as running."""
        if task := self._load_task:
            self._load_task = None
            self.running_tasks[task] = []
            return task
        positions = self._select_next_positions()
        if not positions:
            return None
        cases = [self._get_queue(self._pending_cases[index]).pop(index) for index in positions]
        task = replace(cases[0].task, parts=tuple(sorted({case.part for case in cases})))
        self.running_tasks[task] = positions
        return task

    def get_pending_cases(self, task: Task) -> list[Case]:
        """Return the cases that the running `task` has not answered yet."""
        return [self._pending_cases[position] for position in self.running_tasks[task]]

    def handle_event(self, task: Task, event: TaskEvent, captured_output: str = "") -> None:
        match event:
            case SolverLoaded():
                self._loaded = event
                self._enqueue_cases()
            case PartFinished(part, outcome):
                positions = self._take_positions(task, (part,) if outcome.has_part else task.parts)
                self._evaluate_cases(positions, outcome, captured_output)
            case ControlRunFinished(warnings):
                self._apply_control_run(task, warnings)
            case TaskFinished(outcome) if self._loaded:
                self._evaluate_cases(self.running_tasks.pop(task), outcome, captured_output)
            case TaskFinished(outcome):
                self._handle_load_failure(outcome, captured_output)

    def take_new_results(self) -> list[tuple[int, Result]]:
        """Return the results that were added since the last call, with their positions."""
        positions, self._new_positions = self._new_positions, []
        return [(position, self.results[position]) for position in positions]

    def list_results(self) -> list[Result]:
        """Return the results so far, in the order of the report."""
        return [self.results[position] for position in sorted(self.results)]

    def _enqueue_cases(self) -> None:
        for position, case in list(self._pending_cases.items()):
            if case.skip_reason:
                self._skip_case(position, case.skip_reason)
                continue
            self._get_queue(case)[position] = case
            self._positions_by_input[_get_input_key(case)].append(position)
            self._blocking_example_counts[case.part] += case.is_blocking
            if case.input_info.is_personal:
                self._personal_results[case.part] = None

    def _get_queue(self, case: Case) -> dict[int, Case]:
        return self._queues[case.input_info.kind, case.part]

    def _select_next_positions(self) -> list[int]:
        """Return the positions of the next task: one case, or all parts of an input in one pass."""
        is_single_pass = bool(self._loaded and self._loaded.is_single_pass)
        counts = self._blocking_example_counts
        runnable_positions = []
        for (kind, part), queue in self._queues.items():
            blocking_count = counts.total() if is_single_pass else counts[part]
            if queue and (kind is ResultKind.EXAMPLE or not blocking_count):
                runnable_positions.append(next(iter(queue)))
        if not runnable_positions:
            return []
        running_counts = Counter(task.parts[0] for task in self.running_tasks if task.parts)

        def get_sort_key(position: int) -> tuple[int, bool, int]:
            """Prefer the part with the fewest running tasks, then a part that is not accepted."""
            case = self._pending_cases[position]
            return running_counts[case.part], case.accepted is not None, position

        first_position = min(runnable_positions, key=get_sort_key)
        if not is_single_pass:
            return [first_position]
        input_key = _get_input_key(self._pending_cases[first_position])
        return list(filter(self._is_queued, self._positions_by_input[input_key]))

    def _is_queued(self, position: int) -> bool:
        case = self._pending_cases.get(position)
        return case is not None and position in self._get_queue(case)

    def _take_positions(self, task: Task, parts: tuple[int, ...]) -> list[int]:
        """Remove the positions of `parts` from the running `task`, and return them."""
        positions = self.running_tasks[task]
        task_positions = [
            position for position in positions if self._pending_cases[position].part in parts
        ]
        self.running_tasks[task] = [
            position for position in positions if position not in task_positions
        ]
        return task_positions

    def _apply_control_run(self, task: Task, warnings: Mapping[int, str]) -> None:
        for position, result in self.results.items():
            if not (isinstance(result, CaseResult) and result.case.input_info == task.input_info):
                continue
            outcome = result.outcome
            if outcome and outcome.is_control_run_pending and result.case.part in task.parts:
                warning = warnings.get(result.case.part, outcome.warning)
                outcome = replace(outcome, warning=warning, is_control_run_pending=False)
                self.results[position] = replace(result, outcome=outcome)

    def _handle_load_failure(self, outcome: Outcome, captured_output: str) -> None:
        if outcome.kind is OutcomeKind.BAD_PARAM:
            raise UsageError(outcome.message)
        self._pending_cases.clear()
        self.running_tasks.clear()
        error = Result(
            solver=self.solver,
            kind=ResultKind.PLUGIN,
            status=FAILURE_STATUSES[outcome.kind],
            message=outcome.message or "",
            captured_output=captured_output,
        )
        self._add_result(self.load_position, error)

    def _evaluate_cases(self, positions: list[int], outcome: Outcome, captured_output: str) -> None:
        if not outcome.has_part:  # an answer for an unknown part is one result, not one per part
            for position in positions[1:]:
                case = self._pending_cases.pop(position)
                self._personal_results.pop(case.part, None)
                self._written_parts.add(case.part)
            positions = positions[:1]
        for position in positions:
            result = evaluate_outcome(self._pending_cases[position], outcome)
            self._handle_result(position, replace(result, captured_output=captured_output))
        self._resolve_failed_drafts()

    def _handle_result(self, position: int, result: CaseResult) -> None:
        case, has_failed = result.case, not result.status.is_ok
        if result.outcome and not result.is_unwritten:
            self._written_parts.add(case.part)
        if case.input_info.is_draft and has_failed:
            self._failed_drafts[position] = result
        else:
            self._add_result(position, result)
        self._blocking_example_counts[case.part] -= case.is_blocking
        if case.is_blocking and has_failed:
            for blocked_position in self._queues.pop((ResultKind.INPUT, case.part), {}):
                self._skip_case(blocked_position, SkipReason.BLOCKED)

    def _resolve_failed_drafts(self) -> None:
        for position, failure in list(self._failed_drafts.items()):
            if result := self._resolve_failed_draft(failure):
                del self._failed_drafts[position]
                self._add_result(position, result)

    def _resolve_failed_draft(self, failure: CaseResult) -> CaseResult | None:
        """Return the final result of a failed draft, or None while it depends on a pending case."""
        part, is_accepted = failure.case.part, failure.case.accepted is not None
        # A solver may also return None for the draft alone. That must block a submission.
        if failure.is_unwritten and part == 2 and not (is_accepted or part in self._written_parts):
            if self._has_unevaluated_case(part):
                return None
            return replace(failure, status=Status.SKIPPED, skip_reason=SkipReason.UNWRITTEN)
        personal_result = self._personal_results.get(part)
        if is_accepted and part in self._personal_results and personal_result is None:
            return None
        param_defaults = self._loaded.param_defaults if self._loaded else None
        part_defaults = param_defaults[part] if param_defaults else None
        return evaluate_failed_draft(failure, personal_result, part_defaults)

    def _has_unevaluated_case(self, part: int) -> bool:
        return any(
            case.part == part and position not in self._failed_drafts
            for position, case in self._pending_cases.items()
        )

    def _skip_case(self, position: int, reason: SkipReason) -> None:
        case = self._pending_cases[position]
        result = CaseResult(case=case, status=Status.SKIPPED, message=reason, skip_reason=reason)
        self._add_result(position, result)

    def _add_result(self, position: int, result: Result) -> None:
        self._pending_cases.pop(position, None)
        self.results[position] = result
        self._new_positions.append(position)
        if isinstance(result, CaseResult) and result.case.input_info.is_personal:
            self._personal_results[result.case.part] = result


def _get_input_key(case: Case) -> Hashable:
    """Return a key that is equal for the cases that one pass of the solver can answer."""
    input_info = case.input_info
    identity = input_info.sha256 if case.is_example else input_info.location
    return input_info.kind, identity, *sorted(input_info.params.items())
