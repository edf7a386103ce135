"""The JSON documents that `--json` prints. Their keys are a compatibility promise."""

import json

from aoc_hooks.models.result import Result
from aoc_hooks.models.solver import Solver
from aoc_hooks.reporting.captured_output import OutputReporter
from aoc_hooks.reporting.formatting import get_unquoted_output
from aoc_hooks.reporting.terminal import print_line
from aoc_hooks.runner.reporter import RunSummary

type JsonRecord = dict[str, object]


def print_json(document: JsonRecord) -> None:
    print_line(json.dumps(document))


def create_solver_record(solver: Solver) -> JsonRecord:
    year, day = solver.puzzle or (None, None)
    return {"year": year, "day": day, "plugin": solver.name}


class JsonReporter(OutputReporter):
    def on_run_finish(self, summary: RunSummary) -> None:
        records = [create_result_record(result) for result in summary.results]
        print_json({"ok": summary.is_ok, "results": records})


def create_result_record(result: Result) -> JsonRecord:
    outcome = result.outcome
    captured_output = "" if result.status.is_ok else get_unquoted_output(result)
    return create_solver_record(result.solver) | {
        "source": result.kind,
        "name": result.name,
        "part": result.part,
        "status": result.status,
        "answer": result.answer,
        "expected": result.expected,
        "message": "\n".join(filter(None, [result.message, captured_output])) or None,
        "parse_seconds": outcome and outcome.parse_seconds,
        "seconds": outcome and outcome.seconds,
    }
