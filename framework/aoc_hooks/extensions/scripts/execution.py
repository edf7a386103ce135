"""Runs a script or command on one input, in the way in which it accepts that input."""

import marshal
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from aoc_hooks.errors import UsageError
from aoc_hooks.extensions.scripts.attempts import (
    InputMethod,
    RunInput,
    execute_request,
    get_command_placeholders,
    get_output_delay,
)
from aoc_hooks.extensions.scripts.command_execution import CommandExecutor
from aoc_hooks.extensions.scripts.entries import (
    ScriptEntry,
    list_input_candidates,
    substitute_placeholders,
)
from aoc_hooks.extensions.scripts.execution_record import (
    Coroutine,
    ExecutionRecord,
)
from aoc_hooks.extensions.scripts.patterns import find_import_directories
from aoc_hooks.extensions.scripts.puzzle_context import PuzzleContext
from aoc_hooks.extensions.scripts.runtime.log import (
    INPUT_FILE_NAME,
    LOG_FILE_NAME,
    SETTINGS_FILE_NAME,
    RecordLog,
)
from aoc_hooks.extensions.scripts.temporary_files import (
    create_run_directory,
    load_created_files_log,
    reserve_script_tmpdir,
    roll_back_changes,
)
from aoc_hooks.models.solver import InterpreterKind, WorkerRequest
from aoc_hooks.models.task import Instrument, Task
from aoc_hooks.runtime.messages import MARSHAL_VERSION


