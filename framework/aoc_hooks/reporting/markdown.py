"""Generated sections in a user's Markdown file."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from urllib.parse import quote

from aoc_hooks.errors import UsageError
from aoc_hooks.reporting.terminal import escape_controls
from aoc_hooks.workspace.files import format_path, read_text, replace_lines

MARKUP_PATTERN = re.compile(r"([\\`*\[\]<>|&~$]|\b_|_\b)")


def escape_markdown(text: str) -> str:
    """Return `text` as one line that renders literally, also in a table cell."""
    return MARKUP_PATTERN.sub(r"\\\1", escape_controls(" ".join(text.split())))


def format_link(text: str, target: Path, base_directory: Path) -> str:
    """Return a link to `target` for a file in `base_directory`."""
    relative_path = Path(os.path.relpath(target, base_directory)).as_posix()
    return f"[{escape_markdown(text)}]({quote(relative_path)})"


def format_table(rows: Iterable[Sequence[str]]) -> str:
    """Join escaped cells. The first two rows are the headings and the alignments."""
    return "".join(f"| {' | '.join(cells)} |\n" for cells in rows)


class MarkedSection:
    """The lines between `<!-- aoc NAME -->` and `<!-- /aoc NAME -->`."""

    def __init__(self, path: Path, name: str) -> None:
        self.path = path
        self.start_marker = f"<!-- aoc {name} -->"
        self.end_marker = f"<!-- /aoc {name} -->"

    def read_lines(self) -> list[str]:
        """Return the section's lines. Raise `UsageError` if the markers are invalid."""
        lines = self._read_file()
        start, stop = self._find_bounds(lines)
        return lines[start:stop]

    def replace(self, text: str) -> None:
        """Replace the section with `text`. Every other byte of the file is preserved."""
        start, stop = self._find_bounds(self._read_file())
        replace_lines(self.path, f"\n{text}\n", start, stop)

    def _read_file(self) -> list[str]:
        """Return no lines for a missing file, so that the error names the markers."""
        return read_text(self.path).split("\n") if self.path.exists() else []

    def _find_bounds(self, lines: list[str]) -> tuple[int, int]:
        stripped_lines = [line.strip() for line in lines]
        if stripped_lines.count(self.start_marker) == stripped_lines.count(self.end_marker) == 1:
            start = stripped_lines.index(self.start_marker) + 1
            stop = stripped_lines.index(self.end_marker)
            if start <= stop:
                return start, stop
        raise UsageError(
            f"{format_path(self.path)} needs these two lines, once each, where the table goes:\n"
            f"  {self.start_marker}\n  {self.end_marker}"
        )
