"""One submission: the checks that precede its request, and the handling of its verdict."""

import math
import time
from dataclasses import dataclass
from datetime import UTC, datetime

from aoc_hooks.errors import CommandError, UsageError
from aoc_hooks.extensions.site.client import UNKNOWN_VERDICT_HINT
from aoc_hooks.extensions.site.pages import Verdict, parse_verdict
from aoc_hooks.extensions.site.puzzle_sync import PuzzleSync
from aoc_hooks.interrupts import defer_interrupts
from aoc_hooks.reporting.terminal import print_hint, print_line
from aoc_hooks.workspace.answers import AnswersFile, check_writable, edit_answers_file

# What a solver typically returns when its search finds nothing.
SENTINEL_VALUES = {"0", "-1", "None", "inf", "nan", "True", "False"}
VERDICT_RESERVE_BYTES = 300  # space reserved in the answers file, excluding the answer


@dataclass(frozen=True, kw_only=True)
class Submission:
    part: int
    answer: str
    input_sha256: str
    example_answers: frozenset[str]
    is_forced: bool
    warning: str | None = None  # a predicate, such as "does not depend on the input"
    source_line: str | None = None  # the line of output that the answer was extracted from
    is_control_run_pending: bool = False

    @property
    def label(self) -> str:
        return f"answer {self.answer!r} for part {self.part}"


class SuspiciousAnswerError(CommandError):
    """The answer has a warning, which the user can override."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"{reason} Pass --force to submit it.")
        self.reason = reason


class LockoutError(CommandError):
    def __init__(self, remaining_seconds: int) -> None:
        super().__init__(
            f"Not submitted: the lockout ends in {remaining_seconds} s. Pass --wait to wait for it."
        )


def check_submission(sync: PuzzleSync, submission: Submission) -> None:
    """Raise `CommandError` if anything but a lockout prevents `submission`."""
    if not submission.answer.strip() or "\n" in submission.answer:
        raise CommandError(
            f"Not submitted: the answer for part {submission.part} must be one non-blank line, or "
            "ASCII art whose letters are all recognized."
        )
    if submission.is_control_run_pending:
        raise CommandError(f"Not submitted: the control run for {submission.label} did not finish.")
    if reason := sync.get_input_mismatch_reason(submission.input_sha256):
        raise CommandError(f"Not submitted: {reason}")
    _check_stored_answers(AnswersFile(sync.answers_path), submission)


def send_submission(sync: PuzzleSync, submission: Submission) -> bool:
    """Return True if the site accepts the answer now, and False if it was already accepted.

    Raise `CommandError` in every other case.
    """
    check_submission(sync, submission)
    # One Ctrl-C is deferred until the verdict is stored and shown.
    with defer_interrupts():
        verdict = _request_and_store_verdict(sync, submission)
        if verdict and verdict.is_accepted:
            _print_star(f"{submission.answer} is right! Part {submission.part} is accepted.")
            sync.session.report_submission(sync.puzzle, submission.part, submission.answer, True)
            return True
        if verdict and verdict.is_rejected:
            sync.session.report_submission(sync.puzzle, submission.part, submission.answer, False)
        if verdict and verdict.kind != "wrong level":
            raise CommandError(_describe_verdict(submission, verdict))
    if verdict:
        _compare_with_page(sync, submission, verdict)
    _print_star(f"{submission.answer} is already accepted for part {submission.part}.")
    return False


def _print_star(message: str) -> None:
    print_line((f"★ {message}", "yellow"))


def _check_stored_answers(answers: AnswersFile, submission: Submission) -> None:
    stored = answers[submission.input_sha256, submission.part]
    if reason := stored.get_rejection_reason(submission.answer):
        raise CommandError(
            f"Not submitted: {submission.label} is known to be wrong, since {reason}."
        )
    if stored.accepted is not None or submission.is_forced:
        return
    if warning := _get_warning(answers, submission):
        raise SuspiciousAnswerError(f"Not submitted: {submission.label} {warning}.")


def _get_warning(answers: AnswersFile, submission: Submission) -> str | None:
    if submission.answer in SENTINEL_VALUES:
        return "is a common sentinel value"
    if submission.answer in submission.example_answers:
        return "equals an example's answer"
    if submission.part == 2 and submission.answer == answers[submission.input_sha256, 1].accepted:
        return "equals part 1's answer"
    return submission.warning


def _request_and_store_verdict(sync: PuzzleSync, submission: Submission) -> Verdict | None:
    """Return None, without a request, if the answer is already stored as accepted."""
    verdict = None
    try:
        # The lock spans the checks and the request, so that concurrent commands submit only once.
        with edit_answers_file(sync.answers_path) as answers:
            _check_stored_answers(answers, submission)
            if answers[submission.input_sha256, submission.part].accepted is None:
                verdict = _request_verdict(sync, answers, submission)
                _store_verdict(answers, submission, verdict)
                answers.had_solver |= bool(sync.local_solvers) and verdict.is_accepted
    except UsageError as error:
        if verdict:
            raise CommandError(
                f"The site responded: {verdict.message}\nThe verdict was not stored: {error}"
            ) from None
        raise
    return verdict


def _request_verdict(sync: PuzzleSync, answers: AnswersFile, submission: Submission) -> Verdict:
    if (remaining_seconds := math.ceil(answers.lockout_end_time - time.time())) > 0:
        raise LockoutError(remaining_seconds)
    try:
        check_writable(answers, VERDICT_RESERVE_BYTES + len(ascii(submission.answer)))
    except UsageError as error:
        raise CommandError(f"Not submitted: the verdict could not be stored. {error}") from None
    if source_line := submission.source_line:
        print_hint(f"Submitting {submission.answer}, extracted from this line:\n| {source_line}")
    try:
        html = sync.client.post_answer(sync.puzzle, submission.part, submission.answer)
    except KeyboardInterrupt:
        print_hint(UNKNOWN_VERDICT_HINT)
        raise
    return parse_verdict(html)


def _store_verdict(answers: AnswersFile, submission: Submission, verdict: Verdict) -> None:
    key = submission.input_sha256, submission.part
    if verdict.is_accepted:
        answers[key] = answers[key].with_accepted_answer(submission.answer)
    elif verdict.is_rejected:
        answers[key] = answers[key].with_rejected_answer(submission.answer, verdict.kind)
    if verdict.lockout_seconds:
        end_time = math.ceil(time.time()) + verdict.lockout_seconds
        answers.locked_until = datetime.fromtimestamp(end_time, UTC)


def _describe_verdict(submission: Submission, verdict: Verdict) -> str:
    if verdict.kind == "too soon":
        return (
            f"No verdict: the site's lockout ends in {verdict.lockout_seconds} s. "
            "Submit the answer again."
        )
    if verdict.kind == "unknown":
        return f"Unrecognized verdict, so nothing is stored. The site responded: {verdict.message}"
    remark = " It is right for another account." if "for someone else" in verdict.message else ""
    return (
        f"{submission.answer} is {verdict.kind}.{remark} "
        f"The lockout ends in {verdict.lockout_seconds} s."
    )


def _compare_with_page(sync: PuzzleSync, submission: Submission, verdict: Verdict) -> None:
    """Resolve a "wrong level" verdict: the part is either locked, or was solved elsewhere."""
    sync.fetch_page()
    accepted = AnswersFile(sync.answers_path)[submission.input_sha256, submission.part].accepted
    if accepted is None:
        raise CommandError(
            f"Part {submission.part} is still locked. The site responded: {verdict.message}"
        )
    if accepted != submission.answer:
        raise CommandError(
            f"{submission.answer} is wrong: the site had already accepted {accepted}."
        )
