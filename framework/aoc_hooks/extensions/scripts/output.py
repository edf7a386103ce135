"""A script's output as lines, without color codes, decoration and timings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from aoc_hooks.extensions.scripts.labels import (
    DESCRIPTION,
    REMARK,
    select_label_pattern,
    split_labels,
)
from aoc_hooks.extensions.scripts.tokens import parse_value
from aoc_hooks.models.answer import FONT_METRICS, parse_answer

MAX_LINE_LENGTH = 400
ART_HEIGHTS = range(min(FONT_METRICS), 15)
MAX_DECODED_ART_COUNT = 4  # decoding is slow, and an animation has thousands of frames

COLOR_CODE_PATTERN = re.compile(r"\x1b\[[0-?]*+[ -/]*+[@-~]")
ALPHANUMERIC_PATTERN = re.compile(r"[^\W_]")
LOG_PREFIX_PATTERN = re.compile(r"(?m)^.*?\b(?:DEBUG|INFO|WARNING)\b(?::[\w.]++:|[^\w\n]*+)")
TOKEN_LINE_PATTERN = re.compile(rf"(\S++){REMARK}")
DESCRIBED_LINE_PATTERN = re.compile(rf"{DESCRIPTION}(?:: ?| = )(-?\d++(?:\.0++)?)\.?{REMARK}")
DURATION_PATTERN = re.compile(
    r"(?i)(?<![\w.,])(?:"
    r"\d++(?:\.\d++)?(?:e-\d++)? ?(?:[nuµμm]?s|m?secs?|(?:nano|micro|mill?i)seconds?)"
    r"|\d++\.\d++(?:e-\d++)? ?(?:seconds?|min(?:utes?)?)"
    r"|(?P<unitless>\d\.\d{3,}+(?:e-\d++)?)|\d\d?:\d\d:\d\d(?:\.\d++)?"
    r")\b\W*+$"
)
# What introduces a duration at the end of a line: `; run time: `, ` in `, or a space.
DURATION_PREFIX_PATTERN = re.compile(r"(?: ?[,;|(\[][^\d,;|(\[]*+|(?<=\d) [^\W\d]++:? | )$")


@dataclass(eq=False, slots=True)
class Line:
    """A line of text, a block of ASCII art, or one label with its value."""

    text: str  # as it was printed
    content: str  # without the label and the timing; for ASCII art, its letters
    value: str | None = None  # set if the whole line has a known format
    part: int | None = None  # the part that the line's label names
    is_art: bool = False

    @property
    def is_token(self) -> bool:
        return self.value is not None and not DESCRIBED_LINE_PATTERN.fullmatch(self.content)

    @property
    def is_heading(self) -> bool:
        return bool(self.part) and not (self.is_art or ALPHANUMERIC_PATTERN.search(self.content))


def select_output(stdout: str, stderr: str) -> str:
    """Return `stdout`, or if it is blank the labeled lines of `stderr`, where `logging` writes."""
    if stdout.strip():
        return COLOR_CODE_PATTERN.sub("", stdout)
    messages = LOG_PREFIX_PATTERN.sub("", COLOR_CODE_PATTERN.sub("", stderr))
    return "\n".join(line.text for line in _iter_lines(messages) if line.part and line.value)


def parse_output(output: str, is_truncated: bool = False) -> list[Line]:
    """Return the lines of `output`. A label alone is merged with its only line."""
    lines = list(_iter_lines(output))
    for line in [line for line in lines if line.is_art][-MAX_DECODED_ART_COUNT:]:
        answer = parse_answer(line.text)
        line.content, line.value = answer.text, answer.text if answer.ascii_art else None
    merged: list[Line] = []
    for index, line in enumerate(lines, 1):
        follows_heading = merged and merged[-1].is_heading and not line.part
        is_section_end = lines[index].part if index < len(lines) else not is_truncated
        if follows_heading and is_section_end and (line.value or line.is_art):
            merged[-1] = replace(line, part=merged[-1].part)
        elif not line.is_art or line.value or index == len(lines):  # other art is decoration
            merged.append(line)
    return merged


def _iter_lines(output: str) -> Iterator[Line]:
    label_pattern = select_label_pattern(output)
    for is_art, group in groupby(output.splitlines(), _is_art_row):
        rows = list(group)
        if is_art and len(rows) in ART_HEIGHTS:
            yield Line("\n".join(rows), "", is_art=True)
            continue
        for row in filter(ALPHANUMERIC_PATTERN.search, rows):
            yield from _parse_row(row, label_pattern)


def _is_art_row(row: str) -> bool:
    if (row.isdigit() and len(row) < 20) or not 4 <= len(row) <= MAX_LINE_LENGTH:
        return False
    return len(set(row) - {" "}) <= 2 and bool(row.strip("-=_ "))


def _parse_row(row: str, label_pattern: re.Pattern[str]) -> list[Line]:
    content = " ".join(row.split())
    if len(content) > MAX_LINE_LENGTH:  # the underscores invalidate the two tokens that are cut
        content = f"{content[: MAX_LINE_LENGTH // 2]}_ _{content[-MAX_LINE_LENGTH // 2 :]}"
    elif content.isascii() and content.isdigit():
        return [Line(row, content, content)]
    duration = DURATION_PATTERN.search(content)
    if duration and not (duration["unitless"] and label_pattern.search(content)):
        content = DURATION_PREFIX_PATTERN.sub("", content[: duration.start()])
        is_delimited = duration.start() - len(content) > 1
        if _is_timing_description(content, is_delimited, label_pattern):
            return []
    if label_pattern.search(content):
        labels = split_labels(content, label_pattern)
        lines = [Line(row, remainder, value, part) for part, remainder, value in labels]
        return lines or [Line(row, label_pattern.sub("", content))]  # `Time part 1: 15`
    match = DESCRIBED_LINE_PATTERN.fullmatch(content) or TOKEN_LINE_PATTERN.fullmatch(content)
    return [Line(row, content, match and parse_value(match[1]))]


def _is_timing_description(text: str, is_delimited: bool, label_pattern: re.Pattern[str]) -> bool:
    """Return whether `text` only describes a duration, as `CPU` and `Part 1: took` do."""
    remainder = labels[-1][1] if (labels := split_labels(text, label_pattern)) else text
    has_value = is_delimited and parse_value(remainder)  # `CMZ (3 ms)`
    is_labeled_phrase = labels and " " in remainder  # `Part 1: CMZ in 3 ms`
    return not (has_value or is_labeled_phrase or re.search(r"\d", label_pattern.sub("", text)))
