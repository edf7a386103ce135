"""Copy-on-write file system overlay, used for every input except the personal input.

A write goes to a copy in the run directory, where the script can read it back. A removal only
hides the file. An audit hook blocks changes that bypass the patched functions.
"""

from __future__ import annotations

import os
import stat
import sys

from aoc_hooks.extensions.scripts.runtime.files import (
    MODIFY,
    MOVE,
    PATH_PARAMETERS,
    PROBE,
    READ,
    REMOVE,
    UPDATE,
    FileRedirector,
    copy_file,
    parse_database_name,
)
from aoc_hooks.extensions.scripts.runtime.log import OperationBlockedError
from aoc_hooks.extensions.scripts.runtime.patching import patch_function
from aoc_hooks.runtime.instruments import is_device_path, is_write_mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

MODIFYING_FUNCTIONS = (
    *("mkdir", "mkfifo", "truncate"),
    *("chmod", "chown", "chflags", "utime", "setxattr"),
)
# By audit event: how many of its leading arguments are paths that change.
CHANGED_PATH_COUNTS = {
    **{f"os.{name}": 1 for name in (*MODIFYING_FUNCTIONS, "remove", "rmdir")},
    **{f"os.{name}": 2 for name in ("rename", "link", "symlink")},
    "sqlite3.connect": 1,
}


class Overlay(FileRedirector):
    path_parameters = {  # noqa: RUF012
        **PATH_PARAMETERS,
        **{name: {"path": PROBE} for name in ("chdir", "listxattr", "getxattr")},
        **{name: {"path": MODIFY} for name in MODIFYING_FUNCTIONS},
        "rmdir": {"path": REMOVE},
    }

    def _patch_functions(self) -> None:
        self.overlay_directory = os.path.join(self.run_directory, "files")
        super()._patch_functions()
        patch_function(os, "listdir", self._list_directory)
        patch_function(os, "scandir", self._scan_directory)
        # Without this function, shutil copies files with `open`.
        vars(sys.modules.get("_winapi", self)).pop("CopyFile2", None)
        sys.addaudithook(self._block_direct_changes)

    def prepare_run(self) -> None:
        with self.bypass:
            if "*" not in self.input_file:
                overlay_path = self._get_overlay_path(self.input_file)
                os.makedirs(os.path.dirname(overlay_path), exist_ok=True)
                copy_file(self.input_copy, overlay_path)
            # Temporary files are not redirected, so that sockets and child programs can use them.
            os.environ["TMPDIR"] = self.settings["temporary_directory"]
            os.makedirs(os.environ["TMPDIR"], exist_ok=True)
        if "tempfile" in sys.modules:  # a preloaded library may have cached the previous directory
            vars(sys.modules["tempfile"])["tempdir"] = None

    def redirect_input(self, real_path: str, operation: int) -> str | None:
        self.log_input_access(operation)
        if "*" in self.input_file:
            return self.input_copy
        return self._redirect_to_overlay(self.input_file, operation)

    def redirect_other_file(self, path: str, real_path: str, operation: int) -> str | None:
        original_path = self._get_original_path(real_path)
        if not self.is_user_file(original_path):
            # The audit hook cannot check a path that is relative to a descriptor.
            is_change = operation not in (PROBE, READ)
            return os.path.abspath(path) if is_change and not is_device_path(path) else None
        self.log_file_access(original_path, operation, self._exists_in_merged_view(original_path))
        overlay_path = self._redirect_to_overlay(original_path, operation)
        return overlay_path or (original_path if original_path != real_path else None)

    def _redirect_to_overlay(self, path: str, operation: int) -> str | None:
        overlay_path = self._get_overlay_path(path)
        if operation in (PROBE, READ):
            if os.path.isfile(overlay_path):
                return overlay_path
            exists_in_any_layer = os.path.lexists(overlay_path) or os.path.lexists(path)
            return (
                overlay_path
                if exists_in_any_layer and not self._is_original_visible(path)
                else None
            )
        if self._exists_in_merged_view(os.path.dirname(path)):
            os.makedirs(os.path.dirname(overlay_path), exist_ok=True)
        if self._is_original_visible(path):
            self._copy_to_overlay(path, operation)
        if operation in (MOVE, REMOVE):
            self.log.add_record("removed", path)
        return overlay_path

    def _copy_to_overlay(self, path: str, operation: int) -> None:
        overlay_path = self._get_overlay_path(path)
        if os.path.isdir(path):
            if operation == MOVE:
                raise _create_blocked_change_error(path)
            os.makedirs(overlay_path, exist_ok=True)
        elif not os.path.lexists(overlay_path):
            needs_content = operation in (UPDATE, MODIFY, MOVE)
            copy_file(path if needs_content else os.devnull, overlay_path)

    def _get_overlay_path(self, path: str) -> str:
        drive, tail = os.path.splitdrive(path)
        relative_path = (drive.replace(":", "%") + tail).lstrip(os.sep)
        return os.path.join(self.overlay_directory, relative_path)

    def _get_original_path(self, path: str) -> str:
        """Invert `_get_overlay_path`: the current directory may exist only in the overlay."""
        if not path.startswith(self.overlay_directory + os.sep):
            return path
        tail = path[len(self.overlay_directory) :]
        return tail[1:].replace("%", ":", 1) if os.sep == "\\" else tail

    def _is_original_visible(self, path: str) -> bool:
        """Return whether the real file exists, and is neither removed nor a cache."""
        is_hidden = ("removed", path) in self.log or self.is_cache_file(path)
        return os.path.lexists(path) and not is_hidden

    def _exists_in_merged_view(self, path: str) -> bool:
        return os.path.lexists(self._get_overlay_path(path)) or self._is_original_visible(path)

    def _resolve_path(self, path: str) -> str:
        with self.bypass:
            return os.path.realpath(path)

    def _get_directory_path(self, path_or_descriptor: Any) -> str:
        """Return an empty string for an unknown descriptor."""
        if isinstance(path_or_descriptor, int):
            return self.paths_by_descriptor.get(path_or_descriptor, "")
        return os.fsdecode(path_or_descriptor or os.curdir)

    def _list_directory(self, original: Callable[..., Any], path: Any = None) -> Any:
        directory = self._get_directory_path(path)
        names: list[str] = original(self.redirect_path(directory, PROBE) if directory else path)
        original_path = self._get_original_path(self._resolve_path(directory))
        if directory and self.is_user_file(original_path):
            try:
                names += original(self._get_overlay_path(original_path))
            except OSError:  # the script has written nothing to this directory
                pass
            names = [
                name
                for name in dict.fromkeys(names)
                if os.path.lexists(os.path.join(original_path, name))
            ]
        return list(map(os.fsencode, names)) if isinstance(path, bytes) else names

    def _scan_directory(self, original: Callable[..., Any], path: Any = None) -> Any:
        directory = self._get_directory_path(path)
        original_path = self._get_original_path(self._resolve_path(directory))
        if not (directory and self.is_user_file(original_path)):
            return original(path)
        return _ScandirIterator(_DirectoryEntry(directory, name) for name in os.listdir(directory))

    def _block_direct_changes(self, event: str, arguments: tuple[Any, ...]) -> None:
        is_write = event == "open" and is_write_mode(*arguments[1:])
        for file in arguments[: 1 if is_write else CHANGED_PATH_COUNTS.get(event, 0)]:
            if not isinstance(file, (str, bytes, os.PathLike)):
                continue
            path = parse_database_name(file)[0] if event == "sqlite3.connect" else os.fsdecode(file)
            if path and self.is_user_file(self._resolve_path(path)):
                raise _create_blocked_change_error(path)


