"""Inference of `input:` from the paths in a script's code, or else from file names."""

import re
from functools import cache, cached_property
from posixpath import basename, dirname, join, normpath

from aoc_hooks.extensions.adopt.layouts import Layouts, PuzzleDate, find_layouts
from aoc_hooks.extensions.adopt.repository import Repository, SourceFile
from aoc_hooks.extensions.scripts.patterns import (
    NON_INPUT_PATTERN,
    SAMPLE_NAME_PATTERN,
    expand_pattern,
    generalize_path,
)
from aoc_hooks.models.puzzle import YEAR_PATTERN, Puzzle

DATA_SUFFIX_PATTERN = r"\.(?:txt|text|in|inp|input|dat|data|csv|json|raw)"
DATA_FILE_PATTERN = re.compile(rf"(^|/)[^.]*$|{DATA_SUFFIX_PATTERN}$", re.IGNORECASE)
# A string literal that has a data suffix, or is opened for reading.
PATH_LITERAL_PATTERN = re.compile(
    rf"""["']([^"'\n]{{1,120}}{DATA_SUFFIX_PATTERN})["']"""
    rf"""|\bopen\(f?["']([^"'\n]{{1,120}})["'] *(?:\)|, *["']r)""",
    re.IGNORECASE,
)
JOIN_OPERATOR_PATTERN = re.compile(r"""["'] */ *f?["']""")
JOIN_CALL_PATTERN = re.compile(
    r"""\b(?:join|Path)\((?:[^"'\n]*,)?\s*((?:f?["'][^"'\n]*["'],\s*)+f?["'])"""
)
OTHER_DAY_NAME_PATTERN = re.compile(r"(?!.*\{day\})(.*/)?(day|d)?_?\d\d?[._]", re.IGNORECASE)
FORMAT_FIELD_PATTERN = re.compile(r"\{[^{}]*\}|%\d*[ds]")


class InputPatternFinder:
    def __init__(self, repository: Repository) -> None:
        self.repository = repository

    def find_opened_patterns(self, script_path: str, layout: str, puzzle: Puzzle) -> list[str]:
        """Return patterns for the paths in the code of a script, then of its helpers.

        `layout` is the pattern of `script_path`. Samples are excluded, and so are names with
        another day's number, which were copied from that day.
        """
        source_paths = (script_path, *self.repository.find_helpers(script_path))
        names = (
            generalize_path(literal, puzzle)
            for path in source_paths
            for literal in _extract_path_literals(self.repository.get_source(path))
        )
        patterns = dict.fromkeys(
            self._resolve_directory(name, script_path, layout, puzzle)
            for name in names
            if not OTHER_DAY_NAME_PATTERN.match(name)
        )
        return [pattern for pattern in patterns if not pattern.startswith("../")]

    def find_existing_path(self, pattern: str, puzzle: Puzzle, script_path: str) -> str | None:
        """Return the file that `pattern` denotes. Replace `*` by the title in `script_path`."""
        if "*" in pattern:
            depth = pattern[: pattern.rindex("*")].count("/") + 1
            pattern = "/".join([*script_path.split("/")[:depth], *pattern.split("/")[depth:]])
        paths = expand_pattern(pattern, puzzle)
        return next((path for path in paths if path in self.repository.path_set), None)

    def infer_from_file_names(
        self, layout: str, dates: set[PuzzleDate], is_single_year: bool
    ) -> str | None:
        """Return the layout of data files that best fits `dates`, for scripts that read stdin."""
        accepted_dates = dates | {(None, day) for _, day in dates} if is_single_year else dates

        def score_pattern(pattern: str) -> tuple[int, ...]:
            paths_by_key = self._data_layouts[pattern]
            file_counts = [
                len(paths) for key, paths in paths_by_key.items() if key.date in accepted_dates
            ]
            is_unambiguous = all(count == 1 for count in file_counts)
            shared_component_count = sum(map(str.__eq__, layout.split("/"), pattern.split("/")))
            return (
                len(file_counts) if is_unambiguous else 0,
                "input" in pattern.lower(),
                shared_component_count,
                -pattern.count("*"),
                -len(pattern),
            )

        best_pattern = max(self._data_layouts, key=score_pattern, default=None)
        return best_pattern if best_pattern and score_pattern(best_pattern)[0] else None

    @cached_property
    def _data_layouts(self) -> Layouts:
        data_paths = [
            path
            for path in self.repository.paths
            if DATA_FILE_PATTERN.search(path) and not _has_non_input_name(path)
        ]
        return {
            pattern: paths_by_key
            for pattern, paths_by_key in find_layouts(data_paths, None).items()
            if "{part}" not in pattern and not basename(pattern).startswith("*")
        }

    def _resolve_directory(self, name: str, script_path: str, layout: str, puzzle: Puzzle) -> str:
        """Make `name` relative to the workspace. Existing files reveal the working directory."""
        components = dirname(layout).split("/")
        candidates = [
            normpath(join(*components[:depth], name)) for depth in range(len(components), -1, -1)
        ]
        for candidate in candidates:
            if self.find_existing_path(candidate, puzzle, script_path):
                return candidate
        same_name_patterns = (
            generalize_path(path, puzzle)
            for file_name in expand_pattern(basename(name), puzzle)
            for path in self.repository.paths_by_name.get(file_name, ())
        )
        input_patterns = list(filter(_is_puzzle_input_pattern, same_name_patterns))
        if len(input_patterns) == 1:
            return input_patterns[0]
        if "{year}" in dirname(name) and not name.startswith(".."):
            return candidates[-1]
        return next(
            (candidate for candidate in candidates if dirname(candidate).count("{day}") < 2),
            candidates[0],
        )


