"""Classifying paths as user files, and caching their compiled code."""

import pytest

from aoc_hooks.runtime.user_code import STANDARD_LIBRARY, CodeCache, UserFiles


@pytest.mark.parametrize(
    ("name", "is_user_file"),
    [("log", False), ("log/run.txt", False), ("logic.py", True), ("log.txt", True)],
)
def test_exclude_matches_whole_path_components(tmp_path, name, is_user_file):
    files = UserFiles([str(tmp_path)], STANDARD_LIBRARY)
    files.exclude(str(tmp_path / "log"))
    assert (str(tmp_path / name) in files) is is_user_file


def test_code_cache_reuses_code_only_for_identical_source():
    messages = []
    CodeCache({}, lambda *message: messages.append(message)).compile(b"size = 1", "grid.py")
    [(_, (path, source, marshaled_code))] = messages
    cache = CodeCache({path: (source, marshaled_code)}, lambda *message: messages.append(message))
    namespace = {}
    exec(cache.compile(b"size = 1", "grid.py"), namespace)
    assert namespace["size"] == 1
    assert len(messages) == 1
    exec(cache.compile(b"size = 2", "grid.py"), namespace)
    assert namespace["size"] == 2
    assert len(messages) == 2
