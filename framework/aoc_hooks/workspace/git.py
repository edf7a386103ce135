"""Makes git ignore inputs, which must not be published, unless the user tracks them on purpose."""

import os
import re
from contextlib import suppress
from pathlib import Path
lazy import subprocess

from aoc_hooks.errors import CommandError, UsageError
from aoc_hooks.workspace.files import (
    convert_os_errors,
    create_if_missing,
    format_path,
    read_text,
    write_atomically,
)

IGNORE_ALL_RULES = b"*\n!.gitignore\n"


def ignore_inputs_directory(root: Path) -> None:
    """Create inputs/.gitignore, which also protects clones. An existing one keeps its rules."""
    directory = root / "inputs"
    ignore_path = directory / ".gitignore"
    rules = _read_rules(ignore_path)
    # A single `*` also ignores the .gitignore itself, so clones would not have it.
    if rules is not None and rules.strip() != b"*":
        return
    if _is_tracked_on_purpose(root, directory / "2015/01.txt"):
        return
    if rules is None and os.path.lexists(ignore_path):
        _ensure_ignored(root, directory)
    else:
        write_atomically(ignore_path, IGNORE_ALL_RULES)


def ignore_file(root: Path, path: Path) -> None:
    """Make git ignore `path`, whose directory exists. Raise `CommandError` if that fails."""
    path = Path(os.path.normpath(path))
    if _is_tracked_on_purpose(root, path):
        return
    if _is_tracked_placeholder(path):
        raise CommandError(
            f"Git tracks the empty file {format_path(path)}, so its content would be committed. "
            f"Untrack it with: git rm --cached {format_path(path)}"
        )
    inputs_directory = root / "inputs"
    is_in_inputs = path.is_relative_to(inputs_directory)
    if not (is_in_inputs and _read_rules(inputs_directory / ".gitignore") == IGNORE_ALL_RULES):
        _ensure_ignored(root, path)


def ignore_lock_file(answers_directory: Path) -> None:
    create_if_missing(answers_directory / ".gitignore", b".gitignore\n.lock\n")


def _ensure_ignored(root: Path, path: Path) -> None:
    """Add a rule for `path` unless git already ignores it, and verify the effect."""
    is_ignored = _query_ignored(path)
    if is_ignored:
        return
    is_in_repository = is_ignored is not None
    if ignore_path := _select_ignore_file(root, path):
        rule = _create_rule(path.relative_to(ignore_path.parent).as_posix())
        if is_in_repository or rule not in (_read_rules(ignore_path) or b"").splitlines():
            _append_rule(ignore_path, rule)
    elif is_in_repository:
        _add_to_exclude_file(path)
    if is_in_repository and not _query_ignored(path):
        raise CommandError(
            f"Cannot make git ignore {format_path(path)}, which must not be published. "
            f"Add it to {format_path(path.with_name('.gitignore'))}, which must be a regular "
            "UTF-8 file, and run the command again."
        )


def _select_ignore_file(root: Path, path: Path) -> Path | None:
    """Return the nearest .gitignore that has rules, or else the outermost usable location."""
    directories = [parent for parent in path.parents if parent.is_relative_to(root)]
    ignore_paths = [directory / ".gitignore" for directory in directories or [path.parent]]
    for ignore_path in ignore_paths:
        rules = _read_rules(ignore_path)
        # In a subdirectory, an empty file means that the inputs beside it are tracked.
        if rules is not None and (ignore_path.parent == root or not _is_blank(ignore_path)):
            return ignore_path
    return next((path for path in reversed(ignore_paths) if not os.path.lexists(path)), None)


def _add_to_exclude_file(path: Path) -> None:
    """Add a rule for `path` to the repository's info/exclude, which is not committed."""
    output = _run_git(path.parent, "rev-parse", "--git-path", "info/exclude", "--show-prefix")[1]
    exclude_path, prefix = os.fsdecode(output).split("\n")[:2]
    _append_rule(path.parent / exclude_path, _create_rule(prefix + path.name))


def _create_rule(relative_path: str) -> bytes:
    return b"/" + os.fsencode(re.sub(r"([\\*?\[]| $)", r"\\\1", relative_path))


def _append_rule(ignore_path: Path, rule: bytes) -> None:
    rules = _read_rules(ignore_path) or b""
    line_end = b"\r\n" if b"\r\n" in rules else b"\n"
    separator = line_end if rules and not rules.endswith(b"\n") else b""
    with convert_os_errors("write", ignore_path):
        ignore_path.parent.mkdir(exist_ok=True)
        with ignore_path.open("ab") as file:
            file.write(separator + rule + line_end)


def _read_rules(ignore_path: Path) -> bytes | None:
    """Return the file's bytes, or None if git cannot use it: missing, a symlink, or UTF-16."""
    if ignore_path.is_symlink() or not ignore_path.is_file():
        return None
    with convert_os_errors("read", ignore_path):
        rules = ignore_path.read_bytes()
    return None if b"\0" in rules or rules.startswith((b"\xff\xfe", b"\xfe\xff")) else rules


def _is_blank(path: Path) -> bool:
    with suppress(UsageError):
        return path.is_file() and not read_text(path).strip()
    return False


def _is_tracked_on_purpose(root: Path, path: Path) -> bool:
    """Return whether the user versions `path` with one of the documented methods.

    These are a separate repository, a symlinked directory, git-crypt, and an empty .gitignore
    in the file's own directory or in inputs/.
    """
    directories = [parent for parent in path.parents if not root.is_relative_to(parent)]
    for directory in directories:
        if directory.is_symlink() or (directory / ".git").exists():
            return True
        if directory in (path.parent, root / "inputs") and _is_blank(directory / ".gitignore"):
            return True
    if not any((parent / ".gitattributes").exists() for parent in path.parents):
        return False
    return b"filter: git-crypt" in _run_git(root, "check-attr", "filter", str(path))[1]


def _is_tracked_placeholder(path: Path) -> bool:
    """Return whether `path` is an empty file in git's index, where no ignore rule applies."""
    if not _is_blank(path):
        return False
    return bool(_run_git(path.parent, "--literal-pathspecs", "ls-files", "--", path.name)[1])


def _query_ignored(path: Path) -> bool | None:
    """Return whether a rule matches `path`, or None without git or outside a repository."""
    exit_code, _ = _run_git(path.parent, "check-ignore", "--quiet", "--no-index", f"./{path.name}")
    return exit_code == 0 if exit_code in (0, 1) else None


def _run_git(directory: Path, *arguments: str) -> tuple[int | None, bytes]:
    """Return git's exit code and stdout. The exit code is None if git cannot be started."""
    try:
        process = subprocess.run(
            ["git", *arguments], cwd=directory, stdin=subprocess.DEVNULL, capture_output=True
        )
    except OSError:
        return None, b""
    return process.returncode, process.stdout
