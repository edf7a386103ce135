"""The examples, inputs and stored answers that a puzzle's scripts need."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from aoc_hooks.errors import UsageError
from aoc_hooks.models.answer import StoredAnswer
from aoc_hooks.models.puzzle import PART_HEADINGS, Puzzle
from aoc_hooks.models.task import InputText
from aoc_hooks.workspace.answers import compute_sha256
from aoc_hooks.workspace.examples import ExampleCollection
from aoc_hooks.workspace.files import read_text
from aoc_hooks.workspace.paths import Workspace
from aoc_hooks.workspace.puzzle_data import PuzzleData


class PuzzleContext:
    """A view of `PuzzleData` in which an unreadable file is missing. The plan reports that file."""

    def __init__(self, workspace: Workspace, puzzle: Puzzle) -> None:
        self.workspace = workspace
        self.puzzle = puzzle
        self._data = PuzzleData(workspace, puzzle)

    @cached_property
    def examples(self) -> ExampleCollection:
        with suppress(UsageError):
            return self._data.read_examples()
        return ExampleCollection()

    @cached_property
    def personal_input(self) -> InputText | None:
        with suppress(UsageError):
            return self._data.read_personal_input()
        return None

    @cached_property
    def _stored_answers(self) -> Mapping[tuple[str, int], StoredAnswer]:
        with suppress(UsageError):
            return self._data.answers.entries
        return {}

    @cached_property
    def accepted_answers(self) -> dict[int, str]:
        """The accepted answers for the personal input, or for any if it is missing, as in CI."""
        if self._stored_answers and self.personal_input:
            return self.get_accepted_answers(self.personal_input)
        return {
            part: stored.accepted
            for (_, part), stored in self._stored_answers.items()
            if stored.accepted is not None
        }

    @property
    def is_part_two_unlocked(self) -> bool:
        """Whether the puzzle has a part 2, and the saved description does not show it as locked."""
        if 2 not in self.puzzle.parts:
            return False
        description_path = self.workspace.get_description_path(self.puzzle)
        with suppress(UsageError):
            if 1 not in self.accepted_answers and description_path.exists():
                return PART_HEADINGS[2] in read_text(description_path)
        return True

    def create_example_text(self, body: str) -> InputText:
        """Append the personal input's trailing newlines, on which some scripts depend."""
        personal_input = self.personal_input
        return InputText(body, personal_input.trailing_newlines if personal_input else "\n")

    def get_accepted_answers(self, text: InputText) -> dict[int, str]:
        stored_answers = self._get_stored_answers(text).items()
        return {part: stored.accepted for part, stored in stored_answers if stored.accepted}

    def get_expected_answers(
        self, text: InputText, params: Mapping[str, str] = frozendict()
    ) -> dict[int, str]:
        """Return the answers for `text` and `params`: stored, else declared, else drafted."""
        declared_answers = {
            part: expected.answer
            for example in sorted(self.examples.items, key=lambda example: not example.is_draft)
            if example.text == text.body and example.params == params
            for part, expected in example.expected.items()
            if expected.answer is not None
        }
        if params:  # stored answers belong to the default params
            return declared_answers
        stored_answers = self._get_stored_answers(text).items()
        return declared_answers | {
            part: stored.expected for part, stored in stored_answers if stored.expected
        }

    def find_text_with_answer(self, part: int) -> InputText | None:
        """Return an example without params, or else an input, whose `part` has a known answer."""
        texts = [self.create_example_text(example.text) for example in self.examples.items]
        with suppress(UsageError):
            texts += map(self._data.read_input, self._data.input_paths)
        return next((text for text in texts if part in self.get_expected_answers(text)), None)

    def build_aocd_metadata(
        self, text: InputText, params: Mapping[str, str] = frozendict()
    ) -> dict[str, Any]:
        examples = []
        for example in self.examples.items:
            answers = {part: expected.answer for part, expected in example.expected.items()}
            examples.append((example.text, answers.get(1), answers.get(2), example.params or None))
        return {
            "title": self.examples.title,
            "examples": examples,
            "expected": self.get_expected_answers(text, params),
            **self.puzzle._asdict(),
        }

    def _get_stored_answers(self, text: InputText) -> dict[int, StoredAnswer]:
        if not self._stored_answers:
            return {}
        sha256 = compute_sha256(text.body)
        return {part: self._stored_answers.get((sha256, part), StoredAnswer()) for part in (1, 2)}
