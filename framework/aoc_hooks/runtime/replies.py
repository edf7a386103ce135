"""Converting a solver's return value or exception to a reply for the host process.

A reply is a dict whose `kind` is the value of an OutcomeKind.
"""

from __future__ import annotations

import sys

from aoc_hooks.runtime.user_code import UserFiles
from aoc_hooks.runtime.worker import OUT_OF_MEMORY_MESSAGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_FRAME_COUNT = 200
MAX_LINE_LENGTH = 2000


def create_answer_reply(value: Any) -> dict[str, Any]:
    """Convert `value` to the text that is displayed, compared and submitted, or to an error."""
    if isinstance(value, str):
        return {"kind": "answered", "answer": str.encode(value, errors="backslashreplace").decode()}
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)  # an answer is an integer of any size
    type_name = type(value).__name__
    # By name, because NumPy's bool is no subclass of bool, and some versions give it __index__.
    is_bool = type_name in ("bool", "bool_")
    try:
        if not is_bool:  # range() calls __index__, without the import of `operator`
            return {"kind": "answered", "answer": str(range(value).stop)}
    except TypeError:
        pass
    import numbers
    import reprlib

    if is_bool or not isinstance(value, numbers.Number) or isinstance(value, complex):
        message = (
            f"the {type_name} {reprlib.repr(value)} is not an answer; expected an int or a str."
        )
    elif _is_exact_integer(value):
        return {"kind": "answered", "answer": str(int(value))}  # type: ignore[call-overload]
    else:
        message = (
            f"the {type_name} {value} is not an answer; expected an integral value that cannot "
            "have been rounded (for a float, below 2^53). Use integer arithmetic: // instead of /."
        )
    return {"kind": "error", "message": message}


def _is_exact_integer(number: Any) -> bool:
    """Return whether `number` is integral, and its type can also represent the next integer."""
    try:
        magnitude = abs(number)
        if magnitude - int(magnitude):
            return False
        return int(magnitude + type(number)(1)) == int(magnitude) + 1
    except (ArithmeticError, TypeError, ValueError):
        return False


def create_crash_reply(
    error: BaseException, user_files: UserFiles, hint: str | None = None
) -> dict[str, Any]:
    """Return an error reply with the traceback's frames in `user_files`, followed by `hint`."""
    if isinstance(error, MemoryError):
        hint = OUT_OF_MEMORY_MESSAGE
    message = _format_traceback(error, user_files)
    reply = {"kind": "error", "message": f"{message}\n{hint}" if hint else message}
    if isinstance(error, ModuleNotFoundError) and error.name and not hint:
        reply["missing_module"] = error.name
    return reply


def _format_traceback(error: BaseException, user_files: UserFiles) -> str:
    try:
        import traceback

        summary = traceback.TracebackException.from_exception(error, limit=-MAX_FRAME_COUNT)
    except Exception:  # a user module, such as token.py, can shadow a dependency of `traceback`
        return f"{type(error).__name__}: {error}"
    exceptions = [summary]
    for exception in exceptions:  # the list grows as chained exceptions are found
        exception.stack[:] = [frame for frame in exception.stack if frame.filename in user_files]
        group_members = getattr(exception, "exceptions", None) or ()
        exceptions += filter(None, [exception.__cause__, exception.__context__, *group_members])
    return "\n".join(map(_truncate_line, "".join(summary.format()).splitlines()))


def _truncate_line(line: str) -> str:
    return line if len(line) <= MAX_LINE_LENGTH else f"{line[:MAX_LINE_LENGTH]}..."
