"""Modules that are hidden from a solver: preloaded libraries, and the framework's dependencies."""

from __future__ import annotations

import _imp
import gc
import os
import sys

from aoc_hooks.runtime.user_code import (
    HOST_PACKAGE_DIRECTORY,
    Clock,
    PathFinder,
    SourceFileLoader,
    UserFiles,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any

    from aoc_hooks.runtime.instruments import Send

# Only these are preloaded, because any other import may have side effects.
PRELOADABLE_PACKAGES = {"mpmath", "networkx", "numpy", "pandas", "scipy", "shapely", "sympy", "z3"}
# What a project interpreter imports from the host environment.
PURE_HOST_PACKAGES = {"pluggy"}
PROFILER_HOST_PACKAGES = {"line_profiler", "typing_extensions"}  # the first is compiled
HOST_PACKAGES_VARIABLE = "AOC_HOOKS_LIBRARIES"
HOST_ABI_VARIABLE = "AOC_HOOKS_ABI"
# The framework sets these for each case, and no library's behavior depends on them at import.
PER_CASE_VARIABLE_PREFIXES = ("AOC_", "PYTHONPATH", "TMPDIR")


def get_abi_suffix() -> str:
    """Return the file suffix of extension modules, which contains the interpreter's SOABI."""
    return _imp.extension_suffixes()[0]


def pop_modules(packages: set[str]) -> dict[str, ModuleType]:
    """Remove `packages` and their submodules from sys.modules, and return them by name."""
    names = [name for name in sys.modules if name.partition(".")[0] in packages]
    return {name: sys.modules.pop(name) for name in names}


class HostPackageFinder:
    """A context manager in which another Python 3.15 imports the framework's dependencies."""

    def __enter__(self) -> None:
        is_supported = sys.version_info >= (3, 15)
        self.directory = os.environ.get(HOST_PACKAGES_VARIABLE, "") if is_supported else ""
        if self.directory:
            self.packages = set(PURE_HOST_PACKAGES)
            if os.environ.get(HOST_ABI_VARIABLE) == get_abi_suffix():
                self.packages |= PROFILER_HOST_PACKAGES
            self.project_modules = pop_modules(self.packages)
            sys.meta_path.insert(0, self)

    def __exit__(self, *exception: object) -> None:
        if self.directory:
            sys.meta_path.remove(self)
            pop_modules(self.packages)
            sys.modules.update(self.project_modules)

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [self.directory]) if name in self.packages else None


def import_host_module(name: str) -> ModuleType:
    if name not in sys.modules:
        _register_extension_package(name)
        with HostPackageFinder():
            __import__(name)
    return sys.modules[name]


def _register_extension_package(module_name: str) -> None:
    """Make an extension's `runtime` package importable without running the extension's `__init__`.

    That file needs Python 3.15 and pluggy, which the project interpreter may not have.
    """
    package_name, separator, _ = module_name.partition(".runtime.")
    if separator and package_name not in sys.modules:
        package = sys.modules[package_name] = type(sys)(package_name)
        package.__path__ = [os.path.join(HOST_PACKAGE_DIRECTORY, *package_name.split(".")[1:])]


class _ModuleGroup:
    """The modules that one preloading import added, and the earlier groups that it used."""

    def __init__(self, modules: dict[str, ModuleType], dependencies: list[_ModuleGroup]) -> None:
        self.modules, self.dependencies = modules, dependencies
        self.random_generators = _find_random_generators(modules)
        # Importing a submodule also binds it in its package, which may be in an earlier group.
        self.package_bindings: list[tuple[dict[str, Any], str, ModuleType]] = []
        for name, module in modules.items():
            package_name, _, attribute = name.rpartition(".")
            for dependency in dependencies:
                namespace = getattr(dependency.modules.get(package_name), "__dict__", {})
                if namespace.get(attribute) is module:
                    self.package_bindings.append((namespace, attribute, module))

    def hide(self) -> None:
        for namespace, attribute, _ in self.package_bindings:
            namespace.pop(attribute, None)

    def restore(self) -> None:
        sys.modules.update(self.modules)
        for namespace, attribute, module in self.package_bindings:
            namespace[attribute] = module
        for generator in self.random_generators:  # otherwise, all forks share one sequence
            generator.seed()


