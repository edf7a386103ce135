"""The public facade for extensions, scripts and notebooks.

The imports are lazy, because `from aoc_hooks import *` loads this module in a worker, whose
interpreter may lack the libraries of the host process.
"""

from contextlib import closing, suppress
from os import PathLike
from pathlib import Path

from aoc_hooks.errors import UsageError
from aoc_hooks.models.public import AnswerInfo, ResultInfo, SolverInfo
lazy from aoc_hooks.models.answer import StoredAnswer
lazy from aoc_hooks.models.puzzle import FIRST_YEAR, Puzzle
lazy from aoc_hooks.models.solver import Solver, filter_valid_solvers
lazy from aoc_hooks.reporting.result_info import create_result_info
lazy from aoc_hooks.runner.batch import run_batch
lazy from aoc_hooks.runner.missing_solvers import select_with_missing_solvers
lazy from aoc_hooks.runner.options import RunOptions, RunScope
lazy from aoc_hooks.runner.registry import SolverFilter
lazy from aoc_hooks.runner.reporter import Reporter
lazy from aoc_hooks.session import Session, default_workspace_directory
lazy from aoc_hooks.workspace.files import format_path
lazy from aoc_hooks.workspace.puzzle_data import PuzzleData


def open_workspace(directory: str | PathLike[str] | None = None) -> WorkspaceApi:
    """Open the workspace at `directory`, or by default the one that `aoc` would use.

    Raise `UsageError` if the directory does not exist or its config.yaml is invalid.
    """
    return WorkspaceApi(
        Session(Path(directory) if directory else default_workspace_directory.get())
    )


class WorkspaceApi:
    """A workspace, as `open_workspace` returns it. No method prints or contacts the site."""

    def __init__(self, session: Session) -> None:
        self._session = session

    @property
    def root(self) -> Path:
        return self._session.workspace.root

    def list_solvers(self) -> list[SolverInfo]:
        """Return the valid solvers that `aoc run --all` would run, without importing any."""
        solvers = filter_valid_solvers(self._session.reload().registry.select(SolverFilter()))
        return [self._describe_solver(solver) for solver in solvers]

    def get_answers(self, year: int, day: int) -> dict[int, AnswerInfo]:
        """Return the stored answers of the personal input, with a key for each part of the puzzle.

        If the input file is missing, as in a public clone, return the answers of the input that
        the site accepted. Raise `UsageError` if a file is unreadable, or if that input is unknown.
        """
        puzzle = Puzzle(year, day)
        if year < FIRST_YEAR or not 1 <= day <= puzzle.last_day:
            raise UsageError(f"There is no puzzle with year={year} and day={day}.")
        data = PuzzleData(self._session.workspace, puzzle)
        stored_answers = _find_personal_answers(data) if data.answers.entries else {}
        answers = {}
        for part in puzzle.parts:
            stored = stored_answers.get(part, StoredAnswer())
            is_accepted = stored.accepted is not None
            answers[part] = AnswerInfo(answer=stored.expected, is_accepted=is_accepted)
        return answers

    def run_solvers(self, year: int | None = None, day: int | None = None) -> list[ResultInfo]:
        """Run the matching solvers as `aoc run --all` does, and return the results of `--json`.

        Raise `UsageError` if no solver matches.
        """
        session = self._session.reload()
        workspace = session.workspace
        solvers = select_with_missing_solvers(
            session.registry, workspace, [SolverFilter(year, day)]
        )
        options = RunOptions(scope=RunScope.MULTIPLE_PUZZLES)
        with closing(session.launcher), session.create_pool() as pool:
            summary = run_batch(workspace, solvers, options, pool, Reporter())
        return [create_result_info(result) for result in summary.results]

    def _describe_solver(self, solver: Solver) -> SolverInfo:
        title = ""
        with suppress(UsageError):  # a run reports an invalid examples file
            title = PuzzleData(self._session.workspace, solver.puzzle).read_examples(solver).title
        return SolverInfo(
            year=solver.puzzle.year,
            day=solver.puzzle.day,
            plugin=solver.name,
            title=title,
            source=solver.source.name,
            path=solver.path,
        )


def _find_personal_answers(data: PuzzleData) -> dict[int, StoredAnswer]:
    if data.personal_input_path.exists():
        return data.get_personal_answers()
    entries = data.answers.entries
    accepted_hashes = {key[0] for key, stored in entries.items() if stored.accepted is not None}
    if len(accepted_hashes) > 1:
        raise UsageError(
            f"{format_path(data.personal_input_path)} is missing, and {data.puzzle} has accepted "
            f"answers for several inputs. Run: aoc fetch {data.puzzle.cli_argument}"
        )
    return {part: stored for (sha256, part), stored in entries.items() if sha256 in accepted_hashes}
