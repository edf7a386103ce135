"""The heuristics that extract examples, on invented pages."""

import pytest

from aoc_hooks.extensions.site.example_extraction import InputShape, extract_examples
from aoc_hooks.extensions.site.pages import parse_page

NUMBERS = "10\n-20\n30"
BLOCK = "<pre><code>1\n2\n</code></pre>"


def render_em(value):
    return f"<code><em>{value}</em></code>"


def render_pre(text):
    return f"<pre><code>{text}</code></pre>"


def extract_pairs(*articles, personal_input=NUMBERS):
    html = "".join(f'<article class="day-desc">{article}</article>' for article in articles)
    page = parse_page(f'<div class="user"></div>{html}', "")
    return [
        example[:2] for example in extract_examples(page, len(articles), InputShape(personal_input))
    ]


@pytest.mark.parametrize(
    ("prose", "answer"),
    [
        (f"<p>{render_em(4)} and {render_em(5)}</p>", "5"),
        ("<p><em><code>abc</code></em></p>", "abc"),
        ("<p>It is <em>7</em>, <em>really</em>.</p>", "7"),
        (f"<p>{render_em('4 + 5 = 9')}</p>", "9"),
        (f"<ul><li>{render_em(6)}</li></ul>", "6"),
        (f"<p>{render_em(4)}</p><p>After {render_em(80)} days, <em>how many?</em></p>", "4"),
        (f"<p>{render_em(4)} after {render_em(80)}.</p><p><em>How many after 80</em>?</p>", "4"),
        (f"<p>{render_em(4)}</p><p>{render_em('ab')} {render_em('a b c')}</p>", "4"),
        (f"<p>{render_em(4)} at {render_em('3,3')}</p>", "4"),
        (f"<p>{render_em(4)}</p><p>{render_em('3,3')}</p>", "3,3"),
        (f"<p>{render_em(4)} <em class='star'>50</em></p>{render_pre('x <em>8</em>')}", "4"),
        ("<p><code>4</code></p>", None),
    ],
)
def test_answer_is_last_emphasized_value_outside_question(prose, answer):
    assert extract_pairs(BLOCK + prose) == ([("1\n2", answer)] if answer else [])


@pytest.mark.parametrize(
    ("personal_input", "text", "is_match"),
    [
        (NUMBERS, "7", True),
        (NUMBERS, "1 -> 2", False),
        ("1\t2\n3\t4", "5 6", True),
        ("1,2\n3,4", "5\n6", False),
        ("1\n\n2", "1\n2", False),
        ("1\n2", "1\n\n2", False),
        ("1,2", "1,2\n3,4", False),
        ("LRLR", "LX", False),
        ("abcdefghi", "xyz", True),
        ("abcdefghi", "XYZ", False),
        ("#.\n..", "..", True),
    ],
)
def test_block_matches_only_with_character_classes_of_personal_input(
    personal_input, text, is_match
):
    assert InputShape(personal_input).matches(text) == is_match


@pytest.mark.parametrize(
    ("article", "text"),
    [
        (f"{render_pre(1)}{render_pre(2)}<p>{render_em(9)}</p>", "1"),
        (f"{render_pre('a')}{render_pre(2)}<p>{render_em(9)}</p>", "2"),
        (
            f"{render_pre(1)}<p>Hm. Here is a larger one:</p>{render_pre(2)}"
            f"{render_pre(3)}<p>{render_em(9)}</p>",
            "3",
        ),
        (f"{render_pre(1)}<p>Suppose so. Then:</p>{render_pre(2)}<p>{render_em(9)}</p>", "1"),
        (
            f"{render_pre(1)}<p>Consider the same again:</p>{render_pre(2)}<p>{render_em(9)}</p>",
            "1",
        ),
        (f"{render_pre(1)}<p>{render_em(9)}.</p><p>For example:</p>{render_pre(2)}", "1"),
        (f"<p>{render_em(9)}.</p>{render_pre(1)}{render_pre(2)}", "1"),
        (f"{render_pre(1)}<p>Another example gives {render_em(9)}:</p>{render_pre(2)}", "2"),
        (f"{render_pre(1)}<ul><li>{render_em(9)} for {render_pre(2)}</li></ul>", "2"),
        (f"{render_pre('1<br>2')}<p>{render_em(9)}</p>", "1\n2"),
        (f"{render_pre('a')}<p>{render_em(9)}</p>", None),
    ],
)
def test_input_is_last_introduced_block_before_answer(article, text):
    assert extract_pairs(article) == ([(text, "9")] if text else [])


def test_part2_selects_from_blocks_of_both_parts():
    part1_article = f"<p>For example:</p>{render_pre(1)}<p>{render_em(8)}</p>"
    assert extract_pairs(
        part1_article, f"<p>It becomes:</p>{render_pre(2)}<p>{render_em(9)}</p>"
    ) == [("1", "9")]
    assert extract_pairs(
        part1_article, f"<p>A new example:</p>{render_pre(2)}<p>{render_em(9)}</p>"
    ) == [("2", "9")]


def render_list(*items, introduction="For example:"):
    return f"<p>{introduction}</p><ul>{''.join(f'<li>{item}</li>' for item in items)}</ul>"


FIRST_ITEM = "<code>(()</code> gives <code>1</code>."
LIST_PAIRS = [("(()", "1"), ("))", "2")]


@pytest.mark.parametrize(
    ("article", "pairs"),
    [
        (
            render_list(FIRST_ITEM, f"<code>))</code> gives {render_em(2)}, not <code>3</code>."),
            LIST_PAIRS,
        ),
        (
            render_list(FIRST_ITEM, "<code>))</code> gives <code>2</code> (not <code>3</code>)."),
            LIST_PAIRS,
        ),
        (
            render_list(
                FIRST_ITEM, "<code>))</code> gives <code>2</code> because of <code>3</code>."
            ),
            LIST_PAIRS,
        ),
        (
            render_list(
                FIRST_ITEM, "<code>))</code>: <code>3</code>; hm. So <code>2</code>; <code>4</code>"
            ),
            LIST_PAIRS,
        ),
        (render_list(FIRST_ITEM, f"{render_pre('))')} gives <code>2</code>"), LIST_PAIRS),
        (
            render_list(
                FIRST_ITEM, "<code>))</code> gives <code>2</code>", introduction="The rules:"
            ),
            [],
        ),
        (render_list(FIRST_ITEM), []),
        (render_list(FIRST_ITEM, FIRST_ITEM), []),
        (render_list(FIRST_ITEM, "<code>x</code> gives <code>2</code>"), []),
        (render_list(FIRST_ITEM, "<code>)<em>)</em></code> gives <code>2</code>"), []),
        (render_list(FIRST_ITEM, "<code>))</code> gives nothing"), []),
        (
            render_list(FIRST_ITEM, "<code>))</code> is <code>2</code>")
            + f"{render_pre('(')}<p>{render_em(7)}</p>",
            [("(", "7")],
        ),
    ],
)
def test_list_yields_examples_only_if_every_item_has_one(article, pairs):
    assert extract_pairs(article, personal_input="(()))(") == pairs


def test_list_is_rejected_if_an_input_equals_an_answer():
    items = ("<code>1</code> becomes <code>11</code>", "<code>11</code> becomes <code>21</code>")
    assert extract_pairs(render_list(*items), personal_input="3113") == []