def _find_random_generators(modules: dict[str, ModuleType]) -> list[Any]:
    random_class = getattr(sys.modules.get("random"), "Random", None)
    generators: list[Any] = [
        value
        for module in modules.values()
        for value in getattr(module, "__dict__", {}).values()
        if type(value) is random_class
    ]
    if "numpy.random" in modules:
        generators.append(modules["numpy.random"])
    return generators


class _CaseState:
    """What PreloadedLibraries needs from the case that the worker runs."""

    def __init__(self, send: Send, user_files: UserFiles, clock: Clock) -> None:
        self.send, self.user_files, self.clock = send, user_files, clock
        self.is_importing_library = False


class PreloadedLibraries:
    """An import finder that keeps preloaded modules hidden until a solver imports them."""

    def __init__(self) -> None:
        self.groups: dict[str, _ModuleGroup] = {}  # by module name
        self.restored_groups: list[_ModuleGroup] = []
        self.case: _CaseState | None = None
        self.preload_environment: dict[str, str] | None = None
        sys.meta_path.insert(0, self)

    def preload_module(self, name: str) -> None:
        if name in self.groups:
            return
        if "." in name and name.partition(".")[0] in PRELOADABLE_PACKAGES:
            # A separate group for the parent, so that importing it does not reveal this module.
            self.preload_module(name.rpartition(".")[0])
        gc.disable()  # imports allocate many objects, but little garbage
        try:
            import_host_module(name) if name.startswith("aoc_hooks.") else __import__(name)
        except Exception:  # the solver that imports the module reports the error
            pass
        gc.enable()
        new_modules = {
            module_name: module
            for module_name, module in pop_modules(PRELOADABLE_PACKAGES).items()
            if module_name not in self.groups
        }
        new_group, self.restored_groups = _ModuleGroup(new_modules, self.restored_groups), []
        self.groups.update(dict.fromkeys(new_modules, new_group))
        for group in (new_group, *new_group.dependencies):
            group.hide()

    def start_case(self, send: Send, user_files: UserFiles, clock: Clock) -> None:
        self.case = _CaseState(send, user_files, clock)
        self.preload_environment = _get_library_environment() if self.groups else None

    def find_spec(self, name: str, path: Sequence[str] | None, target: Any = None) -> Any:
        if name.partition(".")[0] not in PRELOADABLE_PACKAGES:
            return None
        # The regular search decides, so that a user's own z3.py takes precedence.
        spec, group = PathFinder.find_spec(name, path), self.groups.get(name)
        if group and spec and spec.origin == getattr(group.modules[name], "__file__", None):
            spec.loader = _PreloadedLoader(name, spec.origin or "", self)
        elif not (spec and spec.origin and self.case) or spec.origin in self.case.user_files:
            return None
        elif not self.case.is_importing_library and isinstance(spec.loader, SourceFileLoader):
            self.case.send("library", name)
            spec.loader = _UntimedLoader(name, spec.origin, self.case)
        return spec

    def restore_module(self, name: str) -> None:
        is_first_import = not self.restored_groups
        if self.case and is_first_import and self.preload_environment != _get_library_environment():
            # Libraries read the environment when they are imported, and cannot be imported twice.
            self.case.send("restart", None)
            os._exit(0)
        del sys.modules[name]  # the empty module that the import system created
        own_group = self.groups[name]
        for group in (*own_group.dependencies, own_group):
            if group not in self.restored_groups:
                self.restored_groups.append(group)
                group.restore()
        sys.modules[name] = own_group.modules[name]


def _get_library_environment() -> dict[str, str]:
    return {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(PER_CASE_VARIABLE_PREFIXES)
    }


class _PreloadedLoader(SourceFileLoader):
    def __init__(self, name: str, path: str, libraries: PreloadedLibraries) -> None:
        super().__init__(name, path)
        self.libraries = libraries

    def exec_module(self, module: ModuleType) -> None:
        self.libraries.restore_module(self.name)


class _UntimedLoader(SourceFileLoader):
    """Excludes a library's import from the solver's time, as if it had been preloaded."""

    def __init__(self, name: str, path: str, case: _CaseState) -> None:
        super().__init__(name, path)
        self.case = case

    def exec_module(self, module: ModuleType) -> None:
        self.case.is_importing_library = True
        try:
            self.case.clock.call_untimed(SourceFileLoader.exec_module, self, module)
        finally:
            self.case.is_importing_library = False
