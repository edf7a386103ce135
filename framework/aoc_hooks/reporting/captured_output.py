"""Streaming of a solver's captured output, truncated so that the results stay visible."""

import sys

from aoc_hooks.reporting.terminal import print_line, status_line
from aoc_hooks.runner.reporter import Reporter

HEAD_LINE_COUNT = 180
TAIL_LINE_COUNT = 20
MAX_TAIL_BYTES = 2**16


class OutputReporter(Reporter):
    """Forwards output to stderr. On a terminal, only each task's first and last lines are shown."""

    def __init__(self, verbose: bool, streams_output: bool = True) -> None:
        self.streams_output = streams_output
        self.omitted_line_count = 0
        self._truncates_output = not verbose and sys.stderr.isatty()
        self._shown_line_count = 0
        self._tail = b""

    def on_notice(self, text: str) -> None:
        print_line((text, "dim"), to_stderr=True)

    def on_output(self, chunk: bytes) -> None:
        if not self._truncates_output:
            status_line.forward_output(chunk)
            return
        *head_lines, remainder = chunk.split(b"\n", HEAD_LINE_COUNT - self._shown_line_count)
        self._shown_line_count += len(head_lines)
        omitted = remainder if self._shown_line_count == HEAD_LINE_COUNT else b""
        if shown := chunk[: len(chunk) - len(omitted)]:
            status_line.forward_output(shown)
        self.omitted_line_count += omitted.count(b"\n")
        self._tail = (self._tail + omitted)[-MAX_TAIL_BYTES:]

    def on_output_end(self) -> None:
        if self._tail:
            self._print_tail()
        status_line.clear()
        self._shown_line_count = self.omitted_line_count = 0
        self._tail = b""

    def _print_tail(self) -> None:
        tail_lines = self._tail.removesuffix(b"\n").split(b"\n")[-TAIL_LINE_COUNT:]
        has_partial_line = not self._tail.endswith(b"\n")
        if line_count := self.omitted_line_count + has_partial_line - len(tail_lines):
            notice = f"… {line_count:,} lines omitted; --verbose shows all …"
            print_line((notice, "dim"), to_stderr=True)
        status_line.forward_output(b"\n".join(tail_lines) + b"\n")
