"""Loads a puzzle's examples, inputs and stored answers."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from aoc_hooks.errors import UsageError
from aoc_hooks.models.answer import StoredAnswer
from aoc_hooks.models.puzzle import Puzzle
from aoc_hooks.models.solver import Solver
from aoc_hooks.models.task import InputText
from aoc_hooks.workspace.answers import AnswersFile, compute_sha256
from aoc_hooks.workspace.examples import ExampleCollection
from aoc_hooks.workspace.files import format_path, read_input_text
from aoc_hooks.workspace.paths import Workspace


class PuzzleData:
    """A snapshot that reads each file on first use. An unreadable file raises `UsageError`."""

    def __init__(self, workspace: Workspace, puzzle: Puzzle) -> None:
        self.workspace = workspace
        self.puzzle = puzzle
        self._input_texts: dict[Path, InputText] = {}

    @cached_property
    def personal_input_path(self) -> Path:
        return self.workspace.get_input_path(self.puzzle)

    @cached_property
    def input_paths(self) -> list[Path]:
        """The inputs that exist, the personal input first."""
        return self.workspace.list_input_paths(self.puzzle)

    @cached_property
    def answers(self) -> AnswersFile:
        return AnswersFile(self.workspace.get_answers_path(self.puzzle))

    def read_input(self, path: Path) -> InputText:
        if path not in self._input_texts:
            self._input_texts[path] = read_input_text(path)
        return self._input_texts[path]

    def read_personal_input(self) -> InputText | None:
        """Return the personal input, or None if its file does not exist."""
        path = self.personal_input_path
        return self.read_input(path) if path.exists() else None

    def get_personal_answers(self) -> dict[int, StoredAnswer]:
        """Return what is stored for the personal input, by part."""
        if not (self.personal_input_path.exists() and self.answers.entries):
            return {part: StoredAnswer() for part in (1, 2)}
        sha256 = compute_sha256(self.read_input(self.personal_input_path).body)
        return {part: self.answers[sha256, part] for part in (1, 2)}

    def read_examples(self, solver: Solver | None = None) -> ExampleCollection:
        """Return the examples of `solver`, or without one those that the puzzle's solvers share."""
        if solver:
            return ExampleCollection().read(*self.workspace.get_examples_paths(solver))
        return ExampleCollection().read(self.workspace.get_shared_examples_path(self.puzzle))

    def read_example_files(self, paths: Sequence[Path], examples: ExampleCollection) -> None:
        """Add the examples in `paths` to `examples`, which keeps what was read before an error."""
        examples.read(*paths)
        shared_path = self.workspace.get_shared_examples_path(self.puzzle)
        if shared_path in paths:
            for path in self.workspace.find_misnamed_examples(self.puzzle):
                action = "Move its examples into" if shared_path.exists() else "Rename it to"
                raise UsageError(f"{format_path(path)} is not read. {action} {shared_path.name}.")

    def collect_example_answers(self, solvers: Iterable[Solver]) -> frozenset[str]:
        """Return every answer that an example declares. An invalid examples file is skipped."""
        paths = [self.workspace.get_shared_examples_path(self.puzzle)]
        for solver in solvers:
            paths += self.workspace.get_examples_paths(solver)
        examples = ExampleCollection()
        for path in dict.fromkeys(paths):
            with suppress(UsageError):
                examples.read(path)
        declared = (answer for example in examples.items for answer in example.expected.values())
        return frozenset(expected.answer for expected in declared if expected.answer)
