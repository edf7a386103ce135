"""Insertion of entries into config.yaml, and hints that propose one."""

from dataclasses import replace

import pytest

from aoc_hooks.errors import CommandError
from aoc_hooks.extensions.scripts.config_key import SCRIPTS_KEY
from aoc_hooks.extensions.scripts.config_writer import add_entries
from aoc_hooks.extensions.scripts.entries import ScriptEntry
from aoc_hooks.extensions.scripts.entry_hints import format_entry_hint
from aoc_hooks.models.puzzle import Puzzle
from aoc_hooks.session import Session
from helpers.entries import get_input_path, list_solver_names, write_empty_files, write_entries

ENTRY = ScriptEntry(path="{year}/{day}.py")


def read_entries(workspace):
    return Session(workspace.root).workspace.config.get(SCRIPTS_KEY)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_added_entry_preserves_comments_encoding_and_line_endings(workspace, encoding):
    head, tail = "# é\r\nscripts: # all\r\n", "- path: '{year}/d{day}.py'\r\ntimeout: 9"
    config_path = workspace.write("config.yaml", (head + tail).encode(encoding))
    add_entries(config_path, [ENTRY])
    expected_text = head + '- path: "{year}/{day}.py"\r\n' + tail
    assert config_path.read_bytes() == expected_text.encode(encoding)


def test_flow_style_list_raises_error_and_is_unchanged(workspace):
    config_path = workspace.write("config.yaml", "scripts: []\n")
    with pytest.raises(CommandError, match="by hand"):
        add_entries(config_path, [ENTRY])
    assert workspace.read("config.yaml") == "scripts: []\n"


@pytest.mark.parametrize(
    "keys",
    [
        {"args": (), "answers": (r"a: (\d+)", '"(b)"'), "imports": ("my lib",)},
        {"command": ("sh", "-c", "a 'b' | c", "{file}"), "build": ("make",)},
        {"call": "f('#')", "part": 2},
    ],
)
def test_written_entry_parses_to_an_equal_entry(workspace, keys):
    add_entries(workspace.root / "config.yaml", [replace(ENTRY, **keys)])
    [entry] = read_entries(workspace)
    assert entry == replace(ENTRY, **keys, location=entry.location)


def test_pasted_hint_changes_the_input_of_only_its_day(workspace):
    script_paths = [f"2020/{day}_{part}_x.py" for day in (1, 12) for part in (1, 2)]
    write_empty_files(workspace, *script_paths, "2020/first.txt", "2020/12.txt")
    config = (
        "scripts:\n    - path: '{year}/{day}_{part}_*.py'\n"
        "      input: '{year}/{day}.txt'\n      call: [a(), b()]\n"
    )
    workspace.write("config.yaml", config)
    names_before = list_solver_names(workspace)
    [entry] = read_entries(workspace)
    hint = format_entry_hint(workspace.root, entry, Puzzle(2020, 1), input="2020/first.txt")
    workspace.write("config.yaml", config + hint.partition("\n")[2])
    assert get_input_path(workspace, 1) == "2020/first.txt"
    assert get_input_path(workspace, 12) == "2020/12.txt"
    assert list_solver_names(workspace) == names_before
    assert [entry.call for entry in read_entries(workspace)[1:]] == ["a()", "b()"]


def test_hint_for_a_day_entry_replaces_that_entry(workspace):
    write_entries(workspace, {"path": "a.py", "year": 2020, "day": 1})
    [entry] = read_entries(workspace)
    hint = format_entry_hint(workspace.root, entry, Puzzle(2020, 1), imports=("lib",))
    assert hint.startswith("replace the entry at ")
    workspace.write("config.yaml", "scripts:\n" + hint.partition("\n")[2])
    assert read_entries(workspace) == [replace(entry, imports=("lib",))]
