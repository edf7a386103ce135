"""Writing the examples that were extracted from a page to an examples file, as drafts."""

import re
from collections.abc import Mapping
from pathlib import Path
from textwrap import indent

from aoc_hooks.errors import UsageError
from aoc_hooks.extensions.site.example_extraction import InputShape, PageExample, extract_examples
from aoc_hooks.extensions.site.pages import Page
from aoc_hooks.workspace.examples import EXAMPLE_KEY_PATTERN, Example, ExampleCollection
from aoc_hooks.workspace.files import format_path, read_text, replace_lines, write_atomically
from aoc_hooks.workspace.scaffold import EXAMPLE_ITEM_TEMPLATE, EXAMPLES_TEMPLATE
from aoc_hooks.workspace.strict_yaml import get_list_indent, quote_string


class DraftWriter:
    """Writes a page's examples as drafts. The public methods return hints for the user."""

    def __init__(self, page: Page, personal_input: str) -> None:
        self._page = page
        shape = InputShape(personal_input)
        self._examples = {part: extract_examples(page, part, shape) for part in page.articles}

    def fill_template(self, path: Path, parts: list[int]) -> list[str]:
        """Replace an unmodified examples file with one that has the title and the drafts."""
        items = _indent_lines("".join(self._render_drafts(part, []) for part in parts), "  ")
        text = EXAMPLES_TEMPLATE.replace(EXAMPLE_ITEM_TEMPLATE, items or EXAMPLE_ITEM_TEMPLATE)
        text = text.replace("\ntitle:\n", f"\ntitle: {quote_string(self._page.title)}\n")
        write_atomically(path, text.encode())
        hints = [f"Drafted {format_path(path)} from the page. Check it."] if items else []
        return hints + self._describe_missing_drafts(path, parts)

    def append_new_parts(self, path: Path, parts: list[int]) -> list[str]:
        """Append the drafts of those `parts` for which the file declares no answer."""
        existing_examples = _parse_examples(read_text(path), path)
        declared_parts = {part for example in existing_examples for part in example.expected}
        new_parts = [part for part in parts if part not in declared_parts]
        items = "".join(self._render_drafts(part, existing_examples) for part in new_parts)
        hints = [append_drafts(path, items)] if items else []
        return hints + self._describe_missing_drafts(path, new_parts)

    def _describe_missing_drafts(self, path: Path, parts: list[int]) -> list[str]:
        return [
            f"No example was drafted for part {part}: the page has no unambiguous one. "
            f"Add your own to {format_path(path)}"
            for part in parts
            if not self._examples[part]
        ]

    def _render_drafts(self, part: int, existing_examples: list[Example]) -> str:
        items, examples = [], self._examples[part]
        for number, example in enumerate(examples, 1):
            corrected_example = (
                self._find_corrected_example(example, existing_examples) if part == 2 else None
            )
            text, params = (
                (corrected_example.text, corrected_example.params)
                if corrected_example
                else (example.text, {})
            )
            name_suffix = f", {number}" if len(examples) > 1 else ""
            items.append(render_draft(text, part, example.answer, params, name_suffix))
        return "".join(items)

    def _find_corrected_example(
        self, page_example: PageExample, existing_examples: list[Example]
    ) -> Example | None:
        """Return the user's current part 1 example, if `page_example` reuses a part 1 block."""
        drafted_blocks = [example.block for example in self._examples[1] if example.block]
        part1_blocks = drafted_blocks or self._page.articles[1].select("pre")
        if not any(page_example.block is block for block in part1_blocks):
            return None
        return min(
            (example for example in existing_examples if 1 in example.expected),
            key=lambda example: (
                example.name != _get_draft_name(1),
                example.text != page_example.text,
            ),
            default=None,
        )


def append_drafts(path: Path, items: str) -> str:
    """Append `items` as text, since dumping the YAML would lose comments. Return a hint."""
    text = read_text(path)
    items = _indent_lines(items, get_list_indent(text))
    old_examples = _parse_examples(text, path)
    new_examples = _parse_examples(f"{text}\n{items}", path)
    if len(new_examples) <= len(old_examples) or new_examples[: len(old_examples)] != old_examples:
        return f"This draft cannot be appended to {format_path(path)}. Add it manually:\n{items}"
    replace_lines(path, items)
    return f"Added a draft example to {format_path(path)}. Check it."


def render_draft(
    text: str,
    part: int,
    answer: str,
    params: Mapping[str, str] = frozendict(),
    name_suffix: str = "",
) -> str:
    """Return one draft as an unindented item of a YAML list."""
    is_valid_block_scalar = (
        text.replace("\n", "").isprintable()
        and text.strip()
        and not EXAMPLE_KEY_PATTERN.search(text)
    )
    scalar = f"|2\n{_indent_lines(text, '    ')}" if is_valid_block_scalar else quote_string(text)
    name = _get_draft_name(part) + name_suffix
    lines = [f"- name: {name}", "  draft: true", f"  input: {scalar}"]
    if params:
        entries = (f"{_render_scalar(key)}: {_render_scalar(params[key])}" for key in params)
        lines.append(f"  params: {{{', '.join(entries)}}}")
    return "\n".join([*lines, f"  part{part}: {_render_scalar(answer)}\n"])


def _get_draft_name(part: int) -> str:
    return f"part {part} on the page"


def _render_scalar(text: str) -> str:
    return text if re.fullmatch(r"-?\w+", text) else quote_string(text)


def _parse_examples(text: str, path: Path) -> list[Example]:
    """Return no examples if `text` is invalid."""
    try:
        return ExampleCollection().parse(text, path).items
    except UsageError:
        return []


def _indent_lines(text: str, prefix: str) -> str:
    """Indent whitespace-only lines too, since they may be part of an input."""
    return indent(text, prefix, lambda line: line != "\n")
