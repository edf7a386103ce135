"""Importing a plugin and its helpers, inside a worker."""

# Every spawned worker imports this module, so it does without pathlib.
import os
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from types import CodeType
from typing import Any
lazy import ast

import aoc_hooks
from aoc_hooks.errors import UsageError
from aoc_hooks.loader.solver_hooks import SolverPluginManager
from aoc_hooks.loader.validation import PluginError
from aoc_hooks.runtime.libraries import pop_modules
from aoc_hooks.runtime.user_code import STANDARD_LIBRARY, UserCodeFinder, is_in_site_packages
from aoc_hooks.runtime.worker import WorkerContext

# Resolve the lazy import now, so that its cost is not part of the plugin's import time.
vars(aoc_hooks)["hookimpl"] = aoc_hooks.hookimpl


class PluginImporter(UserCodeFinder):
    """The import finder for a plugin and its helpers."""

    def __init__(
        self,
        context: WorkerContext,
        *,
        module_name: str,
        puzzle: tuple[int, int],
        package_directory: str,
        root_directory: str,
        helper_directory: str | None,
        helper_names: list[str],
    ) -> None:
        """Prepare to import `module_name`, whose top-level package is in `root_directory`.

        `helper_directory` is the workspace's plugins/. It is None for an installed or bundled
        plugin, which must behave the same in every workspace.
        """
        super().__init__(context)
        self.module_name = module_name
        self.puzzle = puzzle
        self.package_directory = package_directory
        self.root_name = module_name.partition(".")[0]
        self.root_directory = root_directory
        self.helper_directory = helper_directory
        self.helper_names = set(helper_names)
        self.conflicting_names = self.helper_names & sys.stdlib_module_names
        self.import_seconds = 0.0

    def load_hooks(self) -> SolverPluginManager:
        """Import and validate the plugin. Only the import counts as `import_seconds`."""
        init_file = os.path.join(self.package_directory, "__init__.py")
        if not os.path.isfile(init_file):
            raise PluginError(init_file, "no such file. Create it, since a plugin needs a package.")
        sys.set_int_max_str_digits(0)
        self.install()
        if self.helper_directory:
            _add_workspace_to_import_path(self.helper_directory)
        user_names = {self.root_name, *self.helper_names - self.conflicting_names}
        if imported_names := sys.modules.keys() & user_names:
            pop_modules(imported_names)
        self.context.clock.measure_lap()
        module = import_module(self.module_name)
        self.import_seconds = self.context.clock.measure_lap()
        return SolverPluginManager(module, self.puzzle, self.context.files)

    def search_finders(self, name: str, path: Any, target: Any) -> ModuleSpec | None:
        # Another package of the same name may come first on sys.path.
        if name == self.root_name:
            init_file = os.path.join(self.root_directory, "__init__.py")
            if os.path.isfile(init_file):  # otherwise it is a namespace package
                return spec_from_file_location(name, init_file)
        return super().search_finders(name, path, target)

    def compile(self, source: bytes, path: str) -> CodeType:
        code = super().compile(source, path)
        if self.conflicting_names:
            self._reject_ambiguous_imports(source, path)
        return code

    def _reject_ambiguous_imports(self, source: bytes, path: str) -> None:
        for node in ast.walk(ast.parse(source)):
            if ambiguous_names := _get_imported_names(node) & self.conflicting_names:
                name = min(ambiguous_names)
                raise UsageError(
                    f"{path}:{getattr(node, 'lineno', 1)}: {name} is the name both of a helper in "
                    f"{self.helper_directory} and of a module of Python's standard library. "
                    f"Rename the helper, for example to my_{name}."
                )


def _add_workspace_to_import_path(helper_directory: str) -> None:
    """Insert the helpers after the standard library, which they must not shadow."""
    standard_roots = (STANDARD_LIBRARY, os.path.join(sys.base_exec_prefix, "DLLs"))
    standard_paths = [
        path
        for path in sys.path
        if path.startswith(standard_roots) and not is_in_site_packages(path)
    ]
    other_paths = [path for path in sys.path if path not in standard_paths]
    workspace_root = os.path.dirname(helper_directory)
    sys.path[:] = [*standard_paths, helper_directory, *other_paths, workspace_root]


def _get_imported_names(node: ast.AST) -> set[str]:
    """Return the top-level packages that `node` imports by their absolute names."""
    if isinstance(node, ast.Import):
        return {alias.name.partition(".")[0] for alias in node.names}
    if isinstance(node, ast.ImportFrom) and node.module and not node.level:
        return {node.module.partition(".")[0]}
    return set()
