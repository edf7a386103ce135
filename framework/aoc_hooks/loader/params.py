"""Converting the text of a param to the type of its default value."""

from collections.abc import Collection
lazy from ast import literal_eval

BOOLEAN_VALUES = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class ParamError(Exception):
    """No hook declares the param, or its text cannot be converted."""


def convert_param(name: str, text: str, default: object) -> object:
    """Return `text` as a value of the type of `default`, or raise `ParamError`."""
    if default is None:
        raise ParamError(
            f"The param {name} cannot be set, because its default is None. "
            "Give it a default of the intended type."
        )
    value_type: type = type(default)
    try:
        if isinstance(default, bool):
            return BOOLEAN_VALUES[text.lower()]
        # tuple("7,7") would be three characters.
        if isinstance(default, Collection) and not isinstance(default, str):
            value = literal_eval(text)
            if isinstance(value, str):
                raise ValueError(text)
            return value_type(value)
        return value_type(text)
    except ArithmeticError, KeyError, SyntaxError, TypeError, ValueError:
        raise ParamError(
            f"The param {name} is {text!r}, but should be of type {value_type.__name__}, "
            f"like its default: {name}={default}"
        ) from None
