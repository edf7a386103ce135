"""Parses a plugin's examples.yaml, and examples/YYYY/DD.yaml, which has the same format."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from aoc_hooks.errors import UsageError
from aoc_hooks.models.answer import parse_answer
from aoc_hooks.models.location import Location
from aoc_hooks.models.result import ExpectedAnswer
from aoc_hooks.workspace.example_text import get_verbatim_text
from aoc_hooks.workspace.files import format_path, read_text
from aoc_hooks.workspace.strict_yaml import MAX_YAML_BYTES, YamlNode, parse_yaml

EXAMPLES_FILE_NAME = "examples.yaml"
INPUT_PLACEHOLDER = "paste the example here"
PARTS_BY_KEY = {"part1": 1, "part2": 2}
EXAMPLE_KEYS = ("name", "input", "file", "params", *PARTS_BY_KEY, "no_answer", "draft")
EXAMPLE_KEY_PATTERN = re.compile(
    r"^ *(?:- +)?(part[12]|no_answer|params|draft|input):(?: |$)", re.MULTILINE
)


@dataclass(frozen=True, kw_only=True)
class Example:
    name: str
    location: Location
    text: str
    params: dict[str, str]
    expected: dict[int, ExpectedAnswer]
    is_draft: bool


@dataclass
class ExampleCollection:
    """The examples read so far. After an error, `files` still lists the referenced files."""

    title: str = ""
    items: list[Example] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)  # the values of `file:`
    warnings: list[str] = field(default_factory=list)  # errors in examples without answers

    @property
    def declared(self) -> list[Example]:
        return [example for example in self.items if example.expected]

    def read(self, *paths: Path) -> ExampleCollection:
        """Add the examples of each of `paths` that exists."""
        for path in paths:
            if path.exists():
                self.parse(read_text(path, MAX_YAML_BYTES), path)
            elif (yml_path := path.with_suffix(".yml")).exists():
                raise UsageError(f"{format_path(yml_path)} is not read. Rename it to {path.name}.")
        return self

    def parse(self, text: str, path: Path) -> ExampleCollection:
        """Add the examples in `text`, which is the content of `path`."""
        root = parse_yaml(text, format_path(path), max_depth=4)
        fields = root.as_mapping(("title", "examples"))
        if "title" in fields:
            self.title = self.title or fields["title"].as_text()
        lines = text.split("\n")
        nodes = fields["examples"].as_sequence() if "examples" in fields else []
        for number, node in enumerate(nodes, 1):
            self._add_example(node, f"example {number}", lines, path.parent)
        return self

    def _add_example(
        self, node: YamlNode, default_name: str, lines: Sequence[str], directory: Path
    ) -> None:
        fields = node.as_mapping(EXAMPLE_KEYS)
        for value_node in fields.values():
            _check_for_indented_key(value_node)
        expected = _parse_expected_answers(fields, lines)
        empty_node = node._replace(value="")
        has_input = any(fields.get(key, empty_node).value for key in ("input", "file"))
        if not (expected or has_input):
            return
        try:
            text = self._read_input(node, lines, directory)
        except UsageError as error:
            if expected:
                raise
            self.warnings.append(str(error))
            return
        param_nodes = fields.get("params", empty_node).as_mapping()
        example = Example(
            name=fields.get("name", empty_node).as_text() or default_name,
            location=node.location,
            text=text,
            params={name: get_verbatim_text(value, lines) for name, value in param_nodes.items()},
            expected=expected,
            is_draft=_parse_flag(fields.get("draft", empty_node)),
        )
        if expected or text.strip() != INPUT_PLACEHOLDER:
            self.items.append(example)

    def _read_input(self, example_node: YamlNode, lines: Sequence[str], directory: Path) -> str:
        fields = example_node.as_mapping()
        if ("input" in fields) == ("file" in fields):
            raise example_node.create_error(
                "an example needs either 'input:' or 'file:', and not both."
            )
        if file_node := fields.get("file"):
            path = directory / file_node.as_path()
            self.files.append(path)
            try:
                return read_text(path)
            except UsageError as error:
                raise file_node.create_error(str(error)) from None
        input_node = fields["input"]
        if not input_node.as_text() and input_node.style not in ("'", '"'):
            raise input_node.create_error(
                "an answer is declared, but the input is blank. Write 'input: |' and the text "
                'under it: elsewhere YAML reads # as a comment. For an empty input, write "".'
            )
        return get_verbatim_text(input_node, lines, is_input=True)


def _check_for_indented_key(node: YamlNode) -> None:
    """Reject a block scalar that contains an example's key, which was indented too far."""
    if node.style == "|" and (match := EXAMPLE_KEY_PATTERN.search(node.as_text())):
        line = node.line + 1 + node.as_text().count("\n", 0, match.start())
        raise UsageError(
            f"{node.file}:{line}: '{match[1]}:' is indented so far that it joins the text above. "
            "Align it with the example's other keys. If it is text, move the input to a 'file:'."
        )


def _parse_flag(node: YamlNode) -> bool:
    return bool(node.value) and node.as_choice("true", "false", "True", "False").lower() == "true"


def _parse_expected_answers(
    fields: dict[str, YamlNode], lines: Sequence[str]
) -> dict[int, ExpectedAnswer]:
    expected = {}
    for key, part in PARTS_BY_KEY.items():
        if key in fields and (answer := get_verbatim_text(fields[key], lines)).strip():
            expected[part] = ExpectedAnswer(parse_answer(answer).text, fields[key].location)
    for item in fields["no_answer"].as_sequence() if "no_answer" in fields else ():
        part = PARTS_BY_KEY[item.as_choice(*PARTS_BY_KEY)]
        if part in expected:
            raise item.create_error(f"{item.value} is declared twice in this example. Keep one.")
        expected[part] = ExpectedAnswer(None, item.location)
    return expected
