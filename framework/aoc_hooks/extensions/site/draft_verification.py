"""Verification of drafts by a solver that produces the accepted answer."""

from aoc_hooks.errors import UsageError
from aoc_hooks.extensions.site.draft_editing import disable_draft, find_drafts, remove_draft_flag
from aoc_hooks.models.result import CaseResult, Result, SkipReason, Status, filter_case_results
from aoc_hooks.reporting.terminal import print_hint
from aoc_hooks.workspace.answers import AnswersFile, compute_sha256
from aoc_hooks.workspace.paths import Workspace


def verify_drafts(workspace: Workspace, results: list[Result]) -> bool:
    """Verify or disable each draft of an accepted part. Return whether a file was edited.

    `results` must be those of one solver.
    """
    case_results = filter_case_results(results)
    draft_results = [result for result in case_results if result.case.input_info.is_draft]
    personal_results = [
        result for result in case_results if result.case.input_info.is_personal and result.answer
    ]
    if not (draft_results and personal_results):
        return False
    has_edited = False
    try:
        accepted_answers = _read_accepted_answers(workspace, personal_results[0])
        confirmed_parts = {
            part
            for part, answer in accepted_answers.items()
            for result in personal_results
            if result.part in (part, None) and result.answer == answer
        }
        # In reverse order, so that an edit does not move the remaining drafts.
        for result in sorted(draft_results, key=_get_line_number, reverse=True):
            if result.case.part in confirmed_parts:
                has_edited |= _verify_draft(workspace, result, set(accepted_answers))
    except UsageError as error:
        print_hint(str(error))
    return has_edited


def _read_accepted_answers(workspace: Workspace, result: CaseResult) -> dict[int, str]:
    answers = AnswersFile(workspace.get_answers_path(result.solver.puzzle))
    sha256 = result.case.input_info.sha256
    return {part: answer for part in (1, 2) if (answer := answers[sha256, part].accepted)}


def _get_line_number(result: CaseResult) -> int:
    return result.case.input_info.location.line or 0


def _verify_draft(workspace: Workspace, result: CaseResult, accepted_parts: set[int]) -> bool:
    input_info, part = result.case.input_info, result.case.part
    for path in workspace.get_examples_paths(result.solver):
        for draft in find_drafts(path, part):
            is_same_text = compute_sha256(draft.text) == input_info.sha256
            if not (is_same_text and draft.location == input_info.location):
                continue
            if not result.status.is_ok or result.skip_reason is SkipReason.INVALID_DRAFT:
                disable_draft(path, draft, part)
                print_hint(f"{draft.location}: commented out, since the accepted solver fails it.")
                return True
            if result.status is Status.PASS and draft.expected.keys() <= accepted_parts:
                remove_draft_flag(path, draft)
                print_hint(
                    f"{draft.location}: now an example, since the accepted solver passes it."
                )
                return True
    return False
