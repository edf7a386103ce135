"""Redirects a script's input path to the input of the run, and logs its other file accesses."""

from __future__ import annotations

import _thread
import builtins
import io
import os
import sys

from aoc_hooks.extensions.scripts.runtime.log import INPUT_FILE_NAME, RecordLog
from aoc_hooks.extensions.scripts.runtime.patching import patch_function, patch_on_import
from aoc_hooks.runtime.instruments import is_device_path
from aoc_hooks.runtime.user_code import UserFiles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any

# The operations on a path. UPDATE reads and writes. MODIFY appends, creates or sets attributes.
PROBE, READ, UPDATE, MODIFY, REPLACE, MOVE, REMOVE = range(7)
# By function of `os`: the name of each path parameter, and the operation on that path.
PATH_PARAMETERS = {
    **{name: {"path": PROBE} for name in ("stat", "lstat", "access")},
    **{name: {"path": REMOVE} for name in ("remove", "unlink")},
    **{name: {"src": MOVE, "dst": REPLACE} for name in ("rename", "replace")},
}
# On Windows, these functions of `os.path` do not call `os.stat`.
WINDOWS_PROBE_FUNCTIONS = ("exists", "lexists", "isfile", "isdir")
# Modules that bind `open` to another name when they are imported.
OPEN_ALIASES = {"bz2": "_builtin_open", "tarfile": "bltn_open", "tokenize": "_builtin_open"}
COPY_CHUNK_BYTES = 2**20


class _RedirectionBypass(_thread._local):
    """A context manager that suspends redirection in the current thread."""

    depth = 0

    def __enter__(self) -> None:
        self.depth += 1

    def __exit__(self, *exception: object) -> None:
        self.depth -= 1


