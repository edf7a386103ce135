"""Inference of a function's argument from the calls in the author's code."""

import pytest

from aoc_hooks.extensions.adopt.call_sites import infer_from_call_sites
from aoc_hooks.extensions.adopt.repository import Repository
from helpers.adoption import write_repository

SOLUTION_SOURCE = "def parse(text): return text.split()\ndef part1(data): return 1\n"
HELPER_SOURCE = "def load(day) -> list[str]: return list(open(str(day)))\n"


@pytest.mark.parametrize(
    ("caller_source", "expected"),
    [
        ("part1('input.txt')", "path"),
        ("part1(Path(HERE / 'input.txt'))", "path"),
        ("part1(f'{day}.in')", "path"),
        ("part1(f'{day} rows')", None),
        ("part1(dedent('1 2'))", "text"),
        ("part1(file.read().splitlines())", "lines"),
        ("part1(file.read().split(separator))", None),
        ("part1(unknown.strip())", None),
        ("part1(parse(file.read()))", "parse(path.read_text())"),
        ("part1(convert(file.read()))", None),
        ("part1(helper.load(1))", "lines"),
        ("part1('1 2')\npart1(['1', '2'])", None),
        ("data = '1 2'\ndef run(data): part1(data)", None),
    ],
)
def test_argument_is_translated_from_caller(tmp_path, caller_source, expected):
    files = {"day1.py": SOLUTION_SOURCE, "helper.py": HELPER_SOURCE, "main.py": caller_source}
    repository = Repository(tmp_path, write_repository(tmp_path, files))
    source, helper, caller = map(repository.get_source, files)
    assert infer_from_call_sites("part1", source, [caller], [helper]) == expected
