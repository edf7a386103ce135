"""The hooks of a plugin, which solves one puzzle, and the hooks of an extension.

A plugin's hook may add params: arguments with defaults, which an example or `--param` sets.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any
lazy from pathlib import Path

from pluggy import HookimplMarker, HookspecMarker

if TYPE_CHECKING:
    from aoc_hooks.extensions.watch.handler import WatchContext, WatchHandler
    from aoc_hooks.models.public import ResultInfo, SubmissionInfo
    from aoc_hooks.models.puzzle import FetchMode, Puzzle
    from aoc_hooks.models.solver import Solver
    from aoc_hooks.runner.options import RunOptions
    from aoc_hooks.runner.registry import SolverFilter
    from aoc_hooks.session import Session
    from aoc_hooks.workspace.config import ConfigKey
    from aoc_hooks.workspace.paths import Workspace

hookimpl = HookimplMarker("aoc_hooks")
hookspec = HookspecMarker("aoc_hooks")


@hookspec(firstresult=True)
def parse(text: str) -> object:
    """Convert the input to `data`, once for each part. Without this hook, `data` is the text.

    The text has `\\n` line ends, and no byte-order mark or trailing newlines.
    """


@hookspec(firstresult=True)
def part1(data: object) -> int | float | str | None:
    """Return the answer to part 1: an int, a whole float or a str. None means unwritten."""


@hookspec(firstresult=True)
def part2(data: object) -> int | float | str | None:
    """Return the answer to part 2, as `part1` does."""


@hookspec(firstresult=True)
def solve(data: object) -> Iterable[int | float | str | None] | None:
    """Answer both parts in one pass, instead of `part1` and `part2`: yield each, or return both.

    A yielded answer is shown at once. If only part 1 is requested, the hook is not resumed.
    """


@hookspec(firstresult=True)
def frames(data: object) -> Iterable[object] | None:
    """Yield the frames that `aoc show` plays, as text or Rich renderables."""


class FinderHooks:
    """The hook of a module in the entry point group `aoc_hooks.finders`."""

    @hookspec
    def find_solvers(self, workspace: Path) -> Iterable[object] | None:
        """Return a `Program` for each solver of this kind in the workspace. Run none of them.

        Every command calls this hook, so it should be fast.
        """


class ExtensionHooks:
    """The hooks of a module in the entry point group `aoc_hooks.extensions`."""

    @hookspec
    def register_commands(self) -> dict[str, str] | None:
        """Map each command's name to its typer command function, as `module:function`.

        The module is imported only if the command is run or listed.
        """

    @hookspec
    def report_result(self, result: ResultInfo) -> None:
        """Receive each result after a run has finished, in the order of `--json`."""

    @hookspec
    def report_submission(self, submission: SubmissionInfo) -> None:
        """Receive an answer that the site has accepted or rejected, after its verdict is stored."""


class InternalHooks:
    """The hooks that only the built-in extensions implement. They may change in any release."""

    @hookspec
    def register_config_keys(self) -> list[ConfigKey[Any]] | None:
        """Return the top-level keys that the extension adds to config.yaml."""

    @hookspec
    def find_solvers(self, workspace: Workspace) -> list[Solver] | None:
        """Return the solvers of one kind, without importing or running any."""

    @hookspec(firstresult=True)
    def find_input_path(self, workspace: Workspace, puzzle: Puzzle) -> Path | None:
        """Return the path of the personal input, if it belongs outside inputs/.

        If that file does not exist, an existing file in inputs/ takes precedence.
        """

    @hookspec(firstresult=True)
    def get_solver_template(self, workspace: Workspace, puzzle: Puzzle) -> dict[Path, str] | None:
        """Return the source files of a new solver of the kind `script`, by path. Write nothing.

        Return None if config.yaml has no entry that a new script could follow.
        """

    @hookspec(firstresult=True)
    def configure_solver_template(self, workspace: Workspace, puzzle: Puzzle) -> str | None:
        """Edit config.yaml, if necessary, so that `get_solver_template` has an entry to follow.

        Return the path pattern of the added entry, or None if config.yaml is unchanged.
        """

    @hookspec
    def fetch_puzzle_data(self, session: Session, puzzle: Puzzle, mode: FetchMode) -> None:
        """Download what `mode` names, if possible. Report a failure as a hint, and do not raise."""

    @hookspec(firstresult=True)
    def run_watch_loop(
        self,
        session: Session,
        solvers: list[Solver],
        solver_filters: list[SolverFilter],
        options: RunOptions,
    ) -> bool | None:
        """Run `solvers`, which `solver_filters` selected, on every save. Return True on quit."""

    @hookspec
    def create_watch_handler(self, context: WatchContext) -> WatchHandler | None:
        """Return a handler that adds keys and status text to the watch of a single solver."""
