"""The instrument that reports the files on which a solver's result depends.

Audit events cover opened files, listed directories and subprocesses. `os.stat` and similar
functions raise no audit event, so they are wrapped.
"""

from __future__ import annotations

import os
import sys

from aoc_hooks.runtime.instruments import (
    DIRECTORY_SIGNATURE,
    Instrument,
    get_stat_signature,
    is_device_path,
    is_write_mode,
)
from aoc_hooks.runtime.messages import decode_message, encode_message
from aoc_hooks.runtime.user_code import STANDARD_LIBRARY, UserFiles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from importlib.util import source_from_cache
    from types import FrameType
    from typing import Any

    from aoc_hooks.runtime.instruments import Send
else:  # the same function, without importing importlib
    from _frozen_importlib_external import source_from_cache

# The values of models.task.AccessKind.
CONTENT, METADATA, LISTING, IMPORTS, UNTRACKED = (
    "content",
    "metadata",
    "listing",
    "imports",
    "untracked",
)

SUBPROCESS_EVENTS = (
    "subprocess.Popen",
    "os.system",
    "os.exec",
    "os.spawn",
    "os.posix_spawn",
    "os.startfile",
    "_posixsubprocess.fork_exec",
    "_winapi.CreateProcess",
)
# These modules read files from native code, or start processes without an audit event.
UNTRACKED_MODULES = {
    *("cffi", "cv2", "dbm.gnu", "dbm.ndbm", "duckdb", "h5py", "lxml", "polars", "pyarrow"),
    *("multiprocessing.forkserver", "multiprocessing.popen_spawn_posix"),
}
# Functions that list a directory only to find modules in it.
IMPORT_LISTING_FUNCTIONS = ("_fill_cache", "list_module_names")
# On Windows, these functions of os.path do not call os.stat.
WINDOWS_PATH_FUNCTIONS = ("exists", "lexists", "isfile", "isdir", "islink")
STANDARD_LIBRARY_ZIP = "python{}{}".format(*sys.version_info)


def _list_imported_user_files() -> list[str]:
    user_files = UserFiles([], STANDARD_LIBRARY)
    namespaces = (getattr(module, "__dict__", {}) for module in list(sys.modules.values()))
    paths = (namespace.get("__file__") for namespace in namespaces)
    return [path for path in paths if isinstance(path, str) and path in user_files]


# Such as a sitecustomize.py on PYTHONPATH. A fork server lists them once for all its workers.
STARTUP_USER_FILES = _list_imported_user_files()


