from importlib.metadata import EntryPoints, distributions

import pytest

from aoc_hooks.loader import entry_points


@pytest.fixture
def library_directory(workspace, monkeypatch):
    """Make the distributions that the test writes to lib/ the only installed ones."""
    directory = workspace.root / "lib"
    directory.mkdir()

    def read_entry_points():
        installed = distributions(path=[str(directory)])
        return EntryPoints(
            entry_point for distribution in installed for entry_point in distribution.entry_points
        )

    monkeypatch.syspath_prepend(directory)
    monkeypatch.setattr(entry_points, "_read_entry_points", read_entry_points)
    return directory
