"""Selection of the part and the answer to submit, and the steps that follow an acceptance."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from aoc_hooks.cli.execution import build_solver_plan, run_single_solver
from aoc_hooks.errors import CommandError, UsageError
from aoc_hooks.extensions.site.draft_editing import find_drafts
from aoc_hooks.extensions.site.draft_verification import verify_drafts
from aoc_hooks.extensions.site.fetching import open_puzzle_sync
from aoc_hooks.models.puzzle import Puzzle
from aoc_hooks.models.result import CaseResult, Result, filter_case_results
from aoc_hooks.models.solver import Solver
from aoc_hooks.models.task import OutcomeKind, ResultKind
from aoc_hooks.reporting.terminal import print_hint, print_line, show_countdown
from aoc_hooks.runner.main_loop import PuzzlePlan, run_plans
from aoc_hooks.runner.options import ExampleSelection, InputSelection, RunOptions
from aoc_hooks.runner.reporter import Reporter
from aoc_hooks.session import Session
from aoc_hooks.workspace.answers import AnswersFile
from aoc_hooks.workspace.puzzle_data import PuzzleData
lazy from aoc_hooks.extensions.site.description import print_saved_description
lazy from aoc_hooks.extensions.site.submission import Submission, check_submission, send_submission

type SubmissionFactory = Callable[[int], Submission]  # the argument is the part number


class PartNotReadyError(CommandError):
    """The solver runs, but has no checked answer for the part."""


class DraftFailureError(PartNotReadyError):
    """The only failing examples of the part are drafts."""


class AnswerSubmitter:
    """Submits one puzzle's answer. Submitting raises `CommandError` unless it is accepted."""

    def __init__(self, session: Session, puzzle: Puzzle, part: int | None, force: bool) -> None:
        """Submit `part`, or the first unsolved part if it is None."""
        if part and part not in puzzle.parts:
            raise UsageError(f"{puzzle} is the last day, and has no answer for part {part}.")
        self._session = session
        self._puzzle = puzzle
        self._part = part
        self._force = force
        self._sync = open_puzzle_sync(session, puzzle)
        self._results: list[Result] = []  # the results of the run that produced the answer

    def solve_and_submit(self, solver: Solver, wait: bool) -> None:
        submission = self.select_submission(lambda part: self._solve_part(solver, part), wait)
        is_newly_accepted = send_submission(self._sync, submission)
        if self._force:
            with suppress(UsageError):  # the answer stays accepted
                self._results += self._run_skipped_drafts(solver, submission.part)
        self._finish_part(submission.part, is_newly_accepted)

    def submit_value(self, answer: str, wait: bool) -> None:
        def create_submission(part: int) -> Submission:
            return self._create_submission(part, answer.strip(), self._sync.compute_input_sha256())

        print_line(str(self._puzzle))
        self.submit(self.select_submission(create_submission, wait))

    def submit(self, submission: Submission) -> None:
        self._finish_part(submission.part, send_submission(self._sync, submission))

    def select_submission(self, factory: SubmissionFactory, wait: bool = False) -> Submission:
        """Return the submission of the part to submit. With `wait`, wait for a lockout's end."""
        self._sync.fetch_input()
        submission = self._create_unsolved_part_submission(factory)
        if wait:
            check_submission(self._sync, submission)
            lockout_end_time = AnswersFile(self._sync.answers_path).lockout_end_time
            if lockout_end_time > time.time():
                show_countdown("The lockout ends", lockout_end_time)
                return self._create_unsolved_part_submission(
                    factory
                )  # the solver may have been edited
        return submission

    def extract_submission(
        self, results: list[Result], part: int, ignore_drafts: bool = False
    ) -> Submission:
        """Return the answer of `part` for the personal input, if the part's examples passed."""
        _check_examples(results, part, ignore_drafts=True)
        self._results = list(results)
        result = find_personal_result(results, part)
        if not (result and result.outcome and result.answer is not None):
            has_solver_error = not all(isinstance(result, CaseResult) for result in results)
            has_failure = not all(result.status.is_ok for result in results)
            hint = "Fix the errors above." if has_failure else "It is not written yet."
            raise (CommandError if has_solver_error else PartNotReadyError)(
                f"Not submitted: part {part} produced no answer. {hint}"
            )
        _check_examples(results, part, ignore_drafts)  # a draft is relevant only with an answer
        outcome = result.outcome
        if reason := outcome.submit_error:
            raise CommandError(f"Not submitted: {result.answer!r} may not be the answer: {reason}")
        return replace(
            self._create_submission(part, result.answer, result.case.input_info.sha256),
            warning=outcome.warning,
            source_line=outcome.source_line,
            is_control_run_pending=outcome.is_control_run_pending,
        )

    def _solve_part(self, solver: Solver, part: int) -> Submission:
        session = self._session.reload()
        options = RunOptions(
            examples=ExampleSelection.NONE if self._force else ExampleSelection.DECLARED,
            inputs=InputSelection.PERSONAL,
            parts=(part,),
            compare_with_stored=False,
            needs_control_run=not self._force,
        )
        summary = run_single_solver(session, session.registry.refresh_solver(solver), options)
        return self.extract_submission(summary.results, part)

    def _run_skipped_drafts(self, solver: Solver, part: int) -> list[Result]:
        """Run the examples that --force skipped, if there are drafts to verify."""
        paths = self._session.workspace.get_examples_paths(solver)
        if not any(find_drafts(path, part) for path in paths):
            return []
        options = RunOptions(inputs=InputSelection.NONE, parts=(part,))
        plan = build_solver_plan(self._session, solver, options)
        with self._session.create_pool() as pool:
            return run_plans([PuzzlePlan([plan])], pool, Reporter()).results

    def _create_submission(self, part: int, answer: str, input_sha256: str) -> Submission:
        solvers = self._session.registry.get_puzzle_solvers(self._puzzle)
        puzzle_data = PuzzleData(self._session.workspace, self._puzzle)
        return Submission(
            part=part,
            answer=answer,
            input_sha256=input_sha256,
            example_answers=puzzle_data.collect_example_answers(solvers),
            is_forced=self._force,
        )

    def _create_unsolved_part_submission(self, factory: SubmissionFactory) -> Submission:
        part = self._part or self._sync.find_first_unsolved_part()
        try:
            return factory(part)
        except PartNotReadyError:
            if self._part or part == self._puzzle.parts[-1]:
                raise
            with suppress(UsageError):  # part 1 may have been solved in the browser
                self._sync.fetch_page()
            if self._sync.find_first_unsolved_part() == part:
                raise
        return factory(part + 1)

    def _finish_part(self, part: int, is_newly_accepted: bool) -> None:
        """Verify the drafts of an accepted part, and show the next part."""
        verify_drafts(self._session.workspace, self._results)
        if part + 1 in self._puzzle.parts:
            try:
                if is_newly_accepted:
                    self._sync.fetch_page()
            except UsageError as error:  # the answer stays accepted
                print_hint(f"Part 2 was not fetched: {error}")
            print_saved_description(self._session.workspace, self._puzzle, part=2)
        elif is_newly_accepted and part == 1:
            print_hint("Claim the last star of the year in the browser.")


def find_personal_result(results: list[Result], part: int) -> CaseResult | None:
    """Return the personal input's answered result for `part`, or else one of unknown part."""
    answered_results = [
        result
        for result in filter_case_results(results)
        if result.case.input_info.is_personal
        if result.outcome and result.outcome.kind is OutcomeKind.ANSWERED
    ]
    results_by_part = {result.part: result for result in answered_results}
    return results_by_part.get(part) or results_by_part.get(None)


def _check_examples(results: list[Result], part: int, ignore_drafts: bool) -> None:
    failures = [
        result
        for result in filter_case_results(results, ResultKind.EXAMPLE)
        if result.case.part == part and not result.status.is_ok
    ]
    are_all_drafts = all(result.case.input_info.is_draft for result in failures)
    if failures and not (are_all_drafts and ignore_drafts):
        raise (DraftFailureError if are_all_drafts else PartNotReadyError)(
            f"Not submitted: an example fails for part {part}. If the example is wrong, fix it, "
            "or run: aoc submit --force"
        )
