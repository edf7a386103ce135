"""The forms that an answer can have in a script's output."""

import re

INTEGER = r"-?[0-9]++"
# 965.0 is an exact float, and 654n is how Node prints a BigInt.
INTEGER_LITERAL_PATTERN = re.compile(rf"({INTEGER})n?|(-?[1-9][0-9]{{0,14}})\.0++")
BALANCED_BASE_5 = r"[12][012]*+[=-][012=-]*+"
VALUE_PATTERN = re.compile(rf"{BALANCED_BASE_5}|-?[A-Za-z0-9]++(?:,-?[A-Za-z0-9]++)*+")
TOKEN_PATTERN = re.compile(rf"(?<![\w.])(?:{BALANCED_BASE_5}(?!\w)|-?\w++(?:[.,]-?\w++)*+)")
# Either one integer with thousands separators, or coordinates.
THOUSANDS_PATTERN = re.compile(r"-?[1-9][0-9]{0,2}(?:,[0-9]{3})++")
# How programming languages print a missing result.
NULL_PATTERN = re.compile(r"none|null|nil|undefined", re.IGNORECASE)
NON_ANSWER_PATTERN = re.compile(
    rf"(?i:{NULL_PATTERN.pattern}|nan|-?inf|true|false)|{THOUSANDS_PATTERN.pattern}"
    r"|-?[A-Z][a-z]*+"  # a capitalized word
    r"|-?[0-9]++[g-zG-Z]\w*+"  # a number with a suffix that is not hexadecimal, such as 5min
)
WORD_PATTERN = re.compile(r"[A-Za-z][A-Za-z0-9]{0,14}")


def normalize_token(token: str) -> str:
    match = INTEGER_LITERAL_PATTERN.fullmatch(token)
    return match[1] or match[2] if match else token


def is_integer(token: str) -> bool:
    return bool(INTEGER_LITERAL_PATTERN.fullmatch(token))


def is_word(value: str) -> bool:
    """Return whether `value` could also be a status message, such as `done`."""
    return bool(WORD_PATTERN.fullmatch(value))


def parse_value(text: str) -> str | None:
    """Return the answer that `text` consists of, with or without quotes, or None."""
    if text[:1] in ("'", '"') and text.endswith(text[0]):
        text = text[1:-1]
    token = normalize_token(text)
    is_value = VALUE_PATTERN.fullmatch(token) and not NON_ANSWER_PATTERN.fullmatch(token)
    return token if is_value else None


def split_tokens(text: str, expected: str = "") -> list[str]:
    """Return the tokens in `text`. `expected` decides how numbers with commas are interpreted."""
    if "," in expected:
        text = text.replace(", ", ",")
    tokens = [normalize_token(token) for token in TOKEN_PATTERN.findall(text)]
    if is_integer(expected):
        return [
            token.replace(",", "") if THOUSANDS_PATTERN.fullmatch(token) else token
            for token in tokens
        ]
    return tokens
