"""Runs `command:` and `build:` inside a worker, so that their processes end with the worker."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread
from typing import Any

lazy from filelock import FileLock

from aoc_hooks.extensions.scripts.runtime.log import INPUT_FILE_NAME, LOG_FILE_NAME, RecordLog
from aoc_hooks.extensions.scripts.runtime.params import export_params
from aoc_hooks.runtime.worker import WorkerContext
lazy from aoc_hooks.workers.supervisor import describe_exit_code

type Reply = dict[str, Any]


def run_command(context: WorkerContext, run_directory: str) -> Iterator[Reply]:
    """Run the command, and yield a reply only if it fails. Its output and log have the rest."""
    request = context.receive()
    export_params(request["params"])
    log = RecordLog(str(Path(run_directory, LOG_FILE_NAME)))
    content = Path(run_directory, INPUT_FILE_NAME).read_bytes()
    directory, arguments = request["directory"], request["arguments"]
    directory_copy = None
    if copy_request := request["copy"]:
        try:
            directory_copy = DirectoryCopy(directory, content, **copy_request)
        except OSError as error:
            yield _create_write_error_reply(error)
            return
        directory, arguments = directory_copy.directory, directory_copy.resolve_paths(arguments)
    with _open_stdin_pipe(content, log) as stdin:
        context.clock.measure_lap()
        error_reply = _execute_program(directory, arguments, stdin)
        log.add_record("seconds", context.clock.measure_lap())
    if directory_copy and directory_copy.is_input_read(default=not error_reply):
        log.add_record("read", "file")
    if error_reply:
        yield error_reply


def run_build_command(context: WorkerContext, lock_path: str, token: str) -> Iterator[Reply]:
    """Run a build once for each `token`. Solvers that share it, as with `make`, wait for it."""
    directory, arguments = context.receive()
    export_params({})
    token_file = Path(f"{lock_path}.done")
    try:
        with FileLock(lock_path):
            error_reply = None
            if not (token_file.exists() and token_file.read_bytes() == token.encode()):
                error_reply = _execute_program(directory, arguments, subprocess.DEVNULL)
            token_file.write_text("" if error_reply else token)
    except OSError as error:
        error_reply = _create_write_error_reply(error)
    yield error_reply or {"kind": "answered"}


class DirectoryCopy:
    """A copy of the files in a source directory, with the run's input at each `input:` path."""

    def __init__(
        self, source_directory: str, content: bytes, directory: str, input_paths: list[str]
    ) -> None:
        self.source_directory, self.directory = source_directory, directory
        self.input_paths = [Path(path) for path in input_paths]
        Path(directory).mkdir(parents=True)
        for path in Path(source_directory).iterdir():
            if path.is_file():
                with suppress(PermissionError, FileNotFoundError):  # the command lacks it too
                    shutil.copy2(path, directory)
        for path in self.input_paths:
            path.parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileNotFoundError):
                path.chmod(0o600)  # a copy of a read-only input
            path.write_bytes(content)
        # Reading a file updates an access time that is older than its modification time,
        # unless the file system is mounted with `noatime`.
        self._reset_access_times()
        self.input_paths[0].read_bytes()
        self.has_access_times = self._has_accessed_input()
        self._reset_access_times()

    def resolve_paths(self, arguments: list[str]) -> list[str]:
        """Point relative paths that are missing in the copy, such as ../bin/day1, at the source."""

        def resolve_path(argument: str) -> str:
            source_path = Path(self.source_directory, argument)
            is_missing = has_separator(argument) and not Path(self.directory, argument).exists()
            return str(source_path) if is_missing and source_path.exists() else argument

        return [resolve_path(argument) for argument in arguments]

    def is_input_read(self, default: bool) -> bool:
        """Return `default` if the file system does not record reads."""
        return self._has_accessed_input() if self.has_access_times else default

    def _reset_access_times(self) -> None:
        for path in self.input_paths:
            os.utime(path, (0, path.stat().st_mtime))

    def _has_accessed_input(self) -> bool:
        return any(not path.exists() or path.stat().st_atime for path in self.input_paths)


def has_separator(argument: str) -> bool:
    return "/" in argument or os.sep in argument


@contextmanager
def _open_stdin_pipe(content: bytes, log: RecordLog) -> Iterator[int]:
    """Yield a pipe that delivers `content`, and log whether any of it was consumed.

    A regular file would not show that: on Linux, /dev/stdin opens it again with its own offset.
    """
    read_descriptor, write_descriptor = os.pipe()

    def write_content() -> None:
        with os.fdopen(write_descriptor, "wb") as writer:
            writer.write(content)

    Thread(target=write_content, daemon=True).start()
    with os.fdopen(read_descriptor, "rb") as reader:
        yield read_descriptor
        if os.name == "posix":
            os.set_blocking(read_descriptor, True)  # Node.js makes the shared pipe non-blocking
        if len(reader.read()) < len(content):
            log.add_record("read", "stdin")


def _execute_program(directory: str, arguments: list[str], stdin: int) -> Reply | None:
    """Run `arguments` in `directory`, and return an error reply if that fails."""
    program, *program_arguments = arguments
    if os.name == "nt":
        # Before 3.15, Python uses a code page for pipes, but the input and output are UTF-8.
        os.environ.setdefault("PYTHONIOENCODING", "utf-8")
    try:
        os.chdir(directory)  # with `cwd=`, Windows would resolve ./day1 in the wrong directory
        # By itself, Windows finds only .exe files, and prefers the worker's own python.exe to PATH.
        program_path = shutil.which(program) or program
        exit_code = subprocess.call([program_path, *program_arguments], stdin=stdin)
    except FileNotFoundError:
        hint = "Check 'build:'" if has_separator(program) else "Install it"
        message = f"There is no program {program}. {hint}, or fix the command."
    except (OSError, ValueError) as error:
        message = f"Cannot run {program}: {getattr(error, 'strerror', error)}. Fix the command."
    else:
        if not exit_code:
            return None
        message = f"{program} {describe_exit_code(exit_code)}."
    return {"kind": "error", "message": message}


def _create_write_error_reply(error: OSError) -> Reply:
    return {"kind": "error", "message": f"Cannot write {error.filename}: {error.strerror}."}
