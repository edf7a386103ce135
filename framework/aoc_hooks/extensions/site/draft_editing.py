"""Line-based edits of a draft in an examples file, which preserve the user's comments."""

import re
from dataclasses import replace
from pathlib import Path

from aoc_hooks.errors import UsageError
from aoc_hooks.workspace.examples import Example, ExampleCollection
from aoc_hooks.workspace.files import format_path, read_text, replace_lines
from aoc_hooks.workspace.strict_yaml import MAX_YAML_BYTES, YamlNode, parse_yaml


def find_drafts(path: Path, part: int) -> list[Example]:
    """Return the drafts of `part` in reverse order, so that an edit moves no remaining draft."""
    examples = ExampleCollection().read(path).items
    return [
        example for example in reversed(examples) if example.is_draft and part in example.expected
    ]


def remove_draft_flag(path: Path, draft: Example) -> None:
    editor = _DraftEditor(path, draft)
    flag_index = editor.node.as_mapping()["draft"].line - 1
    editor.replace_range(flag_index, flag_index + 1, [], replace(draft, is_draft=False))


def disable_draft(path: Path, draft: Example, part: int) -> None:
    """Comment out `draft`, or only its answer for `part` if it also declares the other part."""
    editor = _DraftEditor(path, draft)
    other_answers = {other: answer for other, answer in draft.expected.items() if other != part}
    if other_answers:
        stop = draft.expected[part].location.line or 0
        start, expected_example = stop - 1, replace(draft, expected=other_answers)
    else:
        start, stop, expected_example = editor.node.line - 1, editor.find_end_index(), None
    commented_lines = [f"# {line}" if line.strip() else line for line in editor.lines[start:stop]]
    editor.replace_range(start, stop, commented_lines, expected_example)


class _DraftEditor:
    def __init__(self, path: Path, draft: Example) -> None:
        self.path = path
        self.draft = draft
        text = read_text(path, MAX_YAML_BYTES)
        self.lines = text.split("\n")
        nodes = parse_yaml(text, format_path(path), 4).as_mapping()["examples"].as_sequence()
        self.node: YamlNode = next(node for node in nodes if node.location == draft.location)

    def find_end_index(self) -> int:
        """Return the index of the first line after the draft."""
        first_line = self.lines[self.node.line - 1]
        indent_width = len(first_line) - len(first_line.lstrip())
        dedented_pattern = re.compile(rf" {{0,{indent_width}}}[^ ]")
        indexes = range(self.node.line, len(self.lines))
        return next(
            (index for index in indexes if dedented_pattern.match(self.lines[index])),
            len(self.lines),
        )

    def replace_range(
        self, start: int, stop: int, new_lines: list[str], expected_example: Example | None
    ) -> None:
        """Replace `lines[start:stop]`, if the only effect is that the draft is `expected_example`.

        None means that the draft must disappear. Raise `UsageError` for any other effect.
        """
        old_examples = self._parse_examples(self.lines)
        expected = [expected_example if old == self.draft else old for old in old_examples]
        try:
            actual = self._parse_examples([*self.lines[:start], *new_lines, *self.lines[stop:]])
        except UsageError:
            actual = old_examples
        if [*map(_get_content, actual)] != [*map(_get_content, filter(None, expected))]:
            is_verified = expected_example and not expected_example.is_draft
            action = "Remove its 'draft:' key" if is_verified else "Comment it out"
            raise UsageError(
                f"{self.draft.location}: a draft with this YAML layout cannot be edited "
                f"automatically. {action}."
            )
        replace_lines(self.path, "".join(f"{line}\n" for line in new_lines), start, stop)

    def _parse_examples(self, lines: list[str]) -> list[Example]:
        return ExampleCollection().parse("\n".join(lines), self.path).items


def _get_content(example: Example) -> object:
    """Return the fields of `example` that do not depend on its position in the file."""
    answers = {part: expected.answer for part, expected in example.expected.items()}
    return example.text, example.params, answers, example.is_draft
