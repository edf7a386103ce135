"""Hashes of the files, directories and interpreters on which results depend."""

import hashlib
import os
import stat
import sys
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from aoc_hooks.errors import UsageError
from aoc_hooks.models.task import AccessKind
from aoc_hooks.runtime.user_code import is_in_site_packages
from aoc_hooks.workers.dependencies import list_relevant_names
from aoc_hooks.workers.interpreter import find_project_interpreter, query_import_path
from aoc_hooks.workers.launcher import HOST_INTERPRETER
from aoc_hooks.workspace.paths import Workspace

type Dependency = tuple[AccessKind, str]  # the kind of access, and an absolute path

INTERPRETER_VARIABLE_PREFIXES = ("PYTHON", "AOC_WORKERS")
ENVIRONMENT_ACCESSORS = (b"environ", b"getenv", b"expandvars")


def hash_value(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()


class Environment:
    """The state of this package, of the interpreters and of their installed distributions."""

    def __init__(self, workspace: Workspace) -> None:
        try:
            project_interpreter = find_project_interpreter(workspace)
            import_path = query_import_path(project_interpreter)
        except UsageError:  # the pool raises it again if a solver needs that interpreter
            project_interpreter = HOST_INTERPRETER
            import_path = query_import_path(HOST_INTERPRETER)._replace(version="broken")
        # A file with one of these names can shadow a library.
        self.library_names = set(sys.stdlib_module_names)
        installed_entries = []
        for directory in dict.fromkeys([*sys.path, *import_path.directories]):
            with suppress(OSError), os.scandir(directory) as iterator:
                entries = sorted(iterator, key=lambda entry: entry.name)
                self.library_names.update(_get_module_name(entry.name) for entry in entries)
                if is_in_site_packages(directory):
                    installed_entries += [*filter(None, map(_describe_installed_entry, entries))]
        variables = [
            item for item in os.environ.items() if item[0].startswith(INTERPRETER_VARIABLE_PREFIXES)
        ]
        interpreters = [
            sys.executable,
            sys.version,
            project_interpreter.executable,
            import_path.version,
        ]
        state = [version("aoc-hooks"), interpreters, installed_entries, sorted(variables)]
        self.fingerprint = hash_value(state)


def _describe_installed_entry(entry: os.DirEntry[str]) -> tuple[str, int] | None:
    """Return a value that changes when a distribution is installed, upgraded or removed."""
    if entry.name == "__pycache__":
        return None
    # The first import of a package adds __pycache__ to it, which changes its modification time.
    is_package = entry.is_dir() and "." not in entry.name
    return entry.path, 0 if is_package else entry.stat(follow_symlinks=False).st_mtime_ns


class FileSnapshot:
    """The state of the file system. Each path is read once, when it is first needed."""

    def __init__(self, library_names: set[str]) -> None:
        self._library_names = library_names
        self._states: dict[Dependency, object] = {}
        self._importable_entries: dict[str, dict[str, list[str]]] = {}
        self._environment_readers: set[str] = set()  # source files that read environment variables
        self._named_variables: dict[str, list[tuple[bytes, str]]] = {}  # by source file
        self._variables = sorted((os.fsencode(name), value) for name, value in os.environ.items())

    def compute_fingerprint(self, dependencies: Iterable[Dependency]) -> str:
        """Return a hash that changes if the result of any of these accesses changes."""
        sorted_dependencies = sorted(dependencies)
        states = [self.read_state(dependency) for dependency in sorted_dependencies]
        # Any other importable name is irrelevant: adding a day must not invalidate its siblings.
        used_names = {
            _get_module_name(name)
            for _, path in sorted_dependencies
            for name in path.split(os.sep)  # noqa: PTH206
        }
        for kind, directory in sorted_dependencies:
            if kind is AccessKind.IMPORTS:
                entries = self._importable_entries[directory]
                states.append([entries[name] for name in sorted(entries.keys() & used_names)])
        if not self._environment_readers.isdisjoint(path for _, path in sorted_dependencies):
            # The name of a variable and the call that reads it can be in different files.
            states += [self._named_variables.get(path) for _, path in sorted_dependencies]
        return hash_value([sorted_dependencies, states])

    def read_state(self, dependency: Dependency) -> object:
        if dependency not in self._states:
            self._states[dependency] = self._read_uncached_state(*dependency)
        return self._states[dependency]

    def _read_uncached_state(self, kind: AccessKind, path: str) -> object:
        if kind is AccessKind.LISTING:
            return hash_value(list_relevant_names(path, kind))
        if kind is not AccessKind.IMPORTS:
            return self._read_file_state(path)
        entries = self._importable_entries[path] = defaultdict(list)
        for entry in list_relevant_names(path, kind) or ():
            entries[_get_module_name(entry)].append(entry)
        return [entries[name] for name in sorted(entries.keys() & self._library_names)]

    def _read_file_state(self, path: str) -> object:
        """Return the resolved path, the mode and a hash of the content."""
        try:
            link_status = os.lstat(path)
            is_link = stat.S_ISLNK(link_status.st_mode)
            mode = Path(path).stat().st_mode if is_link else link_status.st_mode
            # Opening a named pipe would block.
            content_hash = self._hash_content(path) if stat.S_ISREG(mode) else None
        except (OSError, ValueError) as error:
            return type(error).__name__
        return is_link and os.path.realpath(path), mode, content_hash

    def _hash_content(self, path: str) -> str:
        with Path(path).open("rb") as file:
            if not path.endswith(".py"):
                return hashlib.file_digest(file, "sha256").hexdigest()
            source = file.read()
        if any(name in source for name in ENVIRONMENT_ACCESSORS):
            self._environment_readers.add(path)
        self._named_variables[path] = [item for item in self._variables if item[0] in source]
        return hashlib.sha256(source).hexdigest()


def _get_module_name(entry: str) -> str:
    """Return `grid` for `grid.py`, `grid/` and `grid/__init__.py`."""
    return entry.partition("/")[0].partition(".")[0]
