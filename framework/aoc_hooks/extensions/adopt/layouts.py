"""Inference of layouts, the path patterns that a repository's files follow, from names alone."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from aoc_hooks.extensions.scripts.patterns import FIELD_PATTERNS, NON_SOLUTION_PATTERN, match_path
from aoc_hooks.models.puzzle import YEAR_PATTERN

MIN_DAY_COUNT = 3
MAX_TOKEN_COUNT = 6  # per path; the candidate pattern count is exponential in this value
FALLBACK_LAYOUT_PENALTY = 100
SHORT_YEAR_PATTERN = re.compile(
    r"(?:aoc|year|\by|advent[^\d/]{0,9})[-_ ]?(1[5-9]|[23]\d)(?!\d)", re.IGNORECASE
)
# A number, or a letter or word that may denote a part.
TOKEN_PATTERN = re.compile(
    r"(\d+|(?:(?<=\d)|(?<=\d[-_])|(?<=part)|(?<=part[-_])|(?<=/)(?=[ab]\.))"
    r"(?:[ab]|one|two)(?![a-z]))",
    re.IGNORECASE,
)
PART_PREFIX_PATTERN = re.compile(
    r"(part|pt|p|star|\{day\}|puzzle|sol\w*|task|problem|level)[-_ .]?$|/$|[a-z]_$", re.IGNORECASE
)
PART_AS_DAY_PATTERN = re.compile(r"(?<![a-z])part[-_ ]?\{day\}", re.IGNORECASE)
BOTH_PARTS_PATTERN = re.compile(r"\{part\}[-_&+ ]?(and)?[-_ ]?(2|two)|1[-_&+ ]\{part\}")  # part1-2
TITLE_AFTER_DAY_PATTERN = re.compile(
    r"(?<=\{day\})([-_ .]*)[^{}]*[^{}\W_][^{}]*?(?=$|[-_ .]*(p\w*)?\{part\})"
)
TITLE_BEFORE_PART_PATTERN = re.compile(r"[^{}]+?([-_](?:part[-_]?|pt|p)?\{part\})", re.IGNORECASE)
# Names of the parts that {part} does not match.
PART_WORD_PATTERNS = {
    1: re.compile(r"(?<![a-z])(silver|first|easy)(?![a-z])", re.IGNORECASE),
    2: re.compile(r"(?<![a-z])(gold|second|hard|bonus)(?![a-z])", re.IGNORECASE),
}
ALTERNATIVE_TREE_PATTERN = re.compile(
    r"(?<![a-z])(orig\w*|backups?|archived?|legacy|alt\w*|golf\w*|initial|raw|v1)(?![a-z])",
    re.IGNORECASE,
)

type PuzzleDate = tuple[int | None, int]  # year and day; the year is None if it is unknown


class PartKey(NamedTuple):
    """The year, day and part that a file solves."""

    year: int | None  # None if it is unknown
    day: int
    part: int | None  # None for both parts

    @property
    def date(self) -> PuzzleDate:
        return self.year, self.day


type PathsByKey = dict[PartKey, list[str]]
type Layouts = dict[str, PathsByKey]  # by path pattern


def find_solution_layouts(paths: Iterable[str], default_year: int | None) -> Layouts:
    """Return the layouts of `paths`, except those of tests, templates and similar files."""
    return {
        pattern: paths_by_key
        for pattern, paths_by_key in find_layouts(paths, default_year).items()
        if not _is_auxiliary_layout(pattern, paths_by_key)
    }


def find_layouts(paths: Iterable[str], default_year: int | None) -> Layouts:
    """Return every pattern that `paths` follow for at least `MIN_DAY_COUNT` days."""
    layouts: Layouts = defaultdict(lambda: defaultdict(list))
    for path in paths:
        for pattern in _generate_patterns(path):
            if (values := match_path(pattern, path, {})) is not None:
                year = values.get("{year}") or parse_short_year(pattern) or default_year
                part = values.get("{part}") or parse_part_word(pattern)
                layouts[pattern][PartKey(year, values["{day}"], part)].append(path)
    return {pattern: keys for pattern, keys in layouts.items() if _has_enough_days(keys)}


def select_layouts(
    layouts: Layouts, covered_dates: Iterable[PuzzleDate] = ()
) -> dict[str, list[PartKey]]:
    """Select layouts greedily by score, until none adds `MIN_DAY_COUNT` days.

    Return the keys that each selected pattern adds, in the order of selection.
    """
    covered_keys = {PartKey(*date, part) for date in covered_dates for part in (None, 1, 2)}
    selected_layouts: dict[str, list[PartKey]] = {}
    while True:
        new_keys = {
            pattern: _find_uncovered_keys(pattern, paths_by_key, covered_keys)
            for pattern, paths_by_key in layouts.items()
        }
        scored_patterns = [
            (_score_layout(pattern, layouts[pattern], keys), pattern)
            for pattern, keys in new_keys.items()
            if _has_enough_days(keys)
        ]
        if not scored_patterns:
            return selected_layouts
        _, best_pattern = max(scored_patterns)
        covered_keys.update(new_keys[best_pattern])
        selected_layouts.setdefault(best_pattern, []).extend(new_keys[best_pattern])


@cache
def parse_short_year(pattern: str) -> int | None:
    """Return the year that a name such as `aoc19` denotes."""
    match = SHORT_YEAR_PATTERN.search(pattern)
    return 2000 + int(match[1]) if match else None


@cache
def parse_part_word(pattern: str) -> int | None:
    """Return the part that a file name such as `silver.py` denotes."""
    file_name = pattern.rpartition("/")[2]
    parts = [part for part, regex in PART_WORD_PATTERNS.items() if regex.search(file_name)]
    return parts[0] if len(parts) == 1 and "{part}" not in pattern else None


def _has_enough_days(keys: Iterable[PartKey]) -> bool:
    return len({key.date for key in keys}) >= MIN_DAY_COUNT


def _is_auxiliary_layout(pattern: str, paths_by_key: PathsByKey) -> bool:
    """Return True if most days have a word such as `test`. A few puzzle titles may have one."""
    auxiliary_count = sum(
        all(map(NON_SOLUTION_PATTERN.search, paths)) for paths in paths_by_key.values()
    )
    is_package = pattern.endswith("{day}/__init__.py")
    return auxiliary_count > len(paths_by_key) / 2 and not is_package


def _find_uncovered_keys(
    pattern: str, paths_by_key: PathsByKey, covered_keys: set[PartKey]
) -> list[PartKey]:
    def is_covered(key: PartKey, *parts: int | None) -> bool:
        return any(PartKey(key.year, key.day, part) in covered_keys for part in parts)

    if all(key.part == 2 for key in paths_by_key) and "*" not in pattern:
        # A file for part 2 needs one for part 1, as day3_part2.py needs day3.py.
        return [key for key in paths_by_key if is_covered(key, None, 1) and not is_covered(key, 2)]
    return [key for key in paths_by_key if not is_covered(key, None, 1, 2)]


def _score_layout(
    pattern: str, paths_by_key: PathsByKey, new_keys: list[PartKey]
) -> tuple[float, ...]:
    solution_counts = (
        sum(not NON_SOLUTION_PATTERN.search(path) for path in paths)
        for paths in paths_by_key.values()
    )
    duplicate_count = sum(max(0, count - 1) for count in solution_counts)
    overlap_count = len(paths_by_key) - len(new_keys)
    coverage = max(0.5, len(new_keys) - (duplicate_count + overlap_count) / 2)
    if pattern.endswith("__init__.py") or ALTERNATIVE_TREE_PATTERN.search(pattern):
        coverage /= FALLBACK_LAYOUT_PENALTY
    has_main_name = bool(re.search(r"(main|sol[a-z]*)[^/]*$", pattern))
    literal_number_count = len(re.findall(r"\d+", pattern))
    return (
        coverage,
        -pattern.count("*"),
        pattern.count("{day}"),
        has_main_name,
        -literal_number_count,
        -len(pattern),
    )


def _generate_patterns(path: str) -> set[str]:
    """Return the patterns that `path` may be an instance of."""
    segments = TOKEN_PATTERN.split(path)  # tokens have odd indexes
    if re.search("[{}*]", path) or len(segments) > 2 * MAX_TOKEN_COUNT + 1:
        return set()
    alternatives = [
        _list_token_alternatives(segment) if index % 2 else (segment,)
        for index, segment in enumerate(segments)
    ]
    exact_patterns = filter(_is_plausible, map("".join, product(*alternatives)))
    return {
        "/".join(components)
        for pattern in exact_patterns
        for components in product(*_iter_wildcard_alternatives(pattern.split("/")))
    }


@cache
def _list_token_alternatives(token: str) -> tuple[str, ...]:
    if re.fullmatch(YEAR_PATTERN, token):
        return ("{year}",)
    if date_match := re.fullmatch(rf"{YEAR_PATTERN}(12)?[0-2]\d", token):
        month = date_match[2] or ""
        return (f"{{year}}{month}{{day}}",)
    fields = (field for field in ("{day}", "{part}") if re.fullmatch(FIELD_PATTERNS[field], token))
    return (*fields, token)


@cache
def _is_plausible(pattern: str) -> bool:
    part_prefixes = pattern.split("{part}")[:-1]
    return (
        "{day}" in pattern
        and not PART_AS_DAY_PATTERN.search(pattern)
        and not BOTH_PARTS_PATTERN.search(pattern)
        and all(map(PART_PREFIX_PATTERN.search, part_prefixes))
    )


def _iter_wildcard_alternatives(components: list[str]) -> Iterator[tuple[str, ...]]:
    """Yield each component, together with its variant that has `*` instead of a puzzle title.

    A title either follows the day, or names a file in the day's directory.
    """
    for index, name in enumerate(components):
        is_file = index == len(components) - 1
        is_in_day_directory = is_file and "{day}" in components[index - 1]
        stem, dot, suffix = name.rpartition(".") if is_file and "." in name else (name, "", "")
        if title := TITLE_AFTER_DAY_PATTERN.search(stem):
            yield name, f"{stem[: title.end(1)]}*{stem[title.end() :]}{dot}{suffix}"
        elif is_in_day_directory and "{" not in name:
            yield name, f"*{dot}{suffix}"
        elif is_in_day_directory and (title := TITLE_BEFORE_PART_PATTERN.fullmatch(stem)):
            yield name, f"*{title[1]}{dot}{suffix}"
        else:
            yield (name,)
