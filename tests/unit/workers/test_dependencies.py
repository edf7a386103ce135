"""The directory entries that a solver depends on."""

from aoc_hooks.models.task import AccessKind
from aoc_hooks.workers.dependencies import list_relevant_names


def test_import_directory_has_only_importable_names(workspace):
    for name in ("queue.py", "notes.md", "grid/__init__.py", "data/1.txt", ".git/HEAD"):
        workspace.write(name, "")
    names = list_relevant_names(str(workspace.root), AccessKind.IMPORTS)
    assert names == ["data/", "grid/__init__.py", "queue.py"]


def test_listed_directory_has_all_names(workspace):
    for name in ("notes.md", "data/1.txt"):
        workspace.write(name, "")
    assert list_relevant_names(str(workspace.root), AccessKind.LISTING) == ["data/", "notes.md"]


def test_missing_directory_has_no_names(tmp_path):
    assert list_relevant_names(str(tmp_path / "missing"), AccessKind.IMPORTS) is None
