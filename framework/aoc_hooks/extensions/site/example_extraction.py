"""Heuristics that extract a part's examples from its page. A wrong draft is worse than none."""

import re
from itertools import takewhile
from typing import NamedTuple

from bs4 import Tag

from aoc_hooks.extensions.site.pages import Page, get_normalized_text

# If an input has at most this many distinct letters, each letter is its own character class.
MAX_SYMBOLIC_LETTERS = 8
INTEGER_PATTERN = re.compile(r"-?\d+")
# The sentence before a block introduces a new example, or refers to an earlier one.
INTRODUCTION_PATTERN = re.compile(
    r"\b(for|an|another|new|larger|different|second|complex|interesting) example"
    r"|\b(suppose|consider)\b|\bhere is a\b|\bhere's a\b",
    re.IGNORECASE,
)
BACK_REFERENCE_PATTERN = re.compile(
    r"\b(above|again|before|earlier|same|after|becomes?|would|marked)\b", re.IGNORECASE
)
SENTENCE_END_PATTERN = re.compile(r"(?<=[.!?])\s+")


class InputShape:
    """The character classes of the personal input, which an example's input must share."""

    def __init__(self, personal_input: str) -> None:
        letters = set(filter(str.isalpha, personal_input))
        self._merges_letters = len(letters) > MAX_SYMBOLIC_LETTERS
        self._allowed_classes = self._classify_characters(personal_input)
        self._has_blank_line = "\n\n" in personal_input
        lines = [line for line in personal_input.split("\n") if line.strip()]
        line_classes = [self._classify_characters(line) for line in lines]
        self._required_classes = set.intersection(*line_classes) if len(lines) > 1 else set()

    def matches(self, block: str) -> bool:
        return (
            bool(block.strip())
            and self._required_classes <= self._classify_characters(block) <= self._allowed_classes
            and ("\n\n" in block) == self._has_blank_line
        )

    def _classify_characters(self, text: str) -> set[str]:
        """Return one representative character for each class that occurs in `text`."""
        characters = set(INTEGER_PATTERN.sub("0", text).replace("\t", " "))
        if not self._merges_letters:
            return characters
        return {("A" if char.isupper() else "a") if char.isalpha() else char for char in characters}


class PageExample(NamedTuple):
    text: str
    answer: str
    block: Tag | None = None  # None for an item of a list


class EmphasizedValue(NamedTuple):
    text: str
    tag: Tag
    paragraph: Tag


def extract_examples(page: Page, part: int, shape: InputShape) -> list[PageExample]:
    articles = [page.articles[number] for number in range(1, part + 1)]
    blocks = [
        block
        for article in articles
        for block in article.select("pre")
        if shape.matches(_get_block_text(block))
    ]
    values = _find_answer_candidates(articles[-1])
    may_use_list = not values or not blocks or values[-1].tag.find_parent("li")
    if may_use_list and (examples := _extract_list_examples(articles[-1], shape)):
        return examples
    if not (values and blocks):
        return []
    paragraph_values = [value for value in values if value.paragraph is values[-1].paragraph]
    integers = [value for value in paragraph_values if INTEGER_PATTERN.fullmatch(value.text)]
    answer = (integers or paragraph_values)[-1]
    block = _select_block(answer, blocks)
    return [PageExample(_get_block_text(block), answer.text, block)]


def _get_block_text(tag: Tag) -> str:
    fragments = (
        ("\n" if node.name == "br" else "") if isinstance(node, Tag) else node.get_text()
        for node in tag.descendants
    )
    return "".join(fragments).rstrip("\n")


def _find_emphasized_values(container: Tag) -> list[EmphasizedValue]:
    values = []
    for emphasis in container.select(":is(p, li) em:not(.star, pre *)"):
        code_tags = emphasis.find_all("code", recursive=False)
        is_inside_code = emphasis.parent is not None and emphasis.parent.name == "code"
        paragraph = emphasis.find_parent(["p", "li"])
        for tag in code_tags or [emphasis]:
            text = re.sub(r".*= *(-?\d+)$", r"\1", get_normalized_text(tag))
            is_word = (code_tags or is_inside_code) and len(text) >= 3 and " " not in text
            if paragraph and (is_word or INTEGER_PATTERN.fullmatch(text)):
                values.append(EmphasizedValue(text, tag, paragraph))
    return values


