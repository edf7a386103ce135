"""Matching of the path patterns in `scripts:` entries, such as `{year}/day{day}.py`.

Paths are POSIX-style strings relative to the workspace, since `Path` objects are slow in bulk.
"""

import os
import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from aoc_hooks.models.puzzle import DAY_PATTERN, YEAR_PATTERN, Puzzle

PLACEHOLDER_PATTERN = re.compile(r"(\{[^{}]*\}|\*)")
PART_NAMES = {"1": 1, "2": 2, "a": 1, "b": 2, "one": 1, "two": 2}
FIELD_PATTERNS = {
    "{year}": YEAR_PATTERN,
    "{day}": DAY_PATTERN,
    "{part}": r"([12]|(?i:a|b|one|two))",
}
# Words in the path of a test, template, visualization or helper module.
NON_SOLUTION_PATTERN = re.compile(
    r"(?<![a-z])(tests?|conftest|templates?|skeleton|examples?|samples?|anim\w*|vi[sz]|visuali\w+"
    r"|plot|bench\w*|old|wip|draft|scratch|utils?|helpers?|common|setup|init)(?![a-z])",
    re.IGNORECASE,
)
NON_INPUT_PATTERN = re.compile(
    r"(?<![a-z])(ex|eg|examples?|samples?|tests?|small|demo|ans|answers?|out|outputs?|expected"
    r"|results?|sol|readme|notes?|description|instructions?|statement|prompt|requirements|makefile"
    r"|solutions?(?=[^/]*$))(?![a-z])|exampleinput|sampleinput|testinput",
    re.IGNORECASE,
)
SAMPLE_NAME_PATTERN = re.compile(
    r"(?<![a-z])(ex|eg|small|short|tiny|demo|mock|dummy|practice)(?![a-z])"
    r"|exa?mple|sample|(?<!la)test",
    re.IGNORECASE,
)
EXCLUDED_DIRECTORY_NAMES = {"__pycache__", "node_modules", "site-packages"}
ENVIRONMENT_MARKER_NAMES = ("pyvenv.cfg", "conda-meta")

type FieldValues = Mapping[str, int]  # by placeholder, such as "{day}"


class PathMatch(NamedTuple):
    """A path that matches a pattern, and the value of each placeholder in it."""

    path: str
    values: FieldValues


def get_placeholder_values(puzzle: Puzzle) -> dict[str, int]:
    return {"{year}": puzzle.year, "{day}": puzzle.day}


@cache
def compile_pattern(pattern: str) -> tuple[re.Pattern[str], list[str]]:
    """Return the regular expression for `pattern`, and the placeholder of each of its groups."""
    tokens = [token for token in PLACEHOLDER_PATTERN.split(pattern) if token]
    regex = ""
    for previous, token, following in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False):
        if token == "*":
            # It must not consume a digit of an adjacent field: day{day}*.py matches day12 as 12.
            regex += r"(?!\d)" if previous in FIELD_PATTERNS else ""
            regex += r".*(?<!\d)" if following in FIELD_PATTERNS else ".*"
        else:
            regex += FIELD_PATTERNS.get(token) or re.escape(token)
    return re.compile(regex), [token for token in tokens if token in FIELD_PATTERNS]


def match_name(pattern: str, name: str, known_values: FieldValues) -> FieldValues | None:
    """Match one path component. All occurrences of a placeholder must have the same value."""
    regex, fields = compile_pattern(pattern)
    match = regex.fullmatch(name)
    if not match:
        return None
    values = dict(known_values)
    for field, text in zip(fields, match.groups(), strict=True):
        value = PART_NAMES[text.lower()] if field == "{part}" else int(text)
        if values.setdefault(field, value) != value:
            return None
    return values


def match_path(pattern: str, path: str, known_values: FieldValues) -> FieldValues | None:
    """Return the values of the placeholders in `path`, or None if it does not match."""
    name_patterns, names = pattern.split("/"), path.split("/")
    if len(name_patterns) != len(names):
        return None
    values = known_values
    for name_pattern, name in zip(name_patterns, names, strict=True):
        if (extended_values := match_name(name_pattern, name, values)) is None:
            return None
        values = extended_values
    return values


def find_files(root: Path, pattern: str, known_values: FieldValues) -> list[PathMatch]:
    """Return the files under `root` that match `pattern`, sorted by path."""
    matches = [PathMatch("", known_values)]
    for name_pattern in pattern.split("/"):
        matches = [
            child for parent in matches for child in _find_children(root, parent, name_pattern)
        ]
    return [
        PathMatch(match.path.removeprefix("/"), match.values)
        for match in matches
        if os.path.isfile(f"{root}{match.path}")  # noqa: PTH113
    ]


