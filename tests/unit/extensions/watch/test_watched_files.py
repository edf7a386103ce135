"""Detection of saved files."""

import pytest

from aoc_hooks.extensions.watch.watched_files import WatchedFiles
from aoc_hooks.models.task import FileOpened


@pytest.fixture
def path(workspace):
    return workspace.write("helper.py", "old")


@pytest.fixture
def files(path):
    watched_files = WatchedFiles(lambda: path.parent.glob("*.txt"))
    watched_files.add_paths([path])
    return watched_files


def test_change_is_reported_until_it_is_taken(path, files):
    path.write_text("changed")
    assert files.find_changed_paths() == {str(path)}
    assert files.take_changed_paths() == {str(path)}
    assert files.find_changed_paths() == set()


def test_save_of_identical_content_is_no_change(workspace, path, files):
    workspace.write("copy", "old").replace(path)
    assert files.find_changed_paths() == set()


def test_new_extra_path_is_a_change(workspace, files):
    new_path = workspace.write("input.txt", "x")
    assert files.find_changed_paths() == {str(new_path)}


def test_file_that_solver_writes_is_not_watched(path, files):
    files.add_opened_file(FileOpened(str(path), None, is_write=True))
    files.add_paths([path])
    path.write_text("changed")
    assert files.find_changed_paths() == set()
