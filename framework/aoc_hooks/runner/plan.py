"""Builds a solver's cases and their expected answers, without writing any file."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from aoc_hooks.errors import UsageError
from aoc_hooks.models.answer import StoredAnswer
from aoc_hooks.models.result import Case, Result, SkipReason, Status
from aoc_hooks.models.solver import BrokenSolver, Solver
from aoc_hooks.models.task import InputInfo, InputText, Instrument, ResultKind, Task
from aoc_hooks.runner.inputs import LoadedInput, SelectedInputs
from aoc_hooks.runner.options import ExampleSelection, RunOptions, RunScope
from aoc_hooks.workspace.answers import compute_sha256
from aoc_hooks.workspace.examples import Example, ExampleCollection
from aoc_hooks.workspace.files import format_path
from aoc_hooks.workspace.paths import Workspace
from aoc_hooks.workspace.puzzle_data import PuzzleData


@dataclass(kw_only=True)
class Plan:
    solver: Solver
    title: str = ""
    errors: list[Result] = field(default_factory=list)  # known before anything runs
    cases: list[Case] = field(default_factory=list)  # the examples by part, then the inputs
    load_task: Task | None = None  # None for a broken solver
    hints: list[str] = field(default_factory=list)
    example_paths: list[Path] = field(default_factory=list)  # including those that do not exist

    @property
    def has_input(self) -> bool:
        """Whether the plan includes an input, valid or not."""
        has_invalid_input = any(error.status is Status.BAD_INPUT for error in self.errors)
        return has_invalid_input or any(not case.is_example for case in self.cases)


def build_plan(solver: Solver, workspace: Workspace, options: RunOptions) -> Plan:
    """Return the cases that `options` selects for `solver`."""
    if not isinstance(solver, BrokenSolver):
        return _PlanBuilder(solver, workspace, options).build_plan()
    if solver.is_missing:
        kind, status = ResultKind.INPUT, Status.UNCHECKED
    else:
        kind, status = ResultKind.PLUGIN, Status.ERROR
    error = Result(solver=solver, kind=kind, status=status, message=solver.message)
    return Plan(solver=solver, errors=[error])


class _PlanBuilder:
    def __init__(self, solver: Solver, workspace: Workspace, options: RunOptions) -> None:
        self.solver = solver
        self.workspace = workspace
        self.options = options
        self.plan = Plan(solver=solver)
        self.puzzle_data = PuzzleData(workspace, solver.puzzle)
        self.inputs = SelectedInputs(solver, self.puzzle_data, options)
        self.is_single_puzzle = options.scope is RunScope.SINGLE_PUZZLE
        self.is_slow = solver.puzzle in workspace.config.slow
        self.is_skipped_as_slow = self.is_slow and options.scope is RunScope.MULTIPLE_PUZZLES

    def build_plan(self) -> Plan:
        plan = self.plan
        plan.load_task = self._create_task(ResultKind.PLUGIN, self.options.params)
        plan.cases += self._create_example_cases(self._load_examples())
        for loaded_input in self.inputs.items:
            plan.cases += [
                self._create_input_case(loaded_input, part) for part in self.options.parts
            ]
        plan.errors += self.inputs.errors
        unchecked_result = self.inputs.find_unchecked_answers()
        if unchecked_result and self.is_single_puzzle:
            plan.hints.append(unchecked_result.message or "")
        elif unchecked_result and not self.is_skipped_as_slow:
            plan.errors.append(unchecked_result)
        return plan

    def _load_examples(self) -> list[Example]:
        """Return the selected examples. Always read the files, since they set `plan.title`."""
        selection = self.options.examples
        has_input = bool(self.inputs.items or self.inputs.errors)
        if selection is ExampleSelection.IF_NO_INPUT:
            selection = ExampleSelection.NONE if has_input else ExampleSelection.ALL
        examples, error_message = self._read_example_files()
        if selection is ExampleSelection.NONE:
            return []
        if error_message:
            error = Result(solver=self.solver, kind=ResultKind.EXAMPLE, message=error_message)
            self.plan.errors.append(error)
            return []
        if self.options.example_name is not None:
            return self._find_examples(examples, self.options.example_name)
        if selection is ExampleSelection.DECLARED:
            return examples.declared
        self.plan.hints += examples.warnings
        return examples.items

    def _read_example_files(self) -> tuple[ExampleCollection, str | None]:
        """Return the examples that were read, and the error message if a file is invalid."""
        selected_path = self.options.examples_file
        paths = [selected_path] if selected_path else self.workspace.get_examples_paths(self.solver)
        examples, error_message = ExampleCollection(), None
        try:
            self.puzzle_data.read_example_files(paths, examples)
        except UsageError as error:
            error_message = str(error)
        self.plan.title = examples.title
        self.plan.example_paths = [*paths, *examples.files]
        return examples, error_message

    def _find_examples(self, examples: ExampleCollection, name: str) -> list[Example]:
        """Return the examples named `name` or `example {name}`, or the one with that number."""
        for full_name in (name, f"example {name}"):
            if matches := [example for example in examples.items if example.name == full_name]:
                return matches
        examples_by_number = {
            str(number): example for number, example in enumerate(examples.items, 1)
        }
        if name in examples_by_number:
            return [examples_by_number[name]]
        if examples_by_number:
            rows = "".join(
                f"\n  {number}  {item.name}" for number, item in examples_by_number.items()
            )
            hint = f"Pass one of these numbers or names:{rows}"
        else:
            hint = f"Add one to {format_path(self.plan.example_paths[0])}"
        lines = [*examples.warnings, f"--example {name!r} matches no example. {hint}"]
        raise UsageError("\n".join(lines))

    def _create_example_cases(self, examples: list[Example]) -> Iterator[Case]:
        for part in self.options.parts:
            for example in examples:
                if part in self._get_example_parts(example):
                    yield self._create_example_case(example, part)

    def _get_example_parts(self, example: Example) -> tuple[int, ...]:
        """Return the parts that `example` declares, or all parts if it declares none.

        An example that `--example` names also runs if `--part` selects an undeclared part.
        """
        declared_parts = tuple(part for part in self.options.parts if part in example.expected)
        if declared_parts or (example.expected and self.options.example_name is None):
            return declared_parts
        return self.solver.puzzle.parts

    def _create_example_case(self, example: Example, part: int) -> Case:
        input_info = InputInfo(
            kind=ResultKind.EXAMPLE,
            name=example.name,
            location=example.location,
            params=example.params,
            sha256=compute_sha256(example.text),
            is_draft=example.is_draft,
        )
        case = self._create_case(input_info, InputText(example.text), part)
        return replace(case, declared=example.expected.get(part))

    def _create_input_case(self, loaded_input: LoadedInput, part: int) -> Case:
        stored = StoredAnswer()
        if self.options.compare_with_stored:
            stored = self.inputs.get_stored_answer(loaded_input, part)
        skip_reason = None
        if any(error.kind is ResultKind.EXAMPLE for error in self.plan.errors):
            skip_reason = SkipReason.BLOCKED
        elif self.is_skipped_as_slow:
            skip_reason = SkipReason.SLOW
        is_comparable = stored.expected is not None and skip_reason is None
        return replace(
            self._create_case(loaded_input.input_info, loaded_input.text, part),
            stored=stored,
            skip_reason=skip_reason,
            is_check_required=is_comparable and not self.is_single_puzzle,
        )

    def _create_case(self, input_info: InputInfo, text: InputText, part: int) -> Case:
        is_input = input_info.kind is ResultKind.INPUT
        task = replace(
            self._create_task(input_info.kind, input_info.params),
            input_info=input_info,
            text=text,
            parts=(part,),
            needs_control_run=is_input and self.options.needs_control_run,
        )
        accepted = self.inputs.get_stored_answer(self.inputs.personal, part).accepted
        return Case(
            solver=self.solver, input_info=input_info, part=part, task=task, accepted=accepted
        )

    def _create_task(self, kind: ResultKind, params: Mapping[str, str]) -> Task:
        instrument = self.options.instrument
        profiled_kind = ResultKind.EXAMPLE if self.options.example_name else ResultKind.INPUT
        if instrument is Instrument.PROFILER and kind is not profiled_kind:
            instrument = None
        return Task(params=params, timeout=self._get_timeout(kind) or None, instrument=instrument)

    def _get_timeout(self, kind: ResultKind) -> float | None:
        """Return the timeout in seconds. Both 0 and None mean no limit."""
        if self.options.timeout is not None:
            return self.options.timeout
        if self.options.instrument is Instrument.DEBUGGER:
            return None
        if kind is ResultKind.INPUT and (self.is_single_puzzle or self.is_slow):
            return None
        return self.workspace.config.timeout
