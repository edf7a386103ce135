"""Paths for new files, in the format of the existing ones: day3 or day03, partA or part1."""

import re
from collections import Counter, defaultdict
from itertools import takewhile
from pathlib import Path

from aoc_hooks.extensions.scripts.entries import ScriptEntry
from aoc_hooks.extensions.scripts.patterns import (
    PART_NAMES,
    PLACEHOLDER_PATTERN,
    PathMatch,
    compile_pattern,
    find_files,
)
from aoc_hooks.models.puzzle import Puzzle

SINGLE_DIGIT_DAYS = range(1, 10)  # only these show whether a day is zero-padded
DEFAULT_FORMAT_SAMPLE = "01"

type FormatSamples = dict[str, list[str]]  # placeholder -> its text at each occurrence in a path


def format_script_path(
    root: Path, pattern: str, puzzle: Puzzle, part: int = 1, fallback_pattern: str = ""
) -> str:
    """Substitute the placeholders of `pattern` in the format of its nearest existing file.

    If it has no file, use the format of `fallback_pattern`. Neither may contain `*`.
    """

    def score_match(match: PathMatch) -> tuple[int, ...]:
        year, day = match.values.get("{year}", 0), match.values.get("{day}", 0)
        return day in SINGLE_DIGIT_DAYS, -abs(year - puzzle.year), -abs(day - puzzle.day)

    samples: FormatSamples = {}
    for sample_pattern in filter(None, (pattern, fallback_pattern)):
        if matches := find_files(root, sample_pattern, {}):
            samples = _extract_samples(sample_pattern, max(matches, key=score_match).path)
            break
    return _substitute_fields(pattern, puzzle, part, samples)


def format_input_path(
    root: Path, entry: ScriptEntry, script_path: str, puzzle: Puzzle
) -> str | None:
    """Return the path at which the script at `script_path` expects its missing input.

    Return None if `entry.input` has a `*` that the script's own directory does not determine.
    """
    assert entry.input
    directory_patterns = zip(entry.input.split("/")[:-1], entry.path.split("/")[:-1], strict=False)
    shared_depth = len(list(takewhile(lambda pair: pair[0] == pair[1], directory_patterns)))
    if "*" in "".join(entry.input.split("/")[shared_depth:]):
        return None
    samples = _extract_samples(entry.path, script_path)
    needs_sample = puzzle.day in SINGLE_DIGIT_DAYS or "{part}" in entry.input
    if needs_sample and (sample_path := _find_sample_input(root, entry.input, puzzle)):
        samples |= _extract_samples(entry.input, sample_path)
    input_path = _substitute_fields(entry.input, puzzle, 1, samples)
    return "/".join(script_path.split("/")[:shared_depth] + input_path.split("/")[shared_depth:])


def _find_sample_input(root: Path, pattern: str, puzzle: Puzzle) -> str | None:
    """Return an input with a single-digit day, using a bounded number of lookups."""
    nearest_days = sorted(SINGLE_DIGIT_DAYS, key=lambda day: abs(day - puzzle.day))
    same_year_values = [{"{year}": puzzle.year, "{day}": day} for day in nearest_days]
    any_year_values = [{"{day}": day} for day in nearest_days]
    for values in same_year_values + any_year_values:
        if matches := find_files(root, pattern, values):
            return matches[-1].path
    return None


def _extract_samples(pattern: str, path: str) -> FormatSamples:
    regex, fields = compile_pattern(pattern)
    samples: FormatSamples = defaultdict(list)
    if match := regex.fullmatch(path):
        for field, text in zip(fields, match.groups(), strict=True):
            samples[field].append(text)
    return samples


def _substitute_fields(pattern: str, puzzle: Puzzle, part: int, samples: FormatSamples) -> str:
    occurrences: Counter[str] = Counter()

    def format_field(match: re.Match[str]) -> str:
        field = match[0]
        field_samples = samples.get(field, [DEFAULT_FORMAT_SAMPLE])
        sample = field_samples[min(occurrences[field], len(field_samples) - 1)]
        occurrences[field] += 1
        if field == "{part}":
            return _format_part(part, sample)
        if field == "{day}":
            return f"{puzzle.day:0{len(sample)}}"
        return str(puzzle.year) if field == "{year}" else field

    return PLACEHOLDER_PATTERN.sub(format_field, pattern)


def _format_part(part: int, sample: str) -> str:
    """Format `part` as a digit, letter or word, in the case of `sample`."""
    if sample.isdigit():
        return str(part)
    name = next(
        name
        for name, number in PART_NAMES.items()
        if number == part and name.isalpha() and len(name) == len(sample)
    )
    if sample.isupper():
        return name.upper()
    return name.title() if sample.istitle() else name
