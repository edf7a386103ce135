"""Detection of the files whose path contains a day, whether or not they follow a layout."""

import re
from posixpath import basename, dirname
from typing import NamedTuple

from aoc_hooks.extensions.adopt.layouts import PartKey, parse_part_word, parse_short_year
from aoc_hooks.extensions.scripts.patterns import NON_SOLUTION_PATTERN, PART_NAMES, match_path
from aoc_hooks.models.puzzle import DAY_PATTERN, YEAR_PATTERN

DAY_IN_PATH_PATTERN = re.compile(
    rf"(?:(?<![a-z])(?:day|d)[-_ ]?|^|/|(?:{YEAR_PATTERN[1:-1]})[-_]?d?|test_){DAY_PATTERN}(?!\d)",
    re.IGNORECASE,
)
PART_IN_NAME_PATTERN = re.compile(
    r"(?:(?<![a-z])(?:part|pt|p)[-_ ]?(1|2|one|two)(?![-_&+]?\d)"
    r"|(?<=\d)[-_]?([ab])|(?<=\d)[-_.]([12]))\.py$",
    re.IGNORECASE,
)


class DayFile(NamedTuple):
    path: str
    key: PartKey

    @property
    def is_package(self) -> bool:
        return basename(self.path) == "__init__.py"

    @property
    def is_solution(self) -> bool:
        return not NON_SOLUTION_PATTERN.search(self.path)

    def is_in_layout_directory(self, pattern: str) -> bool:
        """Return True if the file is in the directory that `pattern` gives for its day."""
        known_values = {"{year}": self.key.year or 0, "{day}": self.key.day}
        return match_path(dirname(pattern), dirname(self.path), known_values) is not None


def find_day_files(paths: list[str], default_year: int | None) -> dict[str, DayFile]:
    """Return those of `paths` that contain a day, by path."""
    day_files = {}
    for path in paths:
        if day_match := DAY_IN_PATH_PATTERN.search(path):
            year_match = re.search(rf"(?<!\d){YEAR_PATTERN}", path)
            year = int(year_match[1]) if year_match else parse_short_year(path) or default_year
            key = PartKey(year, int(day_match[1]), _parse_part(basename(path)))
            day_files[path] = DayFile(path, key)
    return day_files


def _parse_part(file_name: str) -> int | None:
    if match := PART_IN_NAME_PATTERN.search(file_name):
        part_name = next(filter(None, match.groups()))
        return PART_NAMES[part_name.lower()]
    return parse_part_word(file_name)
