"""An example's text is parsed verbatim, or rejected with its line number."""

from pathlib import Path

import pytest

from aoc_hooks.errors import UsageError
from aoc_hooks.workspace.examples import ExampleCollection


def parse_item(item):
    return ExampleCollection().parse(f"examples:\n  - {item}", Path("e.yaml")).items


@pytest.mark.parametrize(
    ("item", "line"),
    [
        ("input: |2\n      #####\n#S.E#\n#####\n    part1: 3", 4),
        ("input: |2\n      .....\n#....\n    part1: 3", 4),
        ("input: |2\n      #######\n# S E #\n    part1: 3", 4),
        ("input: |2\n      #.\n\n##\n    part1: 3", 5),
        ("input: |2\n      #1 @ 1,3: 4x4\n#2 @ 3,1: 4x4\n    part1: 3", 4),
        ("part1: 3\n    input: |2\n      ###\n#a#", 5),
        ("input: ..#\n      #..\n    part1: 3", 3),
        ("input: Disc #1 has 5 positions\n    part1: 3", 2),
        ("input: . # .\n    part1: 3", 2),
        ("input: R 6 #red\n    part1: 3", 2),
        ("input: &inv -> a\n    part1: 3", 2),
        ("input: a\n    part1: #..#", 3),
        ("input: a\n    part1: .. #..#", 3),
        ("input: a\n    part1:\n      #..#\n      ####", 4),
        ("input: a\n    part1: |\n#..#\n####", 4),
        ("input: a\n    part1: 1\n    params:\n      wall: #", 5),
        ("input: |\n      a\n      part1: 3", 4),
        ("input: |\n      a\n        part2: 3\n    part1: 1", 4),
    ],
)
def test_text_that_yaml_would_drop_is_rejected_with_its_line(item, line):
    with pytest.raises(UsageError, match=f"^e.yaml:{line}: "):
        parse_item(item)


@pytest.mark.parametrize(
    ("item", "text"),
    [
        ("input: abc  # keep\n    part1: 3 #ok", "abc"),
        ("input: abc # from the page\n    part1: 3\n    part2: # not yet", "abc"),
        ("input: |2  # a maze\n      ###\n      #.#\n    # the way out\n    part1: 3", "###\n#.#"),
        ("input: |\n      ###\n    #part2: 4\n    part1: 3", "###"),
        ("part1: 3\n    input: |\n      ###\n\n#  - input: b\n#    part1: 1", "###"),
        ("part1: 3\n    input: |\n      1 2\n##########", "1 2"),
        ("part1: 3\n    input: |\n      ###\n#  - input: |\n#      #.#\n#    part1: 1", "###"),
        ("part1: 3\n    input: |\n      #.#\n# -------\n#\n# more to come", "#.#"),
        ("part1: 3\n    input: 1656\n    #195", "1656"),
        ("input: é ü  # not ASCII\n    part1: 3", "é ü"),
        ("input: a#b\n    part1: 3\n    part2:\n#####", "a#b"),
        ("input: 'Disc #1'  # quoted\n    part1: 3", "Disc #1"),
        ("input: &a abc\n    part1: 3\n  - {input: *a, part1: 3}", "abc"),
        ("input: &unused |\n      abc\n    part1: 3", "abc"),
    ],
)
def test_comments_and_anchors_do_not_change_the_example(item, text):
    example = parse_item(item)[0]
    assert (example.text, example.expected[1].answer) == (text, "3")


@pytest.mark.parametrize(
    ("item", "line", "hint"),
    [
        ("input: a\n    part_1: 1", 3, "unknown key 'part_1'"),
        ("input: a\n    part1: 1\n    part1: 2", 4, "given twice"),
        ("input:\n      a\n      b\n    part1: 1", 2, "Put a |"),
        ("input: >\n      a\n      b\n    part1: 1", 2, "Put a |"),
        ("input: 'a\n      b'\n    part1: 1", 2, "Put a |"),
        ("input:\n      #.\n      ..\n      #.\n    part1: 1", 2, "Put a |"),
        ("input: #..#\n    part1: 1", 2, "comment"),
        ("input: [1, 2]\n    part1: 1", 2, "in quotes"),
        ("input: !a b\n    part1: 1", 2, "tag"),
        ("input: *a\n    part1: 1", 2, "no &a"),
        ("input: |\n        a\n      b\n    part1: 1", 4, "|2"),
        ("input: a\n\tpart1: 1", 3, "Indent with spaces"),
        ("input: \x1b\n    part1: 1", 2, "control characters"),
        ("input:\xa0a\n    part1: 1", 3, "no-break space (U+00A0) on line 2"),
        ("input: a\n```", 3, "code fence on line 3"),
        ("part1: 1", 2, "either 'input:' or 'file:'"),
        ("file: missing.txt\n    part1: 1", 2, "Cannot read missing.txt"),
        ("input: a\n    no_answer: part1", 3, "expected a list"),
        ("input: a\n    no_answer: [3]", 3, "one of: part1, part2"),
        ("input: a\n    part1: 1\n    no_answer: [part1]", 4, "declared twice"),
        ("input: a\n    part1: 1\n    draft: maybe", 4, "true, false"),
        ("input: a\n---\ntitle: b", 4, "second document"),
        ("input: [[[1]]]", 2, "nested too deeply"),
        pytest.param("input: " + "[" * 500_000, 2, "nest", id="deep"),
    ],
)
def test_invalid_example_is_rejected_with_its_line_and_a_hint(item, line, hint):
    with pytest.raises(UsageError, match=f"^e.yaml:{line}: ") as error_info:
        parse_item(f"{item}\n")
    assert hint in str(error_info.value)


def test_yml_suffix_is_rejected(workspace):
    workspace.write("examples.yml", "title: a")
    with pytest.raises(UsageError, match=r"Rename it to examples\.yaml"):
        ExampleCollection().read(workspace.root / "examples.yaml")


def test_file_over_the_size_limit_is_rejected(workspace):
    path = workspace.write("examples.yaml", "#" * 2**20 + "\n")
    with pytest.raises(UsageError, match=r"examples\.yaml is over the limit of 1 MiB"):
        ExampleCollection().read(path)
