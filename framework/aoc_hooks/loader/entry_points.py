"""The entry points of the installed distributions."""

from functools import cache
from importlib.metadata import EntryPoints, entry_points


def select_entry_points(group: str) -> EntryPoints:
    return _read_entry_points().select(group=group)


@cache
def _read_entry_points() -> EntryPoints:
    """Read the metadata once for each process, since that opens a file for each distribution."""
    return entry_points()
