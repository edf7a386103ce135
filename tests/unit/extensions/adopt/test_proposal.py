"""Inference of entries from paths, and the files that are excluded."""

from pathlib import Path

import pytest

from aoc_hooks.extensions.adopt.proposal import (
    DUPLICATE_DAY_REASON,
    INVALID_SYNTAX_REASON,
    UNKNOWN_YEAR_REASON,
    build_proposal,
)
from aoc_hooks.extensions.scripts.patterns import match_path
from aoc_hooks.models.puzzle import Puzzle
from helpers.adoption import DAYS, STDIN_SCRIPT, propose_entries

UNRELATED_PATHS = ["template.py", "utils/grid.py", "lib/md5.py", "2020/intcode2.py", "README.md"]


def generate_paths(*layouts, years=(2020, 2021)):
    return [
        layout.format(y=year, d=day, p=part, a="_ab"[part], title=f"some_{chr(110 + day)}")
        for layout in layouts
        for year in years
        for day in DAYS
        for part in (1, 2)
    ]


def infer_layouts(paths, default_year=None, configured_paths=()):
    """Return the path, input and year of each entry, for files that do not exist."""
    puzzles_by_path = {
        path: Puzzle(*match_path("{year}/day{day}.py", path, {}).values())
        for path in configured_paths
    }
    all_paths = sorted({*paths, *UNRELATED_PATHS})
    proposal = build_proposal(Path("/nonexistent"), all_paths, puzzles_by_path, default_year)
    return [(entry.path, entry.input, entry.year) for entry, _ in proposal.entries]


@pytest.mark.parametrize(
    ("layout", "pattern"),
    [
        ("{y}/day{d}.py", "{year}/day{day}.py"),
        ("{y}/day-{d:02}-{p}.py", "{year}/day-{day}-{part}.py"),
        ("{y}/Day {d}/{y}_D{d}_Code.py", "{year}/Day {day}/{year}_D{day}_Code.py"),
        ("{y}-d{d}.py", "{year}-d{day}.py"),
        ("src/{y}/{d:02}_{title}/aoc{y}{d:02}.py", "src/{year}/{day}_*/aoc{year}{day}.py"),
        (
            "aoc_{y}/day{d}/part{p}/main_{d}_{p}.py",
            "aoc_{year}/day{day}/part{part}/main_{day}_{part}.py",
        ),
        ("{y}/{d:02}/{title}.py", "{year}/{day}/*.py"),
        ("{y}/day{d:02}_{title}.py", "{year}/day{day}_*.py"),
        ("{y}/{d}{a}.py", "{year}/{day}{part}.py"),
        ("{y}/{d}/{a}.py", "{year}/{day}/{part}.py"),
        ("{y}/day{d}/{title}_{p}.py", "{year}/day{day}/*_{part}.py"),
        ("{y}/day{d}/{title}_part{p}.py", "{year}/day{day}/*_part{part}.py"),
        ("{y}/day{d}/part1-2.py", "{year}/day{day}/part1-2.py"),
        ("{y}/{d}/{p}.py", "{year}/{day}/{part}.py"),
        ("python3/{y}/{d}/__main__.py", "python3/{year}/{day}/__main__.py"),
    ],
)
def test_layout_is_inferred_from_paths(layout, pattern):
    test_paths = generate_paths("tests/{y}/test_day{d}.py")
    assert infer_layouts([*generate_paths(layout), *test_paths]) == [(pattern, None, None)]


def test_solutions_are_preferred_to_tests_and_variants():
    paths = generate_paths(
        "{y}/day{d}.py", "{y}/test_day{d}.py", "{y}/day{d}_anim.py", "{y}/day{d}_fast.py"
    )
    assert infer_layouts(paths) == [("{year}/day{day}.py", None, None)]
    paths = generate_paths("{y}/{d}/solution.py", "{y}/{d}/__init__.py", "{y}/{d}/visualize.py")
    assert infer_layouts(paths) == [("{year}/{day}/solution.py", None, None)]


