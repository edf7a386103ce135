"""Entries for non-Python solutions.

They are suggested and never added, because a `command:` has no file overlay or network block.
"""

from collections.abc import Iterator
from posixpath import dirname
from typing import NamedTuple

from aoc_hooks.extensions.adopt.layouts import (
    find_solution_layouts,
    parse_part_word,
    select_layouts,
)
from aoc_hooks.extensions.adopt.other_events import filter_advent_layouts
from aoc_hooks.extensions.scripts.entries import ScriptEntry

# The `build:` and `command:` for each file suffix. EXECUTABLE is replaced by the build's output.
COMMANDS_BY_SUFFIX = {
    ".c": ("cc -O2 {file} -o EXECUTABLE -lm", "./EXECUTABLE"),
    ".cpp": ("c++ -O2 {file} -o EXECUTABLE", "./EXECUTABLE"),
    ".go": ("go build -o EXECUTABLE {file}", "./EXECUTABLE"),
    ".hs": ("ghc -O2 {file} -o EXECUTABLE", "./EXECUTABLE"),
    ".rs": ("rustc -O {file} -o EXECUTABLE", "./EXECUTABLE"),
    ".cs": ("", "dotnet run {file}"),
    ".exs": ("", "elixir {file}"),
    ".java": ("", "java {file}"),
    ".jl": ("", "julia {file}"),
    ".js": ("", "node {file}"),
    ".kts": ("", "kotlin {file}"),
    ".lua": ("", "lua {file}"),
    ".php": ("", "php {file}"),
    ".pl": ("", "perl {file}"),
    ".rb": ("", "ruby {file}"),
    ".ts": ("", "node {file}"),
    ".zig": ("", "zig run {file}"),
}


class LanguageLayout(NamedTuple):
    paths: list[str]
    entry: ScriptEntry | None  # None if the year is unknown


def iter_language_layouts(paths: list[str], default_year: int | None) -> Iterator[LanguageLayout]:
    """Yield each layout of the non-Python source files in `paths`."""
    for suffix, (build, command) in COMMANDS_BY_SUFFIX.items():
        source_paths = [path for path in paths if path.endswith(suffix)]
        layouts = filter_advent_layouts(find_solution_layouts(source_paths, default_year))
        for pattern, keys in select_layouts(layouts).items():
            executable = _format_executable_name(pattern, has_file_per_part=bool(keys[0].part))
            entry = ScriptEntry(
                path=pattern,
                year=None if "{year}" in pattern else keys[0].year,
                part=parse_part_word(pattern),
                build=tuple(build.replace("EXECUTABLE", executable).split()),
                command=tuple(command.replace("EXECUTABLE", executable).split()),
            )
            layout_paths = [path for key in keys for path in layouts[pattern][key]]
            yield LanguageLayout(layout_paths, entry if keys[0].year else None)


def _format_executable_name(pattern: str, has_file_per_part: bool) -> str:
    """Return a name that is unique in the source file's directory."""
    has_mixed_years = "{year}" in pattern and "{year}" not in dirname(pattern)
    return (
        ("{year}_" if has_mixed_years else "")
        + "day{day}"
        + ("_{part}" if has_file_per_part else "")
    )
