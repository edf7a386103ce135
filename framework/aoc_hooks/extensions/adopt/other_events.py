"""Detection of solutions for other puzzle events, which use the same kinds of path."""

import re
from collections import defaultdict

from aoc_hooks.extensions.adopt.day_files import DAY_IN_PATH_PATTERN
from aoc_hooks.extensions.adopt.layouts import MIN_DAY_COUNT, Layouts, PartKey, PathsByKey
from aoc_hooks.models.puzzle import Puzzle

MAX_DAY = 25
# An event's name, if a puzzle number follows it. Everybody Codes calls its puzzles quests.
EVENT_NAME_PATTERN = re.compile(
    r"(?<![a-z])(every[-_. ]?body[-_. ]?codes?|codyssi|flip[-_ ]?flop|i18n|(project[-_ ]?)?euler"
    r"|leetcode|advent[-_ ]?of[-_ ]?(cyber|sql)|quests?(?=[-_ /]?\d))(?![a-z])(?=.*\d)",
    re.IGNORECASE,
)


def find_event_name(path: str) -> str | None:
    """Return the name of another event in `path`. A name after the day is a puzzle title."""
    event_match = EVENT_NAME_PATTERN.search(path)
    if not event_match or DAY_IN_PATH_PATTERN.search(path[: event_match.start()]):
        return None
    return event_match[0]


def is_after_last_day(key: PartKey) -> bool:
    """Return True if Advent of Code had fewer than `key.day` days in `key.year`."""
    return key.year is not None and key.day > Puzzle(key.year, key.day).last_day


def find_other_event_years(paths_by_key: PathsByKey) -> set[int | None]:
    """Return the years in which a layout has several days that Advent of Code did not have.

    A layout that reaches day 25 does not count: it was generated for a 25-day calendar.
    """
    extra_days: dict[int | None, set[int]] = defaultdict(set)
    for key in filter(is_after_last_day, paths_by_key):
        extra_days[key.year].add(key.day)
    return {
        year
        for year, days in extra_days.items()
        if len(days) >= MIN_DAY_COUNT and MAX_DAY not in days
    }


def filter_advent_layouts(layouts: Layouts) -> Layouts:
    """Return `layouts` without nonexistent days, and without the years of other events."""
    filtered_layouts = {}
    for pattern, paths_by_key in layouts.items():
        excluded_years = find_other_event_years(paths_by_key)
        filtered_layouts[pattern] = {
            key: paths
            for key, paths in paths_by_key.items()
            if key.year not in excluded_years and not is_after_last_day(key)
        }
    return filtered_layouts
