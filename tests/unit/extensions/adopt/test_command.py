"""`aoc adopt` in-process: the year, other languages, and the import of aocd's cache."""

import json

import pytest

from aoc_hooks.errors import CommandError, UsageError
from aoc_hooks.models.puzzle import Puzzle
from aoc_hooks.session import Session
from aoc_hooks.workspace.answers import AnswersFile, compute_sha256
from helpers.adoption import STDIN_SCRIPT, run_adopt, write_repository
from helpers.entries import list_local_solvers, write_empty_files, write_entries
from helpers.planning import store_answer

INPUT_TEXT = "4\n50\n600"


@pytest.fixture
def configured_workspace(workspace):
    workspace.write("2020/day1.py", STDIN_SCRIPT)
    workspace.write("2020/inputs/01.txt", INPUT_TEXT)
    write_entries(workspace, {"path": "{year}/day{day}.py", "input": "{year}/inputs/{day}.txt"})
    return workspace


def read_stored_answer(workspace, text, part):
    answers_path = Session(workspace.root).workspace.get_answers_path(Puzzle(2020, 1))
    return AnswersFile(answers_path)[compute_sha256(text), part]


def test_missing_year_is_requested_and_existing_entries_are_kept(configured_workspace, capsys):
    run_adopt(configured_workspace)
    assert capsys.readouterr().out.startswith("No new scripts")
    write_empty_files(configured_workspace, "earlier/d1.py", "earlier/d2.py", "earlier/d3.py")
    run_adopt(configured_workspace)
    assert "--year" in capsys.readouterr().err
    run_adopt(configured_workspace, year=2016)
    solvers = {
        (solver.name, solver.puzzle.year, solver.source.name)
        for solver in list_local_solvers(configured_workspace)
    }
    assert {("earlier/d3.py", 2016, "script"), ("2020/day1.py", 2020, "script")} < solvers


def test_empty_repository_raises_error_and_writes_nothing(workspace, capsys):
    with pytest.raises(CommandError, match=r"^No scripts were added"):
        run_adopt(workspace)
    assert capsys.readouterr() == ("", "")
    assert list(workspace.root.iterdir()) == []


def test_other_language_is_only_suggested(workspace, capsys):
    files = {"2020/dayDD.py": STDIN_SCRIPT, "2021/dayDD.rs": "", "2020/day3_fast.py": "print(1)"}
    write_repository(workspace.root, files)
    run_adopt(workspace)
    hints = capsys.readouterr().err
    assert 'build: "rustc -O {file} -o day{day}"' in hints
    assert "Excluded: 2020/day3_fast.py" in hints
    assert ".rs" not in workspace.read("config.yaml")


def test_aocd_cache_is_imported_without_overwriting(configured_workspace, capsys):
    workspace = configured_workspace
    cache = {"01_input": INPUT_TEXT, "01a_answer": "654", "01b_answer": "601\n", "02_input": "7\n"}
    for name, text in cache.items():
        workspace.write(f"../home/aocd/first/2020_{name}.txt", text)
    workspace.write("../home/aocd/second/2020_01_input.txt", "1")
    with pytest.raises(UsageError, match=r"--aocd \S*home/aocd/first"):
        run_adopt(workspace, aocd=workspace.home / "aocd")
    store_answer(workspace, INPUT_TEXT, 2, 600, "recorded")
    run_adopt(workspace, aocd=workspace.home / "aocd/first")
    assert "1 input, 1 accepted answer," in capsys.readouterr().out
    assert [path.name for path in workspace.root.glob("inputs/2020/*")] == ["02.txt"]
    assert read_stored_answer(workspace, INPUT_TEXT, 1).accepted == "654"
    assert read_stored_answer(workspace, INPUT_TEXT, 2).expected == "600"


def test_default_aocd_cache_is_imported_and_its_token_is_redacted(workspace, capsys, monkeypatch):
    monkeypatch.setenv("HOME", str(workspace.home))
    monkeypatch.delenv("AOCD_DIR", raising=False)
    token, rejection = "5eed" * 24, "That's not the right answer; your answer is too high."
    write_repository(workspace.root, {"2020/dayDD.py": "from aocd import data\nprint(len(data))"})
    cache = f"../home/.config/aocd/{token}"
    workspace.write(f"{cache}/2020_01_input.txt", "abc")
    posts = [{"part": "a", "value": "900", "message": rejection}]
    workspace.write(f"{cache}/2020_01_post.json", json.dumps(posts))
    workspace.write(f"{cache}/2020_01b_bad_answers.txt", f"77 {rejection}\n")
    workspace.write(f"{cache}/2020_02_input.txt", b"\xff")
    other_input = workspace.write("../home/.config/aocd/github.me.1/2020_01_input.txt", "x")
    run_adopt(workspace)
    stdout, stderr = capsys.readouterr()
    assert "--aocd" in stderr
    assert token not in stdout + stderr

    other_input.unlink()
    run_adopt(workspace)
    stdout, stderr = capsys.readouterr()
    assert "1 input, 0 accepted answers, 2 rejected answers" in stdout
    assert "Skipped 2020 day 2" in stderr
    assert token not in stdout + stderr
    assert dict(read_stored_answer(workspace, "abc", 1).rejected) == {"900": "too high"}

    run_adopt(workspace)
    assert "Imported" not in capsys.readouterr().out