class FileRedirector:
    """Redirects only the input path, for the personal input. Other writes reach the real files."""

    path_parameters = PATH_PARAMETERS

    def __init__(
        self, run_directory: str, settings: dict[str, Any], log: RecordLog, user_files: UserFiles
    ) -> None:
        self.run_directory, self.settings = run_directory, settings
        self.log, self.user_files = log, user_files
        self.input_copy = os.path.join(run_directory, INPUT_FILE_NAME)
        # The expansions of `input:`. The first is the one that is used.
        self.input_patterns = [path.split("/") for path in settings["input_paths"]]
        self.input_paths = [self._resolve_in_workspace(path) for path in settings["input_paths"]]
        self.personal_file = os.path.realpath(settings["personal_file"])
        self.input_file = (*self.input_paths, self.personal_file)[0]
        self.is_input_file_current: bool = settings["is_input_file_current"]
        self.created_files_log = RecordLog(settings["created_files_log"])
        self.paths_by_descriptor: dict[int, str] = {}  # for calls with `dir_fd`
        self.bypass = _RedirectionBypass()

    def install_patches(self) -> None:
        self._patch_functions()
        _update_function_aliases()

    def prepare_run(self) -> None:
        """Do the set-up that is needed only once, in the script's main process."""

    def _patch_functions(self) -> None:
        patch_function(io, "open", self._open_file)
        builtins.open = io.open
        patch_function(os, "open", self._open_descriptor)
        for name, operations in self.path_parameters.items():
            patch_function(os, name, self._create_wrapper(operations))
        if sys.platform == "win32":
            for name in WINDOWS_PROBE_FUNCTIONS:
                patch_function(os.path, name, self._create_wrapper({"path": PROBE}))
        patch_on_import(
            "sqlite3", lambda sqlite3: patch_function(sqlite3, "connect", self._connect_database)
        )

    def redirect_path(self, file: Any, operation: int, dir_fd: int | None = None) -> Any:
        """Return the path on which to perform `operation` instead of `file`, or `file` itself."""
        if self.bypass.depth or not isinstance(file, (str, bytes, os.PathLike)):
            return file
        path = os.path.join(self.paths_by_descriptor.get(dir_fd or -1, ""), os.fsdecode(file))
        if not path or "\0" in path:
            return file
        _patch_numpy()
        with self.bypass:
            real_path = self._correct_input_case(os.path.realpath(path))
            if real_path == self.input_copy and operation in (READ, UPDATE):
                self.log.add_record("read", "file")
            if self._is_input_path(path, real_path, operation):
                return self.redirect_input(real_path, operation) or file
            return self.redirect_other_file(path, real_path, operation) or file

    def redirect_input(self, real_path: str, operation: int) -> str | None:
        """Return the path to use for the input, or None to keep the script's path."""
        is_moved = operation == MOVE and os.path.exists(self.input_file)
        if operation in (MODIFY, REPLACE, REMOVE) or is_moved:
            self.is_input_file_current = True  # from now on, the script sees its own changes
            if real_path in self.input_paths:
                self.input_file = real_path
        self.log_input_access(operation)
        if not self.is_input_file_current:
            return self.input_copy
        target_path = real_path if real_path == self.personal_file else self.input_file
        self._back_up_file(target_path, operation)
        return None if target_path == real_path else target_path

    def redirect_other_file(self, path: str, real_path: str, operation: int) -> str | None:
        """Return the path to use for any other file, or None to keep the script's path."""
        if self.is_user_file(real_path):
            exists = os.path.lexists(real_path)
            if exists:
                self._back_up_file(real_path, operation)
            elif operation in (MODIFY, REPLACE):
                self._log_creation(real_path)
            self.log_file_access(real_path, operation, exists)
        return None

    def log_input_access(self, operation: int) -> None:
        if operation == REPLACE:
            self.log.add_record("wrote", self.input_file)
        elif operation in (READ, UPDATE, MOVE) and ("wrote", self.input_file) not in self.log:
            self.log.add_record("read", "file")

    def log_file_access(self, path: str, operation: int, exists: bool) -> None:
        if operation in (MODIFY, REPLACE):
            self.log.add_record("wrote", path)
        elif operation in (READ, UPDATE) and not os.path.isdir(path):
            is_script_output = ("wrote", path) in self.log or self.is_cache_file(path)
            if not (is_script_output or self.is_importing_library()):
                self.log.add_record("opened" if exists else "missed", path)

    def is_user_file(self, path: str) -> bool:
        return path in self.user_files and not is_device_path(path)

    def is_cache_file(self, path: str) -> bool:
        """Return whether a run on the personal input created `path`."""
        is_created = ("created", path) in self.created_files_log
        return is_created and path not in self.settings["stale_cache_files"]

    def is_importing_library(self) -> bool:
        """Return whether the innermost module that is being imported belongs to a library.

        The files that it then uses, such as matplotlib's font cache, do not depend on the input.
        """
        frame: FrameType | None = sys._getframe()
        while frame and frame.f_code.co_name != "<module>":
            frame = frame.f_back
        if not frame or frame.f_globals.get("__name__") == "__main__":
            return False
        return frame.f_code.co_filename not in self.user_files

    def _log_creation(self, path: str) -> None:
        # numba's cache in __pycache__ holds code, which is valid for every input.
        if "__pycache__" in path or self.is_importing_library():
            return
        self.log.add_record("created", path)
        try:
            os.makedirs(os.path.dirname(self.created_files_log.path), exist_ok=True)
            self.created_files_log.add_record("created", path)
        except OSError:  # the cache directory may be read-only
            pass

    def _back_up_file(self, path: str, operation: int) -> None:
        """Copy a file before `operation` destroys it, if the host may have to roll the run back."""
        if not self.settings["may_retry"] or operation not in (UPDATE, REPLACE, MOVE, REMOVE):
            return
        if ("read", "file") in self.log or ("created", path) in self.log:
            return
        if not os.path.isfile(path) or path in dict(self.log.get_values("backup")):
            return
        backup_path = os.path.join(self.run_directory, f"backup-{os.urandom(8).hex()}")
        try:
            copy_file(path, backup_path)
            os.chmod(backup_path, os.stat(path).st_mode)
        except OSError:
            self.log.add_record("backup", (path, None))
        else:
            self.log.add_record("backup", (path, backup_path))

    def _resolve_in_workspace(self, path: str) -> str:
        return os.path.realpath(os.path.join(self.settings["workspace"], path))

    def _correct_input_case(self, real_path: str) -> str:
        """Return the input's path if `real_path` names it on a case-insensitive file system."""
        for input_path in (*self.input_paths, self.personal_file):
            if real_path != input_path and real_path.casefold() == input_path.casefold():
                try:
                    if os.path.samefile(real_path, input_path):
                        return input_path
                except OSError:  # one of the two does not exist
                    pass
        return real_path

    def _is_input_path(self, path: str, real_path: str, operation: int) -> bool:
        if real_path in (*self.input_paths, self.personal_file):
            return True
        if os.path.lexists(real_path):
            return False
        if self._resolve_in_workspace(path) in self.input_paths:
            return True
        # A missing path may be relative to another directory, or come from another machine.
        components = [name for name in path.replace("\\", "/").split("/") if name.strip(".")]
        return operation in (READ, UPDATE) and any(
            has_matching_suffix(components, patterns) for patterns in self.input_patterns
        )

    def _create_wrapper(self, operations: dict[str, int]) -> Callable[..., Any]:
        """Return a wrapper that redirects the leading parameters, which `operations` names."""
        path_count = len(operations)

        def call_with_redirection(original: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
            keyword_names = [name for name in list(operations)[len(args) :] if name in kwargs]
            paths = [*args[:path_count], *map(kwargs.pop, keyword_names)]
            redirected_paths = []
            for path, (name, operation) in zip(paths, operations.items()):
                dir_fd = kwargs.get(f"{name}_dir_fd", kwargs.get("dir_fd"))
                redirected_paths.append(self.redirect_path(path, operation, dir_fd))
            try:
                return original(*redirected_paths, *args[path_count:], **kwargs)
            except OSError as error:
                if paths and redirected_paths[0] is not paths[0]:
                    error.filename = os.fspath(paths[0])
                raise

        return call_with_redirection

    def _open_file(
        self, original: Callable[..., Any], file: Any, mode: Any = "r", *args: Any, **kwargs: Any
    ) -> Any:
        wrapper = self._create_wrapper({"file": get_operation_for_mode(mode)})
        return wrapper(original, file, mode, *args, **kwargs)

    def _open_descriptor(
        self, original: Callable[..., int], path: Any, flags: int, *args: Any, **kwargs: Any
    ) -> int:
        wrapper = self._create_wrapper({"path": get_operation_for_flags(flags)})
        descriptor: int = wrapper(original, path, flags, *args, **kwargs)
        parent = self.paths_by_descriptor.get(kwargs.get("dir_fd") or -1) or os.getcwd()
        self.paths_by_descriptor[descriptor] = os.path.join(parent, os.fsdecode(path))
        return descriptor

    def _connect_database(
        self, original: Callable[..., Any], database: Any, *args: Any, **kwargs: Any
    ) -> Any:
        from urllib.parse import quote

        path, query = parse_database_name(database)
        redirected_path = path and self.redirect_path(path, MODIFY)
        if redirected_path != path:
            uri = f"file:{quote(redirected_path.replace(os.sep, '/'))}?{query}"
            database = redirected_path if query is None else uri
        return original(database, *args, **kwargs)


def _update_function_aliases() -> None:
    """Give the patched functions to modules that were imported earlier, and kept the originals."""
    for module_name, alias in OPEN_ALIASES.items():
        if hasattr(sys.modules.get(module_name), alias):
            setattr(sys.modules[module_name], alias, io.open)
    accessor = getattr(sys.modules.get("pathlib"), "_NormalAccessor", None)  # before Python 3.11
    for name, function in list(vars(accessor).items()) if accessor else ():
        for owner in (os, io):
            patched_function = getattr(owner, name, None)
            if hasattr(patched_function, "__wrapped__") and patched_function == function:
                setattr(accessor, name, patched_function)


def _patch_numpy() -> None:
    """Replace the original `open` in a preloaded NumPy, which probes a file before opening it."""
    datasource = sys.modules.get("numpy.lib._datasource")
    if hasattr(datasource, "_file_openers"):
        vars(datasource)["_file_openers"]._file_openers[None] = io.open


def copy_file(source: str, destination: str) -> None:
    """Copy a file without importing shutil, which a script's own module may shadow."""
    with open(source, "rb") as reader, open(destination, "wb") as writer:
        while chunk := reader.read(COPY_CHUNK_BYTES):
            writer.write(chunk)


def get_operation_for_mode(mode: str) -> int:
    if "r" in mode:
        return UPDATE if "+" in mode else READ
    return REPLACE if "w" in mode else MODIFY


def get_operation_for_flags(flags: int) -> int:
    if flags & os.O_TRUNC:
        return REPLACE
    if flags & (os.O_WRONLY | os.O_CREAT | os.O_APPEND):
        return MODIFY
    return UPDATE if flags & os.O_RDWR else READ


def parse_database_name(database: Any) -> tuple[str, str | None]:
    """Return an SQLite database's path, which is empty if it has no file, and its URI's query."""
    path, query = os.fsdecode(database), None
    if path.startswith("file:"):
        from urllib.parse import unquote, urlsplit

        uri = urlsplit(path)
        path, query = unquote(uri.path), uri.query
        if path[2:3] == ":":  # /C:/...
            path = path.lstrip("/")
    is_in_memory = path == ":memory:" or "mode=memory" in (query or "")
    return "" if is_in_memory else path, query


def has_matching_suffix(components: list[str], patterns: list[str]) -> bool:
    """Return whether the shorter of two split paths matches the end of the longer."""
    return bool(components) and all(map(_match_name, reversed(components), reversed(patterns)))


def _match_name(name: str, pattern: str) -> bool:
    prefix, wildcard, remaining_pattern = pattern.partition("*")
    if not wildcard:
        return name == pattern
    suffixes = (name[index:] for index in range(len(prefix), len(name) + 1))
    return name.startswith(prefix) and any(
        _match_name(suffix, remaining_pattern) for suffix in suffixes
    )
