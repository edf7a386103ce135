"""Supervising one worker process: its messages, captured output, timeout and exit."""

import marshal
import os
import re
import select
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple
lazy import linecache
lazy import traceback

lazy import psutil

from aoc_hooks.models.solver import WorkerExited, WorkerRequest
from aoc_hooks.models.task import (
    Instrument,
    Outcome,
    OutcomeKind,
    OutputChunk,
    StackFrame,
    Task,
    create_error_outcome,
)
from aoc_hooks.runtime.messages import MARSHAL_VERSION, MESSAGE_PREFIX, decode_message
from aoc_hooks.runtime.user_code import UserFiles
from aoc_hooks.runtime.worker import (
    INTERRUPTED_EXIT_CODE,
    LOCATION_DELAY_SECONDS,
    LOCATION_INTERVAL_SECONDS,
)
from aoc_hooks.workers.interpreter import START_TIMEOUT_SECONDS
from aoc_hooks.workers.launcher import Process

if sys.platform == "win32":
    from aoc_hooks.workers import windows

CHUNK_BYTES = 2**16
STACK_DUMP_TIMEOUT_SECONDS = 0.5  # the timeout for the dump's first chunk
STACK_DUMP_IDLE_SECONDS = 0.05  # a dump is complete after this long without data
# For faulthandler's output. Few runs need these patterns, so they are not compiled at import.
DUMPED_FRAME_PATTERN = r'  File "(.*)", line (\d+) in (.*)'
ESCAPE_SEQUENCE_PATTERN = r"\\(?:x[89a-f][0-9a-f]|u[0-9a-f]{4}|U[0-9a-f]{8})"
SEGMENTATION_FAULT = ": a segmentation fault, typically from very deep recursion"
SIGNAL_CAUSES = {"SIGSEGV": SEGMENTATION_FAULT, "SIGKILL": ", typically because memory ran out"}
NTSTATUS_CAUSES = {0xC0000005: SEGMENTATION_FAULT, 0xC00000FD: ": a stack overflow"}
MIN_NTSTATUS_ERROR = 0xC0000000


class Message(NamedTuple):
    """A message from runtime/worker.py."""

    kind: str
    value: Any


type WorkerEvent = Message | OutputChunk | WorkerExited
type CompiledCode = dict[str, tuple[bytes, bytes]]  # the entries of a worker's CodeCache


def wait_for_readable(pipes: list[int], timeout_seconds: float) -> list[int]:
    """Return the pipes that have data or are at EOF, waiting up to `timeout_seconds` for one."""
    if sys.platform == "win32":
        return windows.wait_for_readable(pipes, timeout_seconds)
    poller = select.poll()
    for pipe in pipes:
        poller.register(pipe, select.POLLIN)
    return [pipe for pipe, _ in poller.poll(timeout_seconds * 1000)]


