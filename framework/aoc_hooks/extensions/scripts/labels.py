"""The labels that name a part in a script's output, such as `Part 1:`."""

import re

from aoc_hooks.extensions.scripts.tokens import is_integer, is_word, parse_value

INSPECTED_LENGTH = 2**16
RESULT_NOUN = r"(?:answer|solution|result)"
LABEL_NOUN = (
    rf"(?:{RESULT_NOUN}|part|pt\.?|ans|solve|sol|star|problem|puzzle|task|question|challenge)"
)
PART_LABEL = r"part[ _-]?#?(?:0?[12]|one|two|[ab]|ii?)"
FULL_LABEL = (
    rf"{PART_LABEL}|{LABEL_NOUN}[ _-]?#?0?[12]|answer[ _]?[ab]|(?:first|second) {LABEL_NOUN}"
)
NUMBERED_LABEL = r"^\W?[12ab](?=[:)\]]\s)"
SHORT_LABEL = r"p[12]|^(?:silver|gold)(?=:)"
FIRST_PART_PATTERN = re.compile(r"(1|one|a|[^i]i|silver)$|^first", re.IGNORECASE)
THIRD_ITEM_PATTERN = re.compile(rf"(?im)\b(?:{LABEL_NOUN}[ _-]?#?0?3[:)]|p3\b)|^\W?[3c][:)\]]\s")
# What may precede a label: `Day 3,` or `The answer to`, but not `Time` or `Test`.
PREFIX_PATTERN = re.compile(
    r"(?i)\W*+(?:(?:aoc\W*+)?20\d\d\W++)?(?:day ?\d\d?\W++)?"
    rf"(?:(?:the )?{RESULT_NOUN}(?: (?:to|for|of))?[\W_]++)?"
)
DESCRIPTION = r"[^\W\d][^:=,;]*?"
REMARK = r"(?: (?:\([^()]*+\)|\[[^\[\]]*+\]))?"
SEPARATOR_PATTERN = re.compile(
    rf"(?i)[\])*.'\"]*+(?:[ _]{RESULT_NOUN}\b)?(?P<separator> ?(?::|=++>?|-*+>|\|)| - | is\b:?)? ?"
)
LABELED_VALUE_PATTERN = re.compile(
    rf"(?:{DESCRIPTION}(?:: ?| = | is (?=-?\d))|[^\W\d]\w*+=)??(?P<value>[^\s:]+?)\.?{REMARK}"
)


def select_label_pattern(output: str) -> re.Pattern[str]:
    """Return the label pattern that applies, inferred from the end of `output`."""
    tail = output[-INSPECTED_LENGTH:]
    if THIRD_ITEM_PATTERN.search(tail):  # `Task 1` and `Task 2` begin a longer list
        return _compile_label(PART_LABEL)
    # A full label outranks `p1`, which can also be a player or a point.
    is_numbered = len(_compile_label(NUMBERED_LABEL).findall(tail)) == 2
    labels = (FULL_LABEL, NUMBERED_LABEL if is_numbered else SHORT_LABEL)
    patterns = [_compile_label(label) for label in labels]
    return next((pattern for pattern in patterns if pattern.search(tail)), patterns[0])


def _compile_label(label: str) -> re.Pattern[str]:
    return re.compile(rf"(?im)(?<![a-z0-9])({label})(?![a-z0-9]|[.,]\d)")


def split_labels(text: str, pattern: re.Pattern[str]) -> list[tuple[int, str, str | None]]:
    """Return each label's part, the text after it, and its value, if `text` starts with a label."""
    prefix, *items = pattern.split(text)
    if items[1:] == [")"] and is_integer(prefix.removesuffix(" (")):  # `8 (part 1)`
        prefix, items[1] = "", f": {prefix.removesuffix(' (')}"
    labels = [
        (1 if FIRST_PART_PATTERN.search(label) else 2, *_parse_remainder(remainder.rstrip(" ,;|/")))
        for label, remainder in zip(items[::2], items[1::2], strict=True)
    ]
    is_sentence = not all(value for *_, value in labels[:-1])  # `Part 1 and part 2: 78`
    return labels if PREFIX_PATTERN.fullmatch(prefix) and not is_sentence else []


def _parse_remainder(remainder: str) -> tuple[str, str | None]:
    separator = SEPARATOR_PATTERN.match(remainder)
    content = remainder[separator.end() :] if separator else remainder
    match = LABELED_VALUE_PATTERN.fullmatch(content)
    value = parse_value(match["value"]) if match else None
    is_phrase = is_word(content) or content == remainder or (match and match.start("value"))
    # Without a separator, a phrase is no value: `Part 1 done`, `Part 1-2`, `Part 1 time: 15`.
    return content, None if is_phrase and not (separator and separator["separator"]) else value
