"""The naming rules of plugin packages and day modules. Every worker imports this module."""

import re
from typing import NamedTuple

DAY_PACKAGE_PATTERN = r"aoc_([1-9]\d{3})_(0[1-9]|1\d|2[0-5])(?:_(\w+))?"
# aoc_2024_day03 is a misnamed day package, not a year package with the suffix "day03".
YEAR_PACKAGE_PATTERN = r"aoc_(20(?:1[5-9]|[2-9]\d))()(?:_(?!(?i:day)_?\d)([a-zA-Z]\w*))?"
DAY_MODULE_PATTERN = r"day([0-9]{2})(?:_(\w+))?"


class PackageName(NamedTuple):
    year: int
    day: int | None  # None for a year package
    suffix: str


class ModuleName(NamedTuple):
    day: int
    suffix: str


def parse_package_name(name: str) -> PackageName | None:
    """Parse `aoc_YYYY_DD[_suffix]` or `aoc_YYYY[_suffix]`. Return None for any other name."""
    match = re.fullmatch(DAY_PACKAGE_PATTERN, name) or re.fullmatch(YEAR_PACKAGE_PATTERN, name)
    if not match:
        return None
    year, day, suffix = match.groups(default="")
    return PackageName(int(year), int(day) if day else None, suffix)


def parse_module_name(name: str) -> ModuleName | None:
    """Parse `dayDD[_suffix]`. Return None for any other name."""
    match = re.fullmatch(DAY_MODULE_PATTERN, name)
    return ModuleName(int(match[1]), match[2] or "") if match else None


def format_package_name(year: int, day: int | None = None, suffix: str = "") -> str:
    day_text = f"{day:02}" if day else ""
    return "_".join(filter(None, [f"aoc_{year}", day_text, suffix]))


def format_module_name(day: int, suffix: str = "") -> str:
    return f"day{day:02}_{suffix}" if suffix else f"day{day:02}"


def format_examples_file_name(day: int) -> str:
    """Return the name of the examples file of `day` in a year package."""
    return f"day{day:02}.yaml"
