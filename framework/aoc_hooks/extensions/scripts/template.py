"""The files and the entry that `aoc new` and `aoc start` create for a script."""

import posixpath
from pathlib import Path

from aoc_hooks.errors import UsageError
from aoc_hooks.extensions.scripts.entries import ScriptEntry
from aoc_hooks.extensions.scripts.path_formatting import format_input_path, format_script_path
from aoc_hooks.extensions.scripts.patterns import find_files, get_placeholder_values, match_path
from aoc_hooks.models.puzzle import Puzzle
from aoc_hooks.workspace.config import CONFIG_FILE_NAME
from aoc_hooks.workspace.files import format_path
from aoc_hooks.workspace.strict_yaml import quote_string
lazy from aoc_hooks.extensions.scripts.call_stubs import render_call_stubs
lazy from aoc_hooks.extensions.scripts.config_writer import add_entries

DEFAULT_PATH_PATTERN = "{year}/day{day}.py"
SCRIPT_TEMPLATE = """\
from pathlib import Path

text = (Path(__file__).parent / {input}).read_text()
lines = text.splitlines()

"""
PRINT_TEMPLATE = 'print("Part {part}:", None)\n'


def render_scripts(
    root: Path, entries: list[ScriptEntry], puzzle: Puzzle, user_template: str | None
) -> dict[Path, str]:
    """Return the source of each new script by path, or nothing if no entry supports a template."""
    sources = {}
    template_entries = _select_template_entries(root, entries, puzzle)
    for entry in template_entries:
        parts = puzzle.parts if "{part}" in entry.path else [entry.part]
        for part in (part for part in parts if part in (None, *puzzle.parts)):
            path = format_script_path(root, entry.path, puzzle, part or 1, template_entries[0].path)
            sources[root / path] = user_template or _render_source(root, entry, path, puzzle, part)
    return sources


def add_default_entry(root: Path, entries: list[ScriptEntry], puzzle: Puzzle) -> str | None:
    """Add an entry for a new script, unless one supports a template. Return its path pattern.

    The entry covers all years, one year or one day: the widest scope that affects no other file.
    """
    if any(_supports_template(entry, puzzle) and entry.part != 2 for entry in entries):
        return None
    if matches := find_files(root, DEFAULT_PATH_PATTERN, get_placeholder_values(puzzle)):
        raise UsageError(
            f"{format_path(root / matches[0].path)} already exists. "
            f"To add existing scripts to {CONFIG_FILE_NAME}, run: aoc adopt"
        )
    script_path = format_script_path(root, DEFAULT_PATH_PATTERN, puzzle)
    new_entry = ScriptEntry(path=script_path, year=puzzle.year, day=puzzle.day)
    if all(match_path(entry.path, script_path, {}) is None for entry in entries):
        year_pattern = DEFAULT_PATH_PATTERN.replace("{year}", str(puzzle.year))
        if not find_files(root, DEFAULT_PATH_PATTERN, {}):
            new_entry = ScriptEntry(path=DEFAULT_PATH_PATTERN)
        elif not find_files(root, year_pattern, {}):
            new_entry = ScriptEntry(path=year_pattern, year=puzzle.year)
    add_entries(root / CONFIG_FILE_NAME, [new_entry])
    return new_entry.path


def _select_template_entries(
    root: Path, entries: list[ScriptEntry], puzzle: Puzzle
) -> list[ScriptEntry]:
    """Return the entry with the most recent files, and if it is for part 1, one for part 2."""

    def score_entry(entry: ScriptEntry) -> tuple[int, ...]:
        years = [entry.year or match.values["{year}"] for match in find_files(root, entry.path, {})]
        latest_year = max((year for year in years if year <= puzzle.year), default=0)
        return bool(entry.day), latest_year, len(years)

    candidates = [entry for entry in entries if _supports_template(entry, puzzle)]
    first_entry = max(
        (entry for entry in candidates if entry.part != 2), key=score_entry, default=None
    )
    if not first_entry:
        return []
    part2_entries = [entry for entry in candidates if entry.part == 2]
    if first_entry.part and part2_entries:
        return [first_entry, max(part2_entries, key=score_entry)]
    return [first_entry]


def _supports_template(entry: ScriptEntry, puzzle: Puzzle) -> bool:
    is_python = entry.path.endswith(".py") and not entry.command
    has_shared_input = bool(entry.input and not entry.day and "{day}" not in entry.input)
    has_wildcard = "*" in entry.path + (entry.input or "")
    return is_python and entry.is_applicable(puzzle) and not (has_shared_input or has_wildcard)


def _render_source(
    root: Path, entry: ScriptEntry, script_path: str, puzzle: Puzzle, file_part: int | None
) -> str:
    docstring = f'"""Advent of Code {puzzle}."""\n\n'
    parts = [file_part] if file_part else puzzle.parts
    if entry.call:
        return docstring + render_call_stubs([entry.get_expression(part) or "" for part in parts])
    custom_input_path = entry.input and format_input_path(root, entry, script_path, puzzle)
    input_path = custom_input_path or f"inputs/{puzzle.year}/{puzzle.day:02}.txt"
    relative_path = posixpath.relpath(input_path, posixpath.dirname(script_path) or ".")
    print_statements = "".join(PRINT_TEMPLATE.format(part=part) for part in parts)
    return docstring + SCRIPT_TEMPLATE.format(input=quote_string(relative_path)) + print_statements
