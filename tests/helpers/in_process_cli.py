"""The commands `run`, `check`, `record` and `list`, invoked without a subprocess."""

from contextlib import chdir, nullcontext, redirect_stderr, redirect_stdout
from functools import cache
from io import BytesIO, TextIOWrapper
from shlex import split
from subprocess import CompletedProcess
from unittest.mock import patch

from typer import Typer
from typer.main import get_command

from aoc_hooks.cli.check import check_examples
from aoc_hooks.cli.list import list_solvers
from aoc_hooks.cli.record import record_answers
from aoc_hooks.cli.run import run_solvers
from aoc_hooks.errors import UsageError
from aoc_hooks.models.task import SolverLoaded, TaskFinished
from aoc_hooks.session import Session
from aoc_hooks.workers.in_process import InProcessExecutor
from helpers.planning import create_answered_outcome
from helpers.workspace import CliResult

LOAD_EVENTS = [SolverLoaded(is_single_pass=True), TaskFinished(create_answered_outcome(""))]
COMMANDS = {
    "run": run_solvers,
    "check": check_examples,
    "record": record_answers,
    "list": list_solvers,
}


class ReimportingExecutor(InProcessExecutor):
    """Imports the plugin again for each task, as a worker pool does."""

    def start(self, solver, task):
        super().start(solver, task)
        if task.parts:
            self.cancel()


class ScriptedExecutor:
    """Emits `solve_events` for each task, as a single-pass solver, without running any code."""

    has_capacity = True

    def __init__(self, *solve_events):
        self.solve_events = solve_events
        self.pending_events = []

    def start(self, solver, task):
        events = self.solve_events if task.parts else LOAD_EVENTS
        self.pending_events += [(task, event) for event in events]

    def poll(self, timeout_seconds):
        events, self.pending_events = self.pending_events, []
        return events

    def release(self, solver):
        pass

    def cancel(self):
        self.pending_events = []


@cache
def build_command(name):
    app = Typer(rich_markup_mode=None, add_completion=False)
    app.command()(COMMANDS[name])
    return get_command(app)


def invoke_aoc(workspace, command_line, executor=None):
    """Run `aoc COMMAND_LINE` in `workspace`, with `executor` in place of the worker pool."""
    name, *arguments = split(command_line)
    pool = nullcontext(executor or ReimportingExecutor())
    with (
        chdir(workspace.root),
        patch.dict("os.environ", workspace.env, clear=True),
        patch.object(Session, "create_pool", lambda *_: pool),
        redirect_stdout(TextIOWrapper(BytesIO(), "utf-8", write_through=True)) as stdout,
        redirect_stderr(TextIOWrapper(BytesIO(), "utf-8", write_through=True)) as stderr,
    ):
        try:
            build_command(name).main(arguments)
        except UsageError as error:
            print(error, file=stderr)
            exit_code = error.exit_code
        except SystemExit as system_exit:
            exit_code = system_exit.code
    output = stdout.buffer.getvalue(), stderr.buffer.getvalue()
    return CliResult(CompletedProcess(arguments, exit_code, *output))


def get_statuses(workspace, command_line, executor=None):
    return invoke_aoc(workspace, f"{command_line} --json", executor).get_columns("status")
