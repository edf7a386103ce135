"""The main function of a worker process, which runs one case and exits.

It reads requests from one pipe, and writes one message per line to another. All other lines on the
message pipe come from faulthandler, which can write even while the interpreter is blocked.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _thread
import faulthandler
import marshal
import os
import sys
import time

from aoc_hooks.runtime.instruments import Debugger, Instrument, Profiler
from aoc_hooks.runtime.libraries import PreloadedLibraries, import_host_module
from aoc_hooks.runtime.messages import encode_message
from aoc_hooks.runtime.user_code import STANDARD_LIBRARY, Clock, CodeCache, UserFiles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from types import FrameType
    from typing import Any, NoReturn

    from aoc_hooks.runtime.instruments import Send

INTERRUPTED_EXIT_CODE = 130  # the user quit the debugger
OUT_OF_MEMORY_MESSAGE = "The solver ran out of memory."
LOCATION_DELAY_SECONDS = 2
LOCATION_INTERVAL_SECONDS = 0.5
MAX_LOCATION_FRAME_COUNT = 20
SEM_NOGPFAULTERRORBOX = 0x0002  # Windows: no dialog after a crash


class WorkerContext:
    """The first argument of a runner: the generator of replies that a WorkerRequest names."""

    def __init__(
        self,
        files: UserFiles,
        instrument: Instrument,
        clock: Clock,
        receive: Callable[[], Any],
        code_cache: CodeCache | None = None,
    ) -> None:
        self.files, self.instrument, self.clock, self.receive = files, instrument, clock, receive
        self.code_cache = code_cache or CodeCache({}, lambda kind, value: None)


class Channel:
    """The request pipe and the message pipe that connect a worker to the host process."""

    def __init__(self, request_pipe: int, message_pipe: int) -> None:
        self.request_stream = open(request_pipe, "rb", closefd=False)  # noqa: SIM115
        self.message_pipe, self.pid = message_pipe, os.getpid()
        self.lock, self.is_sending = _thread.RLock(), False
        for descriptor in (request_pipe, message_pipe):
            os.set_inheritable(descriptor, False)
        if sys.platform != "win32":
            # Otherwise the solver's children would keep the pipe open after the worker's exit.
            os.register_at_fork(after_in_child=self._disconnect_child)

    def receive(self) -> Any:
        if not self.request_stream.peek(1):  # the host process has closed the pipe
            os._exit(0)
        return marshal.load(self.request_stream)

    def send(self, kind: str, value: Any) -> None:
        if os.getpid() != self.pid:  # a child that the solver forked
            return
        remaining_bytes = memoryview(encode_message(kind, value))
        with self.lock:
            self.is_sending = True
            while remaining_bytes:
                remaining_bytes = remaining_bytes[os.write(self.message_pipe, remaining_bytes) :]
            self.is_sending = False

    def enable_stack_dump(self, timeout: float | None) -> None:
        """Dump the stack on SIGUSR2, or after `timeout` on Windows, which has no such signal."""
        if sys.platform != "win32":
            faulthandler.register(_signal.SIGUSR2, self.message_pipe)
        elif timeout:
            faulthandler.dump_traceback_later(timeout, file=self.message_pipe)

    def enable_location_reports(self, user_files: UserFiles) -> None:
        """Send the solver's frames on SIGURG. Unlike a stack dump, this is safe at any time."""

        def send_location(signal_number: int, frame: FrameType | None) -> None:
            frames: list[tuple[str, str, int]] = []
            while frame and len(frames) < MAX_LOCATION_FRAME_COUNT:
                if frame.f_code.co_filename in user_files:
                    frames.append((frame.f_code.co_name, frame.f_code.co_filename, frame.f_lineno))
                frame = frame.f_back
            if frames and not self.is_sending:
                self.send("location", frames)

        def send_location_periodically(thread_id: int) -> None:
            time.sleep(LOCATION_DELAY_SECONDS)
            while True:
                send_location(0, sys._current_frames().get(thread_id))
                time.sleep(LOCATION_INTERVAL_SECONDS)

        if sys.platform == "win32":
            _thread.start_new_thread(send_location_periodically, (_thread.get_ident(),))
        else:
            _signal.signal(_signal.SIGURG, send_location)

    def _disconnect_child(self) -> None:
        with open(os.devnull, "wb") as null_device:
            os.dup2(null_device.fileno(), self.message_pipe, inheritable=False)


