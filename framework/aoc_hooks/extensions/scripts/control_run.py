"""The control run, which checks that a script's answers depend on its input."""

from collections.abc import Mapping

from aoc_hooks.extensions.scripts.control_inputs import create_altered_inputs
from aoc_hooks.extensions.scripts.execution_record import Coroutine
from aoc_hooks.extensions.scripts.extraction import ExtractedAnswer
from aoc_hooks.extensions.scripts.messages import format_workspace_path
from aoc_hooks.extensions.scripts.patterns import SAMPLE_NAME_PATTERN
from aoc_hooks.extensions.scripts.script_result import ScriptResult
from aoc_hooks.models.task import EMPTY_TEXT, InputText, Task

CONTROL_RUN_TIMEOUT_SECONDS = 2
CONSTANT_ANSWER_WARNING = "does not depend on the input: the script prints it for {} too"


def run_control(
    result: ScriptResult, task: Task, answers: Mapping[int, str]
) -> Coroutine[dict[int, str]]:
    """Repeat `task` on other inputs. Return a warning for each part whose answer is suspect."""
    checker = _AnswerChecker(result, task)
    warnings = {}
    for part, answer in answers.items():
        if warning := (yield from checker.check_answer(part, answer)):
            warnings[part] = warning
    return warnings


class _AnswerChecker:
    """Checks the answers of `result`. The parts share the runs on each control input."""

    def __init__(self, result: ScriptResult, task: Task) -> None:
        self.result = result
        self.task = task
        self.results_by_text: dict[InputText, ScriptResult] = {}

    def check_answer(self, part: int, answer: str) -> Coroutine[str | None]:
        control_result = yield from self._run_once(EMPTY_TEXT)
        if control_result.has_answer(part, answer):
            return CONSTANT_ANSWER_WARNING.format("an empty input")
        # Many scripts crash or loop on an empty input. A slow script would only time out again.
        is_too_slow = control_result.record.was_stopped and _is_slower_than_control_timeout(
            self.result
        )
        is_retried = not (_has_any_answer(control_result, part) or is_too_slow)
        if is_retried and (altered_inputs := create_altered_inputs(self.task.text)):
            # One altered input can have the same answer by chance, such as a maximum.
            for text in altered_inputs:
                control_result = yield from self._run_once(text)
                if not control_result.has_answer(part, answer):
                    break
            else:
                return CONSTANT_ANSWER_WARNING.format("two altered inputs")
        if not _has_any_answer(control_result, part) and (
            sample_warning := _get_sample_warning(self.result, control_result)
        ):
            return f"{sample_warning}, and the control run gives no answer"
        return None

    def _run_once(self, text: InputText) -> Coroutine[ScriptResult]:
        if text not in self.results_by_text:
            script, parts, params = self.result.script, self.task.parts, self.task.params
            task = Task(text=text, parts=parts, params=params, timeout=CONTROL_RUN_TIMEOUT_SECONDS)
            record = yield from script.run(task, is_shown=False, is_control_run=True)
            self.results_by_text[text] = ScriptResult(script, record, expected={})
        return self.results_by_text[text]


def _is_slower_than_control_timeout(result: ScriptResult) -> bool:
    durations = result.record.get_values("seconds")
    return any(seconds > CONTROL_RUN_TIMEOUT_SECONDS for seconds in durations)


def _has_any_answer(result: ScriptResult, part: int) -> bool:
    return isinstance(result.extract_answers().get(part), ExtractedAnswer)


def _get_sample_warning(result: ScriptResult, control_result: ScriptResult) -> str | None:
    """Return why the answers of `result` may be a sample's, if `control_result` has no answer."""
    data_files = (format_workspace_path(result.script, path) for path in result.record.data_files)
    if sample_file := next(filter(SAMPLE_NAME_PATTERN.search, data_files), None):
        return f"may belong to {sample_file}: the script also reads that file"
    if result.record.failure:
        return "may belong to a sample: the script fails after printing it"
    if control_result.record.is_failure_in_copy:
        return "is unverified: the command fails in a temporary directory before it opens its input"
    return None
