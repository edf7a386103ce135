"""Assignment of the files that the entries match to puzzles, parts and solvers."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import zip_longest
from pathlib import Path

from aoc_hooks.extensions.scripts.entries import ScriptEntry
from aoc_hooks.extensions.scripts.patterns import (
    PathMatch,
    filter_solution_paths,
    find_files,
    get_placeholder_values,
)
from aoc_hooks.models.puzzle import Puzzle

# One solver's entry and path for each part. The key None is for a file that solves both parts.
type FileGroup = Mapping[int | None, tuple[ScriptEntry, str]]


def group_matches_by_puzzle(root: Path, entry: ScriptEntry) -> dict[Puzzle, list[PathMatch]]:
    """Return all files that match `entry.path`, by puzzle."""
    matches_by_puzzle: dict[Puzzle, list[PathMatch]] = defaultdict(list)
    for match in find_files(root, entry.path, {}):
        puzzle = Puzzle(entry.year or match.values["{year}"], entry.day or match.values["{day}"])
        matches_by_puzzle[puzzle].append(match)
    return matches_by_puzzle


def find_puzzle_matches(root: Path, entry: ScriptEntry, puzzle: Puzzle) -> list[PathMatch]:
    """Return the files of `puzzle` that match `entry.path`, without searching other puzzles."""
    if not entry.is_applicable(puzzle):
        return []
    return find_files(root, entry.path, get_placeholder_values(puzzle))


def filter_solution_matches(matches: list[PathMatch]) -> list[PathMatch]:
    """Exclude tests and similar files from one entry's matches for one puzzle."""
    if len(matches) <= 1:
        return matches
    solution_paths = filter_solution_paths([match.path for match in matches])
    return [match for match in matches if match.path in solution_paths]


def build_file_groups(matches_by_entry: Mapping[ScriptEntry, list[PathMatch]]) -> list[FileGroup]:
    """Return the files of each solver of one puzzle.

    If several entries match the same files for the same parts, the last entry applies.
    """
    groups = [
        group
        for entry, matches in matches_by_entry.items()
        for group in _group_entry_files(entry, filter_solution_matches(matches))
    ]
    if len(groups) <= 1:
        return groups
    merged_groups = _merge_parts(_apply_day_entries(groups))
    groups_by_paths = {
        tuple(dict.fromkeys(path for _, path in group.values())): group for group in merged_groups
    }
    return list(groups_by_paths.values())


def _group_entry_files(entry: ScriptEntry, matches: list[PathMatch]) -> list[FileGroup]:
    if "{part}" not in entry.path:
        return [dict.fromkeys(entry.parts, (entry, match.path)) for match in matches]
    paths_by_part = (
        [match.path for match in matches if match.values["{part}"] == part] for part in (1, 2)
    )
    return [
        {part: (entry, path) for part, path in enumerate(path_pair, 1) if path}
        for path_pair in zip_longest(*paths_by_part)
    ]


def _apply_day_entries(groups: list[FileGroup]) -> list[FileGroup]:
    """Remove the files of pattern entries for the parts that an entry with `day:` covers."""
    overridden_parts = {entry.part for group in groups for entry, _ in group.values() if entry.day}
    if None in overridden_parts or overridden_parts == {1, 2}:
        overridden_parts = {None, 1, 2}
    remaining_groups = (
        {
            part: (entry, path)
            for part, (entry, path) in group.items()
            if entry.day or part not in overridden_parts
        }
        for group in groups
    )
    return [group for group in remaining_groups if group]


def _merge_parts(groups: list[FileGroup]) -> list[FileGroup]:
    """Merge each single-part file with a file for the other part, or else for both parts."""
    merged_groups: list[FileGroup] = []
    for group in sorted(groups, key=lambda group: (None not in group, -len(group))):
        for index, target in enumerate(merged_groups):
            if _can_merge(group, target):
                merged_groups[index] = {**target, **group}
                break
        else:
            merged_groups.append(group)
    return [dict(sorted(group.items(), key=lambda item: item[0] or 0)) for group in merged_groups]


def _can_merge(group: FileGroup, target: FileGroup) -> bool:
    suffixes = {path.rpartition(".")[2] for _, path in (*group.values(), *target.values())}
    is_single_part = len(group) == 1 and None not in group
    return is_single_part and len(suffixes) == 1 and group.keys().isdisjoint(target)
