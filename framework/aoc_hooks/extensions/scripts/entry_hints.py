"""Hints that propose an entry for one day, ready to paste into config.yaml."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from aoc_hooks.extensions.scripts.config_writer import format_list_items
from aoc_hooks.extensions.scripts.entries import ScriptEntry
from aoc_hooks.extensions.scripts.script_files import filter_solution_matches, find_puzzle_matches
from aoc_hooks.models.puzzle import Puzzle
from aoc_hooks.workspace.config import CONFIG_FILE_NAME


def format_entry_hint(root: Path, entry: ScriptEntry, puzzle: Puzzle, **changes: Any) -> str:
    """Return the instruction that applies `changes` to `entry` for `puzzle` and no other day.

    The text begins in lowercase, to follow a condition such as "If that is the input, ".
    """
    config_path = root / CONFIG_FILE_NAME
    changed_entry = replace(entry, **changes)
    if entry.day:
        list_items = format_list_items(config_path, [changed_entry])
        return f"replace the entry at {entry.location} with:\n{list_items.rstrip()}"
    day_entries = [
        _create_day_entry(changed_entry, puzzle, match.path, match.values.get("{part}"))
        for match in filter_solution_matches(find_puzzle_matches(root, entry, puzzle))
    ]
    list_items = format_list_items(config_path, day_entries)
    return f"add this under 'scripts:' in {CONFIG_FILE_NAME}:\n{list_items.rstrip()}"


def _create_day_entry(
    entry: ScriptEntry, puzzle: Puzzle, path: str, path_part: int | None
) -> ScriptEntry:
    day_entry = replace(entry, path=path, year=puzzle.year, day=puzzle.day)
    if not path_part:
        return day_entry
    return replace(day_entry, part=path_part, call=entry.get_expression(path_part) or ())
