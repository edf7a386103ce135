"""Calling a plugin's hooks in the host process, for values that a worker cannot send."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from aoc_hooks.errors import CommandError, UsageError
from aoc_hooks.loader.importer import PluginImporter
from aoc_hooks.loader.params import ParamError
from aoc_hooks.loader.plugin_runner import create_error_reply
from aoc_hooks.loader.plugin_solver import PluginSolver
from aoc_hooks.loader.solver_hooks import SolverPluginManager
from aoc_hooks.models.task import Task
from aoc_hooks.workers.coroutines import shorten_paths
from aoc_hooks.workers.in_process import isolate_interpreter_state
from aoc_hooks.workers.interpreter import find_project_interpreter, list_library_directories
from aoc_hooks.workspace.paths import Workspace


@contextmanager
def open_plugin_hooks(
    solver: PluginSolver, workspace: Workspace, task: Task
) -> Iterator[SolverPluginManager]:
    """Import `solver`, and yield its hooks with `task.params` set.

    An exception from the import or from the `with` block becomes a `CommandError` that has only
    the user's frames. An invalid param raises `UsageError`. The modules are unloaded on exit.
    """
    library_directories = []
    if solver.source.is_local:
        library_directories = list_library_directories(find_project_interpreter(workspace))
    with isolate_interpreter_state(solver.create_request(task), []) as context:
        sys.path[:0] = library_directories
        importer = PluginImporter(context, **solver.import_options)
        try:
            hooks = importer.load_hooks()
            hooks.set_params(task.params)
            yield hooks
        except ParamError as error:
            raise UsageError(str(error)) from None
        except (Exception, SystemExit) as error:
            message = create_error_reply(error, context, importer.package_directory)["message"]
            raise CommandError(shorten_paths(message)) from None
