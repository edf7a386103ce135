"""Watch for one solver: run it again on every save, and dispatch keys to the watch handlers."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from aoc_hooks.cli.execution import build_solver_plan, print_next_steps, protect_input_files
from aoc_hooks.cli.templates import find_unmodified_template
from aoc_hooks.errors import UsageError
from aoc_hooks.extensions.watch.event_loop import STATUS_WITHOUT_KEYBOARD, WatchLoop
from aoc_hooks.extensions.watch.handler import WatchHandler
from aoc_hooks.extensions.watch.unwatched_dependencies import UnwatchedDependencies
from aoc_hooks.extensions.watch.watched_files import WatchedFiles
from aoc_hooks.models.result import Case, Result, filter_case_results
from aoc_hooks.models.solver import Solver
from aoc_hooks.models.task import FileOpened, Instrument
from aoc_hooks.reporting.detail_reporter import DetailReporter
from aoc_hooks.reporting.keyboard import KeyReader
from aoc_hooks.reporting.terminal import clear_screen, get_terminal_width, print_hint, status_line
from aoc_hooks.runner.main_loop import Executor, PuzzlePlan, Runner
from aoc_hooks.runner.options import InputSelection, RunOptions
from aoc_hooks.runner.plan import Plan
from aoc_hooks.session import Session, require_puzzle
from aoc_hooks.workspace.config import CONFIG_FILE_NAME
lazy from aoc_hooks.extensions.watch.replay import ReplayExecutor, build_outcome_cache


@dataclass
class _RunState:
    plan: Plan
    reporter: DetailReporter
    start_time: float = field(default_factory=time.monotonic)
    displayed_count: int = 0  # results on the screen when the keyboard was last found idle


class Watcher(WatchLoop):
    """Watches one solver, and implements `WatchContext` for the handlers."""

    _run_state: _RunState  # valid while `runner` is set

    def __init__(self, session: Session, solver: Solver, options: RunOptions) -> None:
        super().__init__(session, WatchedFiles(self._list_expected_paths))
        self.solver = solver
        self.options = options
        self._puzzle = require_puzzle(solver)
        self._requested_inputs = options.inputs  # the key `e` toggles between this and none
        self._main_paths = solver.list_source_files()[:1]
        self._opened_paths: set[str] = set()
        self._unwatched_dependencies = UnwatchedDependencies(self.files)
        self._handlers: list[WatchHandler] = session.hooks.create_watch_handler(context=self)
        self.options = replace(
            options,
            instrument=Instrument.FILE_LOG,
            needs_control_run=any(handler.needs_control_run for handler in self._handlers),
        )

    @property
    def is_busy(self) -> bool:
        """Whether a case has no displayed result yet. A control run does not count."""
        if not (self.runner and self.is_running):
            return False
        results = self.runner.output.reported_results
        has_control_run = any(
            result.outcome and result.outcome.is_control_run_pending for result in results
        )
        return not (has_control_run and _has_all_results(results, self._run_state.plan.cases))

    def list_displayed_results(self) -> list[Result]:
        if not self.runner:
            return []
        displayed = self.runner.output.reported_results[: self._run_state.displayed_count]
        # A control run replaces the result of a case after that result was displayed.
        current_results = filter_case_results(self.runner.list_current_results())
        current_by_case: dict[object, Result] = {result.case: result for result in current_results}
        return [current_by_case.get(getattr(result, "case", None), result) for result in displayed]

    def has_displayed_part(self, part: int, ignore_drafts: bool) -> bool:
        if not self.runner or self.files.find_changed_paths():
            return False
        displayed = self.list_displayed_results()
        if self.runner.is_done and len(displayed) == len(self.runner.output.reported_results):
            return True
        required_cases = [
            case
            for case in self._run_state.plan.cases
            if case.part == part and (case.declared or case.input_info.is_personal)
            if not (ignore_drafts and case.input_info.is_draft)
        ]
        return _has_all_results(displayed, required_cases)

    def needs_confirmation_run(self) -> bool:
        if self.solver.has_untracked_dependencies:
            return True
        return self._unwatched_dependencies.has_possible_change()

    def rerun(self, clears_screen: bool = False) -> None:
        self._cancel_run()
        self._unwatched_dependencies = UnwatchedDependencies(self.files)
        self.files.take_changed_paths()
        if clears_screen:
            clear_screen()
        for handler in self._handlers:
            handler.on_run_start()
        self._start_run(reusable_results=[])

    def refresh_results(self) -> None:
        changed_paths = self.files.take_changed_paths()
        example_paths = set(map(str, self._run_state.plan.example_paths)) - self._opened_paths
        if not (self.runner and changed_paths <= example_paths):
            self.rerun()
            return
        results = self.runner.list_current_results()
        self._cancel_run()
        self._start_run(reusable_results=results)

    def _start_run(self, reusable_results: list[Result]) -> None:
        try:
            self._reload_session()
            self.solver = self.session.registry.refresh_solver(self.solver)
            self._main_paths = self.solver.list_source_files()[:1]
            plan = build_solver_plan(self.session, self.solver, self.options)
        except UsageError as error:
            print_hint(str(error))
            return
        protect_input_files(self.session, plan, self.options)
        self.files.add_paths(plan.example_paths)
        reporter = DetailReporter(
            self.session.options.verbose,
            with_progress=False,
            unmodified_template=find_unmodified_template(self.session, self.solver),
        )
        executor: Executor = self.pool
        if reusable_results:
            executor = ReplayExecutor(self.pool, build_outcome_cache(reusable_results, plan.cases))
        self._run_state = _RunState(plan, reporter)
        self.runner = Runner([PuzzlePlan([plan])], executor, reporter)
        self._advance_run(0)

    def _list_expected_paths(self) -> list[Path]:
        """Return the paths to watch besides those that the plan and the workers report."""
        workspace = self.session.workspace
        paths = [workspace.root / CONFIG_FILE_NAME, *self._main_paths]
        if isinstance(self._requested_inputs, Path):
            return [*paths, self._requested_inputs]
        with suppress(UsageError, OSError):  # the run reports the error
            paths += workspace.list_input_paths(self._puzzle)
        return paths

    def _on_file_access(self, event: FileOpened) -> None:
        self._unwatched_dependencies.add_access(event)

    def _on_file_opened(self, event: FileOpened) -> None:
        self._opened_paths.add(event.path)

    def _on_run_finish(self, results: list[Result]) -> None:
        print_next_steps(self.session, self._run_state.plan, self.options, results)
        if not self.files.find_changed_paths():
            for handler in self._handlers:
                with _print_usage_error():
                    handler.on_run_finish(results)

    def _on_quit(self) -> None:
        self._cancel_deferred_actions()

    def _process_events(self, read_keys: KeyReader | None) -> bool:
        keys = read_keys(0) if read_keys else []
        if "q" in keys:
            return False
        if self._detect_save():
            self.rerun(clears_screen=True)  # so `keys` cannot act on a stale result
        elif self.runner and not keys:
            self._run_state.displayed_count = len(self.runner.output.reported_results)
        if not read_keys:
            return True
        if keys:
            self._handle_key("escape" if "escape" in keys else keys[0], read_keys)
        elif not self._run_due_actions():
            return True
        if self.files.find_changed_paths():
            self.rerun()  # the text that a handler has just printed stays on the screen
        return self._discard_typeahead(read_keys)

    def _handle_key(self, key: str, read_keys: KeyReader) -> None:
        if key == "escape":
            self._cancel_deferred_actions()
        elif key == "enter":
            self.rerun(clears_screen=True)
        elif key == "e":
            are_inputs_off = self.options.inputs is InputSelection.NONE
            inputs = self._requested_inputs if are_inputs_off else InputSelection.NONE
            self.options = replace(self.options, inputs=inputs)
            self.rerun(clears_screen=True)
        else:
            for handler in self._handlers:
                with _print_usage_error():
                    handler.handle_key(key, read_keys)

    def _run_due_actions(self) -> bool:
        """Return whether any action was due."""
        due_handlers = [handler for handler in self._handlers if handler.has_due_action]
        for handler in due_handlers:
            with _print_usage_error():
                handler.run_due_action()
        return bool(due_handlers)

    def _discard_typeahead(self, read_keys: KeyReader) -> bool:
        """Discard the keys typed during an action, except Esc and `q`. Return False for `q`.

        A second `s` would otherwise submit the next part before the user has seen the verdict.
        """
        keys = read_keys(0)
        if "escape" in keys:
            self._cancel_deferred_actions()
        return "q" not in keys

    def _cancel_deferred_actions(self) -> None:
        for handler in self._handlers:
            handler.cancel_deferred_action()

    def _show_status(self, has_keyboard: bool) -> None:
        prefix = "".join(handler.status_prefix for handler in self._handlers)
        message = next(filter(None, (handler.status_message for handler in self._handlers)), None)
        if message:
            status_line.show_persistent(message, prefix)
        elif not self.is_busy:
            message = STATUS_WITHOUT_KEYBOARD
            if has_keyboard:
                message = "Watching.  " + self._format_key_help(f"{prefix}Watching.  ")
            status_line.show_persistent(message, prefix)
        elif elapsed_seconds := int(time.monotonic() - self._run_state.start_time):
            activity = self._run_state.reporter.status_suffix
            message = f"{prefix}Busy {elapsed_seconds} s{activity}.  "
            status_line.show(message + (self._format_key_help(message) if has_keyboard else ""))

    def _format_key_help(self, preceding_text: str) -> str:
        """Return the labels of the keys that fit on the status line after `preceding_text`."""
        labels = [handler.key_help for handler in self._handlers]
        if self._requested_inputs is not InputSelection.NONE:
            are_inputs_off = self.options.inputs is InputSelection.NONE
            labels.append("e inputs on" if are_inputs_off else "e inputs off")
        labels = [*filter(None, labels), "Enter rerun", "q quit"]
        available_width = (get_terminal_width(sys.stderr) or 80) - 1 - len(preceding_text)
        while len(labels) > 1 and len("  ".join(labels)) > available_width:
            del labels[-2]
        return "  ".join(labels)


def _has_all_results(results: list[Result], cases: list[Case]) -> bool:
    """Return whether every case has a result. An answer of unknown part covers both parts."""
    case_results = filter_case_results(results)
    finished_cases = {result.case for result in case_results}
    finished_inputs = [result.case.input_info for result in case_results if result.part is None]
    return all(case in finished_cases or case.input_info in finished_inputs for case in cases)


@contextmanager
def _print_usage_error() -> Iterator[None]:
    try:
        yield
    except UsageError as error:
        print_hint(str(error))