def _find_answer_candidates(article: Tag) -> list[EmphasizedValue]:
    """Return the emphasized values, except those of the question, which are constants."""
    questions = [*filter(_is_question, article.select(":is(p, li) em:not(pre *)"))]
    question_paragraph = questions[-1].find_parent(["p", "li"]) if questions else None
    constants = INTEGER_PATTERN.findall(get_normalized_text(question_paragraph))
    return [
        value
        for value in _find_emphasized_values(article)
        if value.paragraph is not question_paragraph and value.text not in constants
    ]


def _is_question(emphasis: Tag) -> bool:
    following_text = emphasis.next_sibling.get_text() if emphasis.next_sibling else ""
    return get_normalized_text(emphasis).endswith("?") or following_text.lstrip().startswith("?")


def _select_block(answer: EmphasizedValue, blocks: list[Tag]) -> Tag:
    # Tags are compared by identity, since two tags with the same content are equal.
    block_ids = {id(block) for block in blocks}
    list_item = answer.tag.find_parent("li")
    for block in list_item.select("pre") if list_item else ():
        if id(block) in block_ids:
            return block
    next_tag = answer.paragraph.find_next_sibling()
    ends_with_colon = get_normalized_text(answer.paragraph).endswith(":")
    if next_tag and ends_with_colon and id(next_tag) in block_ids and _is_introduced(next_tag):
        return next_tag
    preceding_ids = {id(block) for block in answer.tag.find_all_previous("pre")}
    candidates = [block for block in blocks if id(block) in preceding_ids] or blocks
    return next(filter(_is_introduced, reversed(candidates)), candidates[0])


def _is_introduced(block: Tag) -> bool:
    """Return whether the sentence before `block` introduces it as a new example."""
    paragraph_text = get_normalized_text(block.find_previous("p")).replace("’", "'")
    sentence = SENTENCE_END_PATTERN.split(paragraph_text)[-1]
    is_back_reference = BACK_REFERENCE_PATTERN.search(sentence)
    return bool(INTRODUCTION_PATTERN.search(sentence)) and not is_back_reference


def _extract_list_examples(article: Tag, shape: InputShape) -> list[PageExample]:
    for list_tag in reversed(article.select("ul")):
        items = list_tag.find_all("li", recursive=False)
        extracted = filter(None, map(_extract_item_example, items))
        examples = [example for example in extracted if shape.matches(example.text)]
        inputs = {example.text for example in examples}
        if (
            "example" in get_normalized_text(list_tag.find_previous_sibling("p")).lower()
            and len(inputs) == len(items) >= 2
            and inputs.isdisjoint(example.answer for example in examples)
        ):
            return examples
    return []


def _extract_item_example(item: Tag) -> PageExample | None:
    input_tag = item.pre or item.code
    if input_tag is None or (input_tag.name == "code" and input_tag.em):
        return None
    input_ids = {id(input_tag), *map(id, input_tag.descendants)}
    emphasized_texts = [
        value.text for value in _find_emphasized_values(item) if id(value.tag) not in input_ids
    ]
    code_texts = [
        get_normalized_text(code)
        for code in item.select("code")
        if id(code) not in input_ids and not _is_in_explanation(code, item)
    ]
    for texts in (emphasized_texts, code_texts):
        if integers := [*filter(INTEGER_PATTERN.fullmatch, texts)]:
            return PageExample(_get_block_text(input_tag), integers[-1])
    return None


def _is_in_explanation(code: Tag, item: Tag) -> bool:
    """Return whether `code` is in parentheses, or follows "because" or ";" in its sentence."""
    preceding_nodes = takewhile(lambda node: node is not code, item.descendants)
    strings = (node for node in preceding_nodes if not isinstance(node, Tag))
    prose = "".join("x" if node.find_parent("code") else node.get_text() for node in strings)
    is_parenthesized = prose.count("(") > prose.count(")")
    sentence = SENTENCE_END_PATTERN.split(prose)[-1]
    return is_parenthesized or bool(re.search(r"\bbecause\b|;", sentence))
