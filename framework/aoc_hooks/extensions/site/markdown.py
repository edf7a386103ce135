"""Conversion of a page's article to Markdown, preserving the emphasis that its text refers to."""

import re
from itertools import groupby
from typing import Any

from bs4 import Tag
from markdownify import MarkdownConverter

from aoc_hooks.extensions.site.description import Span, format_emphasis_comment

# Links are left out: attribute values are not sanitized, and a terminal cannot follow them.
CONVERTED_TAGS = ["h2", "p", "pre", "code", "em", "ul", "ol", "li", "br", "sup", "sub"]
TAG_TEXTS = {"br": "\n", "sup": "^"}  # what a tag inside code is replaced with


def convert_to_markdown(article: Tag) -> str:
    converter = _ArticleConverter(convert=CONVERTED_TAGS, escape_misc=True)
    return converter.convert_soup(article).strip() + "\n"


class _ArticleConverter(MarkdownConverter):
    def convert_h2(self, el: Tag, text: str, parent_tags: Any) -> str:
        """Convert a heading, without escaping its dashes."""
        return "\n\n## " + " ".join(text.replace("\\---", "---").split()) + "\n\n"

    def convert_sup(self, el: Tag, text: str, parent_tags: Any) -> str:
        return _format_superscript_or_subscript("^", text)

    def convert_sub(self, el: Tag, text: str, parent_tags: Any) -> str:
        return _format_superscript_or_subscript("\\_", text)

    def convert_code(self, el: Tag, text: str, parent_tags: Any) -> str:
        """Emit one code span for each segment, since Markdown has no emphasis inside code."""
        markdown = ""
        for segment, is_emphasized in _split_by_emphasis(el):
            code_span = _format_code_span(segment.replace("\n", " "))
            markdown += f"*{code_span}*" if is_emphasized else code_span
        return markdown

    def convert_pre(self, el: Tag, text: str, parent_tags: Any) -> str:
        block, spans = "", []
        for segment, is_emphasized in _split_by_emphasis(el):
            if is_emphasized:
                spans.append(Span(len(block), len(block) + len(segment)))
            block += segment
        fence, block = _create_fence(block, min_length=3), block.rstrip("\n")
        comment = f"{format_emphasis_comment(spans)}\n" if spans else ""
        return f"\n\n{fence}\n{block}\n{fence}\n{comment}\n"


def _split_by_emphasis(code: Tag) -> list[tuple[str, bool]]:
    """Return the text of `code` as maximal segments, each with whether it is emphasized."""
    fragments = []
    for node in code.descendants:
        is_emphasized = any(tag.name == "em" and code in tag.parents for tag in node.parents)
        text = TAG_TEXTS.get(node.name, "") if isinstance(node, Tag) else node.get_text()
        if text:
            fragments.append((text, is_emphasized))
    return [
        ("".join(text for text, _ in group), is_emphasized)
        for is_emphasized, group in groupby(fragments, lambda fragment: fragment[1])
    ]


def _format_superscript_or_subscript(operator: str, text: str) -> str:
    """Format a superscript or subscript. An ordinal suffix stays plain text."""
    if text in ("st", "nd", "rd", "th"):
        return text
    return f"{operator}{text}" if text.isalnum() else f"{operator}({text})"


def _format_code_span(code: str) -> str:
    fence = _create_fence(code, min_length=1)
    padding = " " if "`" in code or (code.strip() and code[0] == code[-1] == " ") else ""
    return f"{fence}{padding}{code}{padding}{fence}"


def _create_fence(text: str, min_length: int) -> str:
    """Return a sequence of backticks that is longer than every such sequence in `text`."""
    return "`" * max([min_length, *(len(sequence) + 1 for sequence in re.findall("`+", text))])
