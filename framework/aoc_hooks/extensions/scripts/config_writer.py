"""Insertion of `scripts:` entries into config.yaml, preserving the rest of the file."""

import re
from dataclasses import fields
from pathlib import Path
from textwrap import indent

from aoc_hooks.errors import CommandError, UsageError
from aoc_hooks.extensions.scripts.command_line import join_arguments
from aoc_hooks.extensions.scripts.config_key import SCRIPTS_KEY
from aoc_hooks.extensions.scripts.entries import ScriptEntry
from aoc_hooks.workspace.config import parse_config
from aoc_hooks.workspace.files import format_path, read_text, replace_lines, write_atomically
from aoc_hooks.workspace.strict_yaml import get_list_indent, quote_string

SCRIPTS_KEY_LINE_PATTERN = re.compile(r"scripts: *(#|$)")
ARGUMENT_LIST_KEYS = ("args", "build", "command")


def add_entries(config_path: Path, entries: list[ScriptEntry]) -> None:
    """Insert `entries` first under `scripts:`, keeping comments, encoding and line endings.

    Raise `CommandError` if the result would be invalid, as it is for a flow-style list.
    """
    lines, key_line_number = _read_config_lines(config_path)
    list_items = format_list_items(config_path, entries)
    inserted_text = list_items if key_line_number else f"scripts:\n{list_items}"
    lines.insert(key_line_number or len(lines), inserted_text)
    try:
        parse_config("\n".join(lines), format_path(config_path), [SCRIPTS_KEY])
    except UsageError:
        raise CommandError(
            f"Cannot edit {format_path(config_path)} automatically. "
            f"Add this by hand under 'scripts:':\n{list_items}"
        ) from None
    if config_path.exists():
        replace_lines(config_path, inserted_text, key_line_number)
    else:
        write_atomically(config_path, inserted_text.encode())


def format_list_items(config_path: Path, entries: list[ScriptEntry]) -> str:
    """Format `entries` with the indentation of the existing list in `config_path`."""
    lines, key_line_number = _read_config_lines(config_path)
    list_indent = get_list_indent("\n".join(lines[key_line_number:]) if key_line_number else "")
    return indent("".join(map(format_entry, entries)), list_indent)


def format_entry(entry: ScriptEntry) -> str:
    """Format `entry` as a YAML list item, omitting the keys that have their default value."""
    lines = (
        f"{field.name}: {_format_value(field.name, value)}\n"
        for field in fields(entry)
        if field.name != "location" and (value := getattr(entry, field.name)) != field.default
    )
    return "- " + "  ".join(lines)


def _read_config_lines(config_path: Path) -> tuple[list[str], int | None]:
    """Return the file's lines, and the line number of `scripts:` if it begins a block."""
    lines = read_text(config_path).split("\n") if config_path.exists() else []
    key_line_numbers = (
        number for number, line in enumerate(lines, 1) if SCRIPTS_KEY_LINE_PATTERN.match(line)
    )
    return lines, next(key_line_numbers, None)


def _format_value(key: str, value: int | str | tuple[str, ...]) -> str:
    if isinstance(value, int):
        return str(value)
    if isinstance(value, str):
        return quote_string(value)
    if key in ARGUMENT_LIST_KEYS:
        return quote_string(join_arguments(value))
    return f"[{', '.join(map(quote_string, value))}]"
