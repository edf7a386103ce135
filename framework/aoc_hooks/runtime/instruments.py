"""Observers of a running solver: the debugger and the profiler. FileLog has its own module."""

from __future__ import annotations

import io
import os
import stat
import sys
import time

from aoc_hooks.runtime.libraries import HostPackageFinder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from types import CodeType
    from typing import Any

    Send = Callable[[str, Any], None]  # sends a message's kind and value to the host process

PROFILE_INTERVAL_SECONDS = 0.2
DIRECTORY_SIGNATURE = (0,)
# Bound before FileLog or a script's file redirection wraps them.
_stat, _lstat = os.stat, os.lstat


class Instrument:
    """The base class, which observes nothing."""

    def prepare_code(self, code: CodeType) -> CodeType:
        """Return the code object to execute for the compiled user module `code`."""
        return code

    def record_import(self, module_name: str, directories: Iterable[str]) -> None:
        """Record that an import is about to search `directories`."""

    def record_write(self, path: str) -> None:
        """Record that the solver writes `path`, or wrote it in an earlier run."""

    def record_missing_module(self, path_stem: str) -> None:
        """Record that an import found neither a package at `path_stem` nor a module."""

    def handle_crash(self, error: BaseException) -> None:
        """Handle an exception that the solver did not catch."""

    def report(self) -> None:
        """Send the data collected so far to the host process."""


class Debugger(Instrument):
    """`--pdb`: enables breakpoints, and opens a post-mortem session after a crash."""

    def __init__(self) -> None:
        import pdb

        # Buffering would consume piped commands that are intended for the next worker.
        reader = io.BufferedReader(io.FileIO(os.dup(0), closefd=False), buffer_size=1)
        self.command_stream = sys.stdin = io.TextIOWrapper(reader, "utf-8", "backslashreplace")
        self.command_stream._CHUNK_SIZE = 1  # type: ignore[attr-defined]
        self.pdb = pdb
        sys.breakpointhook = pdb.set_trace = self._set_trace

    def _create_session(self) -> Any:
        if sys.stdin is self.command_stream:
            return self.pdb.Pdb()
        # A script's stdin is the puzzle input, and its stdout is captured.
        return self.pdb.Pdb(stdin=self.command_stream, stdout=sys.stderr)

    def _set_trace(self, **options: Any) -> None:
        self._create_session().set_trace(sys._getframe(1))

    def handle_crash(self, error: BaseException) -> None:
        if type(error).__name__ == "BdbQuit":
            raise KeyboardInterrupt from None
        print(f"{type(error).__name__}: {error}", file=sys.stderr)
        session = self._create_session()
        session.reset()
        session.interaction(None, error.__traceback__)


class Profiler(Instrument):
    """`--profile`: times each line of user code with line_profiler."""

    def __init__(self, send: Send) -> None:
        import atexit
        import threading

        with HostPackageFinder():
            from line_profiler import LineProfiler

            self.profiler: Any = LineProfiler()
        self.send, self.start_time = send, time.perf_counter()
        threading.Thread(target=self._report_periodically, daemon=True).start()
        self.profiler.enable_by_count()
        # line_profiler's callbacks fail once finalization has cleared its module globals.
        atexit.register(self.profiler.disable_by_count)

    def prepare_code(self, code: CodeType) -> CodeType:
        from types import CellType, CodeType, FunctionType

        constants = tuple(
            self.prepare_code(constant) if isinstance(constant, CodeType) else constant
            for constant in code.co_consts
        )
        closure = tuple(CellType() for _ in code.co_freevars)
        function = FunctionType(code.replace(co_consts=constants), {}, closure=closure)
        self.profiler.add_function(function)  # may replace function.__code__
        return function.__code__

    def report(self) -> None:
        stats = self.profiler.get_stats()
        line_timings = [
            (file, function, first_line, line, hit_count, tick_count * stats.unit)
            for (file, first_line, function), rows in stats.timings.items()
            for line, hit_count, tick_count in rows
        ]
        self.send("profile", (time.perf_counter() - self.start_time, line_timings))

    def _report_periodically(self) -> None:
        """Report during the run, because a worker that is killed sends no final report."""
        while True:
            time.sleep(PROFILE_INTERVAL_SECONDS)
            self.report()


def get_stat_signature(path: str) -> tuple[int, ...] | None:
    """Return the size and other fields that change on each save, or None if `path` is missing.

    Every directory has `DIRECTORY_SIGNATURE`, whatever its entries. A broken link has `()`.
    """
    try:
        status = _stat(path)
    except (OSError, ValueError):
        try:
            _lstat(path)
        except (OSError, ValueError):
            return None
        return ()
    if stat.S_ISDIR(status.st_mode):
        return DIRECTORY_SIGNATURE
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


def is_device_path(path: str) -> bool:
    return path.startswith(("/dev/", "/proc/", "/sys/", "\\\\.\\")) and "/shm/" not in path


def is_write_mode(mode: str | None, flags: int) -> bool:
    """Interpret the arguments of the audit event `open`. For `os.open`, `mode` is None."""
    return bool(set(mode) & set("wax+") if mode else flags & (os.O_WRONLY | os.O_RDWR | os.O_CREAT))
