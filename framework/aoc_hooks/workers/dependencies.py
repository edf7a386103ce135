"""The state of the directories that `FileOpened` events refer to."""

import os
from importlib.machinery import all_suffixes
from pathlib import Path

from aoc_hooks.models.task import AccessKind

MODULE_SUFFIXES = (*all_suffixes(), ".so", ".pyd")  # also those of other interpreters


def list_relevant_names(directory: str, kind: AccessKind) -> list[str] | None:
    """Return the sorted entries of `directory` that an access of `kind` depends on.

    A subdirectory's name ends in `/`. For `AccessKind.IMPORTS`, only importable entries are
    included, and a regular package is `NAME/__init__.py`, because it shadows modules that a
    namespace package does not. Return None if `directory` cannot be listed.
    """
    try:
        with os.scandir(directory) as entries:
            names = [entry.name + "/" * entry.is_dir() for entry in entries]
    except OSError:
        return None
    if kind is not AccessKind.IMPORTS:
        return sorted(names)
    importable_names = []
    for name in names:
        if name.endswith(MODULE_SUFFIXES):
            importable_names.append(name)
        elif name.endswith("/") and "." not in name and name != "__pycache__/":
            init_file = f"{name}__init__.py"
            is_regular_package = Path(directory, init_file).is_file()
            importable_names.append(init_file if is_regular_package else name)
    return sorted(importable_names)
