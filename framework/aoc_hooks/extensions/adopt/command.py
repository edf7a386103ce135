"""`aoc adopt`."""

import re
from pathlib import Path
from typing import Annotated

from typer import Context, Option

from aoc_hooks.cli import options
from aoc_hooks.cli.context import open_session
from aoc_hooks.errors import CommandError, UsageError
from aoc_hooks.extensions.adopt import aocd_cache
from aoc_hooks.extensions.adopt.layouts import MIN_DAY_COUNT
from aoc_hooks.extensions.adopt.missing_inputs import format_input_hints
from aoc_hooks.extensions.adopt.proposal import (
    UNKNOWN_CALL_REASON,
    UNKNOWN_YEAR_REASON,
    Proposal,
    ProposedEntry,
    build_proposal,
)
from aoc_hooks.extensions.adopt.repository import Repository
from aoc_hooks.extensions.scripts.config_key import SCRIPTS_KEY
from aoc_hooks.extensions.scripts.config_writer import add_entries, format_entry, format_list_items
from aoc_hooks.extensions.scripts.patterns import iter_user_files
from aoc_hooks.extensions.scripts.script_files import group_matches_by_puzzle
from aoc_hooks.loader.names import parse_package_name
from aoc_hooks.models.puzzle import YEAR_PATTERN, Puzzle
from aoc_hooks.reporting.formatting import format_count
from aoc_hooks.reporting.terminal import print_hint, print_line
from aoc_hooks.session import Session
from aoc_hooks.workspace.config import CONFIG_FILE_NAME
from aoc_hooks.workspace.files import format_path
from aoc_hooks.workspace.paths import Workspace

EXCLUDED_PATH_PREFIXES = ("answers/", "build/", "dist/", "target/")
NO_LAYOUT_MESSAGE = (
    f"No scripts were added: no path pattern matches runnable files for {MIN_DAY_COUNT} or more "
    f"days. Run this in the repository's root directory, or add an entry to {CONFIG_FILE_NAME}:\n"
    '  scripts:\n    - path: "{year}/day{day}.py"'
)


def adopt_scripts(
    context: Context,
    year: options.Year = None,
    aocd: Annotated[
        Path | None, Option(metavar="DIR", help="One account's directory in aocd's cache.")
    ] = None,
    workspace: options.WorkspaceDirectory = None,
) -> None:
    """Find this repository's scripts, and add them to config.yaml.

    \b
    aoc adopt
    aoc adopt --year 2022    if the paths have no year
    """
    session = open_session(context)
    root = session.workspace.root
    requested_inputs = _require_cached_inputs(aocd.expanduser()) if aocd else {}
    paths = _list_repository_paths(root)
    configured_paths = _find_configured_paths(session.workspace)
    default_year = year or _infer_default_year(session.workspace)
    proposal = build_proposal(root, paths, configured_paths, default_year)
    if proposal.entries:
        add_entries(root / CONFIG_FILE_NAME, [proposed.entry for proposed in proposal.entries])
        session = session.reload()
    has_entries = bool(session.workspace.config.get(SCRIPTS_KEY))
    if has_entries:
        _print_added_entries(proposal.entries)
    if requested_inputs or proposal.uses_aocd:
        _import_aocd_cache(session.workspace, requested_inputs or _find_default_cached_inputs())
    _print_suggestions(proposal, root / CONFIG_FILE_NAME, has_entries)
    if not (has_entries or requested_inputs):
        raise _create_empty_result_error(proposal)
    _print_missing_inputs(session, Repository(root, paths))
    print_hint("Next: aoc run --all")


def _list_repository_paths(root: Path) -> list[str]:
    return sorted(
        path
        for path in iter_user_files(root)
        if not (_is_in_plugin_package(path) or path.startswith(EXCLUDED_PATH_PREFIXES))
    )


def _is_in_plugin_package(path: str) -> bool:
    """Return True for a file of a plugin or of a year package."""
    return path.startswith("plugins/") and bool(parse_package_name(path.split("/")[1]))


def _find_configured_paths(workspace: Workspace) -> dict[str, Puzzle]:
    """Return the files that existing entries match, including those that `day:` overrides."""
    return {
        match.path: puzzle
        for entry in workspace.config.get(SCRIPTS_KEY)
        for puzzle, matches in group_matches_by_puzzle(workspace.root, entry).items()
        for match in matches
    }


