"""Conversion of a script's execution into an outcome for each part."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from aoc_hooks.extensions.scripts import messages
from aoc_hooks.extensions.scripts.execution import Script
from aoc_hooks.extensions.scripts.execution_record import Coroutine
from aoc_hooks.extensions.scripts.extraction import (
    Ambiguity,
    ExtractedAnswer,
    Extraction,
    Position,
    Source,
)
from aoc_hooks.extensions.scripts.params import find_missing_variables, read_sources
from aoc_hooks.extensions.scripts.script_result import ScriptResult
from aoc_hooks.extensions.scripts.tokens import is_word, split_tokens
from aoc_hooks.models.answer import parse_answer
from aoc_hooks.models.task import (
    InputInfo,
    InputText,
    Notice,
    Outcome,
    OutcomeKind,
    ResultKind,
    Task,
    create_error_outcome,
)
lazy from aoc_hooks.workers.coroutines import shorten_paths

HIDDEN_RUN_TIMEOUT_SECONDS = 5
LABELED_SOURCES = (Source.EXPLICIT, Source.LABEL)
STRING_LITERAL_PATTERN = re.compile(r""""[^"\n]*+"|'[^'\n]*+'""")
PART_ONE_REMOVED = Outcome(kind=OutcomeKind.SKIPPED, message="the script no longer prints it")

type Positions = dict[int, list[Position]]


