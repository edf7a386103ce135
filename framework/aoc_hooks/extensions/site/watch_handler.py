"""The site's keys in watch: `s` and `S` submit, `r` reads, and `x` selects an example."""

import math
import time
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from aoc_hooks.errors import CommandError, UsageError
from aoc_hooks.extensions.site.draft_verification import verify_drafts
from aoc_hooks.extensions.watch.handler import WatchContext, WatchHandler
from aoc_hooks.models.result import Result, filter_case_results
from aoc_hooks.models.solver import BrokenSolver
from aoc_hooks.reporting.keyboard import KeyReader
from aoc_hooks.reporting.terminal import print_hint
from aoc_hooks.runner.options import ExampleSelection, InputSelection, RunOptions
from aoc_hooks.workspace.answers import AnswersFile
lazy from aoc_hooks.extensions.site.description import read_saved_description
lazy from aoc_hooks.extensions.site.example_picker import select_example
lazy from aoc_hooks.extensions.site.fetching import fetch_and_print_description
lazy from aoc_hooks.extensions.site.submission import (
    LockoutError,
    Submission,
    SuspiciousAnswerError,
)
lazy from aoc_hooks.extensions.site.submitter import (
    AnswerSubmitter,
    DraftFailureError,
    find_personal_result,
)


class _SubmitRequest(NamedTuple):
    """The answer that was displayed when the user pressed `s` or `S`."""

    part: int
    answer: str
    ignore_drafts: bool
    is_forced: bool
    is_queued: bool = False  # True while waiting for a lockout; False while waiting for a run


