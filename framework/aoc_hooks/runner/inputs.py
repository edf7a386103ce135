"""The inputs and stored answers that the options of a run select."""

from pathlib import Path
from typing import NamedTuple

from aoc_hooks.errors import UsageError
from aoc_hooks.models.answer import StoredAnswer
from aoc_hooks.models.error_pages import describe_error_page
from aoc_hooks.models.location import Location
from aoc_hooks.models.result import Result, Status
from aoc_hooks.models.solver import Solver
from aoc_hooks.models.task import InputInfo, InputText, ResultKind
from aoc_hooks.runner.options import InputSelection, RunOptions
from aoc_hooks.workspace.answers import AnswersFile, compute_sha256
from aoc_hooks.workspace.files import format_path, read_input_text, read_stdin
from aoc_hooks.workspace.puzzle_data import PuzzleData


class LoadedInput(NamedTuple):
    input_info: InputInfo
    text: InputText


def get_input_error(path: Path, text: InputText) -> str | None:
    """Return an error message if `text`, the content of `path`, cannot be a puzzle input."""
    if not text.body or text.body.isspace():  # most solvers would return 0
        return f"{format_path(path)} is empty. Paste the input into it, or delete it."
    if error_page := describe_error_page(text.body):
        return (
            f"{format_path(path)} contains {error_page} instead of a puzzle input. "
            "Paste the input into it, or delete it and run aoc fetch."
        )
    return None


class SelectedInputs:
    """The inputs that `options.inputs` selects, with their stored answers.

    An unreadable workspace file is added to `errors`. An unreadable `--input` raises `UsageError`.
    """

    def __init__(self, solver: Solver, puzzle_data: PuzzleData, options: RunOptions) -> None:
        self.items: list[LoadedInput] = []
        self.errors: list[Result] = []
        self._solver = solver
        self._puzzle_data = puzzle_data
        self._options = options
        self._answers: AnswersFile | None = None
        if options.inputs is not InputSelection.NONE:
            self._load_inputs(options.inputs)
            if not options.params:  # stored answers are valid only for the default params
                self._load_answers()
        self.personal = next((item for item in self.items if item.input_info.is_personal), None)

    def get_stored_answer(self, loaded_input: LoadedInput | None, part: int) -> StoredAnswer:
        if self._answers is None or loaded_input is None:
            return StoredAnswer()
        return self._answers[loaded_input.input_info.sha256, part]

    def find_unchecked_answers(self) -> Result | None:
        """Return an `unchecked` result if the input of the stored answers is missing or changed."""
        options = self._options
        should_check = options.compare_with_stored and options.inputs is InputSelection.ALL
        if not should_check or self._answers is None or self.errors:
            return None
        answered_hashes = self._answers.answered_input_hashes
        if answered_hashes <= {item.input_info.sha256 for item in self.items}:
            return None
        path = self._puzzle_data.personal_input_path
        day_argument = self._solver.puzzle.cli_argument
        if not self.personal:
            message = (
                f"{format_path(path)} is missing, so the stored answers are not checked. "
                f"Get it with:\n  aoc fetch {day_argument}\n"
                "Where there are no inputs, as in CI, use aoc check."
            )
        elif self.personal.input_info.sha256 not in answered_hashes:
            message = (
                f"The stored answers are for a different input than {format_path(path)}. "
                f"If the file is correct, record its answers:\n  aoc record {day_argument}\n"
                f"If not, delete it and fetch it again:\n  aoc fetch {day_argument}"
            )
        else:
            return None
        return self._create_result(Status.UNCHECKED, message, path.name)

    def _load_inputs(self, selection: InputSelection | Path) -> None:
        if isinstance(selection, Path):
            self._add_input(selection, read_input_text(selection), is_personal=False)
        elif selection is InputSelection.STDIN:
            self._add_input(Path("stdin"), read_stdin(), is_personal=False)
        else:
            try:
                self._load_workspace_inputs(selection)
            except UsageError as error:
                self.errors.append(self._create_result(Status.BAD_INPUT, str(error)))

    def _load_workspace_inputs(self, selection: InputSelection) -> None:
        paths = self._puzzle_data.input_paths
        personal_path = self._puzzle_data.personal_input_path
        if selection is InputSelection.PERSONAL:
            paths = [path for path in paths if path == personal_path]
        elif selection is InputSelection.FIRST:
            paths = paths[:1]
        for path in paths:
            try:
                text = self._puzzle_data.read_input(path)
            except UsageError as error:
                self.errors.append(self._create_result(Status.BAD_INPUT, str(error), path.name))
            else:
                self._add_input(path, text, is_personal=path == personal_path)

    def _add_input(self, path: Path, text: InputText, is_personal: bool) -> None:
        if message := get_input_error(path, text):
            self.errors.append(self._create_result(Status.BAD_INPUT, message, path.name))
            return
        input_info = InputInfo(
            kind=ResultKind.INPUT,
            name=path.name,
            location=Location(format_path(path)),
            params=self._options.params,
            sha256=compute_sha256(text.body),
            is_personal=is_personal,
        )
        self.items.append(LoadedInput(input_info, text))

    def _load_answers(self) -> None:
        try:
            self._answers = self._puzzle_data.answers
        except UsageError as error:
            if self._options.compare_with_stored:
                self.errors.append(self._create_result(Status.ERROR, str(error)))

    def _create_result(self, status: Status, message: str, name: str | None = None) -> Result:
        return Result(
            solver=self._solver, kind=ResultKind.INPUT, status=status, message=message, name=name
        )
