"""The prompts of the key `x`."""

import pytest

from aoc_hooks.errors import CommandError
from aoc_hooks.extensions.site.example_picker import select_example
from aoc_hooks.session import Session
from helpers.workspace import build_examples_yaml


def select_with_keys(workspace, description, keys):
    workspace.write("inputs/2020/01.md", f"## --- Day 1: Title ---\n\n{description}\n")
    session = Session(workspace.root)
    [solver] = session.registry.local_solvers
    select_example(session.workspace, solver, 1, lambda timeout_seconds: [keys.pop(0)])


@pytest.mark.parametrize("description", ["Only prose.", "```\n1\n```", "It is *`7`*."])
def test_description_without_example_raises_instead_of_prompting(workspace, capsys, description):
    workspace.write_plugin()
    with pytest.raises(CommandError, match=r"Add your own example to .*examples\.yaml"):
        select_with_keys(workspace, description, keys=[])
    assert "Press" not in capsys.readouterr().err


def test_prompt_offers_only_disabling_if_draft_has_no_alternative(workspace, capsys):
    workspace.write_plugin(examples=build_examples_yaml(part1=3, draft="true"))
    select_with_keys(workspace, "Only prose.", keys=["1", "d"])
    assert "Press d to disable the draft, or Esc." in capsys.readouterr().err
    assert "#     part1: 3" in workspace.read("plugins/aoc_2020_01/examples.yaml")
