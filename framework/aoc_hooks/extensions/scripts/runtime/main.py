"""Runs a script as `python FILE` does, including the interpreter's shutdown."""

from __future__ import annotations

import atexit
import os
import sys

from aoc_hooks.extensions.scripts.runtime.call import create_module_namespace, evaluate_expression
from aoc_hooks.extensions.scripts.runtime.finalization import shorten_finalization
from aoc_hooks.extensions.scripts.runtime.guards import (
    enable_child_guards,
    exclude_run_files,
    install_guards,
    read_settings,
)
from aoc_hooks.extensions.scripts.runtime.log import (
    INPUT_FILE_NAME,
    LOG_FILE_NAME,
    OperationBlockedError,
    RecordLog,
)
from aoc_hooks.extensions.scripts.runtime.params import export_params
from aoc_hooks.runtime.libraries import pop_modules
from aoc_hooks.runtime.replies import create_crash_reply
from aoc_hooks.runtime.user_code import SourceFileLoader, UserCodeFinder, list_module_names
from aoc_hooks.runtime.worker import WorkerContext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

# Python has imported these before it searches the script's directory, so none can be shadowed.
STARTUP_MODULES = {
    "__main__",
    "abc",
    "aoc_hooks",
    "codecs",
    "encodings",
    "io",
    "os",
    "site",
    "stat",
}


def run_script(context: WorkerContext, run_directory: str) -> Iterator[dict[str, Any]]:
    """Run the script, and yield a reply only if it crashes. Its output and log have the rest."""
    request = context.receive()
    context.files.exclude(run_directory)  # otherwise, watch would observe the settings file
    settings = read_settings(run_directory)
    file, expression = request["file"], request["expression"]
    input_path = os.path.join(run_directory, INPUT_FILE_NAME)
    export_params(request["params"])
    exclude_run_files(context.files, run_directory, settings)
    log = RecordLog(os.path.join(run_directory, LOG_FILE_NAME))
    exit_handler = ExitHandler(context, log, _redirect_stdin(input_path))
    user_code_finder = UserCodeFinder(context)
    try:
        with open(file, "rb") as stream:
            source = stream.read()
        code = user_code_finder.compile(source, file)
        _configure_interpreter(
            file, request["arguments"], settings["workspace"], request["imports"]
        )
        package = _get_package_name(source, file, settings["workspace"])
        exit_handler.worker_module_names = list(sys.modules)
        create_namespace = create_module_namespace if expression else _create_main_namespace
        namespace = create_namespace(file, package)
        redirector = install_guards(run_directory, settings, log)
        redirector.prepare_run()
        if settings["has_file_log"]:
            for path in redirector.created_files_log.get_values("created"):
                context.instrument.record_write(path)  # so that watch ignores a cache
        enable_child_guards(run_directory)
        user_code_finder.install()
        context.clock.measure_lap()
        exec(code, namespace)
        if expression:
            evaluate_expression(request, namespace, input_path, log)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        if not (isinstance(error, SystemExit) and error.code in (None, 0)):
            yield exit_handler.handle_crash(error, settings["may_retry"])
    exit_handler.is_exit_code_zero = True
    sys.exit()


def _redirect_stdin(input_path: str) -> int:
    """Point descriptor 0 at the input, and return a second descriptor that shares its offset."""
    descriptor = os.open(input_path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
    os.dup2(descriptor, 0)
    sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
    vars(sys)["__stdin__"] = sys.stdin
    return descriptor


def _configure_interpreter(
    file: str, arguments: list[str], workspace: str, import_directories: list[str]
) -> None:
    """Set the current directory, `sys.argv`, `sys.path` and the recursion limit for `file`."""
    directory, file_name = os.path.split(file)
    os.chdir(directory)
    sys.argv = [file_name, *arguments]
    vars(sys)["orig_argv"] = [sys.executable, *sys.argv]
    sys.path[:] = [
        os.path.realpath(directory),
        *import_directories,
        *sys.path,
        workspace,
        os.path.join(workspace, "src"),
    ]
    # A module beside the script, such as queue.py, shadows one that the worker has imported.
    shadowed_names = list_module_names(directory).intersection(sys.modules)
    shadowed_names.difference_update(STARTUP_MODULES, sys.builtin_module_names)
    if shadowed_names:
        pop_modules(shadowed_names)
    frame, worker_frame_count = sys._getframe(), 0
    while frame.f_back:
        frame, worker_frame_count = frame.f_back, worker_frame_count + 1
    sys.setrecursionlimit(sys.getrecursionlimit() + worker_frame_count)


def _get_package_name(source: bytes, file: str, workspace: str) -> str | None:
    """Return the package that `python -m` would set, if the script has relative imports."""
    if not any(line.lstrip().startswith(b"from .") for line in source.splitlines()):
        return None
    return os.path.relpath(os.path.dirname(file), workspace).replace(os.sep, ".")


def _create_main_namespace(file: str, package: str | None) -> dict[str, Any]:
    """Replace `__main__`, which is frozen in a forked worker and would never be finalized."""
    worker_namespace, module = vars(sys.modules["__main__"]), type(sys)("__main__")
    namespace = vars(module)
    namespace.update({name: value for name, value in worker_namespace.items() if name[:2] == "__"})
    loader = SourceFileLoader("__main__", file)
    namespace.update(__doc__=None, __file__=file, __loader__=loader, __package__=package)
    sys.modules["__main__"] = module
    return namespace


class ExitHandler:
    """Logs the run time, and whether stdin was read, however the script exits."""

    def __init__(self, context: WorkerContext, log: RecordLog, stdin_descriptor: int) -> None:
        self.context, self.log, self.stdin_descriptor = context, log, stdin_descriptor
        self.pid = os.getpid()
        self.is_exit_code_zero = False
        self.worker_module_names: list[str] = []
        self.original_exit = os._exit
        os._exit = self._exit_immediately  # type: ignore[assignment]
        atexit.register(self._handle_exit)  # registered first, so it runs last

    def handle_crash(self, error: BaseException, may_retry: bool) -> dict[str, Any]:
        """Return the reply for `error`. With `may_retry`, it may be due to a missing argument."""
        if os.getpid() != self.pid:  # a child that the script forked
            raise error
        self._log_stdin_read()
        if isinstance(error, OperationBlockedError):
            return {"kind": "error", "message": str(error)}
        hint = "The script exited with an error." if isinstance(error, SystemExit) else None
        reply = create_crash_reply(error, self.context.files, hint)
        will_retry = may_retry and not self.log.get_values("read")
        if not (will_retry and isinstance(error, (IndexError, SystemExit))):
            self.context.instrument.handle_crash(error)
        return {**reply, "is_missing_file": isinstance(error, FileNotFoundError)}

    def _log_stdin_read(self) -> None:
        try:
            if os.lseek(self.stdin_descriptor, 0, os.SEEK_CUR):
                self.log.add_record("read", "stdin")
        except OSError:  # the script has closed the descriptor
            pass

    def _log_exit(self) -> None:
        if os.getpid() == self.pid:
            self.log.add_record("seconds", self.context.clock.measure_lap())
            self._log_stdin_read()
            self.context.instrument.report()

    def _exit_immediately(self, status: int) -> None:
        self._log_exit()
        self.original_exit(status)

    def _handle_exit(self) -> None:
        self._log_exit()
        if self.is_exit_code_zero:
            shorten_finalization(self.worker_module_names)
