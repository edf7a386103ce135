"""Locates the workspace root and the files in it."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pluggy import HookRelay
lazy import platformdirs

from aoc_hooks.errors import UsageError
from aoc_hooks.models.puzzle import Puzzle
from aoc_hooks.models.solver import Solver
from aoc_hooks.workspace import git
from aoc_hooks.workspace.answers import compute_sha256
from aoc_hooks.workspace.config import CONFIG_FILE_NAME, Config
from aoc_hooks.workspace.files import convert_os_errors, format_path, list_directory, read_text
from aoc_hooks.workspace.strict_yaml import MAX_YAML_BYTES


class Workspace(NamedTuple):
    root: Path
    config: Config = Config()
    hooks: HookRelay | None = None  # None: extensions are not consulted

    @property
    def plugins_directory(self) -> Path:
        return self.root / "plugins"

    def get_answers_path(self, puzzle: Puzzle) -> Path:
        return self._get_puzzle_path("answers", puzzle, "yaml")

    def get_description_path(self, puzzle: Puzzle) -> Path:
        return self._get_puzzle_path("inputs", puzzle, "md")

    def get_shared_examples_path(self, puzzle: Puzzle) -> Path:
        return self._get_puzzle_path("examples", puzzle, "yaml")

    def find_misnamed_examples(self, puzzle: Puzzle) -> list[Path]:
        """Return files such as examples/2020/2.yaml, which would be silently ignored."""
        expected_path = self.get_shared_examples_path(puzzle)
        similar_name = re.compile(rf"(day|d)?[-_ ]?0*{puzzle.day}\.ya?ml", re.IGNORECASE)
        names = sorted(filter(similar_name.fullmatch, list_directory(expected_path.parent)))
        return [expected_path.with_name(name) for name in names if name != expected_path.name]

    def get_examples_paths(self, solver: Solver) -> list[Path]:
        """Return the paths that may hold the examples of `solver`, its own file first."""
        paths = [solver.examples_file] if solver.examples_file else []
        if solver.source.is_local:
            paths.append(self.get_shared_examples_path(solver.puzzle))
        return paths

    def get_input_path(self, puzzle: Puzzle) -> Path:
        """Return the personal input's path. The file may not exist."""
        default_path = self._get_puzzle_path("inputs", puzzle, "txt")
        custom_path: Path | None = None
        if self.hooks:
            custom_path = self.hooks.find_input_path(workspace=self, puzzle=puzzle)
        if custom_path and (custom_path.exists() or not default_path.exists()):
            return custom_path
        return default_path

    def list_input_paths(self, puzzle: Puzzle) -> list[Path]:
        """Return the puzzle's existing inputs, the personal input first."""
        directory = self._get_puzzle_path("inputs", puzzle, "txt").parent
        input_name = re.compile(rf"{puzzle.day:02}(\..+)?\.txt")
        names = [name for name in list_directory(directory) if input_name.fullmatch(name)]
        names.sort(key=lambda name: name.removesuffix(".txt"))
        paths = [directory / name for name in names]
        personal_path = self.get_input_path(puzzle)
        return list(dict.fromkeys([personal_path, *paths])) if personal_path.exists() else paths

    def prepare_private_path(self, path: Path) -> None:
        """Create the directory for an input or a description, and make git ignore `path`."""
        with convert_os_errors("create", path.parent):
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.is_relative_to(self.root / "inputs"):
                git.ignore_inputs_directory(self.root)
            git.ignore_file(self.root, path)

    def prepare_input_path(self, puzzle: Puzzle) -> Path:
        """Make git ignore the personal input's path, before a hint suggests that path."""
        path = self.get_input_path(puzzle)
        if any((directory / ".git").exists() for directory in (self.root, *self.root.parents)):
            with suppress(UsageError, OSError):
                self.prepare_private_path(path)
        return path

    def protect_inputs(self) -> None:
        """Make git ignore inputs/ if it contains an input, such as one that the user copied."""
        if any(self.root.glob("inputs/20[0-9][0-9]/[0-9][0-9]*.txt")):
            with suppress(UsageError, OSError):  # a read-only workspace still runs
                git.ignore_inputs_directory(self.root)

    def _get_puzzle_path(self, directory: str, puzzle: Puzzle, suffix: str) -> Path:
        return self.root / f"{directory}/{puzzle.year}/{puzzle.day:02}.{suffix}"


def get_cache_directory(root: Path) -> Path:
    """Return the workspace's directory in the user cache. Its content may be deleted any time."""
    workspace_id = compute_sha256(ascii(str(root)))[:16]
    return platformdirs.user_cache_path("aoc-hooks", appauthor=False) / workspace_id


def find_workspace_root(directory: Path | None) -> Path:
    """Return `directory` if it is given, or else the workspace around the current directory."""
    if directory:
        if not directory.is_dir():
            raise UsageError(
                f"The workspace {format_path(directory)} is not a directory. "
                "Create it, or pass another to --workspace."
            )
        return directory.resolve()
    current_directory = Path.cwd()
    if (current_directory / CONFIG_FILE_NAME).is_file():
        return current_directory
    return next(filter(is_workspace, current_directory.parents), current_directory)


def is_workspace(directory: Path) -> bool:
    """Return whether `directory` has a config.yaml, and either plugins/ or a script entry.

    The second condition excludes the config.yaml of other tools.
    """
    config_path = directory / CONFIG_FILE_NAME
    if not config_path.is_file():
        return False
    if (directory / "plugins").is_dir():
        return True
    script_entry_pattern = r"(?m)^[^#\n]*(\{day\}|\bday: *\d)"
    with suppress(UsageError):
        return bool(re.search(script_entry_pattern, read_text(config_path, MAX_YAML_BYTES)))
    return False