@dataclass(eq=False)
class Script:
    """One file of a solver, as it is run for one part or for the whole puzzle."""

    context: PuzzleContext
    entry: ScriptEntry
    file: str  # relative to the workspace
    part: int | None
    single_value_part: int | None = None  # the remaining part, if the other has its own file
    input_method: InputMethod | None = field(default=None, init=False)  # learned from a run

    @property
    def is_for_each_part(self) -> bool:
        return self.entry.is_run_for_each_part and "{part}" not in self.entry.path

    @cached_property
    def _command_executor(self) -> CommandExecutor:
        return CommandExecutor(self.context, self.entry, self.file, self.part)

    def run(
        self, task: Task, is_shown: bool = True, is_control_run: bool = False
    ) -> Coroutine[ExecutionRecord]:
        """Run the file on `task.text`. With `is_shown`, also yield its output."""
        run_input = self._inspect_input(task, is_control_run)
        if self.entry.command:
            record = yield from self._command_executor.run_command(task, run_input, is_shown)
        else:
            record = yield from self._run_python(task, run_input, is_shown)
        yield from record.buffered_output
        return record

    def _inspect_input(self, task: Task, is_control_run: bool) -> RunInput:
        workspace, puzzle = self.context.workspace, self.context.puzzle
        content = "".join(task.text).encode()
        is_personal = bool(task.input_info and task.input_info.is_personal)
        candidate_paths = list_input_candidates(workspace.root, self.entry, puzzle)
        personal_file, is_input_file_current = None, False
        with suppress(UsageError, OSError):  # examples run without a personal input
            personal_file = workspace.get_input_path(puzzle)
            is_opened = not candidate_paths or workspace.root / candidate_paths[0] == personal_file
            # A file with a byte-order mark or CRLF line endings differs from its decoded content.
            is_input_file_current = (
                is_personal and is_opened and personal_file.read_bytes() == content
            )
        return RunInput(
            content=content,
            is_personal=is_personal,
            is_control_run=is_control_run,
            personal_file=personal_file,
            candidate_paths=candidate_paths,
            is_input_file_current=is_input_file_current,
        )

    def _run_python(
        self, task: Task, run_input: RunInput, is_shown: bool
    ) -> Coroutine[ExecutionRecord]:
        """Pass no argument first, since many scripts switch to their sample if they get one."""
        if self.entry.args is not None or self.entry.call or self.input_method:
            default_arguments = ("{input}",) if self.input_method is InputMethod.ARGUMENT else ()
            arguments = self.entry.args or default_arguments
            delay_seconds = get_output_delay(is_shown, may_be_replaced=False)
            return (yield from self._run_python_once(task, run_input, arguments, delay_seconds))
        delay_seconds = get_output_delay(is_shown, may_be_replaced=True)
        first_record = yield from self._run_python_once(
            task, run_input, (), delay_seconds, may_retry=True
        )
        if first_record.has_read_input:
            self.input_method = InputMethod.DEFAULT
        if not _needs_retry(first_record):
            return first_record
        second_record = yield from self._run_python_once(
            task, run_input, ("{input}",), delay_seconds
        )
        if not second_record.has_read_input:
            return first_record
        if run_input.content:  # a read of an empty stdin is not detected
            self.input_method = self.input_method or InputMethod.ARGUMENT
        return second_record

    def _run_python_once(
        self,
        task: Task,
        run_input: RunInput,
        arguments: tuple[str, ...],
        output_delay_seconds: float,
        may_retry: bool = False,
    ) -> Coroutine[ExecutionRecord]:
        """Run the script once. If a retry follows, roll back its changes to the user's files."""
        root, puzzle = self.context.workspace.root, self.context.puzzle
        with create_run_directory() as directory, reserve_script_tmpdir(directory) as tmpdir:
            settings = self._build_settings(task, run_input, directory)
            settings |= {"may_retry": may_retry, "temporary_directory": str(tmpdir)}
            (directory / SETTINGS_FILE_NAME).write_bytes(marshal.dumps(settings, MARSHAL_VERSION))
            import_directories = [
                path
                for pattern in self.entry.imports
                for path in find_import_directories(root, pattern, puzzle)
            ]
            placeholders = get_command_placeholders(root, self.file, puzzle, self.part)
            placeholders["input"] = directory / INPUT_FILE_NAME
            request = WorkerRequest(
                runner="aoc_hooks.extensions.scripts.runtime.main:run_script",
                arguments={"run_directory": str(directory)},
                interpreter=InterpreterKind.PROJECT,
                user_directories=[str(root)],
                payload={
                    "file": str(root / self.file),
                    "arguments": substitute_placeholders(arguments, placeholders),
                    "imports": import_directories,
                    "expression": self.entry.get_expression(self.part),
                    "part": self.part,
                    "last_part": max(task.parts, default=2),
                    "params": dict(task.params),
                },
                captures_output=True,
                task=task,
            )
            record = yield from execute_request(request, directory, run_input, output_delay_seconds)
            if may_retry and _needs_retry(record):
                roll_back_changes(RecordLog(str(directory / LOG_FILE_NAME)))
        if record.has_read_input:
            self._log_cache_files(record, run_input)
        return record

    def _build_settings(self, task: Task, run_input: RunInput, directory: Path) -> dict[str, Any]:
        """Return what each process of the run needs for `runtime.guards.install_guards`."""
        root = self.context.workspace.root
        stale_files = self._list_stale_cache_files(run_input) if run_input.is_control_run else []
        return {
            "workspace": str(root),
            "input_paths": run_input.candidate_paths,
            "personal_file": str(run_input.personal_file or directory / INPUT_FILE_NAME),
            "is_personal": run_input.is_personal,
            "is_input_file_current": run_input.is_input_file_current,
            "has_file_log": task.instrument is Instrument.FILE_LOG,
            "created_files_log": load_created_files_log(root).path,
            "stale_cache_files": stale_files,
            "puzzle": self.context.build_aocd_metadata(task.text, task.params),
        }

    def _log_cache_files(self, record: ExecutionRecord, run_input: RunInput) -> None:
        """Remember from which personal input the run derived the files that it created."""
        if paths := record.get_values("created"):
            log = load_created_files_log(self.context.workspace.root)
            input_sha256 = run_input.hash_personal_file()
            with suppress(OSError):  # the cache directory may be read-only
                for path in paths:
                    log.add_record(input_sha256, path)

    def _list_stale_cache_files(self, run_input: RunInput) -> list[str]:
        """Return the created files that were not derived from the current personal input.

        The control run sees these, so that it detects an answer that comes from one of them.
        """
        log = load_created_files_log(self.context.workspace.root)
        current_paths = set(log.get_values(run_input.hash_personal_file()))
        return [path for path in log.get_values("created") if path not in current_paths]


def _needs_retry(record: ExecutionRecord) -> bool:
    return not (record.has_read_input or record.was_stopped)
