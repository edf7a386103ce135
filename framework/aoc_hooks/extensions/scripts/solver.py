"""A puzzle's scripts as a solver."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from pathlib import Path

from aoc_hooks.extensions.scripts.patterns import expand_pattern, find_import_directories
from aoc_hooks.extensions.scripts.script_files import FileGroup
from aoc_hooks.models.puzzle import Puzzle
from aoc_hooks.models.solver import SolverSource, TaskCoroutine
from aoc_hooks.models.task import (
    AccessKind,
    ControlRunFinished,
    FileOpened,
    Instrument,
    Outcome,
    OutcomeKind,
    PartFinished,
    ResultKind,
    SolverLoaded,
    Task,
    create_error_outcome,
)
from aoc_hooks.runtime.instruments import get_stat_signature
from aoc_hooks.workspace.paths import Workspace
lazy from aoc_hooks.extensions.scripts.building import Build, create_build, run_build
lazy from aoc_hooks.extensions.scripts.control_run import run_control
lazy from aoc_hooks.extensions.scripts.evaluation import ScriptEvaluator
lazy from aoc_hooks.extensions.scripts.execution import Script
lazy from aoc_hooks.extensions.scripts.params import (
    find_missing_variables,
    list_param_variables,
    read_sources,
)
lazy from aoc_hooks.extensions.scripts.puzzle_context import PuzzleContext

SCRIPT_SOURCE = SolverSource(2, "script", is_local=True)


class ScriptSolver:
    examples_file = None

    def __init__(
        self, workspace: Workspace, puzzle: Puzzle, files: FileGroup, build_token: str = ""
    ) -> None:
        """Create a solver. Solvers with the same `build_token` share their builds."""
        self.workspace = workspace
        self.puzzle = puzzle
        self.files = files
        self.build_token = build_token
        self.source = SCRIPT_SOURCE
        self.other_files: list[Path] = []  # additional source files, which watch also observes
        self.aliases = list(dict.fromkeys(file for _, file in files.values()))
        self.name = _format_solver_name(self.aliases)

    @property
    def path(self) -> Path:
        return self.workspace.root / self.aliases[0]

    @property
    def has_untracked_dependencies(self) -> bool:
        return any(entry.command or entry.build for entry, _ in self.files.values())

    def list_source_files(self) -> list[Path]:
        return [self.workspace.root / file for file in self.aliases] + self.other_files

    @cached_property
    def builds(self) -> list[Build]:
        builds = (
            create_build(entry, self.workspace.root, file, self.puzzle, part)
            for part, (entry, file) in self.files.items()
            if entry.build
        )
        return list(dict.fromkeys(builds))

    @cached_property
    def _evaluators(self) -> dict[int | None, ScriptEvaluator]:
        context = PuzzleContext(self.workspace, self.puzzle)
        part_without_file = next((3 - part for part in self.files if part), None)
        return {
            part: ScriptEvaluator(
                Script(context, entry, file, part, single_value_part=part_without_file),
                source_paths=[self.workspace.root / file, *self.other_files],
            )
            for part, (entry, file) in self.files.items()
        }

    def load(self, task: Task) -> TaskCoroutine:
        if task.params:
            source = read_sources(self.list_source_files())
            if variables := find_missing_variables(task.params, source):
                message = (
                    f"--param has no effect: {self.name} does not contain {', '.join(variables)}. "
                    "Read the param from that environment variable."
                )
                if known_variables := list_param_variables(source):
                    message += f" The script contains {', '.join(known_variables)}."
                return Outcome(kind=OutcomeKind.BAD_PARAM, message=message)
        if task.instrument is Instrument.FILE_LOG:
            yield from self._iter_dependencies()
        if entry_error := self._get_entry_error(task):
            return create_error_outcome(entry_error)
        for build in self.builds:
            if failure := (yield from run_build(build, self.workspace, self.build_token, task)):
                return failure
        yield SolverLoaded(is_single_pass=list(self.files) == [None])
        return Outcome(kind=OutcomeKind.ANSWERED)

    def solve(self, task: Task) -> TaskCoroutine:
        first_part = task.parts[0]
        evaluator = self._evaluators.get(first_part) or self._evaluators.get(None)
        if not evaluator or (
            first_part not in self.puzzle.parts and evaluator.script.is_for_each_part
        ):
            message = f"there is no code for part {first_part}"
            return Outcome(kind=OutcomeKind.UNWRITTEN, message=message)
        if task.input_info and task.input_info.kind is ResultKind.EXAMPLE:
            if task.params and (variables := find_missing_variables(task.params, evaluator.source)):
                message = (
                    f"it has params, and {evaluator.script.file} does not contain "
                    f"{', '.join(variables)}. {_format_param_hint(evaluator.script, variables[0])}"
                )
                return Outcome(kind=OutcomeKind.SKIPPED, message=message)
            task = replace(task, text=evaluator.context.create_example_text(task.text.body))
        result = yield from evaluator.run_task(task)
        outcomes = _merge_unknown_parts((yield from evaluator.evaluate_result(task, result)))
        *earlier_parts, last_part = outcomes
        accepted = evaluator.context.get_accepted_answers(task.text)
        unverified_answers = {
            part: outcome.answer.text
            for part, outcome in outcomes.items()
            if outcome.answer and outcome.answer.text != accepted.get(part)
        }
        if task.needs_control_run and unverified_answers:
            for part, outcome in outcomes.items():
                yield PartFinished(part, replace(outcome, is_control_run_pending=True))
            yield ControlRunFinished((yield from run_control(result, task, unverified_answers)))
        else:
            for part in earlier_parts:
                yield PartFinished(part, outcomes[part])
        return outcomes[last_part]

    def _iter_dependencies(self) -> Iterator[FileOpened]:
        """Yield the source files, and each directory that `imports:` can match, even if missing."""
        for path in map(str, self.list_source_files()):
            yield FileOpened(path, get_stat_signature(path), is_write=False)
        patterns = {pattern for entry, _ in self.files.values() for pattern in entry.imports}
        for pattern in sorted(patterns):
            for relative_path in expand_pattern(pattern, self.puzzle):
                path = os.path.normpath(self.workspace.root / relative_path)
                signature = get_stat_signature(path)
                yield FileOpened(path, signature, is_write=False, kind=AccessKind.METADATA)

    def _get_entry_error(self, task: Task) -> str | None:
        for entry, _ in self.files.values():
            if entry.command and task.instrument in (Instrument.DEBUGGER, Instrument.PROFILER):
                return f"--pdb and --profile are for Python code, and {self.name} has a command."
            for pattern in entry.imports:
                directories = find_import_directories(self.workspace.root, pattern, self.puzzle)
                if not directories and "{" not in pattern:
                    return (
                        f"{entry.location}: 'imports:' names {pattern}, which is not a directory."
                    )
        return None


def _format_param_hint(script: Script, variable: str) -> str:
    if script.entry.command:
        return "Read it from the environment."
    return f'Read it with: os.getenv("{variable}", DEFAULT)'


def _merge_unknown_parts(outcomes: Mapping[int, Outcome]) -> dict[int, Outcome]:
    """Keep one outcome without a part, and put it last, where it ends all remaining parts."""
    merged = {part: outcome for part, outcome in outcomes.items() if outcome.has_part}
    if unknown_parts := [part for part in outcomes if part not in merged]:
        merged[unknown_parts[0]] = outcomes[unknown_parts[0]]
    return merged


def _format_solver_name(files: list[str]) -> str:
    """Join two paths in the notation of a shell: day3/part{1,2}.py."""
    if len(files) == 1:
        return files[0]
    prefix = _get_common_prefix(files)
    remainders = [file.removeprefix(prefix) for file in files]
    suffix = _get_common_prefix([remainder[::-1] for remainder in remainders])[::-1]
    alternatives = ",".join(remainder.removesuffix(suffix) for remainder in remainders)
    return f"{prefix}{{{alternatives}}}{suffix}"


def _get_common_prefix(texts: list[str]) -> str:
    equal_columns = takewhile(lambda column: len(set(column)) == 1, zip(*texts, strict=False))
    return "".join(column[0] for column in equal_columns)
