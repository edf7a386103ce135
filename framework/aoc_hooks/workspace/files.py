"""Text decoding, size limits, atomic writes and file locks."""

import io
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

import webencodings
lazy from filelock import FileLock

from aoc_hooks.errors import UsageError
from aoc_hooks.models.task import InputText

MIB = 2**20
MAX_INPUT_BYTES = 256 * MIB


def format_path(path: Path) -> str:
    """Return `path` relative to the current directory if it is inside it."""
    return str(path).removeprefix(f"{os.getcwd()}{os.sep}")  # noqa: PTH109 (a Path is slow)


@contextmanager
def convert_os_errors(verb: str, path: Path) -> Iterator[None]:
    """Convert an `OSError` into a `UsageError` that names the operation and `path`."""
    try:
        yield
    except OSError as error:
        reason = error.strerror or error
        raise UsageError(
            f"Cannot {verb} {format_path(path)}: {reason}. Check the path and its permissions."
        ) from None


def list_directory(directory: Path) -> list[str]:
    """Return the entry names, or [] if `directory` is missing. Strings are faster than paths."""
    with convert_os_errors("read", directory):
        return os.listdir(directory) if directory.is_dir() else []  # noqa: PTH208


def read_text(path: Path, max_bytes: int = MAX_INPUT_BYTES) -> str:
    return read_input_text(path, max_bytes).body


def read_input_text(path: Path, max_bytes: int = MAX_INPUT_BYTES) -> InputText:
    with convert_os_errors("read", path), path.open("rb") as file:
        return _read_stream(file, format_path(path), max_bytes)


def read_stdin() -> InputText:
    return _read_stream(sys.stdin.buffer, "stdin", MAX_INPUT_BYTES)


def _read_stream(file: BinaryIO, name: str, max_bytes: int) -> InputText:
    is_too_large = os.fstat(file.fileno()).st_size > max_bytes
    raw = bytearray()  # a pipe has no size, so it is read until `max_bytes` is exceeded
    while not is_too_large and (chunk := file.read(MIB)):
        raw += chunk
        is_too_large = len(raw) > max_bytes
    if is_too_large:
        raise UsageError(
            f"{name} is over the limit of {max_bytes // MIB} MiB. Check that it is the right file."
        )
    return decode_text(raw, name)


def decode_text(raw: bytes | bytearray, name: str) -> InputText:
    """Decode UTF-8, or UTF-16 with a byte-order mark, and normalize the line ends."""
    if raw.startswith(b"\0GITCRYPT"):
        raise UsageError(f"{name} is encrypted by git-crypt. Run: git-crypt unlock")
    try:
        text: str = webencodings.decode(raw, "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UsageError(f"{name}:{line}: this is not UTF-8 text. Save it as UTF-8.") from None
    if "\0" in text:
        raise UsageError(
            f"{name} contains NUL bytes, like UTF-16 without a byte-order mark. Save it as UTF-8."
        )
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    body = text.rstrip("\n")
    return InputText(body, text[len(body) :])


def write_atomically(path: Path, content: bytes, mode: int = 0o666) -> None:
    """Replace the file by a rename, so that no reader sees partial content."""
    with convert_os_errors("write", path):
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        temporary_path = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
        try:
            with open(temporary_path, "xb", opener=partial(os.open, mode=mode)) as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            temporary_path.replace(target)
        finally:
            temporary_path.unlink(missing_ok=True)


def create_if_missing(path: Path, content: bytes) -> None:
    """Write the file unless `path` exists, even as a dangling symlink."""
    if not os.path.lexists(path):
        write_atomically(path, content)


def acquire_file_lock(path: Path) -> AbstractContextManager[object]:
    """Block until the lock file at `path` is acquired."""
    with convert_os_errors("lock", path):
        return FileLock(path).acquire()


def replace_lines(
    path: Path, lines: str, start: int | None = None, stop: int | None = None
) -> None:
    """Replace the file's lines[start:stop] with `lines`, or append them if `start` is None.

    All other bytes are preserved, and the new lines get the file's encoding and line ends.
    """
    with convert_os_errors("read", path):
        raw = path.read_bytes()
        mode = stat.S_IMODE(path.stat().st_mode)
    text, encoding = webencodings.decode(raw, "utf-8", errors="strict")
    byte_order_mark = raw.removesuffix(webencodings.encode(text, encoding))
    old_lines = io.StringIO(text, newline="").readlines()
    start = len(old_lines) if start is None else start
    stop = start if stop is None else stop
    prefix = "".join(old_lines[:start])
    suffix = "".join(old_lines[stop:])
    if prefix and not prefix.endswith(("\n", "\r")):
        lines = "\n" + lines
    if "\r\n" in text:
        lines = lines.replace("\n", "\r\n")
    content = byte_order_mark + webencodings.encode(prefix + lines + suffix, encoding)
    write_atomically(path, content, mode)
