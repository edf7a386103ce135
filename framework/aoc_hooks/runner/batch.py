"""A run of the solvers of several puzzles. It prints nothing itself."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from aoc_hooks.models.puzzle import Puzzle
from aoc_hooks.models.result import Result, filter_case_results
from aoc_hooks.models.solver import Solver
from aoc_hooks.models.task import Instrument, ResultKind
from aoc_hooks.runner.main_loop import Executor, PuzzleCallback, PuzzlePlan, run_plans
from aoc_hooks.runner.options import InputSelection, RunOptions
from aoc_hooks.runner.plan import Plan, build_plan
from aoc_hooks.runner.reporter import Reporter, RunSummary
from aoc_hooks.workspace.history import read_durations, write_durations
from aoc_hooks.workspace.paths import Workspace
lazy from aoc_hooks.runner.changes import ChangeTracker

FAST_PUZZLE_SECONDS = 0.1


def run_batch(
    workspace: Workspace,
    solvers: Sequence[Solver],
    options: RunOptions,
    executor: Executor,
    reporter: Reporter,
    on_puzzle_finished: PuzzleCallback | None = None,
) -> RunSummary:
    """Run `solvers`, which are sorted by puzzle, and save the durations for the next run."""
    has_inputs = options.inputs is not InputSelection.NONE
    if has_inputs:
        workspace.protect_inputs()
    # Every run that checks the stored answers records its dependencies, for a later `--changed`.
    if options.inputs is InputSelection.ALL and options.compare_with_stored:
        summary = _run_with_tracking(workspace, solvers, options, executor, reporter)
    else:
        puzzle_plans = iter_puzzle_plans(
            solvers,
            read_durations(workspace.root) if has_inputs else {},
            lambda group: [build_plan(solver, workspace, options) for solver in group],
        )
        summary = run_plans(
            puzzle_plans,
            executor,
            reporter,
            fails_if_empty=True,
            on_puzzle_finished=on_puzzle_finished,
        )
    if has_inputs:
        durations = read_durations(workspace.root) | _sum_durations(summary.results)
        write_durations(workspace.root, durations)
    return summary


def _run_with_tracking(
    workspace: Workspace,
    solvers: Sequence[Solver],
    options: RunOptions,
    executor: Executor,
    reporter: Reporter,
) -> RunSummary:
    tracker = ChangeTracker(workspace, replace(options, instrument=Instrument.FILE_LOG))
    try:
        return run_plans(
            iter_puzzle_plans(solvers, read_durations(workspace.root), tracker.build_plans),
            executor,
            reporter,
            fails_if_empty=True,
            on_puzzle_finished=tracker.record_results,
            on_file_opened=tracker.record_access,
        )
    finally:
        tracker.save()  # also after Ctrl-C


def iter_puzzle_plans(
    solvers: Sequence[Solver],
    durations: Mapping[Puzzle, float],
    build_plans: Callable[[list[Solver]], list[Plan]],
) -> Iterator[PuzzlePlan]:
    """Yield a plan for each puzzle of `solvers`, which are sorted by puzzle, in start order."""
    for report_index, puzzle_solvers in _sort_into_start_order(solvers, durations):
        yield PuzzlePlan(build_plans(puzzle_solvers), report_index)


def _sort_into_start_order(
    solvers: Sequence[Solver], durations: Mapping[Puzzle, float]
) -> list[tuple[int, list[Solver]]]:
    """Return each puzzle's report index and solvers, by descending duration.

    A slow puzzle that started last would leave the other cores idle. Fast puzzles keep their
    order, so that their rows are printed as they finish.
    """

    def get_sort_key(indexed_group: tuple[int, list[Solver]]) -> float:
        _, puzzle_solvers = indexed_group
        seconds = durations.get(puzzle_solvers[0].puzzle, 0)
        return -seconds if seconds > FAST_PUZZLE_SECONDS else 0

    groups = [list(group) for _, group in groupby(solvers, lambda solver: solver.puzzle)]
    return sorted(enumerate(groups), key=get_sort_key)


def _sum_durations(results: list[Result]) -> dict[Puzzle, float]:
    durations: dict[Puzzle, float] = defaultdict(float)
    for result in filter_case_results(results, ResultKind.INPUT):
        durations[result.solver.puzzle] += result.seconds
    return durations