class FileLog(Instrument):
    """Sends one "file" message for each distinct access to a user file."""

    def __init__(self, send: Send, user_files: UserFiles) -> None:
        self.send, self.user_files, self.pid = send, user_files, os.getpid()
        self.seen_accesses: set[tuple[str, str, bool]] = set()
        self.child_pipe: ChildPipe | None = None
        for path in STARTUP_USER_FILES:
            self._record(path, CONTENT)
        self._wrap_metadata_functions()
        self._install_audit_hook()
        if sys.platform != "win32":
            os.register_at_fork(before=self._open_child_pipe)

    def record_import(self, module_name: str, directories: Iterable[str]) -> None:
        if module_name in UNTRACKED_MODULES:
            self._record_untracked()
        for directory in directories:
            self._record(directory, IMPORTS)

    def record_missing_module(self, path_stem: str) -> None:
        self._record(f"{path_stem}.py", CONTENT)
        self._record(path_stem, METADATA)

    def record_write(self, path: str) -> None:
        self._record(path, CONTENT, is_write=True)

    def report(self) -> None:
        # A new file in any of these could also shadow a module that was already imported.
        self.record_import("", sys.path)
        if self.child_pipe and os.getpid() == self.pid:
            for message in self.child_pipe.read_messages():
                self.send(*message)

    def _install_audit_hook(self) -> None:
        handlers: dict[str, Callable[..., None]] = {
            "open": self._handle_open,
            "import": self._handle_import,
            "os.listdir": self._handle_listing,
            "os.scandir": self._handle_listing,
            "os.chdir": self._record_metadata,
            "os.mkdir": self._record_metadata,
            "os.rmdir": self._handle_listing,  # it fails unless the directory is empty
            "os.remove": self._handle_remove,
            "os.rename": self._handle_rename,
            "os.link": self._handle_copy,
            "_winapi.CopyFile2": self._handle_copy,
            "sqlite3.connect": self._handle_database,
            "ctypes.dlopen": self._handle_shared_library,
            "socket.connect": self._handle_connection,
            **dict.fromkeys(SUBPROCESS_EVENTS, self._record_untracked),
        }

        def handle_event(event: str, arguments: tuple[Any, ...]) -> None:
            # Every call of id() gets here, so this must remain a single lookup.
            if event in handlers:
                handlers[event](*arguments)

        sys.addaudithook(handle_event)

    def _wrap_metadata_functions(self) -> None:
        owners: list[tuple[object, Iterable[str]]] = [(os, ("stat", "lstat", "access", "readlink"))]
        if sys.platform == "win32":
            owners.append((os.path, WINDOWS_PATH_FUNCTIONS))
        # Before Python 3.11, pathlib copies these functions when it is imported.
        accessor = getattr(sys.modules.get("pathlib"), "_NormalAccessor", None)
        owners.append((accessor, ("stat", "lstat")))
        for owner, names in owners:
            for name in names:
                if hasattr(owner, name):
                    setattr(owner, name, PathObserver(getattr(owner, name), self._record_metadata))

    def _handle_open(self, file: object, mode: str | None, flags: int) -> None:
        path = _get_absolute_path(file)
        if not path:
            return
        is_write = is_write_mode(mode, flags)
        if path.endswith(".pyc") and not is_write:  # Python then does not open the source
            path = _get_source_path(path)
        is_write_only = is_write and not flags & os.O_RDWR and "+" not in (mode or "")
        is_truncated = bool(flags & os.O_TRUNC) or "w" in (mode or "")
        if flags & os.O_EXCL:
            self._record(path, METADATA)
        elif not (is_write_only or is_truncated):
            self._record(path, CONTENT)
        if is_write:
            self._record(os.path.dirname(path), METADATA)
            self.record_write(path)

    def _handle_import(self, module_name: str, extension_path: str | None, *_: object) -> None:
        if extension_path and extension_path in self.user_files:
            self._record(extension_path, CONTENT)
            self._record_untracked()

    def _handle_listing(self, directory: object, *_: object) -> None:
        caller_name = sys._getframe(2).f_code.co_name  # skips this method and the audit hook
        kind = IMPORTS if caller_name in IMPORT_LISTING_FUNCTIONS else LISTING
        self._record(os.curdir if directory is None else directory, kind)

    def _handle_remove(self, path: object, *_: object) -> None:
        self._record(path, METADATA)
        self._record(path, CONTENT, is_write=True)

    def _handle_rename(self, source: object, destination: object, *_: object) -> None:
        self._handle_copy(source, destination)
        self._record(source, CONTENT, is_write=True)

    def _handle_copy(self, source: object, destination: object, *_: object) -> None:
        self._record(source, CONTENT)
        self._record(destination, CONTENT, is_write=True)

    def _handle_database(self, database: object) -> None:
        if database not in (":memory:", ""):
            self._record(database, CONTENT, is_write=True)
            self._record_untracked()

    def _handle_shared_library(self, name: object) -> None:
        frame: FrameType | None = sys._getframe(2)
        while frame and frame.f_globals.get("__name__") == "ctypes":
            frame = frame.f_back
        is_user_call = frame and frame.f_code.co_filename in self.user_files
        if is_user_call or (
            isinstance(name, str) and os.path.isabs(name) and name in self.user_files
        ):
            self._record_untracked()

    def _handle_connection(self, socket: object, address: object) -> None:
        if isinstance(address, tuple):  # multiprocessing uses Unix sockets, whose address is a path
            self._record_untracked()

    def _record_metadata(self, path: object, *_: object) -> None:
        self._record(path, METADATA)

    def _record_untracked(self, *_: object) -> None:
        if ("", UNTRACKED, False) not in self.seen_accesses:
            self.seen_accesses.add(("", UNTRACKED, False))
            self._send_access("", None, False, UNTRACKED)

    def _record(self, file: object, kind: str, is_write: bool = False) -> None:
        path = _get_absolute_path(file)
        if not path or (path, kind, is_write) in self.seen_accesses:
            return
        self.seen_accesses.add((path, kind, is_write))
        if is_device_path(path) or path not in self.user_files or _is_standard_library_zip(path):
            return
        signature = get_stat_signature(path)
        if signature == DIRECTORY_SIGNATURE and kind == CONTENT and not is_write:
            self._record_untracked()  # audit events omit the `dir_fd` that paths may now start from
        self._send_access(path, signature, is_write, kind)

    def _send_access(self, *access: object) -> None:
        if self.child_pipe and os.getpid() != self.pid:
            self.child_pipe.write_message("file", access)
        else:
            self.send("file", access)

    def _open_child_pipe(self) -> None:
        self.child_pipe = self.child_pipe or ChildPipe()


