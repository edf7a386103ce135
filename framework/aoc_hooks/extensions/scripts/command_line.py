"""Conversion between the text of `args:`, `build:` or `command:` and an argument list."""

import re
import shlex
import sys

IS_BACKSLASH_LITERAL = sys.platform == "win32"  # there it separates path components
SHELL_OPERATOR_PATTERN = re.compile(r"(?<!\S)(?:&&?|\|\|?|\d?>|<)|;(?!\S)")
QUOTED_PATTERN = re.compile(r"""'[^']*'|"[^"]*\"""")
QUOTED_OR_ESCAPED_PATTERN = re.compile(r"""'[^']*'|"(?:\\.|[^"\\])*"|\\.""")
UNQUOTED_ARGUMENT_PATTERN = re.compile(r"[\w{}@%+=:,./-]+")


def split_arguments(text: str) -> tuple[str, ...]:
    """Split `text` as a POSIX shell does, except that backslashes are literal on Windows.

    Raise `ValueError` for an unclosed quote.
    """
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    if IS_BACKSLASH_LITERAL:
        lexer.escape = ""
    return tuple(lexer)


def join_arguments(arguments: tuple[str, ...]) -> str:
    """Invert `split_arguments`. Unlike `shlex.join`, leave placeholders unquoted."""
    return " ".join(
        argument if UNQUOTED_ARGUMENT_PATTERN.fullmatch(argument) else shlex.quote(argument)
        for argument in arguments
    )


def find_shell_operator(text: str) -> str | None:
    """Return the first unquoted pipe, redirection or command separator in `text`."""
    literal_pattern = QUOTED_PATTERN if IS_BACKSLASH_LITERAL else QUOTED_OR_ESCAPED_PATTERN
    match = SHELL_OPERATOR_PATTERN.search(literal_pattern.sub("x", text))
    return match[0] if match else None
