"""Static analysis of how each script must be run, and the entries that result from it."""

import re
from collections import Counter, defaultdict
from posixpath import basename, dirname
from typing import NamedTuple

from aoc_hooks.extensions.adopt.arguments import infer_arguments
from aoc_hooks.extensions.adopt.calls import InferredCall, infer_call
from aoc_hooks.extensions.adopt.day_files import DayFile
from aoc_hooks.extensions.adopt.input_patterns import InputPatternFinder
from aoc_hooks.extensions.adopt.layouts import MIN_DAY_COUNT, PartKey, PuzzleDate, parse_part_word
from aoc_hooks.extensions.adopt.repository import Repository, SourceFile
from aoc_hooks.extensions.scripts.entries import Arguments, ScriptEntry
from aoc_hooks.extensions.scripts.patterns import generalize_path
from aoc_hooks.models.puzzle import Puzzle

MAX_RUNNER_COUNT = 20
RUNNER_NAME_PATTERN = re.compile("main|run|aoc|sol|base|cli")
MIN_COMMON_CALL_RATIO = 0.8
# A name such as input2.txt or t.txt does not match: in a single script, it may be a sample.
INPUT_NAME_PATTERN = re.compile(r"\D*(input|data|\{day\})\D*", re.IGNORECASE)
INPUT_VARIABLE_PATTERN = re.compile(r"\b(text|lines|path)\b")


class RunSettings(NamedTuple):
    """The entry settings that are inferred from one script's source code."""

    path: str
    key: PartKey
    puzzle: Puzzle
    opened_patterns: list[str]
    imports: set[str]
    call: str | Arguments
    args: Arguments | None
    is_certain: bool  # if False, `call` is only suggested
    identifiers: set[str]  # the script's identifiers; collected only if `is_certain` is False


class ScriptAnalyzer:
    def __init__(self, repository: Repository, day_files: dict[str, DayFile]) -> None:
        self.repository = repository
        self.input_finder = InputPatternFinder(repository)
        self.test_paths: dict[PuzzleDate, list[str]] = defaultdict(list)
        for path, key in day_files.values():
            if "test" in basename(path):
                self.test_paths[key.date].append(path)
        runner_paths = (
            path
            for path in repository.paths
            if path.endswith(".py")
            and path not in day_files
            and RUNNER_NAME_PATTERN.search(basename(path))
        )
        self.runner_paths = sorted(runner_paths, key=len)[:MAX_RUNNER_COUNT]

    def infer_settings(self, day_file: DayFile, layout: str) -> RunSettings:
        """Analyze a script whose year is known. `layout` is the pattern of its path."""
        path, key = day_file
        assert key.year
        puzzle = Puzzle(key.year, key.day)
        source, helpers = self.repository.get_source(path), self.repository.find_helpers(path)
        call, is_certain = InferredCall((), is_certain=True)
        if source.has_only_definitions:
            callers = self._get_sources(*self.runner_paths, *self.test_paths[key.date])
            call, is_certain = infer_call(source, key.part, self._get_sources(*helpers), callers)
        import_directories = set(helpers.values()) - {dirname(path), "", "src"}
        opened_patterns = []
        if not has_input_argument(call):
            opened_patterns = self.input_finder.find_opened_patterns(path, layout, puzzle)
        return RunSettings(
            path=path,
            key=key,
            puzzle=puzzle,
            opened_patterns=opened_patterns,
            imports={
                directory.replace(str(key.year), "{year}")
                for directory in import_directories
                if not _is_day_directory(directory, puzzle)
            },
            call=call,
            args=None if call or key.part else infer_arguments(source),
            is_certain=is_certain,
            identifiers=set() if is_certain else set(re.findall(r"\w+", source.text)),
        )

    def uses_aocd(self, script_path: str) -> bool:
        sources = self._get_sources(script_path, *self.repository.find_helpers(script_path))
        modules = (module for source in sources for module in source.imported_modules)
        return any(module.partition(".")[0] == "aocd" for module in modules)

    def build_common_entry(
        self,
        scripts: list[RunSettings],
        layout: str,
        is_single_year: bool,
        parent_layout: str | None = None,
    ) -> ScriptEntry | None:
        """Return the entry that suits most of `scripts`, or None if most calls are uncertain.

        `parent_layout` is the regular layout in whose directory an irregular file lies.
        """
        certain_scripts = [script for script in scripts if script.is_certain]
        if len(certain_scripts) * 2 < len(scripts):
            return None
        invocations = Counter((script.call, script.args) for script in certain_scripts)
        [((call, args), _)] = invocations.most_common(1)
        return ScriptEntry(
            path=layout,
            part=parse_part_word(layout),
            input=self.infer_common_input(scripts, parent_layout or layout, is_single_year),
            call=call,
            args=args,
            imports=merge_imports(scripts),
        )

    def build_day_entry(self, script: RunSettings, common_entry: ScriptEntry | None) -> ScriptEntry:
        """Return the entry for `script` alone, inheriting from `common_entry` where it fits."""
        if common_entry:
            input_pattern, imports = common_entry.input, common_entry.imports
        else:
            input_pattern = self.infer_common_input([script], script.path, is_single_year=False)
            imports = merge_imports([script])
        own_patterns = list(filter(_has_input_name, script.opened_patterns))
        has_own_input = len(own_patterns) == 1 and input_pattern not in script.opened_patterns
        if has_own_input and not (input_pattern and self._has_input_file(script, input_pattern)):
            input_pattern = own_patterns[0]
        return ScriptEntry(
            path=script.path,
            year=script.puzzle.year,
            day=script.puzzle.day,
            part=script.key.part,
            input=input_pattern,
            call=script.call,
            args=script.args,
            imports=imports,
        )

    def infer_common_input(
        self, scripts: list[RunSettings], layout: str, is_single_year: bool
    ) -> str | None:
        """Return the pattern that at least a third of `scripts` open, or else a data layout."""
        usages = [(script, pattern) for script in scripts for pattern in script.opened_patterns]
        usage_counts = Counter(pattern for _, pattern in usages)
        existing_counts = Counter(
            pattern for script, pattern in usages if self._has_input_file(script, pattern)
        )
        # The directory of a missing file is uncertain, so file names are counted first.
        name_counts = Counter(
            name for script in scripts for name in set(map(basename, script.opened_patterns))
        )

        def score_pattern(pattern: str) -> tuple[int, ...]:
            name_count = name_counts[basename(pattern)]
            return name_count, existing_counts[pattern], "{day}" in pattern, usage_counts[pattern]

        if best_pattern := max(usage_counts, key=score_pattern, default=None):
            is_common = name_counts[basename(best_pattern)] * 3 >= len(scripts)
            if is_common and (len(scripts) > 1 or _has_input_name(best_pattern)):
                return best_pattern
        dates = {script.key.date for script in scripts}
        return self.input_finder.infer_from_file_names(layout, dates, is_single_year)

    def _has_input_file(self, script: RunSettings, pattern: str) -> bool:
        return bool(self.input_finder.find_existing_path(pattern, script.puzzle, script.path))

    def _get_sources(self, *paths: str) -> list[SourceFile]:
        return [self.repository.get_source(path) for path in paths]


