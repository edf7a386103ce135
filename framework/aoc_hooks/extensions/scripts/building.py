"""`build:` in config.yaml: compiles a solver before its cases run."""

import os
import re
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from aoc_hooks.extensions.scripts.attempts import get_command_placeholders
from aoc_hooks.extensions.scripts.command_runner import has_separator
from aoc_hooks.extensions.scripts.entries import Arguments, ScriptEntry, substitute_placeholders
from aoc_hooks.extensions.scripts.execution_record import MAX_OUTPUT_BYTES, Coroutine
from aoc_hooks.models.location import Location
from aoc_hooks.models.puzzle import Puzzle
from aoc_hooks.models.solver import InterpreterKind, WorkerExited, WorkerRequest
from aoc_hooks.models.task import (
    FileOpened,
    Instrument,
    Outcome,
    OutcomeKind,
    Task,
    create_error_outcome,
)
from aoc_hooks.runtime.instruments import get_stat_signature
from aoc_hooks.workspace.answers import compute_sha256
from aoc_hooks.workspace.paths import Workspace, get_cache_directory

MIN_BUILD_TIMEOUT_SECONDS = 300  # a solver's timeout is too short for a compiler
# From each end of the output: compilers print their first error first, and make prints it last.
SHOWN_OUTPUT_BYTES = 4000
INCLUDE_PATTERN = re.compile(rb'^[ \t]*#[ \t]*include[ \t]*"([^"\n\0]+)"', re.MULTILINE)
SOLVER_PLACEHOLDER_PATTERN = re.compile(r"\{(file|day)\}")


@dataclass(frozen=True)
class Build:
    source_file: Path
    arguments: Arguments
    program: Hashable  # equal for two solvers that run the same build output
    signature: Hashable  # two builds of one `program` conflict unless this is equal
    location: Location

    @property
    def directory(self) -> Path:
        return self.source_file.parent


def create_build(
    entry: ScriptEntry, root: Path, file: str, puzzle: Puzzle, part: int | None
) -> Build:
    placeholders = get_command_placeholders(root, file, puzzle, part)
    directory = (root / file).parent
    arguments = tuple(substitute_placeholders(entry.build, placeholders))
    command = substitute_placeholders(entry.command or ("{file}",), placeholders)
    is_build_output = has_separator(command[0]) and (directory / command[0]).is_relative_to(root)
    program = os.path.normpath(directory / command[0]) if is_build_output else (directory, *command)
    # Equal arguments, such as `cc main.c` or `make`, build different programs in each directory.
    # Only a program whose arguments select the solver, such as `../aoc {day}`, can be shared.
    is_shareable = any(map(SOLVER_PLACEHOLDER_PATTERN.search, entry.command[1:]))
    resolved_arguments = tuple(_resolve_argument(argument, directory) for argument in arguments)
    signature = resolved_arguments if is_shareable else (directory, arguments)
    return Build(root / file, arguments, program, signature, entry.location)


def _resolve_argument(argument: str, directory: Path) -> str:
    path = os.path.normpath(directory / argument)
    return path if os.path.lexists(path) else argument


def run_build(
    build: Build, workspace: Workspace, token: str, task: Task
) -> Coroutine[Outcome | None]:
    """Run `build` unless it has already run for `token`. Return its failure, if any."""
    if task.instrument is Instrument.FILE_LOG:
        for path in map(str, list_included_files(build.source_file)):
            yield FileOpened(path, get_stat_signature(path), is_write=False)
    lock_name = compute_sha256(ascii((build.directory, build.arguments)))[:16]
    lock_path = get_cache_directory(workspace.root) / "builds" / lock_name
    reply = yield WorkerRequest(
        runner="aoc_hooks.extensions.scripts.command_runner:run_build_command",
        arguments={"lock_path": str(lock_path), "token": token},
        interpreter=InterpreterKind.HOST,
        user_directories=[],
        payload=(str(build.directory), build.arguments),
        captures_output=True,
        task=Task(timeout=task.timeout and max(task.timeout, MIN_BUILD_TIMEOUT_SECONDS)),
    )
    output = bytearray()
    while not isinstance(reply, dict | WorkerExited) and len(output) <= MAX_OUTPUT_BYTES:
        output += reply.data if reply else b""
        reply = yield None
    if isinstance(reply, WorkerExited):
        failure = reply.outcome
    elif not isinstance(reply, dict):
        failure = create_error_outcome("It printed more than 16 MiB, so it was stopped.")
    elif reply["kind"] == OutcomeKind.ERROR:
        failure = create_error_outcome(reply["message"])
    else:
        return None
    lines = [f"The build at {build.location} failed. {failure.message}", *_format_output(output)]
    return replace(failure, message="\n".join(lines), seconds=None)


def list_included_files(source_file: Path) -> list[Path]:
    """Return the files that `source_file` names with `#include "..."`, directly or indirectly."""
    paths = [source_file]
    for path in paths:
        with suppress(OSError):  # a missing header is still listed, so that creating it is noticed
            for name in INCLUDE_PATTERN.findall(path.read_bytes()):
                included_path = Path(os.path.normpath(path.parent / name.decode(errors="replace")))
                if included_path not in paths:
                    paths.append(included_path)
    return paths[1:]


def _format_output(output: bytearray) -> list[str]:
    if len(output) > 2 * SHOWN_OUTPUT_BYTES:
        output[SHOWN_OUTPUT_BYTES:-SHOWN_OUTPUT_BYTES] = b"\n...\n"
    return [f"| {line}" for line in output.decode(errors="replace").splitlines()]
