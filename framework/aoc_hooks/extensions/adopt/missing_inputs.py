"""Hints for the puzzles whose script opens another file than the `input:` of its entry."""

from collections import Counter
from posixpath import basename
from typing import NamedTuple

from aoc_hooks.extensions.adopt.input_patterns import InputPatternFinder
from aoc_hooks.extensions.adopt.repository import Repository
from aoc_hooks.extensions.adopt.run_settings import has_input_argument
from aoc_hooks.extensions.scripts.entries import ScriptEntry
from aoc_hooks.extensions.scripts.entry_hints import format_entry_hint
from aoc_hooks.extensions.scripts.patterns import expand_pattern, get_placeholder_values, match_path
from aoc_hooks.extensions.scripts.script_files import build_file_groups, find_puzzle_matches
from aoc_hooks.models.puzzle import Puzzle

DEFAULT_INPUT_PATTERN = "inputs/{year}/{day}.txt"


class _OpenedFiles(NamedTuple):
    puzzle: Puzzle
    entry: ScriptEntry
    script_path: str
    paths: list[str]  # the existing files first; a missing file's path may have placeholders
    has_existing_file: bool


def format_input_hints(
    repository: Repository, entries: list[ScriptEntry], puzzles: list[Puzzle]
) -> list[str]:
    """Return, for those of `puzzles` that need it, the opened files and the entry to add."""
    finder = InputPatternFinder(repository)
    opened_files = [
        opened for puzzle in puzzles if (opened := _find_opened_files(finder, entries, puzzle))
    ]
    # One file that several puzzles open is the input of none of them.
    puzzle_counts = Counter(opened.paths[0] for opened in opened_files)
    return [
        _format_hint(repository, opened)
        for opened in opened_files
        if puzzle_counts[opened.paths[0]] == 1 or "{day}" in opened.paths[0]
    ]


def _find_opened_files(
    finder: InputPatternFinder, entries: list[ScriptEntry], puzzle: Puzzle
) -> _OpenedFiles | None:
    """Return the files of the puzzle's first Python script that does not open its `input:`."""
    root = finder.repository.root
    matches_by_entry = {entry: find_puzzle_matches(root, entry, puzzle) for entry in entries}
    files = (file for group in build_file_groups(matches_by_entry) for file in group.values())
    for entry, script_path in files:
        if not script_path.endswith(".py") or has_input_argument(entry.call):
            continue
        existing_paths, missing_patterns = [], []
        for pattern in finder.find_opened_patterns(script_path, script_path, puzzle):
            if path := finder.find_existing_path(pattern, puzzle, script_path):
                existing_paths.append(path)
            else:
                missing_patterns.append(pattern)
        paths = existing_paths + missing_patterns
        if entry.input:
            # The directory of a missing file is uncertain, so only its name is compared.
            missing_names = [basename(pattern) for pattern in missing_patterns]
            opens_input = _matches_any(entry.input, existing_paths, puzzle) or _matches_any(
                basename(entry.input), missing_names, puzzle
            )
        else:
            opens_input = _matches_any(DEFAULT_INPUT_PATTERN, paths, puzzle)
        if paths and not opens_input:
            return _OpenedFiles(puzzle, entry, script_path, paths, bool(existing_paths))
    return None


def _matches_any(input_pattern: str, patterns: list[str], puzzle: Puzzle) -> bool:
    values = get_placeholder_values(puzzle)
    paths = (path for pattern in patterns for path in expand_pattern(pattern, puzzle))
    return any(match_path(input_pattern, path, values) is not None for path in paths)


def _format_hint(repository: Repository, opened: _OpenedFiles) -> str:
    input_path = opened.paths[0]
    instruction = format_entry_hint(repository.root, opened.entry, opened.puzzle, input=input_path)
    file_reference = "that" if len(opened.paths) == 1 else input_path
    condition = "is the input" if opened.has_existing_file else "is where the input belongs"
    return (
        f"No input was found for {opened.puzzle}. {opened.script_path} opens "
        f"{', '.join(opened.paths)}.\nIf {file_reference} {condition}, {instruction}"
    )