def test_input_pattern_excludes_examples_answers_and_outputs():
    names = ("input.txt", "example.txt", "test_input.txt", "answers.txt", "output.txt", "README.md")
    paths = generate_paths("{y}/{d}/main.py", *(f"{{y}}/{{d}}/{name}" for name in names))
    assert infer_layouts(paths) == [("{year}/{day}/main.py", "{year}/{day}/input.txt", None)]
    assert infer_layouts(generate_paths("{y}/{d}/main.py", "{y}/{d}/sample.txt"))[0][1] is None


def test_different_layouts_in_different_years_give_one_entry_each():
    old_paths = generate_paths("{y}/day{d}.py", "{y}/day{d}.txt", years=[2019])
    new_paths = generate_paths("{y}/{d:02}/main.py", "inputs/{y}/{d:02}.in")
    assert infer_layouts(old_paths + new_paths) == [
        ("{year}/{day}/main.py", "inputs/{year}/{day}.in", None),
        ("{year}/day{day}.py", "{year}/day{day}.txt", None),
    ]


def test_different_input_patterns_give_one_entry_per_year():
    paths = generate_paths("{y}/d{d}.py") + generate_paths("{y}/d{d}.txt", years=[2020])
    assert infer_layouts(paths + generate_paths("{y}/in/{d}", years=[2021])) == [
        ("2020/d{day}.py", "{year}/d{day}.txt", 2020),
        ("2021/d{day}.py", "{year}/in/{day}", 2021),
    ]


def test_paths_without_year_use_default_or_short_year():
    paths = generate_paths("day{d}.py", "data/{d}.txt")
    assert infer_layouts(paths, 2022) == [("day{day}.py", "data/{day}.txt", 2022)]
    assert infer_layouts(generate_paths("aoc19/day{d}.py")) == [("aoc19/day{day}.py", None, 2019)]


def test_additional_files_for_part_2_give_second_entry():
    paths = generate_paths("{y}/day{d}.py", "{y}/day{d}_part2.py")
    assert [path for path, *_ in infer_layouts(paths)] == [
        "{year}/day{day}.py",
        "{year}/day{day}_part{part}.py",
    ]


def test_too_few_days_or_configured_days_give_no_entry():
    assert infer_layouts(["2020/day1.py", "2020/day2.py"]) == []
    paths = generate_paths("{y}/day{d}.py", "{y}/day{d}_fast.py")
    assert infer_layouts(paths, configured_paths=generate_paths("{y}/day{d}.py")) == []


def test_part_number_is_not_parsed_as_day():
    paths = [f"{year}/day01/part{part}.py" for year in (2019, 2020, 2021) for part in (1, 2)]
    assert infer_layouts(paths) == [("{year}/day{day}/part{part}.py", None, None)]


def test_day_number_is_not_parsed_as_short_year(tmp_path):
    entries, exclusions = propose_entries(
        tmp_path, {f"day{day}.py": STDIN_SCRIPT for day in range(14, 20)}
    )
    assert entries == []
    assert len(exclusions[UNKNOWN_YEAR_REASON].paths) == 6


@pytest.mark.parametrize("words", [("silver", "gold"), ("first", "second")])
def test_part_words_in_file_names_give_entries_with_part(tmp_path, words):
    entries, _ = propose_entries(tmp_path, {f"2020/DD/{word}.py": STDIN_SCRIPT for word in words})
    assert [(entry.path, entry.part) for entry in entries] == [
        (f"{{year}}/{{day}}/{word}.py", part) for part, word in enumerate(words, 1)
    ]


def test_irregular_script_or_input_name_gives_day_entry(tmp_path):
    files = {"2020/dayDD.py": "open('inDD.txt')", "2020/day9_intcode.py": "open('in9.txt')"}
    files |= {"2020/day4.py": "open('input_4.json')", "2020/day5.py": "open('t.txt')"}
    entries, _ = propose_entries(tmp_path, files)
    assert [(entry.path, entry.day, entry.input) for entry in entries] == [
        ("{year}/day{day}.py", None, "{year}/in{day}.txt"),
        ("2020/day4.py", 4, "{year}/input_{day}.json"),
        ("2020/day9_intcode.py", 9, "{year}/in{day}.txt"),
    ]


