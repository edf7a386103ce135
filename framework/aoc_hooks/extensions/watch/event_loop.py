"""The event loop that the watchers of one puzzle and of many puzzles share."""

from abc import ABC, abstractmethod
from importlib import import_module
from pathlib import Path

from aoc_hooks.errors import UsageError
from aoc_hooks.extensions.watch.watched_files import WatchedFiles
from aoc_hooks.models.result import Result
from aoc_hooks.models.task import AccessKind, FileOpened
from aoc_hooks.reporting.keyboard import KeyReader, open_keyboard
from aoc_hooks.reporting.terminal import print_hint
from aoc_hooks.runner.main_loop import PuzzleFinished, Runner
from aoc_hooks.session import Session
from aoc_hooks.workspace.paths import get_cache_directory

STATUS_WITHOUT_KEYBOARD = "Watching for a save. Ctrl-C stops."


class WatchLoop(ABC):
    """Advances one run at a time, and lets a subclass react to saves and keys in between."""

    poll_interval_seconds = 0.01

    def __init__(self, session: Session, files: WatchedFiles) -> None:
        self.session = session
        self.files = files
        self.pool = session.create_pool()
        self._cache_directory = get_cache_directory(session.workspace.root)
        self.runner: Runner | None = None  # the latest run's runner; None if it could not complete

    @property
    def is_running(self) -> bool:
        return self.runner is not None and not self.runner.is_done

    @property
    def is_busy(self) -> bool:
        """Whether the user is still waiting for a result."""
        return self.is_running

    def run_until_quit(self) -> None:
        import_module("psutil")  # cancelling a run needs it, and must not wait for the import
        with self.pool, open_keyboard() as read_keys:
            self.rerun()
            try:
                while True:
                    self._advance_run(self.poll_interval_seconds)
                    self._show_status(has_keyboard=read_keys is not None)
                    if not self._process_events(read_keys):
                        return
            except KeyboardInterrupt:
                if self.runner and self.is_busy:
                    self.runner.finish()
                raise
            finally:
                self._on_quit()

    @abstractmethod
    def rerun(self) -> None:
        """Cancel the current run, and start a complete one."""

    @abstractmethod
    def _show_status(self, has_keyboard: bool) -> None:
        """Draw the status line."""

    @abstractmethod
    def _process_events(self, read_keys: KeyReader | None) -> bool:
        """Process file changes and key presses. Return False if the user pressed `q`."""

    @abstractmethod
    def _on_file_opened(self, event: FileOpened) -> None:
        """Record that a solver of the current run depends on a file."""

    @abstractmethod
    def _on_run_finish(self, results: list[Result]) -> None:
        """Process the results of a complete run."""

    def _on_file_access(self, event: FileOpened) -> None:  # noqa: B027 (optional)
        """Process any access by a solver, including one whose path is not watched."""

    def _on_puzzle_finish(self, results: list[Result]) -> None:  # noqa: B027 (optional)
        """Process the results of one puzzle."""

    def _on_quit(self) -> None:  # noqa: B027 (optional)
        """Clean up before the terminal is restored."""

    def _advance_run(self, timeout_seconds: float) -> None:
        runner = self.runner
        if not runner or runner.is_done:
            self.pool.poll(timeout_seconds)  # it sleeps, and raises a deferred KeyboardInterrupt
            return
        try:
            events = runner.advance(timeout_seconds)
        except UsageError as error:
            self._cancel_run()
            print_hint(str(error))
            return
        for event in events:
            if isinstance(event, PuzzleFinished):
                self._on_puzzle_finish(event.results)
                continue
            self._on_file_access(event)
            if _is_watchable(event, self._cache_directory):
                self.files.add_opened_file(event)
                self._on_file_opened(event)
        if runner.is_done:
            results = runner.finish().results
            self.session.launcher.prespawn_workers()
            self.session.report_results(results)
            self._on_run_finish(results)

    def _detect_save(self) -> bool:
        """Return whether a file was changed by anything but a solver."""
        if not self.files.find_changed_paths():
            return False
        self._advance_run(0)  # a worker may have reported that the solver wrote the file
        return bool(self.files.find_changed_paths())

    def _cancel_run(self) -> None:
        if self.runner:
            self.runner.cancel()
        self.runner = None

    def _reload_session(self) -> None:
        self.session = self.session.reload()
        self.pool.reconfigure(self.session.workspace, self.session.jobs)


def _is_watchable(event: FileOpened, cache_directory: Path) -> bool:
    """Return False for a path whose change during a run is not a save by the user."""
    if event.kind is not AccessKind.METADATA or event.is_write:
        return event.kind is not AccessKind.UNTRACKED
    if event.signature is not None:
        return False  # the file was only probed, and a subprocess may rewrite it in every run
    # The first run creates the cache directory and its parents, after a worker has probed them.
    path = Path(event.path)
    return not (cache_directory.is_relative_to(path) or path.is_relative_to(cache_directory))
