"""Formatting of one result, shared by all reporters. It prints nothing and writes no file."""

import re
from dataclasses import replace
from textwrap import indent
lazy import unicodedata

from aoc_hooks.models.result import Case, CaseResult, Result, Status
from aoc_hooks.reporting.terminal import Segment, strip_styles, wrap_text

STATUS_MARKS = {
    Status.PASS: ("✓", "green"),
    Status.SOLVED: ("→", "cyan"),
    Status.SKIPPED: ("-", "dim"),
}
FAILURE_MARK = ("✗", "red")
TIME_UNITS = {"s": 1, "ms": 1e-3, "µs": 1e-6}
DETAIL_INDENT = "    "
MULTILINE_PLACEHOLDER = "as below"


def format_duration(seconds: float) -> str:
    """Format `seconds` with three significant digits, or more for a long duration."""
    unit = next((unit for unit, size in TIME_UNITS.items() if seconds >= size), "µs")
    amount = seconds / TIME_UNITS[unit]
    decimal_count = 0 if amount >= 100 else 1 if amount >= 10 else 2
    return f"{amount:.{decimal_count}f} {unit}"


def format_count(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def get_status_mark(result: Result) -> Segment:
    return STATUS_MARKS.get(result.status, FAILURE_MARK)


def format_parts(cases: list[Case]) -> str:
    """Name the part or parts of one task's `cases`."""
    return "both parts" if len({case.part for case in cases}) > 1 else f"part {cases[0].part}"


def format_input_name(case: Case) -> str:
    input_info = case.input_info
    if not case.is_example:
        return str(input_info.location)
    has_default_name = input_info.name.startswith("example ")
    name = input_info.name if has_default_name else f'example "{input_info.name}"'
    return f"draft {name}" if input_info.is_draft else name


def format_result(result: Result, width: int | None = None) -> list[Segment]:
    """Return a line with the status and answer, followed by indented details."""
    message = wrap_text(result.message or "", width and width - len(DETAIL_INDENT))
    if not isinstance(result, CaseResult):
        text = _join_details([message, _format_captured_output(result)])
        return ["  ", get_status_mark(result), " ", text.lstrip()]
    headline, details = _format_headline_and_details(result, message)
    if not result.status.is_ok:
        declared = result.case.declared
        details += [declared and f"at {declared.location}", _format_captured_output(result)]
    style = "dim" if result.status is Status.SKIPPED else "bold"
    segments = [f"  part {result.part or '?'}  ", get_status_mark(result), " ", (headline, style)]
    if result.is_unwritten and result.status.is_ok:
        return segments  # the line applies to all cases of the part, so it names no input
    metadata = _format_metadata(result)
    fits_line = not width or len(f"{strip_styles(segments)}  {metadata}") <= width
    segments.append((f"  {metadata}" if fits_line else f"\n{DETAIL_INDENT}{metadata}", "dim"))
    if details_text := _join_details(details):
        segments.append(f"\n{details_text}")
    return segments


def collapse_repeated_message(result: Result, previous: Result | None) -> Result:
    """Abbreviate a message, or its quoted output, if it repeats that of `previous`."""
    message = result.message or ""
    if not (previous and previous.message and "\n" in message):
        return result
    if message == previous.message:
        return replace(result, message="as above", captured_output="")
    quotation = _find_quotation(message)
    if quotation and quotation == _find_quotation(previous.message):
        message = message.replace(f"\n{quotation}", " (as above)")
        return replace(result, message=message, captured_output="")
    return result


def _find_quotation(message: str) -> str | None:
    """Return the first block of lines that start with `|`, which quote captured output."""
    match = re.search(r"(?m)^\|.*(?:\n\|.*)*", message)
    return match[0] if match else None


def get_unquoted_output(result: Result) -> str:
    """Return the captured output of `result`, without the last lines that its message quotes."""
    message_lines = [line.strip(" |") for line in (result.message or "").splitlines()]
    output_lines = result.captured_output.splitlines(keepends=True)
    end_index = len(output_lines)
    for index in reversed(range(len(output_lines))):
        line = output_lines[index].rstrip("\n").strip(" |")
        if not line:
            continue
        if line not in message_lines:
            break
        message_lines.remove(line)
        end_index = index
    return "".join(output_lines[:end_index])


def _format_headline_and_details(result: CaseResult, message: str) -> tuple[str, list[str | None]]:
    outcome, expected = result.outcome, result.case.expected
    if result.skip_reason or outcome is None:
        return result.message or "", []
    if result.is_unwritten:
        return result.message or "", [expected and f"expected {_format_answer(expected)}"]
    if outcome.answer is None:
        # For an example, `pass` or `skipped` would not show the part's outcome.
        name = outcome.kind.name if result.status.is_ok else result.status.name
        return name.lower().replace("_", " "), [message]
    answer, ascii_art = outcome.answer
    if expected in (None, answer):
        if "\n" in answer:
            return MULTILINE_PLACEHOLDER, [message, answer]
        return _format_answer(answer), [ascii_art, message]
    assert expected is not None
    if "\n" in answer + expected:
        answer, expected = _escape_invisible(answer), _escape_invisible(expected)
        return MULTILINE_PLACEHOLDER, [message, answer, f"expected:\n{expected}"]
    # Escaping all non-ASCII characters also distinguishes homoglyphs.
    answer, expected = _escape_non_ascii(answer), _escape_non_ascii(expected)
    return f"{_format_answer(answer)}, expected {_format_answer(expected)}", [ascii_art, message]


def _format_answer(answer: str) -> str:
    """Escape invisible characters, and quote an answer that is empty or has outer whitespace."""
    text = _escape_invisible(answer)
    return text if text and text == text.strip() else f'"{text}"'


def _escape_invisible(text: str) -> str:
    return "".join(char if _is_visible(char) else ascii(char)[1:-1] for char in text)


def _is_visible(char: str) -> bool:
    if char.isascii():
        return char.isprintable() or char == "\n"
    return char.isprintable() and unicodedata.category(char) != "Mn"  # a nonspacing mark


def _escape_non_ascii(text: str) -> str:
    return text.encode("ascii", "backslashreplace").decode()


def _format_metadata(result: CaseResult) -> str:
    """Format the input's name, the origin of its expected answer, and the duration."""
    items = [format_input_name(result.case)]
    if result.case.stored.expected is not None:
        items.append(str(result.case.stored.origin))
    if result.outcome and result.outcome.seconds is not None:
        items.append(format_duration(result.seconds))
    return ", ".join(items)


def _format_captured_output(result: Result) -> str | None:
    output = get_unquoted_output(result).rstrip()
    if not output:
        return None
    label = "captured output" if output == result.captured_output.rstrip() else "earlier output"
    return f"{label}:\n{indent(output, '| ', lambda line: True)}"


def _join_details(details: list[str | None]) -> str:
    return indent("\n".join(filter(None, details)), DETAIL_INDENT)
