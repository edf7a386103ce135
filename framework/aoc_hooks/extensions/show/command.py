"""`aoc show`."""

import sys
from contextlib import redirect_stdout
from typing import Annotated

from typer import Context, Option

from aoc_hooks.cli import options
from aoc_hooks.cli.context import open_session
from aoc_hooks.cli.execution import build_solver_plan
from aoc_hooks.errors import CommandError, UsageError
from aoc_hooks.loader.plugin_solver import PluginSolver
from aoc_hooks.models.solver import Solver
from aoc_hooks.reporting.formatting import format_input_name
from aoc_hooks.reporting.keyboard import open_keyboard
from aoc_hooks.reporting.terminal import print_hint
from aoc_hooks.runner.options import ExampleSelection, InputSelection, RunOptions
from aoc_hooks.session import Session
from aoc_hooks.workspace.files import format_path
lazy from aoc_hooks.extensions.show.player import FramePlayer
lazy from aoc_hooks.workers.plugin_hooks import open_plugin_hooks


def show_frames(
    context: Context,
    day_argument: options.DayArgument = None,
    day: options.Day = None,
    year: options.Year = None,
    plugin: options.PluginName = None,
    file: options.InputFile = None,
    param: options.Params = None,
    fps: Annotated[float, Option(min=0.01, metavar="N", help="Frames per second.")] = 10,
    limit: Annotated[int | None, Option(min=1, metavar="N", help="Stop after N frames.")] = None,
    workspace: options.WorkspaceDirectory = None,
) -> None:
    """Play a plugin's frames for its input or first example.

    \b
    aoc show 11 --fps 20
    aoc show 11 --limit 3
    """
    session = open_session(context)
    solver_filter = options.parse_solver_filter(year, day_argument, day, plugin=plugin)
    solver = session.select_solver(solver_filter)
    run_options = RunOptions(
        inputs=options.parse_input_selection(file, InputSelection.FIRST),
        params=options.parse_params(param),
        examples=ExampleSelection.IF_NO_INPUT,
        compare_with_stored=False,
    )
    with open_keyboard() as read_keys:
        play_solver_frames(session, solver, run_options, FramePlayer(fps, limit, read_keys))


def play_solver_frames(
    session: Session, solver: Solver, run_options: RunOptions, player: FramePlayer
) -> None:
    """Play the frames of the first case. The hook runs in-process, since frames are objects."""
    plan = build_solver_plan(session, solver, run_options)
    if plan.errors:
        raise CommandError(plan.errors[0].message)
    if not isinstance(solver, PluginSolver):
        raise CommandError(f"{solver.name} has nothing to show. Only a plugin can have frames.")
    if not plan.cases:
        input_path = format_path(session.workspace.prepare_input_path(solver.puzzle))
        raise UsageError(f"{solver.name} has no input and no example. Save one as {input_path}")
    case = plan.cases[0]
    with (
        redirect_stdout(sys.stderr),
        open_plugin_hooks(solver, session.workspace, case.task) as hooks,
    ):
        frames = hooks.call_frames(case.task.text.body)
        print_hint(f"{solver.puzzle}, on {format_input_name(case)}")
        player.play(frames)
