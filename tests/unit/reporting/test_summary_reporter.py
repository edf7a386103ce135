"""The table and totals for several solvers."""

from aoc_hooks.models.result import Result, SkipReason, Status
from aoc_hooks.models.task import ResultKind
from aoc_hooks.reporting.summary_reporter import SummaryReporter
from aoc_hooks.runner.reporter import RunSummary
from helpers.planning import build_plans


def test_unchanged_solver_is_counted_and_has_no_row(workspace, capsys):
    workspace.write_plugin()
    solver = build_plans(workspace)[0].solver
    result = Result(
        solver=solver,
        kind=ResultKind.PLUGIN,
        status=Status.SKIPPED,
        skip_reason=SkipReason.UNCHANGED,
    )
    reporter = SummaryReporter([solver], (1, 2), verbose=False, streams_output=False)
    reporter.on_solver_finish(solver, [result])
    reporter.on_run_finish(RunSummary([result], True, False, [], []))
    [line] = capsys.readouterr().out.splitlines()
    assert line.startswith("1 solver in ")
    assert line.endswith(": 1 unchanged")
