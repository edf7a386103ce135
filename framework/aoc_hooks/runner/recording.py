"""The checks that an answer must pass before `aoc record` stores it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from aoc_hooks.errors import UsageError
from aoc_hooks.models.answer import StoredAnswer
from aoc_hooks.models.puzzle import Puzzle
from aoc_hooks.models.result import CaseResult, Result, filter_case_results
from aoc_hooks.models.solver import Solver
from aoc_hooks.models.task import ResultKind
from aoc_hooks.runner.registry import SolverRegistry
from aoc_hooks.workspace.answers import compute_sha256, edit_answers_file
from aoc_hooks.workspace.paths import Workspace
from aoc_hooks.workspace.puzzle_data import PuzzleData

FORCE_HINT = "Pass --force to record it."


@dataclass(frozen=True, kw_only=True)
class ProposedAnswer:
    """An answer to record. `error` and `warning` are predicates, such as "is empty"."""

    answer: str
    part: int
    input_path: str  # as shown to the user
    input_sha256: str
    has_part: bool = True  # False if `part` is only the first part that the script was run for
    error: str | None = None  # always prevents recording
    warning: str | None = None  # prevents recording without --force


class AnswerRecorder:
    """Stores answers puzzle by puzzle, and collects a message for each that is not recorded."""

    def __init__(self, workspace: Workspace, registry: SolverRegistry, force: bool) -> None:
        self.proposed_count = 0
        self.recorded_count = 0
        self.error_messages: list[str] = []
        self._workspace = workspace
        self._registry = registry
        self._force = force

    def record_results(self, puzzle_results: list[Result], is_part_selected: bool = False) -> None:
        """Record the answers of one puzzle's solvers, except those that failed an example."""
        failed_solvers = {
            result.solver.name
            for result in puzzle_results
            if result.kind is not ResultKind.INPUT and not result.status.is_ok
        }
        self.error_messages += [
            f"Nothing is recorded from {name}: it must load and pass its examples first."
            for name in sorted(failed_solvers)
        ]
        proposals = [
            _create_proposal(result, is_part_selected)
            for result in filter_case_results(puzzle_results, ResultKind.INPUT)
            if result.answer is not None and result.solver.name not in failed_solvers
        ]
        # For each part of an input, keep the last proposal: one without a warning, if there is one.
        proposals.sort(key=lambda proposal: not (proposal.error or proposal.warning))
        proposals_by_key = {
            (proposal.input_sha256, proposal.part): proposal for proposal in proposals
        }
        if not proposals_by_key:
            return
        try:
            puzzle = puzzle_results[0].solver.puzzle
            self.record_answers(puzzle, list(proposals_by_key.values()), is_from_solver=True)
        except UsageError as error:  # the other puzzles can still be recorded
            self.error_messages.append(str(error))

    def record_answers(
        self, puzzle: Puzzle, proposals: Sequence[ProposedAnswer], is_from_solver: bool = False
    ) -> None:
        """Store each proposal that passes the checks. Raise `UsageError` for an invalid file."""
        self.proposed_count += len(proposals)
        puzzle_data = PuzzleData(self._workspace, puzzle)
        solvers = self._registry.get_puzzle_solvers(puzzle)
        input_hashes = {proposal.input_sha256 for proposal in proposals}
        example_answers = _collect_example_answers(puzzle_data, solvers, input_hashes)
        error_messages = []
        with edit_answers_file(self._workspace.get_answers_path(puzzle)) as answers:
            for proposal in proposals:
                key = proposal.input_sha256, proposal.part
                is_example_answer = proposal.answer in example_answers[proposal.input_sha256]
                if reason := self._get_validation_error(proposal, answers[key], is_example_answer):
                    error_messages.append(_format_error_message(proposal, reason))
                else:
                    answers[key] = answers[key].with_recorded_answer(proposal.answer)
                    answers.had_solver |= is_from_solver
        self.recorded_count += len(proposals) - len(error_messages)
        self.error_messages += error_messages

    def _get_validation_error(
        self, proposal: ProposedAnswer, stored: StoredAnswer, is_example_answer: bool
    ) -> str | None:
        if proposal.error:
            return proposal.error
        if rejection_reason := stored.get_rejection_reason(proposal.answer):
            return f"is known to be wrong: {rejection_reason}."
        if self._force or proposal.answer == stored.accepted:
            return None
        if stored.expected not in (None, proposal.answer):
            return f"differs from the recorded {stored.expected!r}. Pass --force to replace it."
        if proposal.warning:
            return f"{proposal.warning.removesuffix('.')}. {FORCE_HINT}"
        if is_example_answer and stored.expected is None:
            return f"is also the answer of an example. {FORCE_HINT}"
        return None


def _create_proposal(result: CaseResult, is_part_selected: bool) -> ProposedAnswer:
    outcome, input_info = result.outcome, result.case.input_info
    assert outcome and outcome.answer
    has_part = outcome.has_part or is_part_selected
    error = None
    if not has_part:
        error = (
            "has no part label. If it is the answer of part 1, run:\n"
            f"  aoc record {result.solver.puzzle.cli_argument} --part 1"
        )
    elif not result.status.is_ok:
        error = "differs from another solver's. Select one solver with --plugin."
    elif outcome.is_control_run_pending:
        error = f"was not verified, because the control run did not finish. {FORCE_HINT}"
    return ProposedAnswer(
        answer=outcome.answer.text,
        part=result.case.part,
        input_path=str(input_info.location),
        input_sha256=input_info.sha256,
        has_part=has_part,
        error=error,
        warning=outcome.warning if outcome.answer.text.strip() else "is empty",
    )


def _collect_example_answers(
    puzzle_data: PuzzleData, solvers: list[Solver], input_hashes: set[str]
) -> dict[str, set[str]]:
    """Return, by input hash, the declared answers that indicate a solver ignored that input.

    If an input is the text of an example, that example's answers are correct for it.
    """
    declared_answers = puzzle_data.collect_example_answers(solvers)
    answers_by_hash = {sha256: set(declared_answers) for sha256 in input_hashes}
    for solver in (None, *solvers):
        with suppress(UsageError):  # a run reports an invalid examples file
            for example in puzzle_data.read_examples(solver).declared:
                sha256 = compute_sha256(example.text.rstrip("\n"))
                if sha256 in answers_by_hash and not example.params:
                    answers_by_hash[sha256] -= {item.answer for item in example.expected.values()}
    return answers_by_hash


def _format_error_message(proposal: ProposedAnswer, reason: str) -> str:
    part_text = f"part {proposal.part} of " if proposal.has_part else ""
    return f"Not recorded: answer {proposal.answer!r} for {part_text}{proposal.input_path} {reason}"
