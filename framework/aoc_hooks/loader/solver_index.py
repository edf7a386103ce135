"""Mapping the files that pytest visits to the solvers that they test."""

from collections import defaultdict
from functools import cached_property
from importlib.metadata import EntryPoint
from pathlib import Path

from aoc_hooks.loader.discovery import (
    ENTRY_POINT_GROUP,
    WORKSPACE_SOURCE,
    find_entry_point_solvers,
    find_helper_modules,
    find_package_directory,
    find_package_solvers,
)
from aoc_hooks.loader.entry_points import select_entry_points
from aoc_hooks.loader.names import parse_package_name
from aoc_hooks.loader.plugin_solver import HelperModules, PluginPackage
from aoc_hooks.models.solver import Solver
from aoc_hooks.workspace.examples import EXAMPLES_FILE_NAME


class SolverIndex:
    """The plugins of one pytest run. Each directory is scanned once."""

    def __init__(self) -> None:
        self._helpers: dict[Path, HelperModules] = {}
        self._directory_solvers: dict[Path, list[Solver]] = {}
        self._file_solvers: dict[Path, dict[Path, list[Solver]]] = {}

    def find_directory_solvers(self, directory: Path) -> list[Solver]:
        if directory not in self._directory_solvers:
            self._directory_solvers[directory] = self._scan_path(directory)
        return self._directory_solvers[directory]

    def find_file_solvers(self, path: Path) -> list[Solver]:
        """Return the solvers whose tests are collected from `path`. Each has one such file."""
        directory = path.parent
        if directory.name == "plugins":
            return self._scan_path(path)
        if directory not in self._file_solvers:
            self._file_solvers[directory] = defaultdict(list)
            for solver in self.find_directory_solvers(directory):
                if test_file := _select_test_file(solver, directory):
                    self._file_solvers[directory][test_file].append(solver)
        return self._file_solvers[directory].get(path, [])

    def _scan_path(self, path: Path) -> list[Solver]:
        if path.parent.name != "plugins":
            if entry_point := self._find_entry_point(path):
                return find_entry_point_solvers(entry_point, path)
            if not parse_package_name(path.name):  # outside plugins/, it is an unrelated package
                return []
        if path.parent not in self._helpers:
            self._helpers[path.parent] = find_helper_modules(path.parent)
        helpers = self._helpers[path.parent]
        return find_package_solvers(
            PluginPackage(path.name, path.name, path, WORKSPACE_SOURCE, helpers)
        )

    def _find_entry_point(self, directory: Path) -> EntryPoint | None:
        """Find the entry point whose package is in `directory`, or was built from it."""
        for entry_point, installed_directory in self._installed_directories.items():
            names = tuple(entry_point.value.split("."))
            if directory == installed_directory or directory.parts[-len(names) :] == names:
                return entry_point
        return None

    @cached_property
    def _installed_directories(self) -> dict[EntryPoint, Path | None]:
        entry_points = select_entry_points(ENTRY_POINT_GROUP)
        return {entry: find_package_directory(entry.value) for entry in entry_points}


def _select_test_file(solver: Solver, directory: Path) -> Path | None:
    """Prefer the examples file. A solver without one still needs a test that loads it."""
    fallback_paths = (directory / EXAMPLES_FILE_NAME, directory / "__init__.py")
    for path in (solver.examples_file, solver.path, *fallback_paths):
        if path and path.parent == directory and path.is_file():
            return path
    return min(filter(Path.is_file, directory.iterdir()), default=None)
