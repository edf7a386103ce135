"""The pytest plugin, which collects every solver's examples as tests.

Pytest loads this module in unrelated projects too, so it imports the framework only for a path
that matches. A `lazy import` would not help: pytest reads every attribute of a plugin.
"""

import re
from importlib.metadata import entry_points
from pathlib import Path

import pytest

SHARED_EXAMPLES_PATTERN = r"(?i)examples/20\d\d/(day|d)?[-_ ]?\d+\.ya?ml"
PLUGIN_FILE_PATTERN = r"(?i)examples\.yaml|day[-_ ]?\d.*\.(py|ya?ml)"
SCRIPT_ENTRY_PATTERNS = (rb"(?m)^[^\w\s#]*scripts\W*:", rb"\bpath\W*:", rb"\{day|\bday\W*:")
DIRECTORY_CACHE_KEY = pytest.StashKey[dict[Path, bool]]()


@pytest.hookimpl(optionalhook=True)  # pytest 7 has no such hook, and would fail at startup
def pytest_collect_directory(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    """Collect a plugin as a `Dir`. As a `Package`, pytest would import it for all its tests."""
    if not _is_candidate_directory(path, parent.config):
        return None
    from aoc_hooks.pytest_items import get_solver_index

    is_plugin_package = bool(get_solver_index(parent.config).find_directory_solvers(path))
    return pytest.Dir.from_parent(parent, path=path) if is_plugin_package else None


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if re.fullmatch(SHARED_EXAMPLES_PATTERN, "/".join(file_path.parts[-3:])):
        from aoc_hooks.pytest_items import SharedExamplesFile

        return SharedExamplesFile.from_parent(parent, path=file_path)
    if file_path.name == "config.yaml" and _is_workspace_config(file_path):
        from aoc_hooks.pytest_items import ConfigFile

        return ConfigFile.from_parent(parent, path=file_path)
    is_stray_file = file_path.parent.name == "plugins" and _is_named_like_plugin(file_path)
    if is_stray_file or _is_candidate_directory(file_path.parent, parent.config):
        from aoc_hooks.pytest_items import create_plugin_collector

        return create_plugin_collector(file_path, parent)
    return None


def _is_named_like_plugin(path: Path) -> bool:
    """Return whether `path`, which is in a directory named plugins, may be meant as a plugin."""
    return path.name.startswith("aoc_") or any(path.parent.glob("aoc_*"))


def _is_candidate_directory(directory: Path, config: pytest.Config) -> bool:
    cache = config.stash.setdefault(DIRECTORY_CACHE_KEY, {})
    if directory not in cache:
        cache[directory] = (
            bool(re.match(r"aoc_\d{4}", directory.name))
            or (directory.parent.name == "plugins" and _is_named_like_plugin(directory))
            or (
                _has_plugin_files(directory)
                and (directory.parent.name == "plugins" or bool(entry_points(group="aoc_hooks")))
            )
        )
    return cache[directory]


def _has_plugin_files(directory: Path) -> bool:
    return any(re.fullmatch(PLUGIN_FILE_PATTERN, path.name) for path in directory.glob("*"))


def _is_workspace_config(path: Path) -> bool:
    """Return whether this config.yaml belongs to a workspace, and not to another tool."""
    if any(path.parent.glob("plugins/aoc_*")):
        return True
    ascii_content = path.read_bytes().replace(b"\0", b"")  # the same in UTF-8 and UTF-16
    return all(re.search(pattern, ascii_content) for pattern in SCRIPT_ENTRY_PATTERNS)