class SiteWatchHandler(WatchHandler):
    def __init__(self, context: WatchContext) -> None:
        self._context = context
        self._puzzle = context.solver.puzzle
        self._request: _SubmitRequest | None = None
        self._warned_answer: tuple[int, str] | None = None  # (part, answer) that `S` can force
        self._cached_lockout_end_time: float | None = None
        self.needs_control_run = _can_submit(context.options)
        self._update_key_help(results=[])

    @property
    def status_prefix(self) -> str:
        remaining_seconds = math.ceil(self._get_lockout_end_time() - time.time())
        minutes, seconds = divmod(remaining_seconds, 60)
        return f"Lockout {minutes}:{seconds:02}. " if remaining_seconds > 0 else ""

    @property
    def status_message(self) -> str | None:
        if self._request and self._request.is_queued:
            return f"{self._request.answer} is queued.  Esc cancel  q quit"
        return None

    @property
    def has_due_action(self) -> bool:
        request, context = self._request, self._context
        if not request:
            return False
        if request.is_queued:
            return time.time() > self._get_lockout_end_time()
        if not context.is_running:
            return True
        result = find_personal_result(context.list_displayed_results(), request.part)
        if result and result.outcome and result.outcome.is_control_run_pending:
            return False
        return context.has_displayed_part(request.part, request.ignore_drafts)

    def run_due_action(self) -> None:
        request, self._request = self._request, None  # it is submitted at most once
        if not request:
            return
        if request.is_queued and self._context.needs_confirmation_run():
            self._confirm_with_new_run(request._replace(is_queued=False))
            return
        submitter = self._create_submitter()
        submission = self._select_submission(submitter, request.ignore_drafts)
        if submission.part != request.part:
            raise CommandError(f"Not submitted: part {request.part} has been accepted meanwhile.")
        if submission.answer != request.answer:
            raise CommandError(
                f"Not submitted: the answer for part {request.part} changed from "
                f"{request.answer!r} to {submission.answer!r}. Press s to submit the new answer."
            )
        self._submit(submitter, submission, request)

    def cancel_deferred_action(self) -> None:
        if self._request:
            print_hint(
                f"{self._request.answer} is no longer queued, and was not submitted. A save, a new "
                "run or Esc cancels it. Press s to submit the current answer."
            )
        self._request = None

    def handle_key(self, key: str, read_keys: KeyReader) -> None:
        context = self._context
        if key in ("s", "S"):
            self._request_submission(is_override=key == "S")
        elif key == "r":
            fetch_and_print_description(context.session, self._puzzle)
        elif key == "x" and not isinstance(context.solver, BrokenSolver):
            part = self._select_example_part()
            select_example(context.session.workspace, context.solver, part, read_keys)

    def on_run_start(self) -> None:
        self.cancel_deferred_action()
        self._warned_answer = self._cached_lockout_end_time = None
        self._update_key_help(results=[])

    def on_run_finish(self, results: list[Result]) -> None:
        self._update_key_help(results)
        if verify_drafts(self._context.session.workspace, results):
            self._context.refresh_results()

    def _update_key_help(self, results: list[Result]) -> None:
        labels = ["s submit", "r read"] if self.needs_control_run else ["r read"]
        if _list_failing_draft_parts(results):
            labels.append("x fix draft")
        self.key_help = "  ".join(labels)

    def _request_submission(self, is_override: bool) -> None:
        """Submit the displayed answer, or defer that until a run has confirmed it."""
        if self._request:
            return
        submitter = self._create_submitter()
        submission = self._select_submission(submitter, ignore_drafts=is_override)
        part, answer = submission.part, submission.answer
        is_forced = is_override and self._warned_answer == (part, answer)
        request = _SubmitRequest(part, answer, is_override, is_forced)
        if self._context.needs_confirmation_run():
            self._confirm_with_new_run(request)
        elif submission.is_control_run_pending:
            self._request = request
        else:
            self._submit(submitter, submission, request)

    def _confirm_with_new_run(self, request: _SubmitRequest) -> None:
        print_hint(
            f"Running again to confirm {request.answer} before it is submitted. Esc cancels."
        )
        self._context.rerun()
        self._request = request  # after `rerun`, which cancels a deferred request

    def _create_submitter(self) -> AnswerSubmitter:
        options = self._context.options
        if not self.needs_control_run:
            raise CommandError(
                "Not submitted: with --input, --param, --example or --no-check, watch does not "
                "show the checked answer for the personal input. Run: aoc submit"
            )
        if options.inputs is InputSelection.NONE:
            raise CommandError("Not submitted: the inputs are off. Press e to turn them on.")
        part = options.parts[0] if len(options.parts) == 1 else None
        return AnswerSubmitter(self._context.session, self._puzzle, part, force=False)

    def _select_submission(self, submitter: AnswerSubmitter, ignore_drafts: bool) -> Submission:
        def extract_displayed_submission(part: int) -> Submission:
            if not self._context.has_displayed_part(part, ignore_drafts):
                raise CommandError(
                    f"Not submitted: part {part} has no answer since the latest save."
                )
            results = self._context.list_displayed_results()
            return submitter.extract_submission(results, part, ignore_drafts)

        try:
            return submitter.select_submission(extract_displayed_submission)
        except DraftFailureError:
            raise CommandError(
                "Not submitted: a draft example fails, but the draft may be wrong. Press S to "
                "submit anyway, or x to select the right example or disable the draft."
            ) from None

    def _submit(
        self, submitter: AnswerSubmitter, submission: Submission, request: _SubmitRequest
    ) -> None:
        self._cached_lockout_end_time = None
        try:
            submitter.submit(replace(submission, is_forced=request.is_forced))
        except SuspiciousAnswerError as error:
            self._warned_answer = submission.part, submission.answer
            raise CommandError(f"{error.reason} Press S to submit it.") from None
        except LockoutError:
            self._request = request._replace(is_queued=True)
            print_hint(
                f"{submission.answer} is queued until the lockout ends. A save or Esc cancels it."
            )
        else:
            self._context.refresh_results()

    def _get_lockout_end_time(self) -> float:
        if self._cached_lockout_end_time is None:
            self._cached_lockout_end_time = 0.0
            with suppress(UsageError):  # the run reports a damaged answers file
                path = self._context.session.workspace.get_answers_path(self._puzzle)
                self._cached_lockout_end_time = AnswersFile(path).lockout_end_time
        return self._cached_lockout_end_time

    def _select_example_part(self) -> int:
        """Return the first part with a failing draft, or else the latest unlocked part."""
        failing_parts = _list_failing_draft_parts(self._context.list_displayed_results())
        workspace, puzzle = self._context.session.workspace, self._puzzle
        has_part2 = 2 in puzzle.parts and read_saved_description(workspace, puzzle, 2)
        return min(failing_parts, default=2 if has_part2 else 1)


def _list_failing_draft_parts(results: list[Result]) -> list[int]:
    return [
        result.case.part
        for result in filter_case_results(results)
        if result.case.input_info.is_draft and not result.status.is_ok
    ]


def _can_submit(options: RunOptions) -> bool:
    """Return whether a run checks every example, and solves the personal input as `submit` does."""
    return (
        options.inputs is InputSelection.ALL
        and options.examples is ExampleSelection.ALL
        and not options.params
    )
