"""The interface between watch and an extension that implements `create_watch_handler`."""

from typing import Protocol

from aoc_hooks.models.result import Result
from aoc_hooks.models.solver import Solver
from aoc_hooks.reporting.keyboard import KeyReader
from aoc_hooks.runner.options import RunOptions
from aoc_hooks.session import Session


class WatchContext(Protocol):
    """The watcher of one solver, as a handler sees it. Every run replaces the attributes."""

    session: Session
    solver: Solver
    options: RunOptions

    @property
    def is_running(self) -> bool:
        """Whether a task is still executing, including a control run."""

    def list_displayed_results(self) -> list[Result]:
        """Return the results that were displayed before the current key was pressed."""

    def has_displayed_part(self, part: int, ignore_drafts: bool) -> bool:
        """Return whether the examples and the personal input of `part` have displayed results.

        It is False if a file was saved after the run started.
        """

    def needs_confirmation_run(self) -> bool:
        """Return whether an unwatched dependency may have changed, so that an answer is stale."""

    def rerun(self) -> None:
        """Start a new run, without clearing the screen."""

    def refresh_results(self) -> None:
        """Evaluate the outcomes against the current examples and stored answers.

        Only new cases are executed, unless the solver or an input has changed.
        """


class WatchHandler:
    """Extra keys and status text for watch. A `UsageError` from a method is shown as a hint."""

    key_help = ""  # for the status line, such as "s submit"
    needs_control_run = False  # True if the handler may submit the answers

    @property
    def status_prefix(self) -> str:
        """Text at the start of the status line, such as a countdown."""
        return ""

    @property
    def status_message(self) -> str | None:
        """Text that replaces the default status line."""
        return None

    @property
    def has_due_action(self) -> bool:
        """Whether watch should call `run_due_action` now."""
        return False

    def run_due_action(self) -> None:
        """Run an action that an earlier key press deferred."""

    def cancel_deferred_action(self) -> None:
        """Discard the deferred action, because the user pressed Esc or is quitting."""

    def handle_key(self, key: str, read_keys: KeyReader) -> None:
        """Handle a key that watch does not use. `read_keys` reads the reply to a prompt."""

    def on_run_start(self) -> None:
        """Discard the state that belongs to the previous run."""

    def on_run_finish(self, results: list[Result]) -> None:
        """Process the results of a complete run, after which no file was saved."""
