"""The append-only log that the processes of a run share with the host process."""

from __future__ import annotations

import os

from aoc_hooks.runtime.messages import decode_message, encode_message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The files in a run directory.
INPUT_FILE_NAME = "input.txt"
SETTINGS_FILE_NAME = "settings"
LOG_FILE_NAME = "log"

# Bound before the file redirection replaces them.
_original_open, _original_stat = open, os.stat


class OperationBlockedError(Exception):
    """The script attempted an operation that is not allowed. It is shown without a traceback."""


class RecordLog:
    """A file of distinct `(kind, value)` records, to which several processes append.

    A run's log has these kinds:

    - "read": the input was read; the value is "file" or "stdin".
    - "opened", "missed": another user file was read, or was missing; the value is its path.
    - "wrote", "created", "removed": a path was changed.
    - "backup": a `(path, backup_path)` pair. `backup_path` is None if the copy failed.
    - "returned", "submitted": a `(part, answer)` pair from `call:` or from aocd.
    - "seconds": the script's run time.
    - "accessed": the fields of a `FileOpened` event from a spawned child process.
    """

    def __init__(self, path: str) -> None:
        self.path = path
        self.records: dict[tuple[str, Any], None] = {}  # an ordered set
        self.read_offset = 0

    def add_record(self, kind: str, value: Any = None) -> None:
        if (kind, value) not in self.records:
            self.records[kind, value] = None
            with _original_open(self.path, "ab", buffering=0) as file:
                file.write(encode_message(kind, value))

    def __contains__(self, record: tuple[str, Any]) -> bool:
        return record in self.read_records()

    def read_records(self) -> dict[tuple[str, Any], None]:
        """Return all records, including those that other processes have appended."""
        try:
            if _original_stat(self.path).st_size > self.read_offset:
                with _original_open(self.path, "rb") as file:
                    file.seek(self.read_offset)
                    *lines, incomplete_line = file.read().split(b"\n")
                    self.read_offset = file.tell() - len(incomplete_line)
                for line in lines:
                    self.records[decode_message(line)] = None
        except (OSError, ValueError, EOFError, TypeError):  # missing, or a corrupt cache file
            pass
        return self.records

    def get_values(self, kind: str) -> list[Any]:
        return [value for record_kind, value in self.read_records() if record_kind == kind]
