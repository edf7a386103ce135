"""The input model and request execution that Python scripts and commands share."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from aoc_hooks.extensions.scripts.execution_record import (
    NEVER_SHOWN,
    Coroutine,
    ExecutionRecord,
    RecordCollector,
)
from aoc_hooks.extensions.scripts.runtime.log import (
    INPUT_FILE_NAME,
    LOG_FILE_NAME,
    RecordLog,
)
from aoc_hooks.models.puzzle import Puzzle
from aoc_hooks.models.solver import WorkerRequest

# How long an attempt's output is buffered while another attempt may still replace it.
OUTPUT_DELAY_SECONDS = 0.5


class InputMethod(Enum):
    """How a solver accepts its input, if its entry does not specify that."""

    DEFAULT = auto()  # a script without arguments, or a command that reads stdin
    ARGUMENT = auto()  # a script that opens sys.argv[1]
    FIXED_FILE = auto()  # a command that opens the `input:` path


@dataclass(frozen=True, kw_only=True)
class RunInput:
    """The input of a task, and where a solver may look for it."""

    content: bytes
    is_personal: bool
    is_control_run: bool
    personal_file: Path | None  # None if several files match `input:`
    candidate_paths: list[str]  # the expansions of `input:`, relative to the workspace
    is_input_file_current: bool  # whether the file that the solver opens has exactly this content

    def hash_personal_file(self) -> str:
        """Return an empty string if there is no personal input."""
        with suppress(OSError):
            if self.personal_file:
                return hashlib.sha256(self.personal_file.read_bytes()).hexdigest()
        return ""


def get_command_placeholders(
    root: Path, file: str, puzzle: Puzzle, part: int | None
) -> dict[str, object]:
    return {"file": root / file, "workspace": root, "part": part or 1, **puzzle._asdict()}


def execute_request(
    request: WorkerRequest, run_directory: Path, run_input: RunInput, output_delay_seconds: float
) -> Coroutine[ExecutionRecord]:
    input_path = run_directory / INPUT_FILE_NAME
    input_path.write_bytes(run_input.content)
    log = RecordLog(str(run_directory / LOG_FILE_NAME))
    record = yield from RecordCollector(request, log, output_delay_seconds).collect_record()
    # The random digits in this path must not be mistaken for an answer.
    record.stdout = record.stdout.replace(str(input_path), "")
    record.stderr = record.stderr.replace(str(input_path), "")
    return record


def get_output_delay(is_shown: bool, may_be_replaced: bool) -> float:
    if not is_shown:
        return NEVER_SHOWN
    return OUTPUT_DELAY_SECONDS if may_be_replaced else 0
