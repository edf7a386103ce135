"""The key `x` in watch: select a part's example from the description, or disable its draft."""

import shutil

from aoc_hooks.errors import CommandError
from aoc_hooks.extensions.site.description import (
    extract_code_blocks,
    extract_emphasized_values,
    read_saved_description,
)
from aoc_hooks.extensions.site.draft_editing import disable_draft, find_drafts
from aoc_hooks.extensions.site.drafts import append_drafts, render_draft
from aoc_hooks.models.solver import Solver
from aoc_hooks.reporting.keyboard import KeyReader
from aoc_hooks.reporting.terminal import print_hint, print_line
from aoc_hooks.workspace.files import create_if_missing, format_path
from aoc_hooks.workspace.paths import Workspace
from aoc_hooks.workspace.scaffold import EXAMPLES_TEMPLATE

SELECTION_KEYS = "123456789abcefghijklmnoprstuvwyz"  # without d, q and x
DISABLE_KEY = "d"
CANCEL_KEYS = ("escape", "q", "x")
PREVIEW_LINE_COUNT = 3
PREVIEW_LABEL_WIDTH = 12


def select_example(workspace: Workspace, solver: Solver, part: int, read_keys: KeyReader) -> None:
    """Prompt for a code block and an answer, and replace the drafts of `part` with them."""
    if not solver.source.is_local:
        raise CommandError(f"{solver.name} is not in the workspace, so its examples are read-only.")
    paths = workspace.get_examples_paths(solver)
    part_text = read_saved_description(workspace, solver.puzzle, part)
    if not part_text:
        raise CommandError(f"The description of part {part} is not saved. Press r to fetch it.")
    answers = extract_emphasized_values(part_text)[-len(SELECTION_KEYS) :]
    visible_text = read_saved_description(workspace, solver.puzzle, None if part == 2 else 1)
    blocks = extract_code_blocks(visible_text)[: len(SELECTION_KEYS)] if answers else []
    drafts = [(path, draft) for path in paths for draft in find_drafts(path, part)]
    if not (blocks or drafts):
        raise CommandError(
            f"The description of part {part} has no code block with an emphasized answer. "
            f"Add your own example to {format_path(paths[0])}"
        )

    block = _prompt_for_block(blocks, part, bool(drafts), read_keys)
    item = (
        None if block is None else render_draft(block, part, _prompt_for_answer(answers, read_keys))
    )
    for path, draft in drafts:
        disable_draft(path, draft, part)
        print_hint(f"{draft.location}: the old draft is commented out.")
    if item:
        create_if_missing(paths[0], EXAMPLES_TEMPLATE.encode())
        print_hint(append_drafts(paths[0], item))


def _prompt_for_block(
    blocks: list[str], part: int, has_drafts: bool, read_keys: KeyReader
) -> str | None:
    """Return the selected block, or None if the user chose to disable the drafts."""
    blocks_by_key: dict[str, str | None] = dict(zip(SELECTION_KEYS, blocks, strict=False))
    print_line()
    for key, block in zip(SELECTION_KEYS, blocks, strict=False):
        _print_block_preview(key, block)
    actions = [f"the key of part {part}'s example"] if blocks else []
    if has_drafts:
        actions.append(f"{DISABLE_KEY} to disable the draft")
        blocks_by_key[DISABLE_KEY] = None
    return _prompt_for_choice(f"Press {', '.join(actions)}, or Esc.", blocks_by_key, read_keys)


def _print_block_preview(key: str, block: str) -> None:
    """Print the first lines of `block` on one line, so that all blocks fit on the screen."""
    width = shutil.get_terminal_size().columns - 1 - PREVIEW_LABEL_WIDTH
    lines = block.split("\n")
    ellipsis = ["…"] if len(lines) > PREVIEW_LINE_COUNT else []
    preview = " ⏎ ".join(lines[:PREVIEW_LINE_COUNT] + ellipsis)
    line_count = f" {len(lines):>3} {'lines' if len(lines) > 1 else 'line '}"
    print_line((f" {key}", "bold"), (line_count, "dim"), f"  {preview}"[:width])


def _prompt_for_answer(answers: list[str], read_keys: KeyReader) -> str:
    answers_by_key = dict(zip(SELECTION_KEYS, answers, strict=False))
    print_line()
    for key, answer in answers_by_key.items():
        print_line((f" {key}", "bold"), f"  {answer}")
    return _prompt_for_choice("Press the key of its answer, or Esc.", answers_by_key, read_keys)


def _prompt_for_choice[T](prompt: str, choices: dict[str, T], read_keys: KeyReader) -> T:
    """Wait for a key of `choices`, and return its value. Raise `CommandError` on a cancel key."""
    print_hint(prompt)
    while True:
        for key in read_keys(0.1):
            if key in choices:
                return choices[key]
            if key in CANCEL_KEYS:
                raise CommandError("Nothing was changed.")