def _find_children(root: Path, parent: PathMatch, name_pattern: str) -> list[PathMatch]:
    """Return the candidates for the next path component. They need not exist."""
    _, fields = compile_pattern(name_pattern)
    if "*" not in name_pattern and all(
        field != "{part}" and field in parent.values for field in fields
    ):
        # Without a directory listing, the cost for one puzzle is independent of the archive's size.
        names = _expand_fields(
            name_pattern, parent.values.get("{year}"), parent.values.get("{day}")
        )
        return [PathMatch(f"{parent.path}/{name}", parent.values) for name in names]
    directory = f"{root}{parent.path}"
    try:
        names = os.listdir(directory)  # noqa: PTH208
    except FileNotFoundError, NotADirectoryError:
        return []
    for field in ("{year}", "{day}"):
        if field in fields and field in parent.values:  # a substring test is cheaper than a match
            digits = str(parent.values[field])
            names = [name for name in names if digits in name]
    children = []
    for name in sorted(names):
        values = match_name(name_pattern, name, parent.values)
        if values is not None and not (name_pattern[0] == "*" and _is_excluded(directory, name)):
            children.append(PathMatch(f"{parent.path}/{name}", values))
    return children


def filter_solution_paths(paths: list[str]) -> list[str]:
    """Return those of one puzzle's `paths` that contain the fewest words such as `test`."""
    word_counts = {path: len(NON_SOLUTION_PATTERN.findall(path)) for path in paths}
    minimum_count = min(word_counts.values(), default=0)
    return [path for path in paths if word_counts[path] == minimum_count]


def find_inputs(root: Path, pattern: str, puzzle: Puzzle) -> list[str]:
    """Return the files that match an `input:` pattern. `*` excludes samples and outputs."""
    paths = [match.path for match in find_files(root, pattern, get_placeholder_values(puzzle))]
    if "*" not in pattern:
        return paths
    allowed_count = _count_non_input_words(pattern)
    return [path for path in paths if _count_non_input_words(path) <= allowed_count]


def _count_non_input_words(path: str) -> int:
    file_name = path.rpartition("/")[2]
    return len(NON_INPUT_PATTERN.findall(path)) + len(SAMPLE_NAME_PATTERN.findall(file_name))


def expand_pattern(pattern: str, puzzle: Puzzle) -> list[str]:
    """Return every substitution of the placeholders, with the zero-padded day first."""
    return _expand_fields(pattern, puzzle.year, puzzle.day)


def _expand_fields(pattern: str, year: int | None, day: int | None) -> list[str]:
    if "{" not in pattern:
        return [pattern]
    spellings = {
        "{year}": [str(year)],
        "{day}": [f"0{day}", str(day)] if day and day < 10 else [str(day)],
        "{part}": list(PART_NAMES),
    }
    alternatives = (spellings.get(token, [token]) for token in PLACEHOLDER_PATTERN.split(pattern))
    return ["".join(tokens) for tokens in product(*alternatives)]


def generalize_path(path: str, puzzle: Puzzle) -> str:
    """Replace the puzzle's year and day in `path` by placeholders. {day} has at most two digits."""
    year, day = puzzle
    path = re.sub(rf"{year}(?=\D|$|{day:02}\b)", "{year}", path)
    return re.sub(rf"(?<!\d)(?<!part)(0*?)(?:{day:02}|{day})(?!\d)", r"\1{day}", path)


def find_import_directories(root: Path, pattern: str, puzzle: Puzzle) -> list[str]:
    """Return the absolute paths of the directories that match an `imports:` pattern."""
    paths = (root / relative_path for relative_path in expand_pattern(pattern, puzzle))
    return [str(path) for path in paths if path.is_dir()]


def iter_user_files(root: Path) -> Iterator[str]:
    """Yield the files under `root`, except hidden files, caches and virtual environments."""
    for directory, directory_names, file_names in os.walk(root):
        prefix = f"{directory}/"[len(f"{root}/") :].replace(os.sep, "/")
        directory_names[:] = [name for name in directory_names if not _is_excluded(directory, name)]
        yield from (prefix + name for name in file_names if name.isprintable() and name[0] != ".")


def _is_excluded(directory: str, name: str) -> bool:
    """Return True if `name` is hidden, a cache or a virtual environment."""
    if name.startswith(".") or name in EXCLUDED_DIRECTORY_NAMES:
        return True
    marker_paths = (f"{directory}/{name}/{marker}" for marker in ENVIRONMENT_MARKER_NAMES)
    return not name.endswith((".py", ".txt")) and any(map(os.path.exists, marker_paths))
