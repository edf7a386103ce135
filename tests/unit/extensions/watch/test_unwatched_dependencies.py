"""Detection of changes that start no new run."""

import pytest

from aoc_hooks.extensions.watch.unwatched_dependencies import UnwatchedDependencies
from aoc_hooks.extensions.watch.watched_files import WatchedFiles
from aoc_hooks.models.task import AccessKind, FileOpened
from aoc_hooks.runtime.instruments import get_stat_signature


@pytest.fixture
def path(workspace):
    return workspace.write("data/file", "old")


@pytest.fixture
def files():
    return WatchedFiles(list)


@pytest.fixture
def dependencies(files):
    return UnwatchedDependencies(files)


def create_access(path, kind=AccessKind.CONTENT, is_write=False):
    return FileOpened(str(path), get_stat_signature(str(path)), is_write, kind=kind)


def test_untracked_access_is_always_a_change(dependencies):
    dependencies.add_access(create_access("", AccessKind.UNTRACKED))
    assert dependencies.has_possible_change()


def test_removal_of_probed_file_is_a_change(path, dependencies):
    dependencies.add_access(create_access(path, AccessKind.METADATA))
    assert not dependencies.has_possible_change()
    path.unlink()
    assert dependencies.has_possible_change()


def test_new_entry_in_listed_directory_is_a_change(path, dependencies):
    dependencies.add_access(create_access(path.parent, AccessKind.LISTING))
    assert not dependencies.has_possible_change()
    path.with_name("other").touch()
    assert dependencies.has_possible_change()


def test_removal_of_temporary_file_is_no_change(path, dependencies):
    dependencies.add_access(create_access(path, is_write=True))
    dependencies.add_access(create_access(path))
    path.unlink()
    assert not dependencies.has_possible_change()


@pytest.mark.parametrize("kind", [AccessKind.CONTENT, AccessKind.METADATA])
def test_write_is_a_change_only_if_content_was_read(path, dependencies, kind):
    dependencies.add_access(create_access(path, kind))
    dependencies.add_access(create_access(path, is_write=True))
    path.write_text("changed")
    assert dependencies.has_possible_change() == (kind is AccessKind.CONTENT)


def test_watched_file_is_ignored(path, files, dependencies):
    files.add_paths([path])
    dependencies.add_access(create_access(path))
    path.write_text("changed")
    assert not dependencies.has_possible_change()
