"""Inference of `call:`, `args:`, `input:` and `imports:` from source code."""

import pytest

from aoc_hooks.extensions.adopt.proposal import UNKNOWN_CALL_REASON
from helpers.adoption import DAYS, STDIN_SCRIPT, build_part_functions, propose_entries


@pytest.mark.parametrize(
    ("source", "call"),
    [
        (build_part_functions("data: str"), "part1(text)"),
        (build_part_functions("data: list[str]"), "part1(lines)"),
        (build_part_functions("filename: str"), "part1(path)"),
        (build_part_functions("x", "return len(open(x).read())"), "part1(path)"),
        (build_part_functions("x", "return len(x.splitlines())"), "part1(text)"),
        (build_part_functions("x", "return sum(len(row.split()) for row in x)"), "part1(lines)"),
        (build_part_functions("x", r"return len(x.split('\n')[:-1])"), "part1(path.read_text())"),
        (
            build_part_functions("x: list[str]", r"return x[0] == '\n'"),
            "part1(open(path).readlines())",
        ),
        (
            build_part_functions("x", "return sum(ints(x))", "def ints(t): return t.split()\n"),
            "part1(text)",
        ),
        (
            build_part_functions("x", preamble="def parse(raw: str): return raw.split()\n"),
            "part1(parse(text))",
        ),
        (
            build_part_functions("x", "return len(parse(x))", "def parse(t): return t.split()\n"),
            "part1(text)",
        ),
        (
            build_part_functions("x", preamble="def test(): assert part1(['a', 'b']) == 1\n"),
            "part1(lines)",
        ),
        (build_part_functions("", "return len(open(0).read())"), "part1()"),
        ("class S:\n def part_one(self, d: str): return 1", "S().part_one(text)"),
        (
            "class S:\n def __init__(self, d: list[str]): pass\n def part_a(self): return 1",
            "S(lines).part_a()",
        ),
    ],
)
def test_call_argument_is_inferred_from_definition(tmp_path, source, call):
    [entry], exclusions = propose_entries(tmp_path, {"2020/dayDD.py": source})
    assert entry.call[0] == call
    assert exclusions == {}


def test_call_argument_is_inferred_from_runner(tmp_path):
    runner = "with open(name) as f:\n    data = f.read().strip()\nprint(day.part1(data))"
    [entry], _ = propose_entries(
        tmp_path, {"2020/dayDD.py": build_part_functions("x"), "main.py": runner}
    )
    assert entry.call == ("part1(path.read_text().strip())", "part2(path.read_text().strip())")


@pytest.mark.parametrize(
    "source",
    [
        build_part_functions("x"),
        build_part_functions("x: list[int]"),
        build_part_functions("x, y"),
        build_part_functions("x: str", preamble="def parse(raw): return list(raw)\n"),
        build_part_functions("x: list[str]", "return len([line[:-1] for line in x])"),
        "from lib import Base\nclass S(Base):\n def part1(self, d: str): return 1",
        "class S:\n def part1(self): self.result = 1",
    ],
)
def test_uncertain_call_is_only_suggested(tmp_path, source):
    entries, exclusions = propose_entries(tmp_path, {"2020/dayDD.py": source})
    assert entries == []
    assert len(exclusions[UNKNOWN_CALL_REASON].paths) == len(DAYS)
    assert exclusions[UNKNOWN_CALL_REASON].suggested_entry.path == "{year}/day{day}.py"


def test_uncertain_call_prevents_pattern_entry(tmp_path):
    files = {
        "2020/dayDD.py": build_part_functions("x: str"),
        "2020/day9.py": build_part_functions("x"),
    }
    files |= {f"2020/day{day}.py": build_part_functions("x: list[str]") for day in (4, 5, 6)}
    entries, exclusions = propose_entries(tmp_path, files)
    assert sorted(entry.day for entry in entries) == [1, 2, 3, 4, 5, 6, 7, 12]
    assert exclusions[UNKNOWN_CALL_REASON].paths == ["2020/day9.py"]


@pytest.mark.parametrize(
    ("code", "args"),
    [
        ("part = int(sys.argv[1])", ("{part}",)),
        ("open(sys.argv[1])\nif sys.argv[2] == '1': pass", ("{input}", "{part}")),
        ("p.add_argument('part')\np.add_argument('input_file')", ("{part}", "{input}")),
        ("p.add_argument('-p', '--part', default=1)", ("--part", "{part}")),
        ("p.add_argument('--part')\np.add_argument('--test')", None),
    ],
)
def test_args_are_inferred_from_argv_or_argparse(tmp_path, code, args):
    [entry], _ = propose_entries(tmp_path, {"2020/dayDD.py": code})
    assert entry.args == args


@pytest.mark.parametrize(
    ("code", "pattern"),
    [
        ("open('vstup.txt')", "{year}/{day}/vstup.txt"),
        ("open('sample.txt'); open('real')", "{year}/{day}/real"),
        ("open('../data/DD.in')", "{year}/data/{day}.in"),
        ("from lib import read", "data/{year}/{day}.txt"),
        ("open('mine.txt')", "{year}/{day}/mine.txt"),
        (STDIN_SCRIPT, None),
    ],
)
def test_input_pattern_is_the_path_that_the_code_opens(tmp_path, code, pattern):
    helper = "def read(year, day): return (ROOT / 'data' / str(year) / f'{day:02}.txt').read_text()"
    files = {"2020/DD/main.py": code, "2020/DD/DD_edited.log": "", "lib.py": helper}
    files |= {f"2020/{day}/{chr(97 + day)}.txt": "" for day in DAYS}
    [entry], _ = propose_entries(tmp_path, files)
    assert entry.input == pattern


def test_helper_in_another_directory_gives_imports(tmp_path):
    [entry], _ = propose_entries(
        tmp_path, {"2020/dayDD.py": "import grid, os", "src/util/grid.py": ""}
    )
    assert entry.imports == ("src/util",)
