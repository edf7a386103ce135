"""Detection of saved files, by polling.

File system notifications do not reach WSL or a container, and the polling mode of watchfiles
misses a second save within one second.
"""

import hashlib
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from aoc_hooks.models.task import FileOpened, StatSignature
from aoc_hooks.runtime.instruments import get_stat_signature
from aoc_hooks.workspace.files import MIB

DEBOUNCE_SECONDS = 0.005  # a save is complete once the signatures are stable for this long
MAX_DEBOUNCE_COUNT = 40
MAX_HASHED_BYTES = 16 * MIB  # every save of a larger file counts as a change


class WatchedFiles:
    """A set of paths, each with the signature and content hash that changes are compared to."""

    def __init__(self, list_extra_paths: Callable[[], Iterable[Path | str]]) -> None:
        """Call `list_extra_paths` on every scan, so that it can report newly created files."""
        self._list_extra_paths = list_extra_paths
        self._signatures: dict[str, StatSignature] = {}
        self._content_hashes: dict[str, bytes | None] = {}
        # Watching a file that a solver writes would rerun that solver endlessly.
        self._written_paths: set[str] = set()
        self._last_debounced_scan: dict[str, StatSignature] = {}

    def __len__(self) -> int:
        return len(self._signatures)

    def __contains__(self, path: str) -> bool:
        return path in self._signatures

    def add_paths(self, paths: Iterable[Path]) -> None:
        for path in map(str, paths):
            self.add_opened_file(FileOpened(path, get_stat_signature(path), is_write=False))

    def add_opened_file(self, event: FileOpened) -> None:
        if event.is_write:
            self._written_paths.add(event.path)
            self._signatures.pop(event.path, None)
        elif event.path not in self._written_paths and event.path not in self._signatures:
            self._signatures[event.path] = event.signature
            self._content_hashes[event.path] = _hash_content(event.path, event.signature)

    def find_changed_paths(self) -> set[str]:
        """Return the paths whose content differs from the baseline."""
        return self._compare_with_baseline(updates_baseline=False)

    def take_changed_paths(self) -> set[str]:
        """Return the changed paths, and make their current content the baseline."""
        return self._compare_with_baseline(updates_baseline=True)

    def _compare_with_baseline(self, updates_baseline: bool) -> set[str]:
        changed_paths = set()
        for path, signature in self._scan_debounced().items():
            content_hash = _hash_content(path, signature)
            has_changed = content_hash is None or content_hash != self._content_hashes.get(path)
            if has_changed:
                changed_paths.add(path)
            if updates_baseline or not has_changed:
                self._signatures[path], self._content_hashes[path] = signature, content_hash
        return changed_paths

    def _scan_debounced(self) -> dict[str, StatSignature]:
        """Return the signatures that differ from the baseline, once their saves are complete."""
        scan = self._scan()
        if scan and scan != self._last_debounced_scan:
            for _ in range(MAX_DEBOUNCE_COUNT):
                time.sleep(DEBOUNCE_SECONDS)
                previous_scan, scan = scan, self._scan()
                if scan == previous_scan and not self._has_truncated_file(scan):
                    break
        self._last_debounced_scan = scan
        return scan

    def _has_truncated_file(self, scan: dict[str, StatSignature]) -> bool:
        """Detect an editor that has emptied or removed a file, and is about to write it."""
        return any(
            _get_size(self._signatures.get(path)) and not _get_size(signature)
            for path, signature in scan.items()
        )

    def _scan(self) -> dict[str, StatSignature]:
        paths = {*self._signatures, *map(str, self._list_extra_paths())} - self._written_paths
        return {
            path: signature
            for path in paths
            if (signature := get_stat_signature(path)) != self._signatures.get(path)
        }


def _get_size(signature: StatSignature) -> int:
    return signature[0] if signature else 0


def _hash_content(path: str, signature: StatSignature) -> bytes | None:
    """Return the hash of the content that `path` had at `signature`, or None if it is unknown."""
    with suppress(OSError):
        if 0 < _get_size(signature) <= MAX_HASHED_BYTES:
            content_hash = hashlib.sha256(Path(path).read_bytes()).digest()
            return content_hash if get_stat_signature(path) == signature else None
    return None
