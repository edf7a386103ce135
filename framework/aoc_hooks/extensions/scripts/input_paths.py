"""Resolution of `input:` to the path of a puzzle's personal input."""

from pathlib import Path

from aoc_hooks.errors import UsageError
from aoc_hooks.extensions.scripts.entries import ScriptEntry
from aoc_hooks.extensions.scripts.patterns import find_inputs
from aoc_hooks.extensions.scripts.script_files import build_file_groups, find_puzzle_matches
from aoc_hooks.models.puzzle import Puzzle
lazy from aoc_hooks.extensions.scripts.path_formatting import format_input_path


def resolve_input_path(root: Path, entries: list[ScriptEntry], puzzle: Puzzle) -> Path | None:
    """Return the path that `input:` gives for `puzzle`, whether or not the file exists.

    The entries that run the puzzle's scripts decide, and among them those with `day:`. Only if
    none of them has an input may another entry supply an existing file.
    """
    applicable_entries = [entry for entry in entries if entry.is_applicable(puzzle)]
    input_entries = [entry for entry in applicable_entries if _has_puzzle_input(entry, entries)]
    if not input_entries:
        return None
    matches_by_entry = {
        entry: find_puzzle_matches(root, entry, puzzle) for entry in applicable_entries
    }
    script_paths = dict(
        file for group in build_file_groups(matches_by_entry) for file in group.values()
    )
    active_entries = [entry for entry in input_entries if entry in script_paths]
    active_entries = [entry for entry in active_entries if entry.day] or active_entries
    if not active_entries:
        # Prefer an entry that matches a script, although an entry with `day:` overrides it.
        matching_entries = [entry for entry in input_entries if matches_by_entry[entry]]
        known_year_entries = [entry for entry in input_entries if _is_input_year_known(entry)]
        return _find_existing_input(root, matching_entries + known_year_entries, puzzle)
    if existing_path := _find_existing_input(root, active_entries, puzzle):
        return existing_path
    entry = active_entries[0]
    missing_path = format_input_path(root, entry, script_paths[entry], puzzle)
    return root / missing_path if missing_path else None


def _has_puzzle_input(entry: ScriptEntry, entries: list[ScriptEntry]) -> bool:
    """Return False if `entry.input` is missing, or is one file that several puzzles share."""
    if not entry.input:
        return False
    if "{day}" in entry.input:
        return True
    return entry.day is not None and not any(
        other.input == entry.input and (other.year, other.day) != (entry.year, entry.day)
        for other in entries
    )


def _is_input_year_known(entry: ScriptEntry) -> bool:
    """Return True if the year of an input can be determined without a matching script."""
    return bool(entry.year) or ("{year}" in (entry.input or "") and not entry.day)


def _find_existing_input(root: Path, entries: list[ScriptEntry], puzzle: Puzzle) -> Path | None:
    for entry in entries:
        assert entry.input
        paths = find_inputs(root, entry.input, puzzle)
        if len(paths) > 1 and "*" in entry.input:
            raise UsageError(
                f"{entry.location}: several files may be the input of {puzzle}: "
                f"{', '.join(paths)}. Make 'input:' more specific, or move the other files."
            )
        if paths:
            return root / paths[0]
    return None
