"""Extraction of each part's answer from a script's output.

Only known formats are accepted. Any other output is ambiguous, unless it contains the expected
answer. docs/scripts.md lists the sources in the order in which they are tried.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from aoc_hooks.extensions.scripts.labels import RESULT_NOUN
from aoc_hooks.extensions.scripts.output import Line
from aoc_hooks.extensions.scripts.tokens import (
    NULL_PATTERN,
    is_integer,
    is_word,
    parse_value,
    split_tokens,
)
from aoc_hooks.models.answer import FONT_METRICS

SEARCHED_LINE_COUNT = 10
MIN_DISTINCTIVE_LENGTH = 4  # a shorter answer often occurs in debug output by coincidence
PAIR_PATTERN = re.compile(
    rf"(?i)(?:{RESULT_NOUN}s?: ?)?(?:(-?\d++),? (-?\d++)|[(\[]([^\s,]++), ?([^\s,]+)[)\]])"
)


class Source(Enum):
    EXPLICIT = auto()
    LABEL = auto()
    SINGLE_PART_OUTPUT = auto()
    TWO_VALUES = auto()
    EXPECTED = auto()
    EXAMPLE_POSITION = auto()
    UNKNOWN_PART = auto()  # a single value that can answer either part


class ExtractedAnswer(NamedTuple):
    text: str
    source: Source
    line: Line


class Ambiguity(NamedTuple):
    lines: Sequence[Line]


class Position(NamedTuple):
    """Where an example's output has its answer."""

    templates: tuple[tuple[str, ...], ...]  # one for the answer's line and each later line
    token_index: int
    is_integer: bool


# By part. A part for which nothing was printed has no item.
type Extraction = dict[int, ExtractedAnswer | Ambiguity]


@dataclass(frozen=True, kw_only=True)
class ExtractionOptions:
    parts: tuple[int, ...] = (1, 2)  # those that the script can print
    is_part_file: bool = False
    allows_two_values: bool = True
    allows_descriptions: bool = True  # whether `description: integer` is a value without a label
    expected: Mapping[int, str] = frozendict()
    positions: Mapping[int, Sequence[Position]] = frozendict()


