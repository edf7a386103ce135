"""Watch for many puzzles: a save reruns only the solvers that depend on the saved file."""

import os
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from aoc_hooks.cli.execution import create_summary_reporter
from aoc_hooks.errors import UsageError
from aoc_hooks.extensions.watch.event_loop import STATUS_WITHOUT_KEYBOARD, WatchLoop
from aoc_hooks.extensions.watch.watched_files import WatchedFiles
from aoc_hooks.models.result import Result, filter_case_results
from aoc_hooks.models.solver import Solver
from aoc_hooks.models.task import FileOpened, Instrument, ResultKind
from aoc_hooks.reporting.formatting import format_count
from aoc_hooks.reporting.keyboard import KeyReader
from aoc_hooks.reporting.terminal import clear_screen, print_hint, print_line, status_line
from aoc_hooks.runner.batch import iter_puzzle_plans
from aoc_hooks.runner.main_loop import Runner
from aoc_hooks.runner.missing_solvers import select_with_missing_solvers
from aoc_hooks.runner.options import RunOptions
from aoc_hooks.runner.plan import Plan, build_plan
from aoc_hooks.runner.registry import SolverFilter
from aoc_hooks.session import Session
from aoc_hooks.workspace.config import CONFIG_FILE_NAME
from aoc_hooks.workspace.files import list_directory
from aoc_hooks.workspace.history import read_durations

# A stat() takes a few microseconds, so scans use a few percent of a core at any workspace size.
SCAN_INTERVAL_SECONDS_PER_PATH = 150e-6
# Discovery repeats while watch is idle, to find added and removed solvers.
MIN_DISCOVERY_INTERVAL_SECONDS = 0.5
MAX_DISCOVERY_CPU_SHARE = 0.03


@dataclass
class _SolverState:
    solver: Solver
    is_stale: bool = True  # it has not finished a run since a dependency changed
    dependencies: set[str] = field(default_factory=set)
    input_paths: list[Path] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)

    @property
    def has_failure(self) -> bool:
        return any(not result.status.is_ok for result in self.results)

    @property
    def has_unconfirmed_answer(self) -> bool:
        """Whether an answer is checked only by comparison with the puzzle's other solvers."""
        input_results = filter_case_results(self.results, ResultKind.INPUT)
        return any(result.answer and result.expected is None for result in input_results)


