"""Detects example text that YAML would silently alter, by folding lines or dropping comments."""

import re
from collections.abc import Sequence

from aoc_hooks.errors import UsageError
from aoc_hooks.workspace.strict_yaml import QUOTING_HINT, YamlNode

# Words, or a commented-out key. A grid row has neither, or ends with `#`.
COMMENT_PATTERN = re.compile(r"(#+\s.*\w|#-? *[a-z_]{3,}\d?(:|\s|$)).*(?<!#)", re.IGNORECASE)
# An input may contain words too, so a comment after it needs stricter spacing.
INPUT_COMMENT_PATTERN = re.compile(r"\s+# .*[^\W\d]{2}|\s\s+# .*\w")
DIVIDER_PATTERN = re.compile(r"# ?[-=*~]*")


def get_verbatim_text(node: YamlNode, lines: Sequence[str], is_input: bool = False) -> str:
    """Return the scalar's text. Raise `UsageError` if the source `lines` may contain more."""
    text = node.as_text()
    has_explicit_newlines = node.style in ("'", '"') and "\n" in text
    if node.is_multiline and node.style != "|" and not has_explicit_newlines:
        raise node.create_error(
            "YAML folds these lines into one. Put a | after the colon to keep them."
        )
    end_index, end_column = node.end
    if node.style == "" and end_index < len(lines):
        _check_inline_comment(node, lines[end_index][end_column:].rstrip(), is_input)
        _check_following_comment(node, lines, end_index + 1)
    elif node.style == "|":
        _check_following_comment(node, lines, end_index)
    return text


def _check_inline_comment(node: YamlNode, line_suffix: str, is_input: bool) -> None:
    comment = line_suffix.strip()
    if not comment.startswith("#"):
        return
    if is_input:
        is_comment = bool(INPUT_COMMENT_PATTERN.match(line_suffix))
    else:
        is_integer = node.as_text().lstrip("-").isdigit()
        is_comment = is_integer or bool(COMMENT_PATTERN.fullmatch(comment))
    if not is_comment:
        raise node.create_error(
            f"YAML reads {comment[:30]!r} as a comment. If it is text, {QUOTING_HINT}. "
            "If it is a comment, write words after the # and a space."
        )


def _check_following_comment(node: YamlNode, lines: Sequence[str], start_index: int) -> None:
    """Check the first non-blank line from `start_index`: dropped rows precede real comments."""
    index = next((index for index in range(start_index, len(lines)) if lines[index].strip()), None)
    if index is None or not (comment := lines[index].strip()).startswith("#"):
        return
    last_row = node.as_text().rpartition("\n")[2].strip()
    if last_row:
        has_same_width = len(comment) == len(last_row) > 1 and not last_row.isdigit()
        has_same_prefix = last_row.startswith("#") and not DIVIDER_PATTERN.fullmatch(comment)
        resembles_row = has_same_width or has_same_prefix
    else:
        is_indented = _measure_indent(lines[index]) > _measure_indent(lines[node.line - 1])
        resembles_row = node.style == "|" or is_indented
    if resembles_row and not COMMENT_PATTERN.fullmatch(comment):
        raise UsageError(
            f"{node.file}:{index + 1}: YAML reads {comment[:30]!r} as a comment, but it may be "
            "more of the text above. Put a | after the colon, and indent every row under it."
        )


def _measure_indent(line: str) -> int:
    return len(line) - len(line.lstrip(" -"))