class Supervisor:
    def __init__(self, process: Process, request: WorkerRequest, task: Task) -> None:
        self.process, self.request, self.task = process, request, task
        self.output_pipes = [process.pipes.stdout, process.pipes.stderr]  # until EOF
        self.pid: int | None = None  # known once the worker is ready
        self.deadline = time.monotonic() + START_TIMEOUT_SECONDS
        self.startup_output = b""  # written before the worker was ready
        self.partial_line = bytearray()
        self.stack_dump = ""
        self.last_frames: list[StackFrame] = []  # the last reported stack, innermost first
        self.next_location_time = float("inf")
        self.user_files = UserFiles(request.user_directories, "")

    @property
    def open_pipes(self) -> list[int]:
        return [self.process.pipes.messages, *self.output_pipes]

    def send_setup(self, compiled_code: CompiledCode) -> None:
        """Send the runner and its arguments to a worker that has reported that it is ready."""
        request, instrument = self.request, self.task.instrument
        setup = {
            "runner": request.runner,
            "arguments": request.arguments,
            "user_directories": request.user_directories,
            "captures_output": request.captures_output,
            "timeout": self.task.timeout,
            "instrument": instrument and instrument.value,
            "compiled_code": compiled_code,
        }
        self._send(setup)
        if request.payload is not None:
            self.send_payload(request, self.task)
        self._restart_timeout()

    def send_payload(self, request: WorkerRequest, task: Task) -> None:
        """Send the payload that the worker's runner is waiting for."""
        self.request, self.task = request, task
        self._send((request.payload, task.timeout))
        self._restart_timeout()

    def read_events(self, ready_pipes: set[int]) -> Iterator[WorkerEvent]:
        """Yield the worker's new output and messages, or its exit or timeout."""
        if time.monotonic() > self.next_location_time and sys.platform != "win32":
            self.next_location_time = time.monotonic() + LOCATION_INTERVAL_SECONDS
            self._send_signal(signal.SIGURG)
        message_pipe = self.process.pipes.messages
        chunk = _read_chunk(message_pipe) if message_pipe in ready_pipes else None
        if not ready_pipes.isdisjoint(self.open_pipes):
            yield from self._read_output()
        if chunk:
            for message in self._decode_messages(chunk):
                self._update_state(message)
                yield message
        elif chunk is not None:  # EOF
            yield self._create_exit_event()
        elif time.monotonic() > self.deadline and not wait_for_readable([message_pipe], 0):
            yield self._create_timeout_event()

    def terminate(self, *, include_descendants: bool = False) -> None:
        """Kill the process group, and with `include_descendants` the children that left it."""
        try:
            if include_descendants and self.pid and sys.platform != "win32":
                _kill_descendants(self.pid)
        finally:  # otherwise, a second stop signal would leave the worker suspended
            self.process.terminate()

    def get_stack_trace(self) -> str:
        """Request a stack dump, which discards pending messages. Only `terminate` may follow."""
        if sys.platform != "win32":
            self._send_signal(signal.SIGUSR2)
        pipe, timeout_seconds = self.process.pipes.messages, STACK_DUMP_TIMEOUT_SECONDS
        while wait_for_readable([pipe], timeout_seconds) and (chunk := _read_chunk(pipe)):
            self._decode_messages(chunk)
            timeout_seconds = STACK_DUMP_IDLE_SECONDS
        return self._format_stack_dump() or _format_frames(self.last_frames)

    def _send_signal(self, signal_number: int) -> None:
        if self.pid:
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal_number)

    def _update_state(self, message: Message) -> None:
        if message.kind == "ready":
            pid, _, standard_library = message.value
            self.pid = pid
            self.user_files = UserFiles(self.request.user_directories, standard_library)
            self.process.handle_ready(pid)
        elif message.kind == "reply":
            self._restart_timeout()
        elif message.kind == "location":
            self.last_frames = [StackFrame(*frame) for frame in message.value]

    def _restart_timeout(self) -> None:
        now = time.monotonic()
        self.next_location_time = min(self.next_location_time, now + LOCATION_DELAY_SECONDS)
        self.deadline = now + (self.task.timeout or float("inf"))

    def _send(self, value: Any) -> None:
        # If the worker has died, EOF on the message pipe reports it.
        with suppress(OSError), open(self.process.pipes.requests, "wb", closefd=False) as pipe:
            marshal.dump(value, pipe, MARSHAL_VERSION)

    def _decode_messages(self, chunk: bytes) -> list[Message]:
        self.partial_line += chunk
        if b"\n" not in chunk:
            return []
        *lines, self.partial_line = self.partial_line.split(b"\n")
        messages = []
        for line in lines:
            if line.startswith(MESSAGE_PREFIX):
                messages.append(Message(*decode_message(line)))
            else:
                self.stack_dump += line.decode(errors="replace") + "\n"
        return messages

    def _read_output(self) -> Iterator[OutputChunk]:
        """Yield all output that precedes the last message: a pipe buffers at most one chunk."""
        for pipe in wait_for_readable(self.output_pipes, 0):
            if not (chunk := _read_chunk(pipe)):
                self.output_pipes.remove(pipe)
            elif self.pid:
                yield OutputChunk(chunk, is_stdout=pipe == self.process.pipes.stdout)
            else:
                self.startup_output = (self.startup_output + chunk)[-CHUNK_BYTES:]

    def _create_timeout_event(self) -> WorkerExited:
        timeout = self.task.timeout if self.pid else START_TIMEOUT_SECONDS
        message = f"stopped after {timeout:g} s; increase --timeout\n{self.get_stack_trace()}"
        outcome = Outcome(kind=OutcomeKind.TIMEOUT, message=message.rstrip(), seconds=timeout)
        return WorkerExited(outcome)

    def _create_exit_event(self) -> WorkerExited:
        exit_code = self.process.wait_for_exit_code()
        if exit_code == INTERRUPTED_EXIT_CODE and self.task.instrument is Instrument.DEBUGGER:
            raise KeyboardInterrupt
        description = describe_exit_code(exit_code)
        message = f"The solver's process {description}.\n{self._format_stack_dump()}"
        return WorkerExited(create_error_outcome(message.rstrip()), exit_code)

    def _format_stack_dump(self) -> str:
        """Format the first thread in faulthandler's output that has a frame in a user file."""
        if not self.stack_dump:
            return ""
        for thread_dump in self.stack_dump.split("most recent call first"):
            frames = [
                StackFrame(function.strip(), _unescape_path(path), int(line))
                for path, line, function in re.findall(DUMPED_FRAME_PATTERN, thread_dump)
            ]
            if user_frames := [frame for frame in frames if frame.path in self.user_files]:
                return _format_frames(user_frames)
        return ""


def _unescape_path(path: str) -> str:
    """Undo faulthandler's escaping of non-ASCII characters."""
    return re.sub(ESCAPE_SEQUENCE_PATTERN, lambda match: chr(int(match[0][2:], 16)), path)


def _format_frames(frames: list[StackFrame]) -> str:
    """Format `frames`, which start with the innermost, like a traceback."""
    linecache.checkcache()
    summaries = [
        traceback.FrameSummary(frame.path, frame.line, frame.function) for frame in reversed(frames)
    ]
    text = "".join(traceback.StackSummary.from_list(summaries).format()).rstrip()
    return text and f"Stack (most recent call last):\n{text}"


def _read_chunk(pipe: int) -> bytes:
    with suppress(BrokenPipeError):  # EOF on Windows
        return os.read(pipe, CHUNK_BYTES)
    return b""


def describe_exit_code(exit_code: int | None) -> str:
    """Return a predicate for a sentence about a process, such as "exited with status 3"."""
    if exit_code is None:
        return "closed its message pipe"
    if exit_code >= MIN_NTSTATUS_ERROR:
        return f"crashed with status {exit_code:#X}{NTSTATUS_CAUSES.get(exit_code, '')}"
    if exit_code >= 0:
        return f"exited with status {exit_code}"
    signal_names = {member.value: member.name for member in signal.Signals}
    signal_name = signal_names.get(-exit_code, f"signal {-exit_code}")
    return f"was killed by {signal_name}{SIGNAL_CAUSES.get(signal_name, '')}"


def _kill_descendants(pid: int) -> None:
    with suppress(psutil.Error):
        worker = psutil.Process(pid)
        worker.suspend()  # so that it starts no more children
        for child in worker.children(recursive=True):
            with suppress(psutil.Error):
                child.kill()