def has_input_argument(call: str | Arguments) -> bool:
    """Return True if the `call:` expressions pass the input, so that the script opens no file."""
    return bool(INPUT_VARIABLE_PATTERN.search("".join(call)))


def merge_imports(scripts: list[RunSettings]) -> tuple[str, ...]:
    return tuple(sorted({directory for script in scripts for directory in script.imports}))


def apply_common_call(scripts: list[RunSettings]) -> list[RunSettings]:
    """Replace uncertain calls by the call of nearly all `scripts`, which implies one runner."""
    call_counts = Counter(script.call for script in scripts if script.is_certain and script.call)
    [(common_call, count)] = call_counts.most_common(1) or [((), 0)]
    if count < max(MIN_DAY_COUNT, MIN_COMMON_CALL_RATIO * call_counts.total()):
        return scripts
    common_callees = _extract_callees(common_call)

    def is_compatible(script: RunSettings) -> bool:
        return _extract_callees(script.call) <= common_callees <= script.identifiers

    return [
        script._replace(call=common_call, is_certain=True)
        if not script.is_certain and is_compatible(script)
        else script
        for script in scripts
    ]


def _extract_callees(call: str | Arguments) -> set[str]:
    return set(re.findall(r"\w+(?=\()", "".join(call)))


def _has_input_name(pattern: str) -> bool:
    return bool(INPUT_NAME_PATTERN.fullmatch(basename(pattern)))


def _is_day_directory(directory: str, puzzle: Puzzle) -> bool:
    """Return True for a directory that the script adds to `sys.path` itself.

    Under `imports:`, it would also apply to every other day.
    """
    has_day_number = re.search(r"(?<!\d)\d\d?(?!\d)", basename(directory))
    return bool(has_day_number) or "{day}" in generalize_path(directory, puzzle)
