"""A puzzle's file under answers/: the stored answers, keyed by the SHA-256 of each input."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

import yaml

from aoc_hooks.errors import UsageError
from aoc_hooks.models.answer import AnswerOrigin, StoredAnswer
from aoc_hooks.workspace import git
from aoc_hooks.workspace.files import (
    acquire_file_lock,
    convert_os_errors,
    format_path,
    read_text,
    write_atomically,
)
from aoc_hooks.workspace.strict_yaml import MAX_YAML_BYTES, YamlNode, parse_yaml

FORMAT_VERSION = "1"
HEADER = "# Written by aoc. Answers are filed under the SHA-256 of their input's text.\n"
# This is a comment, because older releases reject unknown keys.
HAD_SOLVER_MARKER = "# This day has a solver, so `aoc run --all` fails if it goes missing.\n"


def compute_sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


class AnswersFile:
    """A snapshot of the file, indexed by (SHA-256, part). `edit_answers_file` modifies it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.entries: dict[tuple[str, int], StoredAnswer] = {}
        self.locked_until: datetime | None = None
        self.had_solver = False
        if path.exists():
            try:
                text = read_text(path, MAX_YAML_BYTES)
                self._load(parse_yaml(text, format_path(path), max_depth=5))
                self.had_solver = HAD_SOLVER_MARKER in text or self._has_recorded_answer
            except UsageError as error:
                raise UsageError(
                    f"{error}\nThe answers file was not modified. Fix it, or move it elsewhere."
                ) from None

    def __getitem__(self, key: tuple[str, int]) -> StoredAnswer:
        return self.entries.get(key, StoredAnswer())

    def __setitem__(self, key: tuple[str, int], stored: StoredAnswer) -> None:
        self.entries[key] = stored

    @property
    def lockout_end_time(self) -> float:
        """The end of the last lockout as a timestamp, or 0. It may be in the past."""
        return self.locked_until.timestamp() if self.locked_until else 0

    @property
    def answered_input_hashes(self) -> set[str]:
        """The SHA-256 of each input that has an expected answer."""
        return {
            sha256 for (sha256, _), stored in self.entries.items() if stored.expected is not None
        }

    @property
    def _has_recorded_answer(self) -> bool:
        return any(stored.origin is AnswerOrigin.RECORDED for stored in self.entries.values())

    def _load(self, root: YamlNode) -> None:
        version_node = root.as_mapping().get("version")
        if version_node is None:
            raise root.create_error("damaged file: the key 'version' is missing.")
        if version_node.as_text() != FORMAT_VERSION:
            raise version_node.create_error(
                f"version {version_node.value} needs a newer aoc-hooks; upgrade it."
            )
        fields = root.as_mapping(("version", "locked_until", "inputs"))
        if "locked_until" in fields:
            self.locked_until = _parse_time(fields["locked_until"])
        input_nodes = fields["inputs"].as_mapping() if "inputs" in fields else {}
        for sha256, input_node in input_nodes.items():
            if not re.fullmatch("[0-9a-f]{64}", sha256):
                raise input_node.create_error(f"damaged file: {sha256!r} is not a SHA-256.")
            for part_key, part_node in input_node.as_mapping(("part1", "part2")).items():
                self[sha256, int(part_key[-1])] = _parse_stored_answer(part_node)

    def dump(self) -> bytes:
        inputs: dict[str, dict[str, object]] = {}
        for (sha256, part), stored in sorted(self.entries.items()):
            entry: dict[str, object] = {}
            if stored.answer is not None:
                entry |= {"answer": stored.answer, "origin": str(stored.origin)}
            if stored.rejected:
                entry["refused"] = dict(stored.rejected)
            inputs.setdefault(sha256, {})[f"part{part}"] = entry
        lockout = {"locked_until": self.locked_until.isoformat()} if self.locked_until else {}
        document = {"version": int(FORMAT_VERSION), **lockout, "inputs": inputs}
        # A recorded answer already implies a solver.
        marker = HAD_SOLVER_MARKER if self.had_solver and not self._has_recorded_answer else ""
        body = yaml.dump(document, Dumper=yaml.CSafeDumper, sort_keys=False)
        return (HEADER + marker + body).encode()


def _parse_time(node: YamlNode) -> datetime:
    try:
        return datetime.fromisoformat(node.as_text()).astimezone()
    except ValueError:
        raise node.create_error(f"damaged file: {node.value!r} is not an ISO 8601 time.") from None


def _parse_stored_answer(node: YamlNode) -> StoredAnswer:
    fields = node.as_mapping(("answer", "origin", "refused"))
    if not fields or ("answer" in fields) != ("origin" in fields):
        raise node.create_error("damaged file: expected 'answer' with 'origin', or 'refused'.")
    verdict_nodes = fields["refused"].as_mapping() if "refused" in fields else {}
    rejected = tuple(
        (answer, verdict_node.as_choice("wrong", "too high", "too low"))
        for answer, verdict_node in verdict_nodes.items()
    )
    if "answer" not in fields:
        return StoredAnswer(rejected=rejected)
    origin = AnswerOrigin(fields["origin"].as_choice(*AnswerOrigin))
    return StoredAnswer(answer=fields["answer"].as_text(), origin=origin, rejected=rejected)


@contextmanager
def edit_answers_file(path: Path) -> Iterator[AnswersFile]:
    """Yield the file's content under an exclusive lock, and write it back if it was modified."""
    answers_directory = path.parents[1]
    git.ignore_lock_file(answers_directory)
    with acquire_file_lock(answers_directory / ".lock"):
        answers = AnswersFile(path)
        old_content = answers.dump()
        yield answers
        new_content = answers.dump()
        if new_content != old_content:
            _check_size(path, len(new_content))
            write_atomically(path, new_content)


def check_writable(answers: AnswersFile, extra_bytes: int) -> None:
    """Raise `UsageError` unless the locked file can grow by `extra_bytes`. Keep its content."""
    path, content = answers.path, answers.dump()
    _check_size(path, len(content) + extra_bytes)
    with convert_os_errors("write", path):
        if path.exists():
            write_atomically(path, path.read_bytes())
        else:
            write_atomically(path, content)
            path.resolve().unlink()


def _check_size(path: Path, size: int) -> None:
    if size > MAX_YAML_BYTES:
        raise UsageError(
            f"{format_path(path)} was not modified, because it would exceed the limit of 1 MiB."
        )
