"""The client of adventofcode.com: login, downloads, draft examples and submissions."""

from typing import TYPE_CHECKING

from aoc_hooks import hookimpl
lazy from aoc_hooks.extensions.site.fetching import fetch_if_logged_in
lazy from aoc_hooks.extensions.site.watch_handler import SiteWatchHandler
lazy from aoc_hooks.models.puzzle import FetchMode, Puzzle
lazy from aoc_hooks.session import Session

if TYPE_CHECKING:
    from aoc_hooks.extensions.watch.handler import WatchContext


@hookimpl
def register_commands() -> dict[str, str]:
    return {
        "login": f"{__name__}.login_command:store_session_token",
        "fetch": f"{__name__}.fetch_command:fetch_puzzles",
        "read": f"{__name__}.read_command:read_puzzle",
        "submit": f"{__name__}.submit_command:submit_answer",
    }


@hookimpl
def fetch_puzzle_data(session: Session, puzzle: Puzzle, mode: FetchMode) -> None:
    fetch_if_logged_in(session, puzzle, mode)


@hookimpl
def create_watch_handler(context: WatchContext) -> SiteWatchHandler:
    return SiteWatchHandler(context)
