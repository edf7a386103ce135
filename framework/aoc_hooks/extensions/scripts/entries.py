"""The entries under `scripts:` in config.yaml: their model, parser and validation."""

import posixpath
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from aoc_hooks.extensions.scripts.patterns import (
    FIELD_PATTERNS,
    PLACEHOLDER_PATTERN,
    expand_pattern,
    find_inputs,
)
from aoc_hooks.models.location import Location
from aoc_hooks.models.puzzle import DAY_PATTERN, Puzzle
from aoc_hooks.workspace.config import parse_year
from aoc_hooks.workspace.strict_yaml import YamlNode
lazy from aoc_hooks.extensions.scripts.command_line import find_shell_operator, split_arguments

type Arguments = tuple[str, ...]

ARGS_PLACEHOLDERS = ("{input}", *FIELD_PATTERNS)
BUILD_PLACEHOLDERS = ("{file}", "{workspace}", *FIELD_PATTERNS)
COMMAND_PLACEHOLDERS = ("{input}", *BUILD_PLACEHOLDERS)
# The reason for each pair of keys that exclude each other.
CONFLICTING_KEYS = {
    ("call", "command"): "'call:' imports the file as a Python module",
    ("call", "args"): "an imported module receives no arguments",
    ("call", "answers"): "the expression returns the answers",
    ("command", "args"): "the arguments belong in 'command:'",
    ("command", "imports"): "'imports:' applies only to Python scripts",
}
CALL_EXAMPLE = '["part1(text)", "part2(text)"]'


@dataclass(frozen=True, kw_only=True)
class ScriptEntry:
    """One item of `scripts:`. Every field but `location` is named after its key."""

    path: str
    year: int | None = None
    day: int | None = None
    part: int | None = None
    input: str | None = None
    call: str | Arguments = ()  # one expression for both parts, or one per part
    args: Arguments | None = None
    answers: Arguments = ()
    imports: Arguments = ()
    build: Arguments = ()
    command: Arguments = ()
    location: Location = Location("")  # noqa: RUF009

    @property
    def is_run_for_each_part(self) -> bool:
        arguments = (*(self.args or ()), *self.build, *self.command)
        has_expression_per_part = bool(self.call) and not isinstance(self.call, str)
        return has_expression_per_part or any("{part}" in argument for argument in arguments)

    @property
    def parts(self) -> tuple[int | None, ...]:
        """The parts that a file is run for, if `path` has no {part}. None means both in one run."""
        if self.part or not self.is_run_for_each_part:
            return (self.part,)
        return (1,) if len(self.call) == 1 else (1, 2)

    def get_expression(self, part: int | None) -> str | None:
        """Return the `call:` expression for `part`, or None if the entry has no `call:`."""
        if isinstance(self.call, str):
            return self.call
        return self.call[min(part or 1, len(self.call)) - 1] if self.call else None

    def is_applicable(self, puzzle: Puzzle) -> bool:
        """Return False if `year:` or `day:` excludes `puzzle`."""
        return self.day in (None, puzzle.day) and self.year in (None, puzzle.year)


def substitute_placeholders(arguments: Arguments, values: Mapping[str, object]) -> list[str]:
    """Replace each `{name}` by `values[name]`. A value with spaces stays in one argument."""
    return [
        re.sub(r"\{(\w+)\}", lambda match: str(values.get(match[1], match[0])), argument)
        for argument in arguments
    ]


def list_input_candidates(root: Path, entry: ScriptEntry, puzzle: Puzzle) -> list[str]:
    """Return the relative paths at which a script may open its input, the most likely first."""
    if not entry.input:
        return []
    existing_paths = find_inputs(root, entry.input, puzzle)
    if existing_paths and "{part}" not in entry.input:
        return existing_paths
    return [*existing_paths, *expand_pattern(entry.input, puzzle)]


def parse_entries(section: YamlNode) -> list[ScriptEntry]:
    """Parse the value of `scripts:`. Raise `UsageError` with the location of an invalid key."""
    return [_parse_entry(node) for node in section.as_sequence()]


def _parse_entry(entry_node: YamlNode) -> ScriptEntry:
    parsers: dict[str, Callable[[YamlNode], Any]] = {
        "path": _parse_path_pattern,
        "input": _parse_path_pattern,
        "year": parse_year,
        "day": _parse_day,
        "part": lambda node: int(node.as_choice("1", "2")),
        "args": lambda node: _parse_arguments(node, ARGS_PLACEHOLDERS),
        "answers": _parse_answer_patterns,
        "call": _parse_expressions,
        "imports": lambda node: tuple(map(_parse_path_pattern, _list_items(node))),
        "command": lambda node: _parse_command(node, COMMAND_PLACEHOLDERS),
        "build": lambda node: _parse_command(node, BUILD_PLACEHOLDERS),
    }
    nodes = entry_node.as_mapping(parsers)
    if "path" not in nodes:
        raise entry_node.create_error('a script needs a path, such as: path: "{year}/day{day}.py"')
    values = {key: parsers[key](node) for key, node in nodes.items()}
    entry = ScriptEntry(**values, location=entry_node.location)
    _validate_placeholders(entry, nodes, entry_node)
    _validate_key_combination(entry, nodes)
    return entry


