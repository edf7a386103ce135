"""Identifying user files, and importing them in the same way under every command."""

from __future__ import annotations

import marshal
import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
    from types import CodeType
    from typing import Any

    from aoc_hooks.runtime.instruments import Send
    from aoc_hooks.runtime.worker import WorkerContext
else:  # the same classes, without importing importlib
    from _frozen_importlib import ModuleSpec
    from _frozen_importlib_external import PathFinder, SourceFileLoader

__all__ = [
    "STANDARD_LIBRARY",
    "Clock",
    "ModuleSpec",
    "PathFinder",
    "SourceFileLoader",
    "UserCodeFinder",
]

STANDARD_LIBRARY = os.path.dirname(os.__file__)
HOST_PACKAGE_DIRECTORY = os.path.dirname(os.path.dirname(__file__))


def is_in_site_packages(path: str) -> bool:
    return "site-packages" in path or "dist-packages" in path


def list_module_names(directory: str) -> set[str]:
    """Return the names of the source modules in `directory`.

    FileLog recognizes this function, and records no dependency on the directory's other entries.
    """
    file_names = os.listdir(directory)
    return {name.removesuffix(".py") for name in file_names if name.endswith(".py")}


class UserFiles:
    """The set of all paths that belong to neither a library nor the framework."""

    def __init__(self, directories: Sequence[str], standard_library: str) -> None:
        """Include `directories` even below site-packages, but no environment inside them."""
        self.directories = [os.path.join(directory, "") for directory in directories]
        self.excluded_prefixes: tuple[str, ...] = (
            "<frozen",
            "<builtin>",
            HOST_PACKAGE_DIRECTORY + os.sep,
            standard_library + os.sep,
        )

    def exclude(self, path: str) -> None:
        """Exclude the file or directory `path`, and everything below it."""
        self.excluded_prefixes += (os.path.join(path, ""),)

    def __contains__(self, path: str) -> bool:
        path += os.sep  # so that a prefix matches whole components only
        for directory in self.directories:
            if path.startswith(directory):
                is_excluded = any(
                    path.startswith(prefix) and prefix.startswith(directory)
                    for prefix in self.excluded_prefixes
                )
                return not (is_excluded or is_in_site_packages(path[len(directory) :]))
        return not (path.startswith(self.excluded_prefixes) or is_in_site_packages(path))


class Clock:
    """Measures a solver's time, excluding compilation and the import of heavy libraries."""

    def __init__(self, read_time: Callable[[], float] = time.perf_counter) -> None:
        self.read_time, self.lap_start_time = read_time, 0.0

    def measure_lap(self) -> float:
        """Return the seconds since the previous call."""
        now = self.read_time()
        seconds, self.lap_start_time = now - self.lap_start_time, now
        return seconds

    def call_untimed(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """Call `function`, and exclude its duration from the current lap."""
        call_start_time, lap_start_time = self.read_time(), self.lap_start_time
        try:
            return function(*arguments)
        finally:
            self.lap_start_time = lap_start_time + self.read_time() - call_start_time


class CodeCache:
    """Code that earlier workers of the same solver compiled, which the host process passes on.

    An entry is valid only for identical source bytes, so unlike a .pyc file it cannot be stale.
    """

    def __init__(self, entries: dict[str, tuple[bytes, bytes]], send: Send) -> None:
        """`entries` maps a path to its source and its marshaled code."""
        self.entries, self.send = entries, send

    def compile(self, source: bytes, path: str) -> CodeType:
        cached_source, marshaled_code = self.entries.get(path, (None, b""))
        if cached_source == source:
            code: CodeType = marshal.loads(marshaled_code)
        else:
            code = compile(source, path, "exec", dont_inherit=True)
            self.send("compiled", (path, source, marshal.dumps(code)))
        return code


class UserCodeFinder:
    """The import finder for user modules, which never uses their .pyc files."""

    def __init__(self, context: WorkerContext) -> None:
        self.context = context

    def install(self) -> None:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)

    def compile(self, source: bytes, path: str) -> CodeType:
        code = self.context.code_cache.compile(source, path)
        return self.context.instrument.prepare_code(code)

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        instrument, directories = self.context.instrument, path or sys.path
        instrument.record_import(name, directories)
        spec = self.search_finders(name, path, target)
        if spec is None:
            for directory in directories:
                instrument.record_missing_module(os.path.join(directory, name.rpartition(".")[2]))
        elif isinstance(spec.loader, SourceFileLoader) and spec.loader.path in self.context.files:
            spec.loader = SourceOnlyLoader(name, spec.loader.path, self)
        return spec

    def search_finders(self, name: str, path: Any, target: Any) -> ModuleSpec | None:
        """Return the first spec from the finders that follow this one in sys.meta_path."""
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            if hasattr(finder, "find_spec") and (spec := finder.find_spec(name, path, target)):
                return spec
        return None


class SourceOnlyLoader(SourceFileLoader):
    """Neither reads nor writes .pyc files, which miss two saves of equal size in one second."""

    def __init__(self, name: str, path: str, finder: UserCodeFinder) -> None:
        super().__init__(name, path)
        self.finder = finder

    def get_code(self, fullname: str) -> CodeType:
        clock, source = self.finder.context.clock, self.get_data(self.path)
        code: CodeType = clock.call_untimed(self.finder.compile, source, self.path)
        return code
