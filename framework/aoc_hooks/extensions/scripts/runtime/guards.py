"""Installs the file redirection, the network block and the aocd shim in a script's processes."""

from __future__ import annotations

import marshal
import os
import sys

from aoc_hooks.extensions.scripts.runtime.aocd import install_aocd_shim
from aoc_hooks.extensions.scripts.runtime.files import FileRedirector
from aoc_hooks.extensions.scripts.runtime.log import (
    INPUT_FILE_NAME,
    LOG_FILE_NAME,
    SETTINGS_FILE_NAME,
    RecordLog,
)
from aoc_hooks.extensions.scripts.runtime.network import block_network_access
from aoc_hooks.extensions.scripts.runtime.overlay import Overlay
from aoc_hooks.runtime.user_code import STANDARD_LIBRARY, UserFiles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

RUN_DIRECTORY_VARIABLE = "AOC_HOOKS_RUN_DIRECTORY"


def read_settings(run_directory: str) -> dict[str, Any]:
    with open(os.path.join(run_directory, SETTINGS_FILE_NAME), "rb") as file:
        settings: dict[str, Any] = marshal.loads(file.read())
    return settings


def install_guards(run_directory: str, settings: dict[str, Any], log: RecordLog) -> FileRedirector:
    redirector_class = FileRedirector if settings["is_personal"] else Overlay
    user_files = _create_user_files(run_directory, settings)
    redirector = redirector_class(run_directory, settings, log, user_files)
    redirector.install_patches()
    block_network_access()
    install_aocd_shim(settings["puzzle"], os.path.join(run_directory, INPUT_FILE_NAME), log)
    return redirector


def enable_child_guards(run_directory: str) -> None:
    """Make each Python child process call `install_child_guards`, through sitecustomize."""
    paths = [os.path.join(os.path.dirname(__file__), "child"), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    os.environ[RUN_DIRECTORY_VARIABLE] = run_directory


def install_child_guards() -> None:
    run_directory = os.environ.get(RUN_DIRECTORY_VARIABLE)
    if not run_directory:
        return
    if "--multiprocessing-fork" in sys.argv:
        _set_output_encoding()
    settings = read_settings(run_directory)
    log = RecordLog(os.path.join(run_directory, LOG_FILE_NAME))
    if settings["has_file_log"]:
        from aoc_hooks.runtime.file_log import FileLog

        user_files = _create_user_files(run_directory, settings)
        FileLog(lambda kind, access: log.add_record("accessed", access), user_files)
    install_guards(run_directory, settings, log)


def exclude_run_files(user_files: UserFiles, run_directory: str, settings: dict[str, Any]) -> None:
    for path in (run_directory, settings["temporary_directory"], settings["created_files_log"]):
        user_files.exclude(path)


def _create_user_files(run_directory: str, settings: dict[str, Any]) -> UserFiles:
    user_files = UserFiles([settings["workspace"]], STANDARD_LIBRARY)
    exclude_run_files(user_files, run_directory, settings)
    return user_files


def _set_output_encoding() -> None:
    """Write UTF-8 like the parent. Before 3.15, Python on Windows uses a code page for a pipe."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