class ScriptEvaluator:
    """Runs one script. To interpret its output, it may also run it, hidden, on other texts."""

    def __init__(self, script: Script, source_paths: list[Path]) -> None:
        self.script = script
        self.context = script.context
        self.source_paths = source_paths
        self.cached_results: dict[tuple[InputText, frozendict[str, str]], ScriptResult] = {}

    @cached_property
    def source(self) -> str:
        return read_sources(self.source_paths)

    def run_task(self, task: Task) -> Coroutine[ScriptResult]:
        record = yield from self.script.run(task)
        expected = self.context.get_expected_answers(task.text, task.params)
        result = ScriptResult(self.script, record, expected)
        if _is_example(task):
            self.cached_results[task.text, frozendict(task.params)] = result
        return result

    def evaluate_result(self, task: Task, result: ScriptResult) -> Coroutine[dict[int, Outcome]]:
        record = result.record
        if record.failure or not record.has_read_input:
            outcomes = yield from self._evaluate_failure(task, result)
        else:
            outcomes = yield from self._evaluate_output(task, result)
        first_part = task.parts[0]
        if outcomes[first_part].answer and (seconds := record.get_values("seconds")):
            outcomes[first_part] = replace(
                outcomes[first_part], seconds=seconds[0], parse_seconds=0
            )
        return outcomes

    def _evaluate_failure(self, task: Task, result: ScriptResult) -> Coroutine[dict[int, Outcome]]:
        record, input_info = result.record, _get_input_info(task)
        failure = self._create_failure_outcome(result)
        outcomes = dict.fromkeys(task.parts, failure)
        if not record.failure and not record.data_files and input_info.is_personal:
            # A script with a hard-coded input passes if its answers equal the stored answers.
            extraction = result.extract_answers()
            for part in task.parts:
                answer = extraction.get(part)
                if isinstance(answer, ExtractedAnswer) and _is_expected(result, part, answer):
                    outcomes[part] = _create_answer_outcome(answer)
        elif record.has_read_input and not self.script.part and 1 in task.parts:
            # The code of part 2 often fails on the examples of part 1.
            answer = result.extract_answers().get(1)
            if (
                isinstance(answer, ExtractedAnswer)
                and answer.source in LABELED_SOURCES
                and (1 not in result.expected or _is_expected(result, 1, answer))
            ):
                outcomes[1] = _create_answer_outcome(answer, self._get_literal_warning(answer))
                if 2 not in task.parts:
                    yield Notice(
                        f"{self.script.file} failed on {input_info.name}, after it printed "
                        f"part 1:\n{shorten_paths(failure.message or '')}"
                    )
        return outcomes

    def _create_failure_outcome(self, result: ScriptResult) -> Outcome:
        record, failure = result.record, result.record.failure
        if not failure or (record.crash.get("is_missing_file") and not record.has_read_input):
            return create_error_outcome(messages.describe_unread_input(self.script, record))
        hint = messages.get_crash_hint(self.script, record)
        return replace(failure, message=f"{failure.message}\n{hint}") if hint else failure

    def _evaluate_output(self, task: Task, result: ScriptResult) -> Coroutine[dict[int, Outcome]]:
        extraction = result.extract_answers()
        positions: Positions = {}
        if not _is_example(task) and not self._is_conclusive(task, result, extraction):
            positions = yield from self._find_example_positions()
            extraction = result.extract_answers(positions=positions)
        outcomes = {}
        for part in task.parts:
            item = extraction.get(part)
            if part == 1 and (yield from self._is_part_one_removed(task, result, extraction)):
                outcomes[part] = PART_ONE_REMOVED
            elif isinstance(item, ExtractedAnswer):
                outcomes[part] = self._evaluate_answer(task, result, part, item, positions)
            elif not extraction and not result.lines and not self.script.entry.call:
                message = messages.describe_empty_output(self.script, part)
                outcomes[part] = create_error_outcome(message)
            else:
                outcomes[part] = self._evaluate_missing_answer(task, result, part, extraction)
        return outcomes

    def _is_conclusive(self, task: Task, result: ScriptResult, extraction: Extraction) -> bool:
        """Return whether the positions of the examples' answers cannot change `extraction`."""
        accepted = self.context.get_accepted_answers(task.text)
        answers = {part: extraction.get(part) for part in task.parts if part in result.parts}
        return bool(self.script.entry.answers) or all(
            isinstance(answer, ExtractedAnswer)
            and (answer.source in LABELED_SOURCES or answer.text == accepted.get(part))
            for part, answer in answers.items()
        )

    def _evaluate_answer(
        self,
        task: Task,
        result: ScriptResult,
        part: int,
        answer: ExtractedAnswer,
        positions: Positions,
    ) -> Outcome:
        outcome = _create_answer_outcome(answer)
        if answer.source is Source.UNKNOWN_PART and self.script.single_value_part != part:
            # The value is a wrong answer if one is expected, unless it is a first try at part 2.
            is_first_part2_attempt = (
                not _is_example(task)
                and 1 in self.context.accepted_answers
                and 2 not in result.expected
            )
            outcome = replace(
                outcome, has_part=part in result.expected and not is_first_part2_attempt
            )
        accepted = self.context.get_accepted_answers(task.text)
        if _is_example(task) or answer.text == accepted.get(part):
            return outcome
        outcome = replace(outcome, warning=self._get_literal_warning(answer))
        if _is_submittable(result, part, answer, accepted, positions):
            return outcome
        reason = f"the script prints other values too. Print it as: Part {part}: {answer.text}"
        return replace(outcome, submit_error=reason)

    def _evaluate_missing_answer(
        self, task: Task, result: ScriptResult, part: int, extraction: Extraction
    ) -> Outcome:
        ambiguity, script = extraction.get(part), self.script
        has_label = result.has_label(part)
        expression = script.entry.get_expression(script.part)
        has_candidate = isinstance(ambiguity, Ambiguity) and (
            not expression
            or has_label
            or bool(result.explicit_values)
            or any(line.is_token for line in ambiguity.lines)
        )
        if isinstance(ambiguity, Ambiguity) and has_candidate:
            input_info = _get_input_info(task)
            message = messages.describe_ambiguous_output(script, part, ambiguity.lines, input_info)
            # UNWRITTEN is a failure if an answer is stored: `Part 1: 93.4` is a wrong answer.
            is_wrong = has_label and part in result.expected and not _is_example(task)
            kind = OutcomeKind.UNWRITTEN if is_wrong else OutcomeKind.ERROR
            return Outcome(kind=kind, message=message)
        if script.entry.answers and not extraction:
            return create_error_outcome(messages.describe_empty_output(script, part))
        message = f"the script printed nothing for part {part}"
        if has_label and part in result.expected:
            message = f"the label of part {part} has no value"
        elif has_label:
            message = "not written yet"
        elif expression:
            message = f"{expression} gave no answer for part {part}"
        return Outcome(kind=OutcomeKind.UNWRITTEN, message=message)

    def _get_literal_warning(self, answer: ExtractedAnswer) -> str | None:
        """Return a warning if `answer` is a word from the source, as in `Part 2: TODO`."""
        if is_word(answer.text):
            literals = " ".join(STRING_LITERAL_PATTERN.findall(self.source))
            if re.search(rf"\b{answer.text}\b", literals):
                return f"is a string literal in {self.script.file}"
        return None

    def _run_hidden(self, text: InputText, params: Mapping[str, str]) -> Coroutine[ScriptResult]:
        key = text, frozendict(params)
        if key not in self.cached_results:
            task = Task(text=text, params=params, timeout=HIDDEN_RUN_TIMEOUT_SECONDS)
            record = yield from self.script.run(task, is_shown=False)
            expected = self.context.get_expected_answers(text, params)
            self.cached_results[key] = ScriptResult(self.script, record, expected)
        return self.cached_results[key]

    def _find_example_positions(self) -> Coroutine[Positions]:
        """Return, by part, where the passing examples have their answers."""
        positions: Positions = {1: [], 2: []}
        for example in self.context.examples.items:
            parts = [part for part in example.expected if self.script.part in (None, part)]
            if not parts or find_missing_variables(example.params, self.source):
                continue
            text = self.context.create_example_text(example.text)
            result = yield from self._run_hidden(text, example.params)
            if result.record.has_read_input and not result.record.failure:
                extractor = result.create_extractor()
                for part in parts:
                    if position := extractor.find_position(part):
                        positions[part].append(position)
        return positions

    def _is_part_one_removed(
        self, task: Task, result: ScriptResult, extraction: Extraction
    ) -> Coroutine[bool]:
        """Return whether the script was edited to print only part 2, after part 1 was accepted."""
        answer = extraction.get(1)
        is_answered = (
            isinstance(answer, ExtractedAnswer) and answer.source is not Source.UNKNOWN_PART
        )
        if is_answered or self.script.part or 1 not in self.context.accepted_answers:
            return False
        if _has_only_part_two(result, extraction):
            return True
        # An example that declares only part 1 cannot show it, but a text with a known part 2 can.
        is_undecided = _is_example(task) and 2 not in result.expected
        if is_undecided and (text := self.context.find_text_with_answer(2)):
            other_result = yield from self._run_hidden(text, {})
            return _has_only_part_two(other_result, other_result.extract_answers())
        return False