class ChildPipe:
    """Carries messages from forked children to the worker, without ever blocking a child."""

    def __init__(self) -> None:
        self.reader, self.writer = os.pipe()
        self.overflow_reader, self.overflow_writer = os.pipe()
        for descriptor in (self.reader, self.writer, self.overflow_reader, self.overflow_writer):
            os.set_blocking(descriptor, False)

    def write_message(self, kind: str, value: object) -> None:
        line = encode_message(kind, value)
        if _write_available(self.writer, line) < len(line):
            _write_available(self.overflow_writer, b"!")

    def read_messages(self) -> list[tuple[str, Any]]:
        """Return the pending messages, or an untracked access if any message was lost."""
        lines = _read_available(self.reader).splitlines()
        untracked = [("file", ("", None, False, UNTRACKED))]
        if _read_available(self.overflow_reader):
            return untracked
        try:
            return [decode_message(line) for line in lines]
        except (EOFError, TypeError, ValueError):  # a child is in the middle of a write
            return untracked


class PathObserver:
    """Wraps a built-in function, and passes its `path` argument to `callback` before each call.

    Like the built-in, it does not bind as a method, and it is a member of `os.supports_dir_fd`.
    """

    def __init__(self, function: Callable[..., Any], callback: Callable[[object], None]) -> None:
        self.__wrapped__, self.callback = function, callback
        self.__name__ = self.__qualname__ = function.__name__
        self.__module__ = os.__name__ if hasattr(os, self.__name__) else os.path.__name__

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        self.callback(args[0] if args else kwargs.get("path"))
        return self.__wrapped__(*args, **kwargs)

    def __eq__(self, other: object) -> bool:
        return other is self or other is self.__wrapped__

    def __hash__(self) -> int:
        return hash(self.__wrapped__)

    def __reduce__(self) -> str:
        return self.__name__


def _get_absolute_path(file: object) -> str | None:
    """Return None for a file descriptor, or if the current directory has been deleted."""
    if not isinstance(file, (str, bytes, os.PathLike)):
        return None
    try:
        return os.path.abspath(os.fsdecode(file))
    except OSError:
        return None


def _get_source_path(bytecode_path: str) -> str:
    try:
        return source_from_cache(bytecode_path)
    except ValueError:  # not in a __pycache__ directory
        return bytecode_path


def _is_standard_library_zip(path: str) -> bool:
    prefix = os.path.join(os.path.dirname(STANDARD_LIBRARY), STANDARD_LIBRARY_ZIP)
    return path.startswith(prefix) and path.endswith(".zip")


def _write_available(descriptor: int, data: bytes) -> int:
    try:
        return os.write(descriptor, data)
    except OSError:  # the pipe is full, or the solver closed it
        return 0


def _read_available(descriptor: int) -> bytes:
    try:
        return os.read(descriptor, 2**20)  # more than a pipe's capacity
    except OSError:
        return b""