def _is_puzzle_input_pattern(pattern: str) -> bool:
    has_other_year = re.search(YEAR_PATTERN, pattern)
    return "{day}" in pattern and not (has_other_year or _has_non_input_name(pattern))


def _has_non_input_name(path: str) -> bool:
    return bool(NON_INPUT_PATTERN.search(path) or SAMPLE_NAME_PATTERN.search(basename(path)))


@cache
def _extract_path_literals(source: SourceFile) -> list[str]:
    """Return the paths of data files in `source`, after concatenating joined components."""
    text = re.sub(r"\bstr\((?:self\.)?(year|day)\)", r'"{\1}"', source.text)
    text = JOIN_CALL_PATTERN.sub(lambda call: re.sub(r"""["'],\s*f?["']""", "/", call[0]), text)
    text = JOIN_OPERATOR_PATTERN.sub("/", text)
    patterns = dict.fromkeys(
        _convert_to_pattern(suffixed_literal or opened_literal)
        for suffixed_literal, opened_literal in PATH_LITERAL_PATTERN.findall(text)
    )
    return [pattern for pattern in patterns if pattern and not _has_non_input_name(pattern)]


def _convert_to_pattern(literal: str) -> str | None:
    """Replace each format field by {year}, {day} or nothing. Return None for an unusable path."""
    placeholders = [
        next((f"{{{name}}}" for name in ("year", "day") if name in field.lower()), "")
        for field in FORMAT_FIELD_PATTERN.findall(literal)
    ]
    if "{day}" not in placeholders and FORMAT_FIELD_PATTERN.search(basename(literal)):
        placeholders[-1] = placeholders[-1] or "{day}"
    replacements = iter(placeholders)
    pattern = FORMAT_FIELD_PATTERN.sub(lambda _: next(replacements), literal)
    pattern = re.sub(r"\\+", "/", pattern)
    if re.match("[A-Za-z]:|/(home|Users)/|~", pattern):  # absolute, on the author's machine
        pattern = basename(pattern)
    sample_path = re.sub(r"\{(year|day)\}", "x", pattern)
    is_valid = pattern.isprintable() and not re.search(r"[*:{}]|^\.\w+$|^/dev/", sample_path)
    return pattern.lstrip("/") if is_valid and basename(pattern) else None
