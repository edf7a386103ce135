"""The state of one command: the workspace, its solvers, the launcher and the hooks."""

import os
from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path

from aoc_hooks.errors import CommandError, UsageError
from aoc_hooks.models.puzzle import Puzzle
from aoc_hooks.models.result import Result
from aoc_hooks.models.solver import BrokenSolver, Solver
from aoc_hooks.plugin_manager import get_plugin_manager, load_extension_packages
from aoc_hooks.reporting.terminal import print_hint
from aoc_hooks.runner.registry import SolverFilter, SolverRegistry, get_discovery_errors
from aoc_hooks.workers.launcher import Launcher
from aoc_hooks.workers.pool import WorkerPool
from aoc_hooks.workspace.config import read_config
from aoc_hooks.workspace.paths import Workspace, find_workspace_root
lazy from aoc_hooks.extension_packages import detach_stdout
lazy from aoc_hooks.models.public import SubmissionInfo
lazy from aoc_hooks.reporting.result_info import create_result_info

# The value of `aoc --workspace DIR COMMAND`, for a command that calls `open_workspace()`.
default_workspace_directory: ContextVar[Path | None] = ContextVar("workspace", default=None)


@dataclass(frozen=True, kw_only=True)
class SessionOptions:
    """The command-line options that apply to every run of a command."""

    as_json: bool = False
    verbose: bool = False
    jobs: int | None = None


class Session:
    def __init__(
        self,
        directory: Path | None,
        launcher: Launcher | None = None,
        options: SessionOptions | None = None,
    ) -> None:
        """Open the workspace at `directory`, or the one that contains the current directory."""
        self.hooks = get_plugin_manager().hook
        root = find_workspace_root(directory)
        extension_keys = list(chain.from_iterable(self.hooks.register_config_keys()))
        self.workspace = Workspace(root, read_config(root, extension_keys), self.hooks)
        self.launcher = launcher or Launcher()
        self.options = options or SessionOptions()
        self.jobs = self.options.jobs or self.workspace.config.jobs or os.process_cpu_count() or 1

    @cached_property
    def registry(self) -> SolverRegistry:
        solvers = chain.from_iterable(self.hooks.find_solvers(workspace=self.workspace))
        return SolverRegistry(list(solvers), self.workspace.config.year)

    def create_pool(self, size: int | None = None, for_debugger: bool = False) -> WorkerPool:
        return WorkerPool(self.launcher, self.workspace, size or self.jobs, for_debugger)

    def reload(self) -> Session:
        """Return a new session that reads config.yaml and discovers the solvers again."""
        return Session(self.workspace.root, self.launcher, self.options)

    def report_results(self, results: Sequence[Result]) -> None:
        """Pass the results of a finished run to the installed extensions."""
        packages = load_extension_packages()
        if packages and self.options.as_json:
            detach_stdout()  # the document is complete
        for package in packages:
            for result in results:
                if not package.call_hook("report_result", result=create_result_info(result)):
                    break  # one message is enough

    def report_submission(self, puzzle: Puzzle, part: int, answer: str, is_accepted: bool) -> None:
        """Pass a verdict to the installed extensions. It must be stored already."""
        submission = SubmissionInfo(
            year=puzzle.year, day=puzzle.day, part=part, answer=answer, is_accepted=is_accepted
        )
        for package in load_extension_packages():
            package.call_hook("report_submission", submission=submission)

    def select_solver(self, solver_filter: SolverFilter) -> Solver:
        """Return the puzzle's first solver, or without a day the solver that was edited last."""
        if solver_filter.day or solver_filter.name:
            first, *others = self.select_puzzle_solvers(solver_filter)
        else:
            first, others = self._require_last_edited_solver(solver_filter.year), []
        for message in get_discovery_errors(self.registry.solvers):
            print_hint(message)
        if others := self.registry.exclude_bundled(others):
            names = ", ".join(other.name for other in others)
            print_hint(f"This day also has {names}. Select one with --plugin.")
        return first

    def select_puzzle_solvers(self, solver_filter: SolverFilter) -> list[Solver]:
        if not (solver_filter.day or solver_filter.name):
            solver_filter = SolverFilter(
                *self._require_last_edited_solver(solver_filter.year).puzzle
            )
        solvers = self.registry.select(solver_filter)
        if any(solver.puzzle != solvers[0].puzzle for solver in solvers):
            raise UsageError(
                f"Solvers of several days are named {solver_filter.name}. Pass --year and --day."
            )
        return solvers

    def select_puzzle(self, solver_filter: SolverFilter) -> Puzzle:
        """Return the puzzle for a command that needs no solver, if a day is given."""
        if solver_filter.day:
            return self.registry.resolve_puzzle(solver_filter.year, solver_filter.day)
        return require_puzzle(self.select_puzzle_solvers(solver_filter)[0]).validate()

    def _require_last_edited_solver(self, year: int | None) -> Solver:
        if solver := self.registry.find_last_edited_solver(year):
            return solver
        raise UsageError("No day was given, and the workspace has no solver. Pass one: --day 11")


def require_puzzle(solver: Solver) -> Puzzle:
    if isinstance(solver, BrokenSolver):
        raise CommandError(solver.message)
    return solver.puzzle