class MultiPuzzleWatcher(WatchLoop):
    poll_interval_seconds = 0.02

    def __init__(
        self, session: Session, solver_filters: list[SolverFilter], options: RunOptions
    ) -> None:
        super().__init__(session, WatchedFiles(self._list_input_directory_entries))
        self._solver_filters = solver_filters
        self._options = replace(options, instrument=Instrument.FILE_LOG)
        self._states: dict[str, _SolverState] = {}
        self._config_path = session.workspace.root / CONFIG_FILE_NAME
        self._input_directories: set[Path] = set()
        self._last_scan_time = self._next_discovery_time = 0.0
        self.files.add_paths([self._config_path])

    def rerun(self) -> None:
        self.files.take_changed_paths()
        for state in self._states.values():
            state.is_stale = True
        self._run_stale_solvers()

    def _process_events(self, read_keys: KeyReader | None) -> bool:
        keys = read_keys(0) if read_keys else []
        if "enter" in keys:
            self._cancel_run()
            clear_screen()
            self.rerun()
        elif self._is_scan_due() and self._detect_save():
            if affected_states := self._find_affected_states(self.files.take_changed_paths()):
                self._rerun_states(affected_states)
        elif not self.is_running and self._detect_solver_change():
            self._rerun_states([])
        return "q" not in keys

    def _rerun_states(self, states: list[_SolverState]) -> None:
        self._cancel_run()
        clear_screen()
        for state in states:
            state.is_stale = True
        self._run_stale_solvers()

    def _detect_solver_change(self) -> bool:
        """Return whether a solver was added or removed. Return False until a discovery is due."""
        if time.monotonic() < self._next_discovery_time:
            return False
        start_cpu_seconds = time.process_time()
        try:
            names = {solver.name for solver in self._select_solvers(self.session.reload())}
        except UsageError:  # the save that caused the error starts a run, which reports it
            names = set(self._states)
        interval_seconds = (time.process_time() - start_cpu_seconds) / MAX_DISCOVERY_CPU_SHARE
        interval_seconds = max(interval_seconds, MIN_DISCOVERY_INTERVAL_SECONDS)
        self._next_discovery_time = time.monotonic() + interval_seconds
        return names != self._states.keys()

    def _select_solvers(self, session: Session) -> list[Solver]:
        return select_with_missing_solvers(
            session.registry, session.workspace, self._solver_filters
        )

    def _is_scan_due(self) -> bool:
        now = time.monotonic()
        if now - self._last_scan_time < len(self.files) * SCAN_INTERVAL_SECONDS_PER_PATH:
            return False
        self._last_scan_time = now
        return True

    def _find_affected_states(self, changed_paths: set[str]) -> list[_SolverState]:
        states = list(self._states.values())
        if str(self._config_path) in changed_paths:
            return states
        changed_directories = {Path(path).parent for path in changed_paths}
        may_have_new_input = not changed_directories.isdisjoint(self._input_directories)
        return [
            state
            for state in states
            if not state.dependencies.isdisjoint(changed_paths)
            or (may_have_new_input and self._list_input_paths(state.solver) != state.input_paths)
        ]

    def _run_stale_solvers(self) -> None:
        """Run the stale solvers, which include those that a cancelled run did not finish."""
        try:
            self._reload_session()
            self._refresh_solvers()
            self.session.workspace.protect_inputs()
            solvers = [state.solver for state in self._states.values() if state.is_stale]
            if not solvers:  # the only change is a removed solver
                return
            reporter = create_summary_reporter(self.session, solvers, self._options)
            puzzle_plans = iter_puzzle_plans(
                solvers,
                read_durations(self.session.workspace.root),
                lambda group: [self._build_tracked_plan(solver) for solver in group],
            )
            self.runner = Runner(puzzle_plans, self.pool, reporter)
        except UsageError as error:
            print_hint(str(error))

    def _refresh_solvers(self) -> None:
        """Select the solvers from the reloaded session, and mark the new ones as stale."""
        previous_states, states = self._states, {}
        for solver in self._select_solvers(self.session):
            state = previous_states.get(solver.name) or _SolverState(solver)
            states[solver.name] = replace(state, solver=solver)
        self._states = states
        changed_puzzles = {
            state.solver.puzzle
            for name, state in (previous_states | states).items()
            if state.is_stale or name not in states
        }
        for state in states.values():
            if state.solver.puzzle in changed_puzzles and state.has_unconfirmed_answer:
                state.is_stale = True
        root = self.session.workspace.root
        years = {state.solver.puzzle.year for state in states.values()}
        self._input_directories = {root / f"inputs/{year}" for year in years}

    def _build_tracked_plan(self, solver: Solver) -> Plan:
        """Build the plan, and replace the solver's dependencies with the files that it uses."""
        workspace, state = self.session.workspace, self._states[solver.name]
        # Paths are added before they are read, so that a save in between counts as a change.
        paths = [*solver.list_source_files()[:1], *workspace.get_examples_paths(solver)]
        state.input_paths = self._list_input_paths(solver)
        paths += [*state.input_paths, workspace.get_answers_path(solver.puzzle)]
        self.files.add_paths(paths)
        plan = build_plan(solver, workspace, self._options)
        self.files.add_paths(plan.example_paths)
        state.dependencies = set(map(str, [*paths, *plan.example_paths]))
        return plan

    def _list_input_directory_entries(self) -> list[str]:
        """Return the paths of the text files in inputs/, so that a new input is a change."""
        paths = []
        for directory in self._input_directories:
            with suppress(UsageError):  # the run reports the error
                names = (name for name in list_directory(directory) if name.endswith(".txt"))
                paths += [f"{directory}{os.sep}{name}" for name in names]
        return paths

    def _list_input_paths(self, solver: Solver) -> list[Path]:
        """Return the path of the personal input, even if it is missing, and the existing inputs."""
        workspace, puzzle = self.session.workspace, solver.puzzle
        with suppress(UsageError, OSError):  # the run reports the error
            if puzzle:
                return [workspace.get_input_path(puzzle), *workspace.list_input_paths(puzzle)]
        return []

    def _on_file_opened(self, event: FileOpened) -> None:
        self._states[event.solver_name].dependencies.add(event.path)

    def _on_puzzle_finish(self, results: list[Result]) -> None:
        for name in {result.solver.name for result in results}:
            state = self._states[name]
            state.is_stale = False
            state.results = [result for result in results if result.solver.name == name]

    def _on_run_finish(self, results: list[Result]) -> None:
        reported_names = {result.solver.name for result in results}
        earlier_failures = []
        for name, state in self._states.items():
            if state.is_stale:  # it ran, and has neither examples nor inputs
                state.is_stale, state.results = False, []
            if state.has_failure and name not in reported_names:
                earlier_failures.append(name)
        if earlier_failures:
            print_line(("Still failing: " + "\n               ".join(earlier_failures), "red"))

    def _show_status(self, has_keyboard: bool) -> None:
        if self.is_running:
            return  # the reporter shows a progress bar
        solver_count = format_count(len(self._states), "solver")
        message = f"Watching {solver_count}.  Enter rerun all  q quit"
        status_line.show_persistent(message if has_keyboard else STATUS_WITHOUT_KEYBOARD, "")
