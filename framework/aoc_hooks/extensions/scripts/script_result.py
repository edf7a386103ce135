"""One execution of a script, with the expected answers for its input."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from aoc_hooks.extensions.scripts.execution import Script
from aoc_hooks.extensions.scripts.execution_record import ExecutionRecord
from aoc_hooks.extensions.scripts.extraction import (
    Ambiguity,
    AnswerExtractor,
    ExtractedAnswer,
    Extraction,
    ExtractionOptions,
    Position,
    Source,
)
from aoc_hooks.extensions.scripts.output import Line, parse_output, select_output
from aoc_hooks.extensions.scripts.tokens import normalize_token
from aoc_hooks.models.answer import parse_answer


class ScriptResult:
    def __init__(
        self, script: Script, record: ExecutionRecord, expected: Mapping[int, str]
    ) -> None:
        self.script = script
        self.record = record
        self.expected = expected
        self.output = select_output(record.stdout, record.stderr)
        self.parts = (script.part,) if script.part else script.context.puzzle.parts
        # Pairs of a part, or None, and what `call:` returned or aocd's `submit` received.
        self.explicit_values = record.get_values("returned") or record.get_values("submitted")

    @cached_property
    def lines(self) -> list[Line]:
        """The parsed output. Explicit values without a part replace output without labels."""
        lines = parse_output(self.output, is_truncated=bool(self.record.failure))
        has_unknown_part = any(part is None for part, _ in self.explicit_values)
        if has_unknown_part and not any(line.part for line in lines):
            return parse_output("\n".join(value for _, value in self.explicit_values))
        return lines

    def create_extractor(
        self,
        expected: Mapping[int, str] | None = None,
        positions: Mapping[int, Sequence[Position]] = frozendict(),
    ) -> AnswerExtractor:
        """Create an extractor. `expected` replaces the text's own expected answers."""
        script = self.script
        options = ExtractionOptions(
            parts=self.parts,
            is_part_file=bool(script.part),
            allows_two_values=script.context.is_part_two_unlocked and not self.record.data_files,
            allows_descriptions=not script.entry.call,
            expected=self.expected if expected is None else expected,
            positions=positions,
        )
        return AnswerExtractor(self.lines, options)

    def extract_answers(
        self,
        expected: Mapping[int, str] | None = None,
        positions: Mapping[int, Sequence[Position]] = frozendict(),
    ) -> Extraction:
        script = self.script
        if patterns := script.entry.answers:
            parts = (script.part,) if script.part else range(1, len(patterns) + 1)
            return _merge_explicit_values(
                (part, normalize_token(match[1]), match[0].strip().partition("\n")[0])
                for part in parts
                for match in re.finditer(patterns[min(part, len(patterns)) - 1], self.output, re.M)
                if match[1]
            )
        expression = script.entry.get_expression(script.part)
        explicit_answers = _merge_explicit_values(
            (part, value, expression or f"submit({value})")
            for given_part, value in self.explicit_values
            if (part := given_part or script.part)
        )
        if explicit_answers.keys() >= set(self.parts):
            return explicit_answers
        extractor = self.create_extractor(expected, positions)
        return extractor.extract_answers(explicit_answers)

    def has_answer(self, part: int, answer: str) -> bool:
        """Return whether the script gave `answer` for `part`, when that answer is expected."""
        item = self.extract_answers({part: answer}).get(part)
        return isinstance(item, ExtractedAnswer) and parse_answer(item.text).text == answer

    def has_label(self, part: int) -> bool:
        return any(line.part == part for line in self.lines)


def _merge_explicit_values(values: Iterable[tuple[int, str, str]]) -> Extraction:
    """Merge tuples of a part, a value and its source line. A part's values must be equal."""
    lines_by_part: dict[int, dict[str, Line]] = {}
    for part, value, source_line in values:
        lines_by_part.setdefault(part, {})[value] = Line(source_line, value)
    return {
        part: ExtractedAnswer(next(iter(lines)), Source.EXPLICIT, *lines.values())
        if len(lines) == 1
        else Ambiguity(list(lines.values()))
        for part, lines in lines_by_part.items()
    }
