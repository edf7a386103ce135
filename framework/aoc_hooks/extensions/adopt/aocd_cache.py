"""Import of the inputs, accepted answers and rejected submissions in aocd's cache."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from aoc_hooks.errors import UsageError
from aoc_hooks.models.puzzle import DAY_PATTERN, YEAR_PATTERN, Puzzle
from aoc_hooks.reporting.terminal import print_hint
from aoc_hooks.workspace.answers import compute_sha256, edit_answers_file
from aoc_hooks.workspace.files import create_if_missing, format_path, list_directory, read_text
from aoc_hooks.workspace.paths import Workspace

INPUT_NAME_PATTERN = re.compile(rf"{YEAR_PATTERN}_(?=\d\d){DAY_PATTERN}_input\.txt")
TOKEN_PATTERN = re.compile(r"[0-9a-f]{32,}")  # old aocd releases use it as a directory name
REJECTION_PATTERN = re.compile(
    r"not the right answer(?:.*your answer is (too high|too low))?", re.DOTALL
)
PART_LETTERS = ("a", "b")


@dataclass
class ImportCounts:
    """The numbers of items that the workspace did not have before."""

    input_count: int = 0
    accepted_count: int = 0
    rejected_count: int = 0


def redact_tokens(text: str) -> str:
    return TOKEN_PATTERN.sub("<token>", text)


def get_default_cache_directory() -> Path:
    return Path(os.environ.get("AOCD_DIR") or "~/.config/aocd").expanduser()


def find_cached_inputs(directory: Path) -> dict[Puzzle, Path]:
    """Return the inputs in `directory`, or in its only account. Raise `UsageError` for several."""
    try:
        candidates = (directory, *sorted(directory.glob("*/")))
        account_directories = [path for path in candidates if _list_inputs(path)]
    except UsageError as error:
        raise UsageError(redact_tokens(str(error))) from None
    if len(account_directories) > 1 and directory not in account_directories:
        commands = "".join(
            f"\n  aoc adopt --aocd {format_path(path)}" for path in account_directories
        )
        raise UsageError(redact_tokens(f"aocd's cache has several accounts. Choose one:{commands}"))
    return _list_inputs(account_directories[0]) if account_directories else {}


def import_cache(workspace: Workspace, cached_inputs: dict[Puzzle, Path]) -> ImportCounts:
    """Copy `cached_inputs` and their answers into `workspace`, overwriting nothing."""
    counts = ImportCounts()
    for puzzle, cached_path in cached_inputs.items():
        try:
            input_path, text = workspace.get_input_path(puzzle), read_text(cached_path)
            if not text:
                raise UsageError("aocd's input is empty.")
            if not input_path.exists():
                workspace.prepare_private_path(input_path)
                create_if_missing(input_path, cached_path.read_bytes())
                counts.input_count += 1
            elif read_text(input_path) != text:
                raise UsageError(f"aocd's input differs from {format_path(input_path)}.")
            path_prefix = str(cached_path).removesuffix("_input.txt")
            _import_answers(workspace, puzzle, path_prefix, compute_sha256(text), counts)
        except UsageError as error:
            print_hint(redact_tokens(f"Skipped {puzzle}: {error}"))
    return counts


def _list_inputs(directory: Path) -> dict[Puzzle, Path]:
    matches = filter(None, map(INPUT_NAME_PATTERN.fullmatch, sorted(list_directory(directory))))
    return {Puzzle(int(match[1]), int(match[2])): directory / match[0] for match in matches}


def _import_answers(
    workspace: Workspace, puzzle: Puzzle, path_prefix: str, input_hash: str, counts: ImportCounts
) -> None:
    accepted_answers = {
        part: answer
        for part, letter in zip(puzzle.parts, PART_LETTERS, strict=False)
        if (answer := _read_optional_file(f"{path_prefix}{letter}_answer.txt").strip())
    }
    rejections = list(_iter_rejections(path_prefix))
    if not (accepted_answers or rejections):
        return
    with edit_answers_file(workspace.get_answers_path(puzzle)) as answers:
        for part, answer, verdict in rejections:
            stored = answers[input_hash, part]
            if answer not in (*dict(stored.rejected), stored.accepted, accepted_answers.get(part)):
                answers[input_hash, part] = stored.with_rejected_answer(answer, verdict)
                counts.rejected_count += 1
        for part, answer in accepted_answers.items():
            stored = answers[input_hash, part]
            if stored.expected in (None, answer):
                answers[input_hash, part] = stored.with_accepted_answer(answer)
                counts.accepted_count += stored.accepted is None
            else:
                print_hint(
                    f"Kept the stored answer {stored.expected} for part {part} of {puzzle}; "
                    f"aocd has {answer}."
                )


def _iter_rejections(path_prefix: str) -> Iterator[tuple[int, str, str]]:
    """Yield the part, the answer and the verdict of each rejected submission."""
    responses = []
    with suppress(ValueError, TypeError, KeyError):  # the file is missing or corrupt
        posts = json.loads(_read_optional_file(f"{path_prefix}_post.json"))
        responses += [(post["part"], str(post["value"]), str(post["message"])) for post in posts]
    for letter in PART_LETTERS:  # the format before aocd 2.0
        for line in _read_optional_file(f"{path_prefix}{letter}_bad_answers.txt").split("\n"):
            answer, _, message = line.partition(" ")
            responses.append((letter, answer, message))
    for letter, answer, message in responses:
        if letter in PART_LETTERS and answer and (match := REJECTION_PATTERN.search(message)):
            yield PART_LETTERS.index(letter) + 1, answer, match[1] or "wrong"


def _read_optional_file(path: str) -> str:
    return read_text(Path(path)) if Path(path).exists() else ""