class AnswerExtractor:
    def __init__(self, lines: list[Line], options: ExtractionOptions) -> None:
        self.lines = lines
        self.options = options

    def extract_answers(self, explicit_answers: Extraction | None = None) -> Extraction:
        """Extract the parts that `explicit_answers` lacks."""
        parts, expected = self.options.parts, self.options.expected
        exact_answers = (
            self._match_last_line(*parts) if len(parts) == 1 else self._match_two_values()
        )
        # Two values can also be debug output and part 1, so they wait for the other sources.
        is_confirmed = len(parts) == 1 or any(
            answer.text == expected.get(part) for part, answer in exact_answers.items()
        )
        answers = {}
        for part in parts:
            answer = (
                (explicit_answers or {}).get(part)
                or self._match_label(part)
                or (exact_answers.get(part) if is_confirmed else None)
                or self._find_expected(part)
                or self._match_position(part)
            )
            if isinstance(answer, ExtractedAnswer):
                answers[part] = answer
        if all(
            exact_answers[part].text == answers[part].text
            for part in exact_answers.keys() & answers
        ):
            answers = exact_answers | answers
        extraction = {
            part: item
            for part in parts
            if (item := answers.get(part) or self._classify_remainder(part, answers.get(3 - part)))
        }
        return extraction | (explicit_answers or {})

    def find_position(self, part: int) -> Position | None:
        """Return the position of the expected answer, if it occurs exactly once near the end."""
        answer, lines = self.extract_answers().get(part), self._find_occurrences(part)
        if not isinstance(answer, ExtractedAnswer) or lines != [answer.line]:
            return None
        tokens = split_tokens(answer.line.content)
        if answer.text != self.options.expected[part] or tokens.count(answer.text) != 1:
            return None
        token_index = tokens.index(answer.text)
        templates = _build_templates(self.lines[self.lines.index(answer.line) :], token_index)
        # Several more lines with the answer's template are a list, whose length can vary.
        is_list = templates.count(templates[0]) > 2
        return None if is_list else Position(templates, token_index, is_integer(answer.text))

    def _match_label(self, part: int) -> ExtractedAnswer | None:
        labeled_lines = [line for line in self.lines if line.part == part and line.value]
        if len({line.value for line in labeled_lines}) != 1:
            return None
        last_line = labeled_lines[-1]
        # With a description, as in `Part 1 time: 15`, the real answer can also come earlier.
        start_index = self.lines.index(last_line) + 1 if last_line.is_token else 0
        for line in self.lines[start_index:]:
            if line.is_art or line.part == 3 - part or (line.part and line.value):
                continue
            if line.value or any(map(is_integer, split_tokens(line.content)[-1:])):
                return None
        return ExtractedAnswer(last_line.value or "", Source.LABEL, last_line)

    def _get_unlabeled_value(self, line: Line) -> str | None:
        """Return the value of `line`. A word among lines of another kind is a status message."""
        if line.part or not line.value or not (line.is_token or self.options.allows_descriptions):
            return None
        is_word_line = is_word(line.value) and not line.is_art
        is_message = is_word_line and not all(is_word(other.content) for other in self.lines)
        return None if is_message else line.value

    def _match_last_line(self, part: int) -> dict[int, ExtractedAnswer]:
        if not self.lines or any(line.part == part for line in self.lines):
            return {}
        *earlier_lines, line = self.lines
        value = self._get_unlabeled_value(line)
        if not value or (earlier_lines and not (self.options.is_part_file and line.is_token)):
            return {}
        if any(earlier.is_art != line.is_art and earlier.is_token for earlier in earlier_lines):
            return {}
        return {part: ExtractedAnswer(value, Source.SINGLE_PART_OUTPUT, line)}

    def _match_two_values(self) -> dict[int, ExtractedAnswer]:
        if not self.options.allows_two_values or len(self.lines) not in (1, 2):
            return {}
        first, second = self.lines[0], self.lines[-1]
        if first is second:
            match = None if first.part else PAIR_PATTERN.fullmatch(first.content)
            values = [parse_value(group) for group in match.groups() if group] if match else [None]
        elif first.is_art != second.is_art or (
            first.is_token == second.is_token and not first.is_art
        ):
            if _get_art_part(first) == 2 or _get_art_part(second) == 1:
                first, second = second, first
            values = [self._get_unlabeled_value(first), self._get_unlabeled_value(second)]
        else:
            return {}
        return {
            part: ExtractedAnswer(value, Source.TWO_VALUES, line)
            for part, value, line in zip((1, 2), values, (first, second), strict=False)
            if value and all(values)
        }

    def _find_occurrences(self, part: int) -> list[Line]:
        """Return the line of each occurrence of the expected answer near the end of the output."""
        expected = self.options.expected.get(part, "")
        candidates = [
            (line, token)
            for line in self.lines[-SEARCHED_LINE_COUNT:]
            if line.part != 3 - part
            for token in split_tokens(line.content, expected)
        ]
        if len(expected) < MIN_DISTINCTIVE_LENGTH:
            candidates = [
                (line, token)
                for line, token in candidates
                if line.is_token or is_integer(token) or not is_integer(expected)
            ][-2:]
        return [line for line, token in candidates if token == expected]

    def _find_expected(self, part: int) -> ExtractedAnswer | None:
        if not (expected := self.options.expected.get(part)):
            return None
        results = [
            (line, _list_results(line, expected)) for line in self.lines if line.part == part
        ]
        if any(tokens for _, tokens in results):
            lines = [line for line, tokens in results if expected in tokens]
        else:
            lines = self._find_occurrences(part)
            if len(self.options.parts) == 2 and self.options.expected.get(3 - part) == expected:
                lines = lines[1:]  # one token cannot answer both parts
        return ExtractedAnswer(expected, Source.EXPECTED, lines[-1]) if lines else None

    def _match_position(self, part: int) -> ExtractedAnswer | None:
        positions, answers = self.options.positions, set()
        for position in set(positions.get(part, ())) - set(positions.get(3 - part, ())):
            lines = self.lines[-len(position.templates) :]
            if _build_templates(lines, position.token_index) == position.templates:
                value = parse_value(split_tokens(lines[0].content)[position.token_index])
                if value and is_integer(value) == position.is_integer:
                    answers.add(ExtractedAnswer(value, Source.EXAMPLE_POSITION, lines[0]))
        return answers.pop() if len(answers) == 1 else None

    def _classify_remainder(
        self, part: int, other: ExtractedAnswer | None
    ) -> ExtractedAnswer | Ambiguity | None:
        """Classify the output if no source applies to `part`. `other` answers the other part."""
        lines = self.lines
        art_lines = [line for line in lines if not line.part and _get_art_part(line) == part]
        if other and len(art_lines) == 1 and art_lines[0].value not in (None, other.text):
            return ExtractedAnswer(art_lines[0].content, Source.TWO_VALUES, art_lines[0])
        # What precedes part 1 is not part 2.
        start_index = lines.index(other.line) if other and part == 2 and other.line in lines else 0
        remainder = [
            line
            for index, line in enumerate(lines)
            if (line.part == part or (not line.part and index >= start_index))
            and _is_possible_result(line, part, other)
        ]
        is_single = len(remainder) == 1 and (part == 2 if other else len(lines) == 1)
        if is_single and (value := self._get_unlabeled_value(remainder[0])):
            return ExtractedAnswer(value, Source.UNKNOWN_PART, remainder[0])
        return Ambiguity(lines) if remainder else None


def _get_art_part(line: Line) -> int | None:
    """Return the part of ASCII art. The only puzzle with the tall font needs it for part 1."""
    if not line.is_art:
        return None
    return 1 if line.text.count("\n") + 1 >= max(FONT_METRICS) else 2


def _is_possible_result(line: Line, part: int, other: ExtractedAnswer | None) -> bool:
    if line.is_heading or NULL_PATTERN.fullmatch(line.content):
        return part == 1 and not line.part  # an unlabeled `None` can be a regression of part 1
    if line.part or not other:
        return True
    if other.source is Source.EXPLICIT:
        return part == 1 and line.value not in (None, other.text)
    if line is other.line:
        return part == 1 and sum(map(is_integer, split_tokens(line.content))) > 1
    return bool(line.is_art or line.value or re.search(r"\d|[:=] ?\S", line.content))


def _list_results(line: Line, expected: str) -> list[str]:
    """Return the tokens that can be the result on a labeled line: for a number, only the first."""
    tokens = split_tokens(line.content, expected)
    if line.value or NULL_PATTERN.fullmatch(line.content):
        return [line.value or line.content]
    return (
        [token for token in tokens if re.match(r"-?\d", token)][:1]
        if is_integer(expected)
        else tokens
    )


def _build_templates(lines: list[Line], token_index: int) -> tuple[tuple[str, ...], ...]:
    """Return the tokens of `lines`, with `#` for numbers and for the first line's `token_index`."""
    templates = []
    for line in lines:
        tokens = split_tokens(line.content)
        template = ["#" if line.is_token or token[-1].isdigit() else token for token in tokens]
        if line is lines[0] and token_index < len(tokens):
            template[token_index] = "#"
        templates.append((f"part {line.part}", *template))
    return tuple(templates)
