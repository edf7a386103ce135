"""Fetching for commands. The HTTP and HTML libraries are imported only if there is an account."""

from aoc_hooks.errors import CommandError, UsageError
from aoc_hooks.extensions.site.account import find_account, require_account
from aoc_hooks.models.puzzle import FetchMode, Puzzle
from aoc_hooks.reporting.terminal import print_hint, show_countdown
from aoc_hooks.session import Session
lazy from aoc_hooks.extensions.site.description import (
    print_saved_description,
    read_saved_description,
)
lazy from aoc_hooks.extensions.site.puzzle_sync import PuzzleSync

CLOCK_SKEW_SECONDS = 1  # a request before the site's unlock time would fail


def open_puzzle_sync(session: Session, puzzle: Puzzle) -> PuzzleSync:
    account = require_account()
    return PuzzleSync(session, puzzle.validate(), account)


def fetch_puzzle(session: Session, puzzle: Puzzle, wait: bool) -> None:
    sync = open_puzzle_sync(session, puzzle)
    if wait and puzzle.is_locked:
        show_countdown(f"{puzzle} unlocks", puzzle.unlock_time.timestamp() + CLOCK_SKEW_SECONDS)
    sync.fetch_input()
    sync.fetch_page()


def fetch_if_logged_in(session: Session, puzzle: Puzzle, mode: FetchMode) -> None:
    """Fetch for a command that can continue without the site, so that an error is only a hint."""
    try:
        if not find_account():
            if mode is FetchMode.START:
                print_hint(
                    "You are not logged in, so nothing is fetched or submitted. Run: aoc login"
                )
        elif mode is FetchMode.INPUT:
            open_puzzle_sync(session, puzzle).fetch_input()
        else:
            fetch_puzzle(session, puzzle, wait=mode is FetchMode.START)
    except UsageError as error:
        print_hint(str(error))
    if mode is FetchMode.START:
        print_saved_description(session.workspace, puzzle)


def fetch_and_print_description(session: Session, puzzle: Puzzle, part: int | None = None) -> None:
    """Print `part`, or the whole description. Fetch the page unless that text is saved."""
    workspace = session.workspace
    if not read_saved_description(workspace, puzzle, part or 2):
        try:
            open_puzzle_sync(session, puzzle).fetch_page()
        except UsageError as error:
            if not read_saved_description(workspace, puzzle, part):
                raise
            print_hint(f"Showing the saved description; part two was not fetched. {error}")
    if not print_saved_description(workspace, puzzle, part):
        raise CommandError(f"Part two of {puzzle} unlocks once part 1 is accepted. Run: aoc submit")
