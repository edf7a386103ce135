"""The entries that `aoc adopt` proposes for a repository, and the files that it excludes."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from posixpath import basename, dirname, join
from typing import NamedTuple

from aoc_hooks.extensions.adopt.day_files import DayFile, find_day_files
from aoc_hooks.extensions.adopt.languages import iter_language_layouts
from aoc_hooks.extensions.adopt.layouts import (
    PartKey,
    PuzzleDate,
    find_solution_layouts,
    parse_part_word,
    select_layouts,
)
from aoc_hooks.extensions.adopt.other_events import (
    filter_advent_layouts,
    find_event_name,
    find_other_event_years,
    is_after_last_day,
)
from aoc_hooks.extensions.adopt.repository import Repository
from aoc_hooks.extensions.adopt.run_settings import (
    RunSettings,
    ScriptAnalyzer,
    apply_common_call,
    merge_imports,
)
from aoc_hooks.extensions.scripts.entries import ScriptEntry
from aoc_hooks.extensions.scripts.patterns import filter_solution_paths
from aoc_hooks.models.puzzle import Puzzle

UNKNOWN_YEAR_REASON = "Their paths contain no year. Pass it with: aoc adopt --year YYYY"
INVALID_SYNTAX_REASON = "They are not valid Python 3. To run the first with Python 2, add:"
UNKNOWN_CALL_REASON = (
    "They only define functions, and the code does not show their arguments. "
    "Check 'call:' in this entry, and add it:"
)
DUPLICATE_DAY_REASON = "Their day has another file. To run the first of these instead, add:"
NO_LAYOUT_REASON = "They follow no pattern that several days share. To run the first, add:"
AUXILIARY_REASON = "They are named like tests or helpers. If the first prints its answers, add:"
HELPER_MODULE_REASON = "They follow no pattern, and only define functions with no known call."
NAMED_EVENT_REASON = "Their paths name another event than Advent of Code: {name}"
LONGER_EVENT_REASON = (
    "Their numbers go past the last day of Advent of Code {year}, so they belong to another event."
)
NONEXISTENT_DAY_REASON = "Their day is after the last day of Advent of Code {year}."
# The parts that the irregularly named files of one day may cover. 0 is a file for both.
VALID_PART_COMBINATIONS = ([0], [1], [1, 2], [0, 2])


class ProposedEntry(NamedTuple):
    entry: ScriptEntry
    day_count: int


class Exclusion(NamedTuple):
    """Files that no proposed entry runs, for one reason."""

    reason: str
    paths: list[str]
    suggested_entry: ScriptEntry | None  # matches only files in `paths`


@dataclass
class Proposal:
    entries: list[ProposedEntry] = field(default_factory=list)
    language_entries: list[ScriptEntry] = field(default_factory=list)  # only suggested
    exclusions: list[Exclusion] = field(default_factory=list)
    uses_aocd: bool = False


def build_proposal(
    root: Path, paths: list[str], configured_paths: Mapping[str, Puzzle], default_year: int | None
) -> Proposal:
    """Propose entries for the files at `paths`, without running any.

    `configured_paths` already have an entry. `default_year` is for paths that contain no year.
    """
    event_names = {path: find_event_name(path) for path in paths if path not in configured_paths}
    repository = Repository(root, [path for path in paths if not event_names.get(path)])
    builder = _ProposalBuilder(repository, configured_paths, default_year)
    for path, event_name in event_names.items():
        if event_name and path.endswith(".py"):
            builder.exclude_path(path, NAMED_EVENT_REASON.format(name=event_name))
    return builder.build()


class _ProposalBuilder:
    def __init__(
        self,
        repository: Repository,
        configured_paths: Mapping[str, Puzzle],
        default_year: int | None,
    ) -> None:
        self.repository = repository
        self.configured_paths = configured_paths
        self.default_year = default_year
        python_paths = [path for path in repository.paths if path.endswith(".py")]
        self.layouts = find_solution_layouts(python_paths, default_year)
        self.day_files = find_day_files(python_paths, default_year)
        self.analyzer = ScriptAnalyzer(repository, self.day_files)
        self.proposal = Proposal()
        self.script_paths = {path for path in configured_paths if path.endswith(".py")}
        self.excluded_paths: set[str] = set()
        self.covered_dates: set[PuzzleDate] = {configured_paths[path] for path in self.script_paths}

    def build(self) -> Proposal:
        selected_layouts = select_layouts(filter_advent_layouts(self.layouts), self.covered_dates)
        for layout, keys in selected_layouts.items():
            self._add_layout(layout, keys)
            self.covered_dates.update(key.date for key in keys)
        self._exclude_longer_events()
        self._add_irregular_days([*selected_layouts, *filter(self._is_configured, self.layouts)])
        self._exclude_remaining_files()
        self._suggest_other_languages()
        self.proposal.uses_aocd = any(map(self.analyzer.uses_aocd, self.script_paths))
        return self.proposal

    def exclude_path(
        self, path: str, reason: str, suggested_entry: ScriptEntry | None = None
    ) -> None:
        """Add `path` to the exclusion for `reason`, which keeps its first suggested entry."""
        self.excluded_paths.add(path)
        if exclusion := self._get_exclusion(reason):
            exclusion.paths.append(path)
        else:
            self.proposal.exclusions.append(Exclusion(reason, [path], suggested_entry))

    def _get_exclusion(self, reason: str) -> Exclusion | None:
        exclusions = self.proposal.exclusions
        return next((exclusion for exclusion in exclusions if exclusion.reason == reason), None)

    def _is_handled(self, path: str) -> bool:
        return path in self.script_paths or path in self.excluded_paths

    def _add_layout(self, layout: str, keys: list[PartKey]) -> None:
        paths_by_key = self.layouts[layout]
        if any(key.year is None for key in keys):
            for path in (path for key in keys for path in paths_by_key[key]):
                self.script_paths.add(path)
                self.exclude_path(path, UNKNOWN_YEAR_REASON)
            return
        scripts = apply_common_call(
            [
                self.analyzer.infer_settings(DayFile(path, key), layout)
                for key in keys
                for path in self._filter_scripts(paths_by_key[key])
            ]
        )
        scripts_by_year: dict[int, list[RunSettings]] = defaultdict(list)
        for script in sorted(scripts, key=lambda script: script.puzzle.year):
            scripts_by_year[script.puzzle.year].append(script)
        common_entries = {
            year: self.analyzer.build_common_entry(year_scripts, layout, len(scripts_by_year) == 1)
            for year, year_scripts in scripts_by_year.items()
        }
        # In these years, the pattern would also match an unselected file, or apply a wrong call.
        unsafe_years = {key.year for key in paths_by_key.keys() - keys}
        for year, entry in common_entries.items():
            is_certain = all(script.is_certain for script in scripts_by_year[year])
            if not entry or (entry.call and not is_certain):
                unsafe_years.add(year)
        safe_entries = {
            year: entry
            for year, entry in common_entries.items()
            if entry and year not in unsafe_years
        }
        self._add_pattern_entries(safe_entries, scripts_by_year, can_merge=not unsafe_years)
        for year, year_scripts in scripts_by_year.items():
            for script in year_scripts:
                is_only_match = filter_solution_paths(paths_by_key[script.key]) == [script.path]
                is_matched = year in safe_entries and is_only_match
                self._add_script(script, common_entries[year], is_matched)
        self._exclude_unknown_calls(layout, scripts, common_entries)

    def _filter_scripts(self, paths: list[str]) -> list[str]:
        """Exclude one day's tests, and the helper modules beside a script."""
        paths = filter_solution_paths(paths)
        if len(paths) == 1:
            return paths
        sources = map(self.repository.get_source, paths)
        return [source.path for source in sources if not source.has_only_definitions] or paths

    def _add_pattern_entries(
        self,
        entries_by_year: dict[int, ScriptEntry],
        scripts_by_year: dict[int, list[RunSettings]],
        can_merge: bool,
    ) -> None:
        """Add one entry for all years if they agree and `can_merge` is True, or else one each."""
        day_counts = {
            year: len({script.puzzle for script in scripts_by_year[year]})
            for year in entries_by_year
        }
        entries = entries_by_year.values()
        invocations = {replace(entry, input=None, imports=()) for entry in entries}
        input_patterns = {entry.input for entry in entries if entry.input}
        if can_merge and len(invocations) == 1 and len(input_patterns) <= 1:
            [entry] = invocations
            merged_entry = replace(
                entry,
                year=None if "{year}" in entry.path else min(entries_by_year),
                input=min(input_patterns, default=None),
                imports=tuple(sorted({path for entry in entries for path in entry.imports})),
            )
            self.proposal.entries.append(ProposedEntry(merged_entry, sum(day_counts.values())))
            return
        for year, entry in entries_by_year.items():
            year_entry = _limit_to_year(entry, year)
            self.proposal.entries.append(ProposedEntry(year_entry, day_counts[year]))

    def _add_script(
        self, script: RunSettings, common_entry: ScriptEntry | None, is_matched: bool
    ) -> None:
        """Add an entry with `day:`, unless `common_entry` matches the script and suits it."""
        day_entry = self.analyzer.build_day_entry(script, common_entry)
        is_covered = is_matched and common_entry and _is_equivalent(day_entry, common_entry, script)
        self.script_paths.add(script.path)
        if not self.repository.get_source(script.path).tree:
            self.exclude_path(script.path, INVALID_SYNTAX_REASON, _convert_to_python2(day_entry))
        elif script.is_certain and not is_covered:
            self.proposal.entries.append(ProposedEntry(day_entry, 1))

    def _exclude_unknown_calls(
        self, layout: str, scripts: list[RunSettings], common_entries: dict[int, ScriptEntry | None]
    ) -> None:
        """Exclude the uncertain `scripts`, with the widest entry that affects no other file."""
        uncertain_scripts = [script for script in scripts if not script.is_certain]
        if not uncertain_scripts:
            return
        first_script = uncertain_scripts[0]
        year = first_script.puzzle.year
        entry = self.analyzer.build_day_entry(first_script, common_entries[year])
        paths = [script.path for script in uncertain_scripts]
        overridden_paths = {item.entry.path for item in self.proposal.entries if item.entry.day}
        affected_years = {
            key.year
            for key, matched_paths in self.layouts[layout].items()
            if not {*paths, *overridden_paths}.issuperset(filter_solution_paths(matched_paths))
        }
        if not common_entries[year] and year not in affected_years:
            is_single_year = len(common_entries) == 1
            entry = ScriptEntry(
                path=layout,
                part=parse_part_word(layout),
                input=self.analyzer.infer_common_input(uncertain_scripts, layout, is_single_year),
                call=first_script.call,
                imports=merge_imports(uncertain_scripts),
            )
            if "{part}" in layout:
                entry = replace(entry, call=_collect_part_calls(uncertain_scripts))
            if affected_years or "{year}" not in layout:
                entry = _limit_to_year(entry, year)
        self.proposal.exclusions.append(Exclusion(UNKNOWN_CALL_REASON, paths, entry))

    def _exclude_longer_events(self) -> None:
        for paths_by_key in self.layouts.values():
            other_event_years = find_other_event_years(paths_by_key)
            for key, paths in paths_by_key.items():
                if key.year in other_event_years:
                    self._exclude_unhandled_paths(paths, LONGER_EVENT_REASON.format(year=key.year))

    def _exclude_unhandled_paths(self, paths: list[str], reason: str) -> None:
        for path in paths:
            if not self._is_handled(path):
                self.exclude_path(path, reason)

    def _is_configured(self, layout: str) -> bool:
        """Return True if config.yaml has entries for most files of `layout`."""
        path_lists = self.layouts[layout].values()
        configured_count = sum(paths[0] in self.configured_paths for paths in path_lists)
        return configured_count > len(path_lists) / 2

    def _add_irregular_days(self, parent_layouts: list[str]) -> None:
        """Add each day whose files have irregular names, in the directory of a parent layout."""
        files_by_date: dict[PuzzleDate, dict[str, DayFile]] = defaultdict(dict)
        for path, day_file in self.day_files.items():
            key = day_file.key
            is_new_day = key.year and key.date not in self.covered_dates
            is_excluded = path in self.excluded_paths or is_after_last_day(key)
            if is_new_day and day_file.is_solution and not is_excluded:
                files_by_date[key.date][path] = day_file
        for files_by_path in files_by_date.values():
            day_files = [files_by_path[path] for path in self._filter_scripts(list(files_by_path))]
            parts = sorted(day_file.key.part or 0 for day_file in day_files)
            matching_layouts = (
                layout
                for layout in parent_layouts
                if all(day_file.is_in_layout_directory(layout) for day_file in day_files)
            )
            parent_layout = next(matching_layouts, None)
            if parent_layout and parts in VALID_PART_COMBINATIONS:
                for day_file in day_files:
                    self._add_irregular_file(day_file, parent_layout)

    def _add_irregular_file(self, day_file: DayFile, parent_layout: str) -> None:
        layout = join(dirname(parent_layout), basename(day_file.path))
        script = self.analyzer.infer_settings(day_file, layout)
        common_entry = self.analyzer.build_common_entry([script], layout, False, parent_layout)
        self._add_script(script, common_entry, is_matched=False)
        if not script.is_certain:
            entry = self.analyzer.build_day_entry(script, None)
            self.proposal.exclusions.append(Exclusion(UNKNOWN_CALL_REASON, [script.path], entry))

    def _exclude_remaining_files(self) -> None:
        helper_paths = {
            path for script in self.script_paths for path in self.repository.find_helpers(script)
        }
        for path, day_file in self.day_files.items():
            is_covered = day_file.key.date in self.covered_dates
            is_irrelevant = not day_file.is_solution and (is_covered or day_file.is_package)
            if not (is_irrelevant or self._is_handled(path) or path in helper_paths):
                self._exclude_day_file(day_file, is_covered)

    def _exclude_day_file(self, day_file: DayFile, is_covered: bool) -> None:
        path, key = day_file
        if not key.year:
            self.exclude_path(path, UNKNOWN_YEAR_REASON)
        elif is_after_last_day(key):
            self.exclude_path(path, NONEXISTENT_DAY_REASON.format(year=key.year))
        elif not (script := self.analyzer.infer_settings(day_file, path)).is_certain:
            self.exclude_path(path, HELPER_MODULE_REASON)
        else:
            reason = NO_LAYOUT_REASON if day_file.is_solution else AUXILIARY_REASON
            reason = DUPLICATE_DAY_REASON if is_covered else reason
            entry = None if self._get_exclusion(reason) else self._suggest_day_entry(script)
            self.exclude_path(path, reason, entry)

    def _suggest_day_entry(self, script: RunSettings) -> ScriptEntry:
        entry = self.analyzer.build_day_entry(script, None)
        return entry if self.repository.get_source(script.path).tree else _convert_to_python2(entry)

    def _suggest_other_languages(self) -> None:
        paths = [path for path in self.repository.paths if path not in self.configured_paths]
        for layout_paths, entry in iter_language_layouts(paths, self.default_year):
            if entry:
                self.proposal.language_entries.append(entry)
            else:
                self._exclude_unhandled_paths(layout_paths, UNKNOWN_YEAR_REASON)


def _limit_to_year(entry: ScriptEntry, year: int) -> ScriptEntry:
    return replace(entry, path=entry.path.replace("{year}", str(year)), year=year)


def _convert_to_python2(entry: ScriptEntry) -> ScriptEntry:
    command = ("python2", "{file}", *(entry.args or ()))
    return replace(entry, call=(), args=None, imports=(), command=command)


def _collect_part_calls(scripts: list[RunSettings]) -> tuple[str, ...]:
    """Return the expression of the first script for each part, for single-part `scripts`."""
    calls_by_part = {script.key.part or 0: str(script.call) for script in reversed(scripts)}
    return tuple(call for _, call in sorted(calls_by_part.items()))


def _is_equivalent(day_entry: ScriptEntry, common_entry: ScriptEntry, script: RunSettings) -> bool:
    """Return True if both entries run `script` identically. The last day has no part 2 call."""
    call_count = len(script.puzzle.parts) if isinstance(day_entry.call, tuple) else None
    return (
        day_entry.input == common_entry.input
        and day_entry.args == common_entry.args
        and day_entry.call[:call_count] == common_entry.call[:call_count]
    )