def _create_blocked_change_error(path: str) -> OperationBlockedError:
    return OperationBlockedError(
        f"The script was stopped: its change to {path} cannot be redirected to a temporary copy. "
        "Only a run on the personal input may change your files."
    )


class _DirectoryEntry:
    """An equivalent of `os.DirEntry` for a file in the overlay."""

    def __init__(self, directory: str, name: str) -> None:
        self.name, self.path = name, os.path.join(directory, name)

    def __fspath__(self) -> str:
        return self.path

    def stat(self, *, follow_symlinks: bool = True) -> os.stat_result:
        return os.stat(self.path, follow_symlinks=follow_symlinks)

    def inode(self) -> int:
        return self.stat().st_ino

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return os.path.isdir(self.path) and (follow_symlinks or not self.is_symlink())

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return os.path.isfile(self.path) and (follow_symlinks or not self.is_symlink())

    def is_symlink(self) -> bool:
        return stat.S_ISLNK(os.lstat(self.path).st_mode)

    def is_junction(self) -> bool:
        return False


class _ScandirIterator:
    """An equivalent of the iterator that `os.scandir` returns."""

    def __init__(self, entries: Iterator[_DirectoryEntry]) -> None:
        self.entries = entries

    def __iter__(self) -> _ScandirIterator:
        return self

    def __next__(self) -> _DirectoryEntry:
        return next(self.entries)

    def __enter__(self) -> _ScandirIterator:
        return self

    def close(self, *exception: object) -> None:
        pass

    __exit__ = close
