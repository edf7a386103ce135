"""Draft examples: how they are written to an examples file, and verified."""

import html

import pytest

from helpers.fake_site import MISLEADING_PART_ONE
from helpers.host_cli import call_aoc
from helpers.scripts import CONFIG
from helpers.workspace import build_examples_yaml, build_plugin_source

EXAMPLES_PATH = "plugins/aoc_2020_01/examples.yaml"


def list_declared_cases(workspace):
    """Return the part, the repr of the input, and the expected answer of every example case."""
    workspace.write_plugin(build_plugin_source("return repr(data)", "return repr(data)"))
    return call_aoc(workspace, "check --json").get_columns("part", "answer", "expected")


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("   \na\n   \nb", "-4"),
        ("a<", "5"),
        ("#.\n\n 9", "a:#b"),
        ("part1: x", "{7}"),
        ("\ta", "1"),
    ],
)
def test_draft_reaches_solver_unchanged(workspace, site, text, answer):
    site.input = text
    site.articles = [
        f"<h2>--- Day 1: T ---</h2><pre><code>{html.escape(text)}</code></pre>"
        f"<p><code><em>{answer}</em></code></p>"
    ]
    call_aoc(workspace, "new 1")
    assert list_declared_cases(workspace) == [(1, repr(text), answer)]


def test_part2_draft_uses_new_example_of_part2(workspace, site):
    site.stars = 1
    site.articles[1] += (
        "<p>Here is a new example:</p><pre><code>8\n9</code></pre><p>It gives <em>9</em>.</p>"
    )
    call_aoc(workspace, "new 1")
    texts = [text for _, text, _ in list_declared_cases(workspace)]
    assert texts == [repr("  1\n20\n300"), repr("8\n9")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_part2_draft_is_appended_once_to_edited_file(workspace, site, encoding):
    content = "# note\r\nexamples:\r\n- input: abc  # keep\r\n  part1: 3".encode(encoding)
    workspace.write_plugin(examples=content)
    call_aoc(workspace, "read 1")
    site.stars = 1
    call_aoc(workspace, "read 1")
    assert (workspace.root / EXAMPLES_PATH).read_bytes().startswith(content)
    expected_answers = [(part, expected) for part, _, expected in list_declared_cases(workspace)]
    assert expected_answers == [(1, "3"), (2, "300")]
    workspace.write(EXAMPLES_PATH, content)
    call_aoc(workspace, "fetch 1")
    assert (workspace.root / EXAMPLES_PATH).read_bytes() == content


@pytest.mark.parametrize(
    "content", [build_examples_yaml(part1=3) + "title: last\n", "examples: []\n", "a: [\n"]
)
def test_draft_that_cannot_be_appended_is_printed(workspace, site, content):
    workspace.write_plugin(examples=content)
    site.stars = 1
    assert "part2: 300" in call_aoc(workspace, "fetch 1").stderr
    assert workspace.read(EXAMPLES_PATH) == content


def test_part2_draft_copies_corrections_of_part1_example(workspace, site):
    call_aoc(workspace, "new 1")
    correction = "      301\n    params: {n: '7,7'}\n"
    workspace.write(EXAMPLES_PATH, workspace.read(EXAMPLES_PATH).replace("      300\n", correction))
    site.stars = 1
    call_aoc(workspace, "read")
    expected_suffix = '      301\n    params: {n: "7,7"}\n    part2: 300\n'
    assert workspace.read(EXAMPLES_PATH).endswith(expected_suffix)


def test_page_without_matching_block_is_reported(workspace, site):
    site.input = "words"
    assert "No example was drafted for part 1" in call_aoc(workspace, "new 1").stderr
    assert call_aoc(workspace, "run --json").get_columns("source") == ["input"] * 2


def test_markup_and_control_characters_in_page_stay_text(workspace, site):
    site.input = "```\n# one\n---"
    title = '[red]"""\': #{x}'
    site.articles = [
        f"<h2>--- Day 1: {title}\x1b ---</h2><p>\x1b[2J &#27; &amp;#27; \x9b *a* [b](c) "
        "&lt;i&gt;</p>"
        '<pre><code>```\n# one\u2028\x07\n---</code></pre><p><code><em>}"{\x85</em></code></p>'
    ]
    call_aoc(workspace, "new 1")
    assert call_aoc(workspace, "run 1 --json").get_columns("status")[0] == "fail"
    solvers = call_aoc(workspace, "list --json").json["plugins"]
    assert [solver["title"] for solver in solvers if solver["year"] == 2020] == [title]
    assert list_declared_cases(workspace) == [(1, repr("```\n# one\n---"), '}"{')]
    stdout = call_aoc(workspace, "read 1").stdout
    assert not {"\x1b", "\x9b", "\x07"} & set(stdout)
    for literal in (title, "&#27;", "*a* [b](c) <i>", "# one"):
        assert literal in stdout


def test_submit_with_force_disables_failing_draft(workspace, site):
    workspace.write("config.yaml", CONFIG)
    workspace.write("2020/day1.py", "print('Part 1:', sum(map(int, open(0))))")
    site.articles[0] = MISLEADING_PART_ONE
    call_aoc(workspace, "fetch 2020/1")
    assert "commented out" in call_aoc(workspace, "submit 2020/1 --force").stderr
    assert "#     part1: 999\n" in workspace.read("examples/2020/01.yaml")


def test_year_package_gets_one_draft_for_two_solvers_and_verifies_it(workspace, site):
    source = build_plugin_source("return sum(map(int, data.split()))", None)
    workspace.write("plugins/aoc_2020/__init__.py", "")
    workspace.write("plugins/aoc_2020/day01.py", source)
    workspace.write("plugins/aoc_2020/day01_fast.py", source)
    assert call_aoc(workspace, "fetch 1").stderr.count("Drafted plugins/aoc_2020/day01.yaml") == 1
    assert "now an example" in call_aoc(workspace, "submit 1").stderr
    assert site.submissions == [("1", "654")]
    examples = workspace.read("plugins/aoc_2020/day01.yaml")
    assert examples.count("part1: 321") == 1
    assert examples.count("part2: 300") == 1
    assert examples.count("\n    draft: true") == 1
