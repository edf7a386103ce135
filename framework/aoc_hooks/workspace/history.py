"""A cache of each puzzle's duration in the last multi-puzzle run. I/O errors are ignored."""

import re
from contextlib import suppress
from pathlib import Path

from aoc_hooks.models.puzzle import DAY_PATTERN, YEAR_PATTERN, Puzzle
from aoc_hooks.workspace.paths import get_cache_directory


def read_durations(root: Path) -> dict[Puzzle, float]:
    with suppress(OSError, ValueError):
        text = _get_durations_path(root).read_text(encoding="ascii")
        rows = re.findall(rf"(?m)^{YEAR_PATTERN}/{DAY_PATTERN} (\d+\.\d+)$", text)
        return {Puzzle(int(year), int(day)): float(seconds) for year, day, seconds in rows}
    return {}


def write_durations(root: Path, durations: dict[Puzzle, float]) -> None:
    path = _get_durations_path(root)
    lines = [f"{year}/{day} {seconds:f}\n" for (year, day), seconds in durations.items()]
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(lines), encoding="ascii")


def _get_durations_path(root: Path) -> Path:
    return get_cache_directory(root) / "times"
