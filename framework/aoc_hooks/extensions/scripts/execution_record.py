"""The captured output and log records of one script or command run, collected from a worker."""

import math
import re
import time
from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from typing import Any

from aoc_hooks.extensions.scripts.runtime.log import RecordLog
from aoc_hooks.models.solver import (
    InterpreterKind,
    WorkerExited,
    WorkerReply,
    WorkerRequest,
    convert_reply_to_outcome,
)
from aoc_hooks.models.task import (
    AccessKind,
    FileOpened,
    Instrument,
    Outcome,
    OutcomeKind,
    OutputChunk,
    TaskEvent,
    create_error_outcome,
)

MAX_OUTPUT_BYTES = 16 * 2**20
MAX_OUTPUT_LINES = 1_000_000
OUTPUT_LIMIT_ERROR = create_error_outcome(
    "The solver printed more than 16 MiB or a million lines, so it was stopped. "
    "Check for an infinite loop, or remove the debug output."
)
STDERR_TAIL_BYTES = 2**16
NEVER_SHOWN = math.inf  # the `output_delay_seconds` of a hidden run
# Source code, configuration, hidden files and system files.
NON_DATA_PATH_PATTERN = re.compile(
    r"\.(py[cw]?|toml|ini|cfg|ya?ml|md|log)$|[/\\]\.[^/\\]*$|^/(etc|usr|System)/"
)

type Coroutine[ReturnValue] = Generator[WorkerRequest | TaskEvent | None, WorkerReply, ReturnValue]


@dataclass(kw_only=True)
class ExecutionRecord:
    stdout: str = ""
    stderr: str = ""  # only the last STDERR_TAIL_BYTES
    failure: Outcome | None = None  # a crash, a timeout or OUTPUT_LIMIT_ERROR
    # A command failed in the temporary directory copy before it opened its input file.
    is_failure_in_copy: bool = False
    crash: Mapping[str, Any] = frozendict()  # the worker's reply, if the script raised
    records: list[tuple[str, Any]] = field(default_factory=list)  # from its RecordLog
    buffered_output: list[OutputChunk] = field(default_factory=list)  # not shown yet

    def get_values(self, kind: str) -> list[Any]:
        return [value for record_kind, value in self.records if record_kind == kind]

    @property
    def has_read_input(self) -> bool:
        return bool(self.get_values("read"))

    @property
    def data_files(self) -> list[str]:
        """The other files that the script read, and that may be inputs."""
        paths = self.get_values("opened")
        return [path for path in paths if not NON_DATA_PATH_PATTERN.search(path)]

    @property
    def was_stopped(self) -> bool:
        is_timeout = self.failure is not None and self.failure.kind is OutcomeKind.TIMEOUT
        return is_timeout or self.failure is OUTPUT_LIMIT_ERROR


class RecordCollector:
    """Collects a worker's output until the worker exits or exceeds the output limit."""

    def __init__(self, request: WorkerRequest, log: RecordLog, output_delay_seconds: float) -> None:
        """Buffer the output until the script reads its input file, or `output_delay_seconds`."""
        self.request, self.log = request, log
        self.output_deadline = time.monotonic() + output_delay_seconds
        self.record = ExecutionRecord()
        self.stdout, self.stderr = bytearray(), bytearray()
        self.line_count = self.reported_access_count = 0

    def collect_record(self) -> Coroutine[ExecutionRecord]:
        record = self.record
        reply = yield self.request
        while not isinstance(reply, WorkerExited):
            if isinstance(reply, dict):
                record.failure, record.crash = convert_reply_to_outcome(reply), reply
            elif reply:
                self._add_output(reply)
            if self._is_over_limit():
                record.failure = OUTPUT_LIMIT_ERROR
                break
            yield from self._take_child_accesses()
            yield from self._take_due_output()
            reply = yield None
        if isinstance(reply, WorkerExited) and reply.exit_code != 0:
            record.failure = record.failure or reply.outcome
        yield from self._take_child_accesses()
        record.stdout = _decode_output(self.stdout)
        record.stderr = _decode_output(self.stderr[-STDERR_TAIL_BYTES:])
        record.records = list(self.log.read_records())
        return record

    def _add_output(self, chunk: OutputChunk) -> None:
        if chunk.is_stdout:
            self.stdout += chunk.data
            self.line_count += chunk.data.count(b"\n")
        else:
            self.stderr += chunk.data
            if self.request.interpreter is InterpreterKind.PROJECT:
                del self.stderr[:-STDERR_TAIL_BYTES]  # a Python script may log without limit
        if self.output_deadline != NEVER_SHOWN:
            self.record.buffered_output.append(chunk)

    def _is_over_limit(self) -> bool:
        byte_count = max(len(self.stdout), len(self.stderr))
        return byte_count > MAX_OUTPUT_BYTES or self.line_count > MAX_OUTPUT_LINES

    def _take_due_output(self) -> list[OutputChunk]:
        chunks = self.record.buffered_output
        if chunks and (time.monotonic() >= self.output_deadline or ("read", "file") in self.log):
            self.record.buffered_output = []
            return chunks
        return []

    def _take_child_accesses(self) -> list[FileOpened]:
        """Return the new file accesses of spawned children, which have no pipe to the host."""
        if not (self.request.task and self.request.task.instrument is Instrument.FILE_LOG):
            return []
        accesses = self.log.get_values("accessed")[self.reported_access_count :]
        self.reported_access_count += len(accesses)
        return [
            FileOpened(path, signature, is_write, kind=AccessKind(kind))
            for path, signature, is_write, kind in accesses
        ]


def _decode_output(output: bytearray) -> str:
    return output.decode(errors="replace").replace("\r\n", "\n")
