"""Running solvers in real worker processes, with the test process as the host process."""

import os
from contextlib import chdir, closing
from unittest.mock import patch

from aoc_hooks.models.task import TaskFinished
from aoc_hooks.runner.options import RunOptions
from aoc_hooks.runner.plan import build_plan
from aoc_hooks.runner.scheduler import Scheduler
from aoc_hooks.session import Session
from aoc_hooks.workers.launcher import Launcher


def run_in_pool(workspace, **options):
    """Run the first local solver with these RunOptions. Return its results and its task events."""
    with (
        patch.dict(os.environ, workspace.env, clear=True),
        chdir(workspace.root),
        closing(Launcher()) as launcher,
    ):
        session = Session(workspace.root, launcher)
        solver = session.registry.local_solvers[0]
        scheduler = Scheduler(build_plan(solver, session.workspace, RunOptions(**options)))
        events = []
        with session.create_pool(size=1) as pool:
            while task := scheduler.take_next_task():
                pool.start(solver, task)
                event = None
                while not isinstance(event, TaskFinished):
                    for _, event in pool.poll(0.05):
                        events.append(event)
                        scheduler.handle_event(task, event)
    return scheduler.list_results(), events


def write_days(workspace, *sources):
    """Write a plugin with an input for each source, as days 1, 2 and so on of 2020."""
    for day, source in enumerate(sources, 1):
        workspace.write_plugin(source, input="x", name=f"aoc_2020_{day:02}")


def install_library(workspace, path, source=""):
    """Write a module to a site-packages directory outside the workspace, on PYTHONPATH."""
    workspace.write(f"../home/site-packages/{path}", source)
    workspace.env["PYTHONPATH"] += f"{os.pathsep}{workspace.home / 'site-packages'}"