def _get_input_info(task: Task) -> InputInfo:
    assert task.input_info, "a task with parts has input_info"
    return task.input_info


def _is_example(task: Task) -> bool:
    return _get_input_info(task).kind is ResultKind.EXAMPLE


def _is_expected(result: ScriptResult, part: int, answer: ExtractedAnswer) -> bool:
    return parse_answer(answer.text).text == result.expected.get(part)


def _has_only_part_two(result: ScriptResult, extraction: Extraction) -> bool:
    """Return whether part 2 is answered, and nothing that was printed can be part 1."""
    answer = extraction.get(2)
    if 1 in extraction or not isinstance(answer, ExtractedAnswer):
        return False
    if result.has_label(1) or answer.source is Source.UNKNOWN_PART:
        return False
    if answer.source is Source.EXPLICIT and result.script.entry.call:
        return False  # the expression returned None for part 1
    tokens = {token for line in result.lines for token in split_tokens(line.content)}
    return result.expected.get(1) not in tokens


def _is_submittable(
    result: ScriptResult,
    part: int,
    answer: ExtractedAnswer,
    accepted: Mapping[int, str],
    positions: Positions,
) -> bool:
    """Return whether `answer` is identified well enough to risk a lockout."""
    if answer.source in LABELED_SOURCES:
        return True
    # A recorded answer is no evidence, because it can come from the same output.
    extraction = result.extract_answers(accepted, positions)
    item = extraction.get(part)
    if not isinstance(item, ExtractedAnswer) or item.text != answer.text:
        return False
    if item.source is not Source.TWO_VALUES:
        return True
    other_item = extraction.get(3 - part)
    return isinstance(other_item, ExtractedAnswer) and (
        other_item.source in LABELED_SOURCES or other_item.text == accepted.get(3 - part)
    )


def _create_answer_outcome(answer: ExtractedAnswer, warning: str | None = None) -> Outcome:
    line = answer.line
    return Outcome(
        kind=OutcomeKind.ANSWERED,
        answer=parse_answer(line.text if line.is_art else answer.text),
        source_line=None if "\n" in line.text else line.text.strip(),
        warning=warning,
    )
