"""Evaluation of outcomes against expected answers, and of a puzzle's results against each other."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from aoc_hooks.models.location import Location
from aoc_hooks.models.result import (
    Case,
    CaseResult,
    Result,
    SkipReason,
    Status,
    filter_case_results,
)
from aoc_hooks.models.task import Outcome, OutcomeKind, ResultKind

FAILURE_STATUSES = {
    OutcomeKind.NO_ANSWER: Status.NO_ANSWER,
    OutcomeKind.BAD_INPUT: Status.BAD_INPUT,
    OutcomeKind.BAD_PARAM: Status.ERROR,
    OutcomeKind.ERROR: Status.ERROR,
    OutcomeKind.TIMEOUT: Status.TIMEOUT,
}


def evaluate_outcome(case: Case, outcome: Outcome) -> CaseResult:
    """Compare `outcome` with the declared or stored answer of `case`."""
    if outcome.kind is OutcomeKind.SKIPPED:
        return CaseResult(
            case=case,
            status=Status.SKIPPED,
            message=outcome.message,
            skip_reason=SkipReason.NOT_APPLICABLE,
        )
    if not outcome.has_part:
        return CaseResult(case=case, status=Status.SOLVED, message=outcome.warning, outcome=outcome)
    status, message = _get_status_and_message(case, outcome)
    if case.is_example and not case.declared and not status.is_ok:
        status = Status.SKIPPED  # an example without a declared answer cannot fail
    return CaseResult(case=case, status=status, message=message, outcome=outcome)


def _get_status_and_message(case: Case, outcome: Outcome) -> tuple[Status, str | None]:
    expects_no_answer = case.declared is not None and case.declared.answer is None
    if outcome.kind is OutcomeKind.UNWRITTEN:
        is_required = case.expected is not None or expects_no_answer
        return Status.FAIL if is_required else Status.SKIPPED, outcome.message
    if outcome.kind is OutcomeKind.NO_ANSWER and expects_no_answer:
        return Status.PASS, outcome.message
    if outcome.answer is None or outcome.kind in FAILURE_STATUSES:
        return FAILURE_STATUSES[outcome.kind], outcome.message
    if expects_no_answer:
        return Status.FAIL, "expected NoAnswer"
    answer = outcome.answer.text
    rejection_reason = case.stored.get_rejection_reason(answer)
    if rejection_reason and case.stored.accepted is None:
        return Status.FAIL, f"known to be wrong: {rejection_reason}"
    if case.expected is None:
        return Status.SOLVED, outcome.warning
    return Status.PASS if answer == case.expected else Status.FAIL, None


def evaluate_failed_draft(
    failure: CaseResult,
    personal_result: CaseResult | None,
    param_defaults: Mapping[str, str] | None,
) -> CaseResult:
    """Skip a failed draft if the personal input gives the accepted answer, or else add a hint.

    `param_defaults` is None if the solver does not declare its params.
    """
    accepted = failure.case.accepted
    if personal_result and accepted is not None and personal_result.answer == accepted:
        reason = SkipReason.INVALID_DRAFT
        return replace(failure, status=Status.SKIPPED, skip_reason=reason, message=reason)
    if failure.is_unwritten:
        return failure
    hint = _format_draft_hint(failure, param_defaults)
    return replace(failure, message=f"{failure.message}\n{hint}" if failure.message else hint)


def _format_draft_hint(failure: CaseResult, param_defaults: Mapping[str, str] | None) -> str:
    is_crash = failure.status is Status.ERROR
    hint = "This draft was extracted from the puzzle page, and may be wrong."
    if is_crash:
        hint = "If the input does not cause this error too, the draft may be wrong."
    declared_params = failure.case.input_info.params
    if params := {**(param_defaults or {}), **declared_params}:
        entries = ", ".join(f"{name}: {value}" for name, value in params.items())
        action = "edit its line" if declared_params else "add to it"
        return (
            f"{hint} It ran with these params. To change them, {action}:\n  params: {{{entries}}}"
        )
    if is_crash or param_defaults is None:
        return hint
    return (
        f"{hint} If it needs other constants than the input, make them arguments with defaults,"
        " and set them under its 'params:'."
    )


def compare_solver_answers(puzzle_results: list[Result]) -> list[Result]:
    """Fail each `solved` result for which another solver of the puzzle has a different answer."""
    solver_answers: dict[tuple[Location, int | None], dict[str, str]] = defaultdict(dict)
    for result in filter_case_results(puzzle_results, ResultKind.INPUT):
        if result.answer is not None and result.part:
            key = result.case.input_info.location, result.part
            solver_answers[key][result.solver.name] = result.answer

    def compare_result(result: Result) -> Result:
        if not (isinstance(result, CaseResult) and result.status is Status.SOLVED):
            return result
        answers = solver_answers[result.case.input_info.location, result.part]
        conflicts = ", ".join(
            f"{solver_name} gives {answer}"
            for solver_name, answer in sorted(answers.items())
            if answer != result.answer
        )
        if not conflicts:
            return result
        return replace(result, status=Status.FAIL, message=f"solvers disagree: {conflicts}")

    return [compare_result(result) for result in puzzle_results]


def find_unmatched_answers(cases: Iterable[Case], puzzle_results: list[Result]) -> list[Result]:
    """Return an `unchecked` result for each input with stored answers that no result matched.

    A failure is already visible, so an input or solver that has one gets no further result.
    """
    evaluated_locations = {
        result.case.input_info.location
        for result in filter_case_results(puzzle_results, ResultKind.INPUT)
        if result.status not in (Status.SOLVED, Status.SKIPPED)
    }
    failed_solvers = {result.solver.name for result in puzzle_results if not result.status.is_ok}
    unmatched_cases: dict[Location, Case] = {}
    for case in cases:
        location = case.input_info.location
        has_failure = case.solver.name in failed_solvers
        if case.is_check_required and not has_failure and location not in evaluated_locations:
            unmatched_cases.setdefault(location, case)
    return [_create_unmatched_result(case) for case in unmatched_cases.values()]


def _create_unmatched_result(case: Case) -> Result:
    message = (
        f"No output for {case.input_info.location} matches the {case.stored.origin} answer "
        f"{case.expected!r} of part {case.part}. See the output with:\n"
        f"  aoc run {case.solver.puzzle.cli_argument}"
    )
    return Result(
        solver=case.solver,
        kind=ResultKind.INPUT,
        status=Status.UNCHECKED,
        message=message,
        name=case.input_info.name,
    )
