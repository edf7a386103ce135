"""The temporary directory tree in which a command that opens a fixed file gets another input."""

import os
from contextlib import suppress
from pathlib import Path


def map_paths(root: Path, relative_paths: list[str], destination: Path) -> list[Path]:
    """Map paths into `destination`, keeping their relative positions even outside `root`."""
    paths = [Path(os.path.normpath(root / path)) for path in relative_paths]
    common_directory = os.path.commonpath([root, *paths])
    return [destination / path.relative_to(common_directory) for path in paths]


def link_outer_entries(root: Path, file: str, file_copy: Path, input_copies: list[Path]) -> None:
    """Link the entries of the directories from `root` to the parent of the directory of `file`.

    This makes paths such as ../lib valid beside `file_copy`. No link leads to one of
    `input_copies`, because writing that copy would then overwrite the personal input.
    """
    copied_paths = [file_copy, *input_copies]
    source_directories = Path(os.path.normpath(root / file)).parents[1:]
    for source, mirror in zip(source_directories, file_copy.parents[1:], strict=False):
        if not source.is_relative_to(root):
            break
        mirror.mkdir(parents=True, exist_ok=True)
        reserved_names = {
            path.relative_to(mirror).parts[0].casefold()
            for path in copied_paths
            if path.is_relative_to(mirror)
        }
        with suppress(OSError):  # on Windows, creating a link needs a privilege
            for path in source.iterdir():
                if path.name.casefold() not in reserved_names:
                    (mirror / path.name).symlink_to(path, target_is_directory=path.is_dir())
