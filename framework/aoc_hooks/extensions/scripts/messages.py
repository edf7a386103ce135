"""The error messages for a script that gives no usable answer."""

import os
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from aoc_hooks.extensions.scripts.entry_hints import format_entry_hint
from aoc_hooks.extensions.scripts.execution import Script
from aoc_hooks.extensions.scripts.execution_record import ExecutionRecord
from aoc_hooks.extensions.scripts.output import Line
from aoc_hooks.extensions.scripts.patterns import (
    SAMPLE_NAME_PATTERN,
    iter_user_files,
)
from aoc_hooks.models.task import InputInfo, ResultKind

MAX_FILE_COUNT = 8
MAX_LINE_COUNT = 8
MAX_LINE_LENGTH = 200


def format_workspace_path(script: Script, path: str) -> str:
    """Return `path` relative to the workspace, if it is in or beside the workspace."""
    root = script.context.workspace.root
    is_nearby = Path(path).is_relative_to(root.parent)
    return Path(os.path.relpath(path, root) if is_nearby else path).as_posix()


def describe_unread_input(script: Script, record: ExecutionRecord) -> str:
    location = script.entry.location
    if script.entry.command:
        return (
            "The command did not read its input. Read stdin, or add {input} to 'command:' at "
            f"{location}."
        )
    message = "The script did not read its input"
    paths = (*record.data_files, *record.get_values("missed"))
    files = [format_workspace_path(script, path) for path in paths]
    if not files and not record.stdout.strip():
        return (
            f"{message}, and printed nothing. If it only defines functions, add to the entry at "
            f'{location}:\n    call: ["part1(text)", "part2(text)"]'
        )
    if not files:
        return (
            f"{message}, nor any file. Read stdin or sys.argv[1]. A script with a pasted input "
            "passes only if it prints the stored answers. To get those: aoc fetch"
        )
    message += f". It opened {', '.join(files[:MAX_FILE_COUNT])}."
    input_file = next((file for file in files if not SAMPLE_NAME_PATTERN.search(file)), None)
    if input_file is None:
        return f"{message} That looks like a sample. Open the input file instead."
    return f"{message} If {input_file} is the input, {_format_hint(script, input=input_file)}"


def _format_hint(script: Script, **changes: Any) -> str:
    context = script.context
    return format_entry_hint(context.workspace.root, script.entry, context.puzzle, **changes)


def get_crash_hint(script: Script, record: ExecutionRecord) -> str | None:
    """Return a hint if the script's entry in config.yaml may have caused the crash."""
    entry = script.entry
    if module_path := record.crash.get("missing_module", "").replace(".", "/"):
        suffixes = (f"/{module_path}.py", f"/{module_path}/__init__.py")
        for path in iter_user_files(script.context.workspace.root):
            if suffix := next(filter(path.endswith, suffixes), None):
                imports = (*entry.imports, path.removesuffix(suffix))
                return f"If it is {path}, {_format_hint(script, imports=imports)}"
    elif record.crash and entry.call:
        return f"This is from 'call:' at {entry.location}: {entry.get_expression(script.part)}"
    return None


def describe_empty_output(script: Script, part: int) -> str:
    if script.entry.answers:
        return (
            f"{script.file} printed no answer that 'answers:' at {script.entry.location} matches."
        )
    return f"{script.file} printed no answer on stdout. Print a line like 'Part {part}: VALUE'."


def describe_ambiguous_output(
    script: Script, part: int, lines: Sequence[Line], input_info: InputInfo
) -> str:
    rows = (row for line in lines[-MAX_LINE_COUNT:] for row in line.text.split("\n"))
    message = f"Ambiguous output for part {part}. It ends with:\n"
    message += "".join(f"| {row[:MAX_LINE_LENGTH]}\n" for row in rows)
    if script.entry.answers:
        return (
            f"{message}Each pattern of 'answers:' at {script.entry.location} must match one value."
        )
    message += f"Print one line 'Part {part}: VALUE', with no unlabeled value after it."
    if input_info.kind is ResultKind.EXAMPLE:
        return message
    puzzle = script.context.puzzle.cli_argument
    record_command = f"aoc record {puzzle} --part {part} --answer VALUE"
    if input_info.is_personal:
        return (
            f"{message} Or store the expected answer, with one of:\n"
            f"  aoc fetch {puzzle}\n  {record_command}"
        )
    input_path = shlex.quote(str(input_info.location))
    return f"{message} Or store the expected answer:\n  {record_command} --input {input_path}"
