"""Edits of a draft in an examples file."""

import pytest

from aoc_hooks.errors import UsageError
from aoc_hooks.extensions.site.draft_editing import disable_draft, find_drafts, remove_draft_flag
from helpers.workspace import build_examples_yaml


def test_disabling_one_part_keeps_answer_of_other_part(workspace):
    path = workspace.write("examples.yaml", build_examples_yaml(part1=1, part2=2, draft="true"))
    disable_draft(path, find_drafts(path, 1)[0], 1)
    assert find_drafts(path, 1) == []
    assert find_drafts(path, 2)[0].expected[2].answer == "2"


@pytest.mark.parametrize(
    "text",
    [
        "examples:\n  - {input: abc, part1: 1, draft: true}\n",
        "examples:\n  - draft: true\n    input: abc\n    part1: 1\n",
    ],
)
def test_draft_flag_that_shares_its_line_is_not_removed(workspace, text):
    path = workspace.write("examples.yaml", text)
    with pytest.raises(UsageError, match="Remove its 'draft:' key"):
        remove_draft_flag(path, find_drafts(path, 1)[0])
    assert path.read_text() == text
