"""Parses config.yaml."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from aoc_hooks.models.puzzle import DAY_PATTERN, FIRST_YEAR, YEAR_PATTERN, Puzzle
from aoc_hooks.workspace.files import format_path, read_text
from aoc_hooks.workspace.strict_yaml import MAX_YAML_BYTES, YamlNode, parse_yaml

CONFIG_FILE_NAME = "config.yaml"


@dataclass(frozen=True, eq=False)
class ConfigKey[Value]:
    """A top-level key that an extension adds to config.yaml."""

    name: str
    parse: Callable[[YamlNode], Value]
    default: Value


@dataclass(frozen=True, kw_only=True)
class Config:
    year: int | None = None
    timeout: float = 60
    jobs: int | None = None
    python: YamlNode | None = None
    slow: frozenset[Puzzle] = frozenset()
    extension_values: Mapping[ConfigKey[Any], Any] = frozendict()

    def get[Value](self, key: ConfigKey[Value]) -> Value:
        """Return the parsed value of an extension's key, or its default."""
        value: Value = self.extension_values.get(key, key.default)
        return value


def read_config(root: Path, extension_keys: Sequence[ConfigKey[Any]] = ()) -> Config:
    path = root / CONFIG_FILE_NAME
    text = read_text(path, MAX_YAML_BYTES) if path.exists() else ""
    return parse_config(text, format_path(path), extension_keys)


def parse_config(
    text: str, file_name: str, extension_keys: Sequence[ConfigKey[Any]] = ()
) -> Config:
    parsers: dict[str, Callable[[YamlNode], Any]] = {
        "year": parse_year,
        "timeout": lambda node: _parse_number(
            node, float, 0, "a number of seconds, or 0 for no limit"
        ),
        "jobs": lambda node: _parse_number(node, int, 1, "an integer from 1"),
        "python": lambda node: node if node.as_path() else None,
        "slow": lambda node: frozenset(map(_parse_puzzle, node.as_sequence())),
    }
    known_names = [*parsers, *(key.name for key in extension_keys)]
    settings = parse_yaml(text, file_name, max_depth=4).as_mapping(known_names)
    extension_nodes = {
        key: settings.pop(key.name) for key in extension_keys if key.name in settings
    }
    core_values = {name: parsers[name](node) for name, node in settings.items() if node.value}
    extension_values = {key: key.parse(node) for key, node in extension_nodes.items()}
    return Config(**core_values, extension_values=extension_values)


def _parse_number[Number: (int, float)](
    node: YamlNode,
    number_type: type[Number],
    minimum: int,
    description: str,
    maximum: float = float("inf"),
) -> Number:
    with suppress(ValueError):
        number = number_type(node.as_text())
        if minimum <= number <= maximum:
            return number
    raise node.create_error(f"{node.value!r} should be {description}.")


def parse_year(node: YamlNode) -> int:
    return _parse_number(node, int, FIRST_YEAR, f"a year from {FIRST_YEAR} on", maximum=9999)


def _parse_puzzle(node: YamlNode) -> Puzzle:
    match = re.fullmatch(f"{YEAR_PATTERN}/{DAY_PATTERN}", node.as_text())
    if not match:
        raise node.create_error(f"{node.value!r} should be a year and a day, such as 2023/23.")
    return Puzzle(int(match[1]), int(match[2]))