def _infer_default_year(workspace: Workspace) -> int | None:
    """Return the year in the name of the root directory, or else `year:` from config.yaml."""
    match = re.search(rf"(?<!\d){YEAR_PATTERN}(?!\d)", workspace.root.name)
    return int(match[0]) if match else workspace.config.year


def _require_cached_inputs(directory: Path) -> dict[Puzzle, Path]:
    if cached_inputs := aocd_cache.find_cached_inputs(directory):
        return cached_inputs
    raise UsageError(
        f"--aocd {aocd_cache.redact_tokens(format_path(directory))} contains no file like "
        "2020_01_input.txt. Pass one account's directory in aocd's cache."
    )


def _find_default_cached_inputs() -> dict[Puzzle, Path]:
    try:
        return aocd_cache.find_cached_inputs(aocd_cache.get_default_cache_directory())
    except UsageError as error:
        print_hint(str(error))
        return {}


def _import_aocd_cache(workspace: Workspace, cached_inputs: dict[Puzzle, Path]) -> None:
    counts = aocd_cache.import_cache(workspace, cached_inputs)
    if counts != aocd_cache.ImportCounts():
        print_line(
            f"Imported from aocd's cache: {format_count(counts.input_count, 'input')}, "
            f"{format_count(counts.accepted_count, 'accepted answer')}, "
            f"{format_count(counts.rejected_count, 'rejected answer')}."
        )


def _print_added_entries(proposed_entries: list[ProposedEntry]) -> None:
    if not proposed_entries:
        print_line(f"No new scripts to add to {CONFIG_FILE_NAME}.")
        return
    print_line(f"Added to {CONFIG_FILE_NAME}:")
    for entry, day_count in proposed_entries:
        scope = f"day {entry.day}" if entry.day else format_count(day_count, "day")
        year_suffix = f" of {entry.year}" if entry.year else ""
        print_line("  ", (entry.path, "bold"), f"  {scope}{year_suffix}")
        for line in format_entry(entry).splitlines()[1:]:
            if not (entry.day or line.startswith("  year:")):
                print_line(f"  {line}")


def _print_suggestions(proposal: Proposal, config_path: Path, has_entries: bool) -> None:
    """Print the excluded files, and entries that can be pasted into `config_path` unchanged."""
    suggestions = [
        (f"Another language, not added. Check this entry, and add it to {CONFIG_FILE_NAME}:", entry)
        for entry in proposal.language_entries
    ] + [
        (f"Excluded: {', '.join(paths)}\n{reason}", entry)
        for reason, paths, entry in proposal.exclusions
    ]
    key_line = "" if has_entries else "scripts:\n"
    for message, entry in suggestions:
        print_hint(f"\n{message}")
        if entry:
            print_hint(key_line + format_list_items(config_path, [entry]).rstrip())


def _create_empty_result_error(proposal: Proposal) -> UsageError:
    reasons = {exclusion.reason for exclusion in proposal.exclusions}
    if UNKNOWN_YEAR_REASON in reasons:
        return UsageError("Nothing was added.")
    has_suggestion = UNKNOWN_CALL_REASON in reasons or proposal.language_entries
    return CommandError("Nothing was added." if has_suggestion else NO_LAYOUT_MESSAGE)


def _print_missing_inputs(session: Session, repository: Repository) -> None:
    workspace = session.workspace
    local_puzzles = {solver.puzzle for solver in session.registry.local_solvers if solver.puzzle}
    puzzles_without_input = []
    for puzzle in sorted(local_puzzles):
        try:
            if not workspace.get_input_path(puzzle).exists():
                puzzles_without_input.append(puzzle)
        except UsageError as error:
            print_hint(str(error))
    entries = workspace.config.get(SCRIPTS_KEY)
    for hint in format_input_hints(repository, entries, puzzles_without_input):
        print_hint(f"\n{hint}")
    if puzzles_without_input:
        print_hint(
            f"\nThe input is missing for {format_count(len(puzzles_without_input), 'day')}. "
            "To download inputs, run: aoc fetch --all"
        )
