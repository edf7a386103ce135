"""The dependencies of a run whose changes start no new run, and so can leave its answers stale."""

from contextlib import suppress
from pathlib import Path

from aoc_hooks.errors import UsageError
from aoc_hooks.extensions.watch.watched_files import WatchedFiles
from aoc_hooks.models.task import AccessKind, FileOpened, StatSignature
from aoc_hooks.runtime.instruments import get_stat_signature
from aoc_hooks.workspace.files import list_directory


class UnwatchedDependencies:
    """Files that a solver probed or also writes, listed directories, and untracked accesses."""

    def __init__(self, files: WatchedFiles) -> None:
        self._files = files
        self._has_untracked_access = False
        self._signatures: dict[str, StatSignature] = {}
        self._listings: dict[str, set[str]] = {}
        self._read_paths: set[str] = set()
        self._written_paths: set[str] = set()

    def add_access(self, event: FileOpened) -> None:
        if event.is_write:
            self._written_paths.add(event.path)
        elif event.kind is AccessKind.UNTRACKED:
            self._has_untracked_access = True
        elif event.kind is AccessKind.LISTING:
            self._listings.setdefault(event.path, _list_names(event.path))
        elif event.signature is not None:
            self._signatures.setdefault(event.path, event.signature)
            if event.kind is AccessKind.CONTENT:
                self._read_paths.add(event.path)

    def has_possible_change(self) -> bool:
        return (
            self._has_untracked_access
            or any(_list_names(path) != names for path, names in self._listings.items())
            or any(self._has_changed(path) for path in self._signatures if path not in self._files)
        )

    def _has_changed(self, path: str) -> bool:
        signature = get_stat_signature(path)
        if path in self._written_paths and (signature is None or path not in self._read_paths):
            return False  # a temporary file, or an output file
        return signature != self._signatures[path]


def _list_names(directory: str) -> set[str]:
    with suppress(UsageError):  # the solver cannot list the directory either
        return set(list_directory(Path(directory)))
    return set()