def _validate_placeholders(
    entry: ScriptEntry, nodes: Mapping[str, YamlNode], entry_node: YamlNode
) -> None:
    if "{day}" not in entry.path and not entry.day:
        raise nodes["path"].create_error(
            "the path needs {day}, as in \"{year}/day{day}.py\". For a single day, add 'day:'."
        )
    if ("{year}" in entry.path) == ("year" in nodes):
        raise entry_node.create_error(
            "a script needs either {year} in its path or a 'year:', and not both."
        )
    for key in ("day", "part"):
        if key in nodes and f"{{{key}}}" in entry.path:
            raise nodes[key].create_error(
                f"'{key}:' cannot be combined with {{{key}}} in the path. Remove one of them."
            )


def _validate_key_combination(entry: ScriptEntry, nodes: Mapping[str, YamlNode]) -> None:
    for (first_key, second_key), reason in CONFLICTING_KEYS.items():
        if first_key in nodes and second_key in nodes:
            raise nodes[second_key].create_error(
                f"'{second_key}:' cannot be combined with '{first_key}:', because {reason}. "
                "Remove one of them."
            )
    if entry.part and not isinstance(entry.call, str) and len(entry.call) > 1:
        raise nodes["call"].create_error(
            f"'call:' has two expressions, but 'part:' is {entry.part}. Give one expression."
        )
    if entry.build and not entry.command and not entry.path.endswith(".py"):
        raise nodes["build"].create_error("add a 'command:' that runs the output of 'build:'.")


def _list_items(node: YamlNode) -> list[YamlNode]:
    """Return the items of a list, treating a scalar as a list of one."""
    return [node] if isinstance(node.value, str) else node.as_sequence()


def _parse_day(node: YamlNode) -> int:
    if not re.fullmatch(DAY_PATTERN, node.as_text()):
        raise node.create_error(f"{node.value!r} should be a day from 1 to 25.")
    return int(node.as_text())


def _parse_path_pattern(node: YamlNode) -> str:
    pattern = node.as_path().replace("\\", "/")
    if not pattern or re.match("/|~|[A-Za-z]:", pattern) or "**" in pattern:
        raise node.create_error(
            f"{pattern!r} should be a path relative to the workspace, "
            "in which * matches within one component."
        )
    for placeholder in PLACEHOLDER_PATTERN.findall(pattern):
        if placeholder != "*" and placeholder not in FIELD_PATTERNS:
            raise node.create_error(
                f"{placeholder} is not one of {', '.join(FIELD_PATTERNS)}. "
                "{day} also matches a leading zero."
            )
    return posixpath.normpath(pattern)


def _parse_arguments(node: YamlNode, allowed_placeholders: Collection[str]) -> Arguments:
    text = node.as_text()
    try:
        arguments = split_arguments(text)
    except ValueError as error:
        raise node.create_error(f"{text!r} cannot be split into arguments: {error}.") from None
    for placeholder in re.findall(r"\{\w*\}", text):
        if placeholder not in allowed_placeholders:
            raise node.create_error(
                f"{placeholder} is not one of {', '.join(allowed_placeholders)}."
            )
    return arguments


def _parse_command(node: YamlNode, allowed_placeholders: Collection[str]) -> Arguments:
    text, arguments = node.as_text(), _parse_arguments(node, allowed_placeholders)
    if not (arguments and arguments[0]) or "\0" in text:
        raise node.create_error(
            f'{text!r} should be a program and its arguments, such as "node {{file}}".'
        )
    if operator := find_shell_operator(text):
        raise node.create_error(
            f"no shell runs this command, so {operator} would be passed as an argument. The input "
            "is already on stdin. For several steps, use 'build:' or a shell script."
        )
    return arguments


def _parse_expressions(node: YamlNode) -> str | Arguments:
    items = _list_items(node)
    if not 1 <= len(items) <= 2:
        raise node.create_error(
            f"'call:' has {len(items)} items. Give an expression for each part: {CALL_EXAMPLE}"
        )
    expressions = tuple(item.as_text().strip() for item in items)
    for item, expression in zip(items, expressions, strict=True):
        try:
            compile(expression, str(item.location), "eval")
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            raise item.create_error(
                f"{expression!r} is not a Python expression: {getattr(error, 'msg', error)}. "
                f"Quote each expression: {CALL_EXAMPLE}"
            ) from None
    return expressions[0] if isinstance(node.value, str) else expressions


def _parse_answer_patterns(node: YamlNode) -> tuple[str, ...]:
    items = node.as_sequence()
    if not 1 <= len(items) <= 2:
        raise node.create_error(
            f"'answers:' has {len(items)} items. "
            r"Give a pattern for each part: ['Total: (\d+)', 'Best: (\d+)']"
        )
    for item in items:
        pattern = item.as_text()
        try:
            group_count = re.compile(pattern).groups
        except (re.error, OverflowError, RecursionError) as error:
            raise item.create_error(f"'{pattern}' is not a regular expression: {error}.") from None
        if group_count != 1:
            raise item.create_error(
                f"'{pattern}' has {group_count} groups. "
                r"It needs one group around the answer: 'Total: (\d+)'"
            )
    return tuple(item.as_text() for item in items)
