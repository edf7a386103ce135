"""Inputs for a control run that have the syntax of a real input, but other data."""

from aoc_hooks.models.task import InputText

SEPARATORS = ("\n\n", "\n", ",")  # from the outermost level of an input to the innermost
MAX_ITEM_COUNT = 8  # a shorter list may be a record with a fixed number of fields
DIGITS = "23456789"  # without 0 and 1, so that binary numbers and leading zeros stay valid


def create_altered_inputs(text: InputText) -> list[InputText]:
    """Return the start and the end of `text` with other digits, or [] if one equals `text`."""
    bodies = [
        _rotate_digits(_shorten_lists(text.body, slice(MAX_ITEM_COUNT)), offset=1),
        _rotate_digits(_shorten_lists(text.body, slice(-MAX_ITEM_COUNT, None)), offset=-1),
    ]
    return [] if text.body in bodies else [text._replace(body=body) for body in bodies]


def _shorten_lists(text: str, kept_items: slice, separators: tuple[str, ...] = SEPARATORS) -> str:
    """Reduce each outermost list with more than MAX_ITEM_COUNT items to `kept_items`."""
    if not separators:
        return text
    separator, items = separators[0], text.split(separators[0])
    if len(items) > MAX_ITEM_COUNT:
        return separator.join(items[kept_items])
    return separator.join(_shorten_lists(item, kept_items, separators[1:]) for item in items)


def _rotate_digits(text: str, offset: int) -> str:
    return text.translate(str.maketrans(DIGITS, DIGITS[offset:] + DIGITS[:offset]))
