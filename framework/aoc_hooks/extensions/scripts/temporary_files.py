"""The temporary directories of a run, and the log of files that scripts have created."""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

lazy import psutil

from aoc_hooks.extensions.scripts.runtime.log import RecordLog
from aoc_hooks.runtime.messages import encode_message
from aoc_hooks.workspace.paths import get_cache_directory

DIRECTORY_PREFIX = "aoc-hooks-"
# A Unix socket's path has at most 103 bytes on macOS, and multiprocessing appends up to 32.
MAX_TMPDIR_BYTES = 70
SHORT_TEMPORARY_ROOT = "/tmp"


@contextmanager
def create_run_directory(parent: str | None = None) -> Iterator[Path]:
    """Create a private directory in `parent`, by default in the system's temporary directory."""
    real_parent = _remove_stale_directories(parent or tempfile.gettempdir())
    directory = tempfile.mkdtemp(prefix=f"{DIRECTORY_PREFIX}{os.getpid()}-", dir=real_parent)
    try:
        yield Path(directory)
    finally:
        shutil.rmtree(directory, ignore_errors=True)


@contextmanager
def reserve_script_tmpdir(run_directory: Path) -> Iterator[Path]:
    """Yield a path for a script's TMPDIR that is short enough to hold Unix sockets."""
    path = run_directory / "tmp"
    is_too_long = sys.platform != "win32" and len(os.fsencode(path)) > MAX_TMPDIR_BYTES
    if is_too_long and os.access(SHORT_TEMPORARY_ROOT, os.W_OK):
        with create_run_directory(SHORT_TEMPORARY_ROOT) as short_path:
            yield short_path
    else:
        yield path


@cache
def _remove_stale_directories(parent: str) -> Path:
    """Remove the run directories of killed processes, and return the real path of `parent`."""
    real_parent = Path(parent).resolve()
    with suppress(OSError):
        for name in os.listdir(real_parent):  # noqa: PTH208 (creating thousands of paths is slow)
            match = re.fullmatch(rf"{DIRECTORY_PREFIX}(?P<pid>\d{{1,9}})-\w+", name)
            if match and not psutil.pid_exists(int(match["pid"])):
                shutil.rmtree(real_parent / name, ignore_errors=True)
    return real_parent


def roll_back_changes(log: RecordLog) -> None:
    """Restore the files that a run destroyed, and then delete those that it created.

    Nothing is deleted unless every file was restored: a new file may hold an old one's content.
    """
    backups = dict(log.get_values("backup"))
    if None in backups.values():
        return
    try:
        for path, backup_path in backups.items():
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(backup_path, path)
    except OSError:
        return
    for path in log.get_values("created"):
        # A restored file may have been moved and created again. A renamed link has no backup.
        if path not in backups and not Path(path).is_symlink():
            with suppress(OSError):
                Path(path).unlink()


@cache
def load_created_files_log(root: Path) -> RecordLog:
    """Return the log of files that runs on a personal input have created in workspace `root`.

    A file has the record `("created", path)`. If the run read its input, the file also has
    `(input_sha256, path)`. Deleted files are dropped, since the user may next create them.
    """
    log_path = get_cache_directory(root) / "created"
    records = RecordLog(str(log_path)).read_records()
    valid_records = [(kind, path) for kind, path in records if os.path.lexists(path)]
    if len(valid_records) < len(records):
        with suppress(OSError):
            log_path.write_bytes(b"".join(encode_message(*record) for record in valid_records))
    return RecordLog(str(log_path))
