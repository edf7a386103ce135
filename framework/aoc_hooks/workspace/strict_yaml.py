"""A YAML parser that keeps every scalar as a string, and records each node's location."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple
lazy import json

import yaml

from aoc_hooks.errors import UsageError
from aoc_hooks.models.location import Location
from aoc_hooks.workspace.files import MIB

MAX_YAML_BYTES = MIB
QUOTING_HINT = "put it in quotes, or on the lines under a |"


class YamlNode(NamedTuple):
    value: str | list[YamlNode] | dict[str, YamlNode]
    file: str
    line: int  # 1-based; for a mapping value, the line of its key
    style: str = ""  # a scalar's style: empty if plain, or one of | > ' "
    end: tuple[int, int] = (0, 0)  # the 0-based line and column after a scalar

    @property
    def is_multiline(self) -> bool:
        return self.end[0] >= self.line

    @property
    def location(self) -> Location:
        return Location(self.file, self.line)

    def create_error(self, message: str) -> UsageError:
        return UsageError(f"{self.location}: {message}")

    def as_text(self) -> str:
        if not isinstance(self.value, str):
            raise self.create_error(
                f"expected text, but YAML reads a list or mapping; {QUOTING_HINT}."
            )
        if re.search("[\ud800-\udfff]", self.value):
            raise self.create_error(
                "this escape sequence is not a character. Put text with a \\ in single quotes."
            )
        return self.value

    def as_path(self) -> str:
        if not self.as_text().isprintable():
            raise self.create_error(
                "a path cannot contain control characters. Use / as the separator."
            )
        return self.as_text()

    def as_choice(self, *choices: str) -> str:
        if self.as_text() not in choices:
            raise self.create_error(f"{self.value!r} should be one of: {', '.join(choices)}.")
        return self.as_text()

    def as_sequence(self) -> list[YamlNode]:
        if self.value and not isinstance(self.value, list):
            raise self.create_error("expected a list: write [a, b], or begin each item with '- '.")
        return self.value if isinstance(self.value, list) else []

    def as_mapping(self, keys: Collection[str] | None = None) -> dict[str, YamlNode]:
        if self.value and not isinstance(self.value, dict):
            raise self.create_error("expected 'key: value' pairs, with a space after each colon.")
        pairs = self.value if isinstance(self.value, dict) else {}
        for key, node in pairs.items():
            if keys and key not in keys:
                raise node.create_error(
                    f"unknown key {key!r}. The keys here are: {', '.join(keys)}."
                )
        return pairs


def quote_string(text: str) -> str:
    """Return `text` as a JSON string, which is also a valid YAML scalar."""
    return json.dumps(text, ensure_ascii=False)


def get_list_indent(text: str) -> str:
    """Return the indentation of the first list item in `text`, or two spaces."""
    first_item = re.search(r"(?m)^( *)-\s", text)
    return first_item[1] if first_item else "  "


def parse_yaml(text: str, file_name: str, max_depth: int) -> YamlNode:
    """Parse one document, whose lists and mappings are nested at most `max_depth` levels."""
    try:
        return _TreeBuilder(text, file_name).build_document(max_depth)
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, text.find(chr(error.character))) + 1
        raise UsageError(
            f"{file_name}:{line}: YAML allows no control characters. "
            f"Remove U+{error.character:04X}."
        ) from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise UsageError(
            f"{file_name}:{line}: this is not valid YAML ({error.problem}). "
            + _get_syntax_hint(text.split("\n")[:line])
        ) from None


def _get_syntax_hint(lines: list[str]) -> str:
    """Return a hint for a syntax error in the last of `lines`."""
    for number, line in enumerate(lines, 1):
        if line.startswith("```"):
            return f"Remove the Markdown code fence on line {number}."
        if re.match(r" *(-|(- +)?\w+:)?\xa0", line):
            return f"Replace the no-break space (U+00A0) on line {number} with a space."
    return (
        "Indent with spaces. Put text with special characters in quotes or under a |, "
        "or under |2 if its first line begins with a space."
    )


class _TreeBuilder:
    """Builds nodes from parser events, so that deep nesting is rejected before any recursion."""

    def __init__(self, text: str, file_name: str) -> None:
        self.events: Iterator[yaml.Event] = yaml.parse(text, yaml.CBaseLoader)
        self.file_name = file_name
        self.anchors: dict[str | None, YamlNode] = {}
        # An unused anchor on a plain scalar was probably intended as text: `&inv -> a`.
        self.unused_anchors: dict[str | None, YamlNode] = {}

    def build_document(self, max_depth: int) -> YamlNode:
        root = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                origin = self._create_origin(event)
                if root:
                    raise origin.create_error("a second document begins; remove the ---.")
                root = self._build_node(event, origin, max_depth)
        if self.unused_anchors:
            name, node = self.unused_anchors.popitem()
            raise node.create_error(
                f"YAML reads &{name} as an anchor, but no alias *{name} refers to it. "
                f"If it is text, {QUOTING_HINT}."
            )
        return root or YamlNode("", self.file_name, 1)

    def _create_origin(self, event: yaml.Event) -> YamlNode:
        """Return an empty node that has the location of `event`."""
        return YamlNode("", self.file_name, event.start_mark.line + 1 if event.start_mark else 1)

    def _iter_children(self) -> Iterator[yaml.NodeEvent]:
        while isinstance(event := next(self.events), yaml.NodeEvent):
            yield event

    def _build_node(self, event: yaml.NodeEvent, origin: YamlNode, max_depth: int) -> YamlNode:
        """Build the node that starts with `event`, and give it the location of `origin`."""
        if isinstance(event, yaml.AliasEvent):
            return self._resolve_alias(event.anchor, origin)
        if getattr(event, "tag", None):
            raise origin.create_error(f"YAML reads a leading ! as a tag; {QUOTING_HINT}.")
        if isinstance(event, yaml.ScalarEvent):
            end = (event.end_mark.line, event.end_mark.column) if event.end_mark else origin.end
            text = event.value.rstrip("\n")
            node = YamlNode(text, origin.file, origin.line, event.style or "", end)
            if event.anchor and not event.style:
                self.unused_anchors[event.anchor] = node
        elif not max_depth:
            raise origin.create_error(
                f"nested too deeply for this file. If it is text, {QUOTING_HINT}."
            )
        elif isinstance(event, yaml.SequenceStartEvent):
            items = [
                self._build_node(child, self._create_origin(child), max_depth - 1)
                for child in self._iter_children()
            ]
            node = YamlNode(items, origin.file, origin.line)
        else:
            node = YamlNode(self._build_mapping(max_depth - 1), origin.file, origin.line)
        self.anchors[event.anchor] = node
        return node

    def _resolve_alias(self, name: str | None, origin: YamlNode) -> YamlNode:
        if name not in self.anchors:
            raise origin.create_error(
                f"no &{name} precedes the alias *{name}. If it is text, {QUOTING_HINT}."
            )
        self.unused_anchors.pop(name, None)
        return self.anchors[name]._replace(line=origin.line)

    def _build_mapping(self, max_depth: int) -> dict[str, YamlNode]:
        mapping: dict[str, YamlNode] = {}
        children = self._iter_children()
        for key_event in children:
            key = self._build_node(key_event, self._create_origin(key_event), max_depth=0)
            if key.as_text() in mapping:
                raise key.create_error(
                    f"{key.value!r} is given twice. Remove one, or begin a new item with '- '."
                )
            mapping[key.as_text()] = self._build_node(next(children), key, max_depth)
        return mapping
