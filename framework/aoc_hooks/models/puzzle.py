"""A puzzle's year and day, its parts and its unlock time."""

import time
from datetime import UTC, datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple

from aoc_hooks.errors import UsageError

FIRST_YEAR = 2015
FIRST_SHORT_YEAR = 2025  # the first event with 12 days
UNLOCK_HOUR = 5  # UTC
YEAR_PATTERN = r"(20(?:1[5-9]|[2-9]\d))"
DAY_PATTERN = r"(0?[1-9]|1\d|2[0-5])"
PART_HEADINGS = {1: "--- Day ", 2: "--- Part Two ---"}  # the start of each part's description


class FetchMode(Enum):
    """The data that a command downloads before it continues."""

    INPUT = auto()
    INPUT_AND_DESCRIPTION = auto()
    START = auto()  # both, after a countdown to the unlock time; then print the description


class Puzzle(NamedTuple):
    year: int
    day: int

    def __str__(self) -> str:
        return f"{self.year} day {self.day}"

    def __bool__(self) -> bool:
        return self != NO_PUZZLE

    @property
    def cli_argument(self) -> str:
        """The command-line argument that selects this puzzle."""
        return f"{self.year}/{self.day}"

    @property
    def last_day(self) -> int:
        return 25 if self.year < FIRST_SHORT_YEAR else 12

    @property
    def parts(self) -> tuple[int, ...]:
        return (1,) if self.day == self.last_day else (1, 2)

    @property
    def unlock_time(self) -> datetime:
        return datetime(self.year, 12, self.day, UNLOCK_HOUR, tzinfo=UTC)

    @property
    def is_locked(self) -> bool:
        return _get_current_time() < self.unlock_time

    def validate(self) -> Puzzle:
        """Return `self`. Raise `UsageError` if the event has no such day."""
        if self.day > self.last_day:
            raise UsageError(
                f"{self.year} has {self.last_day} days, so no day {self.day}. "
                f"Pass a day up to {self.last_day}, or a year before {FIRST_SHORT_YEAR}."
            )
        return self


# The falsy placeholder for a broken solver whose year and day are unknown.
NO_PUZZLE = Puzzle(0, 0)


def get_latest_event_year() -> int:
    """Return the year of the latest event. From November on, that is the upcoming one."""
    today = _get_current_time()
    return today.year if today.month >= 11 else today.year - 1


def get_current_puzzle() -> Puzzle | None:
    """Return the puzzle that unlocks within an hour, or unlocked in the last 23 hours."""
    shifted_time = _get_current_time() - timedelta(hours=UNLOCK_HOUR - 1)
    puzzle = Puzzle(shifted_time.year, shifted_time.day)
    return puzzle if shifted_time.month == 12 and puzzle.day <= puzzle.last_day else None


def _get_current_time() -> datetime:
    return datetime.fromtimestamp(time.time(), UTC)