def main() -> NoReturn:
    """Run with the arguments `fork SOCKET` or `REQUEST_PIPE MESSAGE_PIPE [PRELOAD_MODULE...]`."""
    arguments = sys.argv[1:]
    del sys.argv[1:]
    libraries = PreloadedLibraries()
    if arguments[0] == "fork":
        fork_server = import_host_module("aoc_hooks.runtime.fork_server")
        request_pipe, message_pipe = fork_server.run_fork_server(int(arguments[1]), libraries)
    else:
        request_pipe = _open_inherited_pipe(int(arguments[0]), os.O_RDONLY)
        message_pipe = _open_inherited_pipe(int(arguments[1]), os.O_WRONLY)
        for module_name in arguments[2:]:
            libraries.preload_module(module_name)
    # Encoded in advance, because that may be impossible after a MemoryError.
    memory_error = encode_message("reply", {"kind": "error", "message": OUT_OF_MEMORY_MESSAGE})
    try:
        _run_case(Channel(request_pipe, message_pipe), libraries)
    except MemoryError:
        os.write(message_pipe, memory_error)
    os._exit(0)


def _open_inherited_pipe(handle: int, flags: int) -> int:
    """Return a file descriptor for `handle`, which already is one except on Windows."""
    if sys.platform == "win32":
        import msvcrt

        msvcrt.SetErrorMode(SEM_NOGPFAULTERRORBOX)
        return msvcrt.open_osfhandle(handle, flags)
    return handle


def _run_case(channel: Channel, libraries: PreloadedLibraries) -> None:
    version = (sys.implementation.name, *sys.version_info[:3])
    channel.send("ready", (os.getpid(), version, STANDARD_LIBRARY))
    setup = channel.receive()
    has_debugger = setup["instrument"] == "debugger"
    _reopen_streams(is_stdin_readable=has_debugger, merges_output=not setup["captures_output"])
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"  # no stale .pyc files for child processes either
    faulthandler.enable(channel.message_pipe)
    sys.breakpointhook = _reject_breakpoint
    user_files = UserFiles(setup["user_directories"], STANDARD_LIBRARY)
    clock = _create_clock(setup["instrument"])
    libraries.start_case(channel.send, user_files, clock)
    channel.enable_stack_dump(setup["timeout"])
    if setup["instrument"] not in ("debugger", "profiler"):
        channel.enable_location_reports(user_files)

    def receive_payload() -> Any:
        payload, setup["timeout"] = channel.receive()
        channel.enable_stack_dump(setup["timeout"])
        return payload

    module_name, _, function_name = setup["runner"].partition(":")
    runner = getattr(import_host_module(module_name), function_name)
    instrument = _create_instrument(setup["instrument"], channel.send, user_files)
    code_cache = CodeCache(setup["compiled_code"], channel.send)
    context = WorkerContext(user_files, instrument, clock, receive_payload, code_cache)
    for reply in _handle_keyboard_interrupt(runner(context, **setup["arguments"]), has_debugger):
        flush_output()
        instrument.report()
        channel.enable_stack_dump(setup["timeout"])
        channel.send("reply", reply)


def _create_instrument(name: str | None, send: Send, user_files: UserFiles) -> Instrument:
    """Return the instrument for `name`, a value of models.task.Instrument."""
    if name == "debugger":
        return Debugger()
    if name == "profiler":
        try:
            return Profiler(send)
        except ImportError:
            send("no profiler", None)
            os._exit(0)
    if name == "file log":
        from aoc_hooks.runtime.file_log import FileLog

        return FileLog(send, user_files)
    return Instrument()


def _create_clock(instrument_name: str | None) -> Clock:
    if instrument_name == "benchmark":
        from aoc_hooks.runtime.benchmark_timer import BenchmarkTimer

        return Clock(BenchmarkTimer().read_seconds)
    return Clock()


def _handle_keyboard_interrupt(replies: Iterator[Any], has_debugger: bool) -> Iterator[Any]:
    try:
        yield from replies
    except KeyboardInterrupt:
        if has_debugger:  # no other worker receives the terminal's SIGINT
            os._exit(INTERRUPTED_EXIT_CODE)
        yield {"kind": "error", "message": "The solver raised KeyboardInterrupt."}


def flush_output() -> None:
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except Exception:  # the solver may have closed or replaced it
            continue


def _reopen_streams(is_stdin_readable: bool, merges_output: bool) -> None:
    if merges_output:
        os.dup2(2, 1)
    if not is_stdin_readable:
        # Write-only, so that reading fails. An empty stdin would give a wrong answer.
        write_only_descriptor = os.open(os.devnull, os.O_WRONLY)
        os.dup2(write_only_descriptor, 0)
        os.close(write_only_descriptor)
    sys.stdin, sys.stdout, sys.stderr = (
        open(descriptor, mode, 1, "utf-8", "backslashreplace", "\n", closefd=False)  # noqa: SIM115
        for descriptor, mode in enumerate("rww")
    )
    vars(sys).update(__stdin__=sys.stdin, __stdout__=sys.stdout, __stderr__=sys.stderr)


def _reject_breakpoint(*args: object, **kwargs: object) -> NoReturn:
    raise RuntimeError("breakpoint() requires the debugger. Run: aoc run --pdb")
