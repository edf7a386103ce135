"""Which builds conflict, and which headers a build depends on."""

import pytest

from aoc_hooks.extensions.scripts.building import create_build, list_included_files
from aoc_hooks.extensions.scripts.entries import ScriptEntry
from aoc_hooks.models.puzzle import Puzzle


@pytest.mark.parametrize(
    ("build", "command", "expected_conflict"),
    [
        ("cc main.c -o ../sol", "../sol", True),
        ("cc main.c -o ../sol", "../sol {day}", True),
        ("cc {file} -o ../sol", "../sol {input}", True),
        ("make", "../sol", True),
        ("cc main.c -o sol", "./sol", False),
        ("cc main.c -o ../sol{day}", "../sol{day}", False),
        ("make -C ..", "../sol {day}", False),
        ("cargo build", "../target/aoc {day}", False),
    ],
)
def test_builds_conflict_if_they_overwrite_one_program(tmp_path, build, command, expected_conflict):
    entry = ScriptEntry(path="", build=tuple(build.split()), command=tuple(command.split()))
    builds = []
    for day in (1, 2):
        (tmp_path / f"day{day}").mkdir()
        (tmp_path / f"day{day}/main.c").touch()
        builds.append(create_build(entry, tmp_path, f"day{day}/main.c", Puzzle(2020, day), None))
    first, second = builds
    is_conflict = first.program == second.program and first.signature != second.signature
    assert is_conflict is expected_conflict


def test_included_files_are_listed_transitively_and_once(tmp_path):
    (tmp_path / "common").mkdir()
    (tmp_path / "main.c").write_text('#include <stdio.h>\n # include "common/grid.h"\n')
    (tmp_path / "common/grid.h").write_text('#include "grid.h"\r\n#include "../missing.h"\r\n')
    expected_paths = [tmp_path / "common/grid.h", tmp_path / "missing.h"]
    assert list_included_files(tmp_path / "main.c") == expected_paths
