"""Runs a `command:` on one input, in its source directory or in a temporary copy of that."""

from dataclasses import dataclass, field, replace

from aoc_hooks.extensions.scripts.attempts import (
    InputMethod,
    RunInput,
    execute_request,
    get_command_placeholders,
    get_output_delay,
)
from aoc_hooks.extensions.scripts.directory_mirror import link_outer_entries, map_paths
from aoc_hooks.extensions.scripts.entries import (
    ScriptEntry,
    substitute_placeholders,
)
from aoc_hooks.extensions.scripts.execution_record import (
    Coroutine,
    ExecutionRecord,
)
from aoc_hooks.extensions.scripts.puzzle_context import PuzzleContext
from aoc_hooks.extensions.scripts.runtime.log import (
    INPUT_FILE_NAME,
)
from aoc_hooks.extensions.scripts.temporary_files import (
    create_run_directory,
)
from aoc_hooks.models.solver import InterpreterKind, WorkerRequest
from aoc_hooks.models.task import Task


@dataclass(eq=False)
class CommandExecutor:
    context: PuzzleContext
    entry: ScriptEntry
    file: str  # relative to the workspace
    part: int | None
    input_method: InputMethod | None = field(default=None, init=False)  # learned from a run

    def run_command(
        self, task: Task, run_input: RunInput, is_shown: bool
    ) -> Coroutine[ExecutionRecord]:
        """Run in the source directory, unless the command may open a file with another content."""
        has_input_argument = any("{input}" in argument for argument in self.entry.command)
        may_open_fixed_file = (
            not has_input_argument
            and self.input_method is not InputMethod.DEFAULT
            and any("*" not in path for path in run_input.candidate_paths)
        )
        if may_open_fixed_file and not run_input.is_input_file_current:
            return (yield from self._run_command_in_copy(task, run_input, is_shown))
        delay_seconds = get_output_delay(is_shown, may_be_replaced=False)
        record = yield from self._run_command_once(task, run_input, delay_seconds)
        if record.has_read_input:
            self.input_method = self.input_method or InputMethod.DEFAULT
        elif has_input_argument or may_open_fixed_file:
            record.records.append(("read", "file"))  # assumed; the control run verifies it
            self.input_method = InputMethod.FIXED_FILE
        return record

    def _run_command_in_copy(
        self, task: Task, run_input: RunInput, is_shown: bool
    ) -> Coroutine[ExecutionRecord]:
        """Retry in the source directory if a command that may read stdin fails in the copy."""
        may_retry = not self.input_method and bool(run_input.content)
        delay_seconds = get_output_delay(is_shown, may_be_replaced=may_retry)
        record = yield from self._run_command_once(task, run_input, delay_seconds, is_copied=True)
        if "file" in record.get_values("read"):
            if not record.failure and "stdin" not in record.get_values("read"):
                self.input_method = InputMethod.FIXED_FILE
            return record
        if record.has_read_input:
            self.input_method = self.input_method or InputMethod.DEFAULT
        if not record.failure or record.was_stopped:
            return record
        if may_retry:
            retry_record = yield from self._run_command_once(task, run_input, delay_seconds)
            if retry_record.has_read_input:
                self.input_method = InputMethod.DEFAULT
                return retry_record
            self.input_method = InputMethod.FIXED_FILE
        message = (
            f"{record.failure.message}\nIt ran in a temporary directory, without the "
            f"subdirectories beside {self.file}. To run it in place, read stdin, or add "
            f"{{input}} to the command at {self.entry.location}."
        )
        failure = replace(record.failure, message=message)
        is_unverifiable = self.input_method is InputMethod.FIXED_FILE
        return replace(record, failure=failure, is_failure_in_copy=is_unverifiable)

    def _run_command_once(
        self, task: Task, run_input: RunInput, output_delay_seconds: float, is_copied: bool = False
    ) -> Coroutine[ExecutionRecord]:
        root = self.context.workspace.root
        with create_run_directory() as directory:
            placeholders = get_command_placeholders(root, self.file, self.context.puzzle, self.part)
            placeholders["input"] = directory / INPUT_FILE_NAME
            copy_request = None
            if is_copied:
                paths = [
                    self.file,
                    *(path for path in run_input.candidate_paths if "*" not in path),
                ]
                file_copy, *input_copies = map_paths(root, paths, directory / "copy")
                link_outer_entries(root, self.file, file_copy, input_copies)
                placeholders["file"] = file_copy
                copy_request = {
                    "directory": str(file_copy.parent),
                    "input_paths": [str(path) for path in input_copies],
                }
            request = WorkerRequest(
                runner="aoc_hooks.extensions.scripts.command_runner:run_command",
                arguments={"run_directory": str(directory)},
                interpreter=InterpreterKind.HOST,
                user_directories=[str(root)],
                payload={
                    "directory": str((root / self.file).parent),
                    "arguments": substitute_placeholders(self.entry.command, placeholders),
                    "params": dict(task.params),
                    "copy": copy_request,
                },
                captures_output=True,
                task=replace(task, instrument=None),
            )
            return (yield from execute_request(request, directory, run_input, output_delay_seconds))