def test_main_tree_is_selected_and_alternative_tree_is_reported(tmp_path):
    files = {f"{tree}/2020/DD.py": STDIN_SCRIPT for tree in ("solutions", "original_solutions")}
    [entry], exclusions = propose_entries(
        tmp_path, files | {"original_solutions/2020/9.py": STDIN_SCRIPT}
    )
    assert entry.path == "solutions/{year}/{day}.py"
    assert "original_solutions/2020/1.py" in exclusions[DUPLICATE_DAY_REASON].paths
    assert any(
        "original_solutions/2020/9.py" in exclusion.paths for exclusion in exclusions.values()
    )


@pytest.mark.parametrize("source", ["print 'old'", "(" * 9999, "x = " + "1+" * 99999 + "1"])
def test_file_with_invalid_syntax_is_reported(tmp_path, source):
    entries, exclusions = propose_entries(
        tmp_path, {"2020/dayDD.py": STDIN_SCRIPT, "2020/day9.py": source}
    )
    assert len(entries) == 1
    assert exclusions[INVALID_SYNTAX_REASON].paths == ["2020/day9.py"]


@pytest.mark.parametrize(
    ("layout", "expected_reason"),
    [
        ("everybody_codes/2025/quest{}.py", "another event than Advent of Code: everybody_codes"),
        ("ec/2024/quest_{}/main.py", "another event than Advent of Code: quest"),
        ("Codyssi/2024/day{}.py", "another event than Advent of Code: Codyssi"),
        ("2025/flipflop/puzzle{}.py", "another event than Advent of Code: flipflop"),
        ("unknown/2025/day{}.py", "past the last day of Advent of Code 2025"),
    ],
)
def test_other_event_is_excluded_with_reason(tmp_path, layout, expected_reason):
    event_paths = [layout.format(number) for number in range(1, 21)]
    files = dict.fromkeys(["aoc/2023/dayDD.py", *event_paths], STDIN_SCRIPT)
    entries, exclusions = propose_entries(tmp_path, files)
    assert [entry.path for entry in entries] == ["aoc/{year}/day{day}.py"]
    [exclusion] = exclusions.values()
    assert expected_reason in exclusion.reason
    assert sorted(exclusion.paths) == sorted(event_paths)


def test_unused_module_without_known_call_gets_no_suggested_entry(tmp_path):
    files = {"2020/DD/main.py": STDIN_SCRIPT, "2020/3/node.py": "class Node: pass"}
    _, exclusions = propose_entries(tmp_path, files)
    [exclusion] = exclusions.values()
    assert exclusion.paths == ["2020/3/node.py"]
    assert exclusion.suggested_entry is None


def test_inputs_of_another_event_are_not_selected(tmp_path):
    files = {"2024/dayDD.py": STDIN_SCRIPT, "codyssi/2024/inputDD.txt": ""}
    [entry], _ = propose_entries(tmp_path, files)
    assert entry.input is None


def test_puzzle_title_is_not_an_event_name(tmp_path):
    files = dict.fromkeys(["2023/DD/part1.py", "2023/20/flip_flop_1.py"], STDIN_SCRIPT)
    entries, exclusions = propose_entries(tmp_path, files)
    assert [entry.path for entry in entries] == ["{year}/{day}/*.py"]
    assert exclusions == {}


def test_files_for_25_days_of_a_12_day_year_give_12_days(tmp_path):
    files = {f"2025/day{day}.py": STDIN_SCRIPT for day in range(1, 26)}
    entries, exclusions = propose_entries(tmp_path, files)
    assert sorted(entry.day for entry in entries) == list(range(1, 13))
    [exclusion] = exclusions.values()
    assert len(exclusion.paths) == 13
