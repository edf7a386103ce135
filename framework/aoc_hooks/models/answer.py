"""Answers as text, the decoding of ASCII art, and the stored state of an answer."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

lazy from aococr import aococr
lazy from aococr.resources import read_resource

# By font height: the width of a glyph, and the distance between the starts of adjacent glyphs.
FONT_METRICS = {6: (4, 5), 10: (6, 8)}


class Answer(NamedTuple):
    text: str
    ascii_art: str | None = None  # the ASCII art that `text` was decoded from


def parse_answer(value: str) -> Answer:
    """Normalize `value`, and decode it if it is ASCII art."""
    text = value.strip("\n")
    if "\n" not in text:
        return Answer(text)
    # Trailing whitespace is invisible, and editors strip it.
    text = "\n".join(line.rstrip() for line in text.split("\n")).strip("\n")
    letters = decode_ascii_art(text)
    return Answer(letters, ascii_art=text) if letters else Answer(text)


def decode_ascii_art(ascii_art: str) -> str | None:
    """Return the letters in `ascii_art`, or None. Any character may be the foreground."""
    symbols = set(ascii_art) - {"\n", " "}
    if len(symbols) <= 2:
        for foreground in sorted(symbols):
            if letters := _recognize_letters(_normalize_pixels(ascii_art, foreground)):
                return letters
    return None


def _normalize_pixels(ascii_art: str, foreground: str) -> list[str]:
    """Return rows of `#` for `foreground` and `.` for any other character, without margins."""
    rows = [
        "".join("#" if char == foreground else "." for char in row) for row in ascii_art.split("\n")
    ]
    used_indexes = [index for index, row in enumerate(rows) if "#" in row]
    left = min(rows[index].index("#") for index in used_indexes)
    right = max(rows[index].rindex("#") for index in used_indexes) + 1
    rows = rows[used_indexes[0] : used_indexes[-1] + 1]
    rows = [row.ljust(right, ".")[left:right] for row in rows]
    has_double_width_pixels = all(row[::2] == row[1::2] for row in rows)
    return [row[::2] for row in rows] if has_double_width_pixels else rows


def _recognize_letters(rows: list[str]) -> str | None:
    if len(rows) not in FONT_METRICS:
        return None
    pixels = "\n".join(rows)
    glyph_width, glyph_pitch = FONT_METRICS[len(rows)]
    letters: str = aococr(pixels, pixel_on_off_values=("#", "."))
    # aococr skips unknown glyphs, so check that the letters cover every pixel and column.
    glyphs = dict(read_resource((len(rows), glyph_width)))
    pixel_count = sum(row.count("#") for letter in letters for row in glyphs[letter])
    is_complete = pixel_count == pixels.count("#") and len(letters) * glyph_pitch >= len(rows[0])
    return letters if is_complete else None


INTEGER_PATTERN = re.compile(r"-?[0-9]{1,4000}")


class AnswerOrigin(StrEnum):
    ACCEPTED = "accepted"  # the site accepted it
    RECORDED = "recorded"


@dataclass(frozen=True, kw_only=True)
class StoredAnswer:
    answer: str | None = None
    origin: AnswerOrigin | None = None
    rejected: tuple[tuple[str, str], ...] = ()  # each answer's verdict: wrong, too high or too low

    @property
    def accepted(self) -> str | None:
        return self.answer if self.origin is AnswerOrigin.ACCEPTED else None

    @property
    def expected(self) -> str | None:
        """The stored answer, unless a later verdict of the site contradicts it."""
        if self.answer is None or self.get_rejection_reason(self.answer):
            return None
        return self.answer

    def with_accepted_answer(self, answer: str) -> StoredAnswer:
        return replace(self, answer=answer, origin=AnswerOrigin.ACCEPTED)

    def with_recorded_answer(self, answer: str) -> StoredAnswer:
        if self.origin is AnswerOrigin.ACCEPTED:
            return self
        return replace(self, answer=answer, origin=AnswerOrigin.RECORDED)

    def with_rejected_answer(self, answer: str, verdict: str) -> StoredAnswer:
        return replace(self, rejected=(*self.rejected, (answer, verdict)))

    def get_rejection_reason(self, answer: str) -> str | None:
        """Return the verdict of the site that contradicts `answer`, or None."""
        if self.accepted is not None:
            return None if answer == self.accepted else f"the site accepted {self.accepted}"
        for rejected_answer, verdict in self.rejected:
            if answer == rejected_answer or _is_out_of_bounds(answer, rejected_answer, verdict):
                return f"the site said that {rejected_answer} is {verdict}"
        return None


def _is_out_of_bounds(answer: str, rejected_answer: str, verdict: str) -> bool:
    """Return True if `verdict` on `rejected_answer` implies that `answer` is wrong too."""
    if not (INTEGER_PATTERN.fullmatch(answer) and INTEGER_PATTERN.fullmatch(rejected_answer)):
        return False
    if verdict == "too high":
        return int(answer) >= int(rejected_answer)
    return verdict == "too low" and int(answer) <= int(rejected_answer)
