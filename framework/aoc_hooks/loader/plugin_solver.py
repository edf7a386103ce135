"""The host side of a plugin: a day package, or a day module in a year package."""

from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from aoc_hooks.loader.names import format_examples_file_name
from aoc_hooks.models.puzzle import Puzzle
from aoc_hooks.models.solver import (
    InterpreterKind,
    SolverSource,
    TaskCoroutine,
    WorkerRequest,
    convert_reply_to_outcome,
)
from aoc_hooks.models.task import PartFinished, SolverLoaded, Task
from aoc_hooks.workspace.examples import EXAMPLES_FILE_NAME


class HelperModules(NamedTuple):
    """The workspace's plugins/ directory, and the modules in it that are not plugins."""

    directory: Path
    names: list[str]


class PluginPackage(NamedTuple):
    """A directory that is, or is intended as, a day package or a year package."""

    name: str  # the directory or entry point name, which contains the year and the day
    import_name: str  # differs from `name` only if an entry point names another module
    directory: Path
    source: SolverSource
    helpers: HelperModules | None = None  # None outside a workspace

    @property
    def root_directory(self) -> Path:
        """The directory of the top-level package in `import_name`."""
        depth = self.import_name.count(".")
        return self.directory.parents[depth - 1] if depth else self.directory


class PluginSolver:
    has_untracked_dependencies = False

    def __init__(
        self,
        puzzle: Puzzle,
        package: PluginPackage,
        aliases: list[str],
        day_module: str | None = None,
    ) -> None:
        """Describe the day package `package`, or the module `day_module` of that year package."""
        self.puzzle = puzzle
        self.package = package
        self.day_module = day_module
        self.source = package.source
        self.name = f"{package.name}.{day_module}" if day_module else package.name
        self.aliases = [alias for alias in aliases if alias]

    @cached_property
    def main_file(self) -> Path:
        return self.package.directory / f"{self.day_module or '__init__'}.py"

    @property
    def path(self) -> Path:
        return self.main_file if self.day_module else self.package.directory

    @cached_property
    def examples_file(self) -> Path:
        if self.day_module:
            return self.package.directory / format_examples_file_name(self.puzzle.day)
        return self.package.directory / EXAMPLES_FILE_NAME

    def list_source_files(self) -> list[Path]:
        """Return the main file first. A year package's shared helpers belong to no single day."""
        if self.day_module:
            return [self.main_file]
        return list(dict.fromkeys([self.main_file, *self.path.rglob("*.py")]))

    def load(self, task: Task) -> TaskCoroutine:
        reply = yield self.create_request(task)
        if isinstance(reply, dict) and "defaults" in reply:
            yield SolverLoaded(reply["is_single_pass"], reply["defaults"])
        return convert_reply_to_outcome(reply)

    def solve(self, task: Task) -> TaskCoroutine:
        reply = yield self.create_request(task, *task.parts)
        while isinstance(reply, dict) and len(task.parts) == 2 and reply.get("part") == 1:
            yield PartFinished(1, convert_reply_to_outcome(reply))
            # The file may have been edited since `load`, to replace `solve` by `part1` and `part2`.
            reply = yield None if reply["is_single_pass"] else self.create_request(task, 2)
        return convert_reply_to_outcome(reply)

    def create_request(self, task: Task, *parts: int) -> WorkerRequest:
        """Create the request to solve `parts`. Without parts, the worker only loads the plugin."""
        user_directories = [self.package.root_directory]
        if self.package.helpers:
            user_directories.append(self.package.helpers.directory.parent)
        interpreter = InterpreterKind.HOST
        if self.source.is_local:
            interpreter = InterpreterKind.PROJECT_IF_COMPATIBLE
        return WorkerRequest(
            runner="aoc_hooks.loader.plugin_runner:run_plugin",
            arguments={
                "import_options": self.import_options,
                "params_to_check": None if parts else dict(task.params),
            },
            interpreter=interpreter,
            user_directories=list(map(str, user_directories)),
            payload=(task.text.body, parts, dict(task.params)) if parts else None,
        )

    @cached_property
    def import_options(self) -> dict[str, Any]:
        """The keyword arguments of `PluginImporter`, in types that `marshal` can send."""
        package, helpers = self.package, self.package.helpers
        return {
            "module_name": ".".join(filter(None, [package.import_name, self.day_module])),
            "puzzle": tuple(self.puzzle),
            "package_directory": str(package.directory),
            "root_directory": str(package.root_directory),
            "helper_directory": str(helpers.directory) if helpers else None,
            "helper_names": helpers.names if helpers else [],
        }
