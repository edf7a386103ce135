"""Terminal output. Rich is slow to import, so it is used only for tables and frames."""

import math
import os
import re
import shutil
import sys
import time
from collections.abc import Iterable, Sequence
from datetime import timedelta
from textwrap import wrap
from typing import TextIO

import typer
lazy from rich.console import Console
lazy from rich.table import Column, Table
lazy from rich.text import Text

type Segment = str | tuple[str, str]  # text with an optional style: bold, dim or a color

CONTROL_CHARACTER_PATTERN = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
REDRAW_INTERVAL_SECONDS = 0.1
UNLIMITED_WIDTH = 10_000


def supports_color(stream: TextIO) -> bool:
    """Return True if `stream` accepts escape sequences, for color and for redrawing."""
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def get_terminal_width(stream: TextIO) -> int | None:
    """Return the number of columns, or None if `stream` is not a terminal."""
    try:
        return os.get_terminal_size(stream.fileno()).columns or None
    except OSError, ValueError:
        return None


def escape_controls(text: str) -> str:
    """Replace control characters, except tab and newline, with `\\xNN` escapes."""
    return CONTROL_CHARACTER_PATTERN.sub(lambda match: f"\\x{ord(match[0]):02x}", text)


def wrap_text(text: str, width: int | None) -> str:
    """Wrap `text` at spaces. Indented and quoted lines are code or output, and are not wrapped."""
    if not width:
        return text
    lines = []
    for line in text.split("\n"):
        if len(line) <= width or line.startswith((" ", "|")):
            lines.append(line)
        else:
            lines += wrap(line, width, break_long_words=False, break_on_hyphens=False)
    return "\n".join(lines)


def print_line(*segments: Segment, to_stderr: bool = False) -> None:
    status_line.clear()
    use_color = supports_color(sys.stderr if to_stderr else sys.stdout)
    text = "".join(_render_segment(segment, use_color) for segment in segments)
    typer.echo(text, err=to_stderr, color=True)


def print_hint(text: str) -> None:
    print_line(wrap_text(text, get_terminal_width(sys.stderr)), to_stderr=True)


def show_countdown(label: str, deadline: float) -> None:
    """Sleep until the Unix time `deadline`, and show the remaining time."""

    def format_remaining_time() -> str:
        return f"{label} in {timedelta(seconds=math.ceil(deadline - time.time()))}"

    print_hint(f"{format_remaining_time()}; waiting.")
    while (seconds := deadline - time.time()) > 0:
        status_line.show(format_remaining_time())
        time.sleep(min(seconds, 0.25))


def strip_styles(segments: list[Segment]) -> str:
    return "".join(_render_segment(segment, use_color=False) for segment in segments)


def clear_screen() -> None:
    """Clear the screen by scrolling, because some terminals omit erased text from scrollback."""
    status_line.clear()
    if supports_color(sys.stdout):
        typer.echo("\n" * shutil.get_terminal_size().lines + "\x1b[H\x1b[J", nl=False, color=True)
    else:
        print_line()


def _render_segment(segment: Segment, use_color: bool) -> str:
    text, style = (segment, "") if isinstance(segment, str) else segment
    text = escape_controls(text)
    if not (use_color and style):
        return text
    if style in ("bold", "dim"):
        return typer.style(text, bold=style == "bold" or None, dim=style == "dim" or None)
    return typer.style(text, fg=style)


class StatusLine:
    """A transient line on stderr, which is erased before any other output."""

    def __init__(self) -> None:
        self._drawn_text: str | None = None
        self._draw_time = 0.0
        self._is_mid_line = False
        self._printed_text: str | None = None  # used if stderr does not support redrawing

    def show(self, text: str) -> None:
        is_recent = time.monotonic() - self._draw_time < REDRAW_INTERVAL_SECONDS
        is_current = self._drawn_text is not None and (is_recent or text == self._drawn_text)
        if not (is_current or self._is_mid_line) and supports_color(sys.stderr):
            truncated_text = escape_controls(text)[: (get_terminal_width(sys.stderr) or 80) - 1]
            typer.echo(f"\r{truncated_text}\x1b[K", nl=False, err=True)
            self._drawn_text, self._draw_time = text, time.monotonic()

    def show_persistent(self, text: str, countdown: str) -> None:
        """Show `text` until the next output, after `countdown` if stderr supports redrawing."""
        if self._is_mid_line:
            self.clear()
        if supports_color(sys.stderr):
            self.show(countdown + text)
        elif text != self._printed_text:
            print_line(text, to_stderr=True)
            self._printed_text = text

    def forward_output(self, chunk: bytes) -> None:
        """Write a solver's captured output to stderr, unmodified."""
        if self._drawn_text is not None:
            self.clear()
        typer.echo(chunk, nl=False, err=True)
        self._is_mid_line = not chunk.endswith(b"\n")

    def clear(self) -> None:
        if self._drawn_text is not None or self._is_mid_line:
            typer.echo("\n" if self._is_mid_line else "\r\x1b[K", nl=False, err=True)
        self._drawn_text, self._printed_text, self._is_mid_line = None, None, False


status_line = StatusLine()


def create_console() -> Console:
    """Return a Rich console that does not interpret markup, and follows `supports_color`."""
    status_line.clear()
    use_color = supports_color(sys.stdout)
    return Console(
        file=sys.stdout, force_terminal=use_color, markup=False, emoji=False, highlight=False
    )


def create_text_column(heading: str) -> Column:
    return Column(heading, no_wrap=True)


def create_number_column(heading: str) -> Column:
    return Column(heading, justify="right", no_wrap=True)


def create_wrapping_column(heading: str) -> Column:
    """Return a column that wraps if the terminal is too narrow for the table."""
    return Column(heading, overflow="fold")


def print_table(columns: Sequence[Column], rows: Iterable[Sequence[str]]) -> None:
    table = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(escape_controls(cell)) for cell in row))
    console = create_console()
    if not sys.stdout.isatty():
        console.width = UNLIMITED_WIDTH
    console.print(table)
