"""A puzzle's saved description: reading it, and printing it with its emphasis."""

import re
from textwrap import dedent
from typing import NamedTuple

lazy from rich.console import Console
lazy from rich.markdown import Markdown
lazy from rich.text import Text
lazy from rich.theme import Theme

from aoc_hooks.models.puzzle import PART_HEADINGS, Puzzle
from aoc_hooks.reporting.terminal import create_console, escape_controls, print_line
from aoc_hooks.workspace.files import read_text
from aoc_hooks.workspace.paths import Workspace

EMPHASIS_STYLE = "bold underline"
# Markdown has no emphasis inside a code block, so a comment after the block stores its spans.
EMPHASIS_COMMENT_PATTERN = r"<!-- stressed:(?P<spans>(?: \d+-\d+)+) -->"
CODE_BLOCK_PATTERN = re.compile(
    r"^(?P<indent> *)(?P<fence>```+)\n(?P<block>.*?)\n(?P=indent)(?P=fence)$"
    rf"(?:\n *{EMPHASIS_COMMENT_PATTERN})?",
    re.DOTALL | re.MULTILINE,
)
# An emphasized code span, of which `4 + 5 = 9` yields 9, or an emphasized integer.
EMPHASIZED_VALUE_PATTERN = re.compile(
    r"\*`+ ?(?:[^`\n]*= *(?=-?\d+`))?([^`\n]+?) ?`+\*|\*\\?(-?\d+)\*"
)


class Span(NamedTuple):
    """Character offsets from the start of a code block."""

    start: int
    end: int


def format_emphasis_comment(spans: list[Span]) -> str:
    return f"<!-- stressed: {' '.join(f'{start}-{end}' for start, end in spans)} -->"


def read_saved_description(workspace: Workspace, puzzle: Puzzle, part: int | None) -> str:
    """Return the Markdown of `part`, or of both parts for None. It is empty if not saved."""
    path = workspace.get_description_path(puzzle)
    text = read_text(path) if path.exists() else ""
    heading_index = text.find(PART_HEADINGS[2])
    part2_index = len(text) if heading_index < 0 else text.rfind("\n", 0, heading_index) + 1
    return {None: text, 1: text[:part2_index], 2: text[part2_index:]}[part]


def extract_code_blocks(markdown: str) -> list[str]:
    return list(dict.fromkeys(map(_get_block_text, CODE_BLOCK_PATTERN.finditer(markdown))))


def extract_emphasized_values(markdown: str) -> list[str]:
    matches = EMPHASIZED_VALUE_PATTERN.findall(CODE_BLOCK_PATTERN.sub("", markdown))
    return list(dict.fromkeys(code or integer for code, integer in matches))


def print_saved_description(workspace: Workspace, puzzle: Puzzle, part: int | None = None) -> bool:
    """Print `part`, or both parts. Return False if that text is not saved."""
    markdown = escape_controls(read_saved_description(workspace, puzzle, part))
    if not markdown:
        return False
    print_line((f"{puzzle}\n", "bold"))
    console, prose_start = create_console(), 0
    console.push_theme(Theme({"markdown.em": EMPHASIS_STYLE, "markdown.code": "cyan"}))
    # Blocks are not indented, so that they can be copied as examples.
    render_block = _render_colored_block if console.is_terminal else _render_plain_block
    for match in CODE_BLOCK_PATTERN.finditer(markdown):
        _print_prose(console, markdown[prose_start : match.start()])
        console.print(render_block(_get_block_text(match), _parse_spans(match)), soft_wrap=True)
        prose_start = match.end()
    _print_prose(console, markdown[prose_start:])
    print_line()
    return True


def _get_block_text(match: re.Match[str]) -> str:
    return re.sub(f"(?m)^{match['indent']}", "", match["block"])


def _parse_spans(match: re.Match[str]) -> list[Span]:
    offsets = re.findall(r"(\d+)-(\d+)", match["spans"] or "")
    return [Span(int(start), int(end)) for start, end in offsets]


def _print_prose(console: Console, markdown: str) -> None:
    """Print Markdown outside code blocks. Without color, emphasis keeps its asterisks."""
    if not markdown.strip():
        return
    prose = Markdown(dedent(markdown), hyperlinks=False)
    inline_tokens = (child for token in prose.parsed for child in token.children or ())
    for token in () if console.is_terminal else inline_tokens:
        if token.type in ("em_open", "em_close"):
            token.type, token.tag, token.content = "text", "", "*"
    console.print(prose)


def _render_colored_block(block: str, spans: list[Span]) -> Text:
    text = Text(block, style="cyan")
    for start, end in spans:
        text.stylize(EMPHASIS_STYLE, start, end)
    return Text.assemble("\n", text, "\n")


def _render_plain_block(block: str, spans: list[Span]) -> Text:
    """Mark the emphasized characters with a line of carets."""
    emphasized = {index for start, end in spans for index in range(start, min(end, len(block)))}
    markers = "".join(
        char if char == "\n" else "^" if index in emphasized else " "
        for index, char in enumerate(block)
    )
    lines = []
    for line, marker_line in zip(block.split("\n"), markers.split("\n"), strict=True):
        lines += [line, marker_line.rstrip()] if "^" in marker_line else [line]
    return Text("\n".join(["", *lines, ""]))
