"""Files of earlier releases open completely, and are not modified.

Each file in stored_formats/ was written by the release in its name, or follows its manual. It is
named after the first release with that content.
"""

from datetime import UTC, datetime
from pathlib import Path

import pytest

from aoc_hooks.extensions.scripts.config_key import SCRIPTS_KEY
from aoc_hooks.models.answer import AnswerOrigin, StoredAnswer
from aoc_hooks.models.puzzle import Puzzle
from aoc_hooks.workspace.answers import AnswersFile, compute_sha256, edit_answers_file
from aoc_hooks.workspace.config import Config, read_config
from aoc_hooks.workspace.examples import ExampleCollection

FIRST_INPUT_ENTRIES = {
    (compute_sha256("first"), 1): StoredAnswer(
        answer="007", origin=AnswerOrigin.ACCEPTED, rejected=(("90", "too high"), ("1", "too low"))
    ),
    (compute_sha256("first"), 2): StoredAnswer(rejected=(("no", "wrong"),)),
}


def read_fixture(name):
    """Return the file's bytes with LF line ends, however git checked it out."""
    path = Path(__file__).with_name("stored_formats") / f"{name}.yaml"
    return path.read_text(encoding="utf-8").encode()


def read_examples(workspace, name):
    return ExampleCollection().read(workspace.write("examples.yaml", read_fixture(name)))


def get_answers(example):
    return {part: expected.answer for part, expected in example.expected.items()}


def read_stored_config(workspace, name):
    workspace.write("config.yaml", read_fixture(name))
    return read_config(workspace.root, [SCRIPTS_KEY])


def test_answers_of_0_2_0_are_read_completely(workspace):
    answers = AnswersFile(workspace.write("01.yaml", read_fixture("0.2.0-answers")))
    recorded = StoredAnswer(answer="#..█\n.##é", origin=AnswerOrigin.RECORDED)
    assert answers.entries == FIRST_INPUT_ENTRIES | {(compute_sha256("second"), 1): recorded}
    assert answers.locked_until == datetime(2024, 12, 3, 5, 11, tzinfo=UTC)
    assert answers.had_solver


def test_solver_marker_of_0_3_0_is_read(workspace):
    answers = AnswersFile(workspace.write("01.yaml", read_fixture("0.3.0-answers-solver-marker")))
    assert answers.entries == FIRST_INPUT_ENTRIES
    assert answers.had_solver


@pytest.mark.parametrize("name", ["0.2.0-answers", "0.3.0-answers-solver-marker"])
def test_answers_keep_their_bytes_when_opened_and_when_rewritten(workspace, name):
    content = read_fixture(name)
    path = workspace.write("answers/2024/03.yaml", content)
    with edit_answers_file(path) as answers:
        if answers.locked_until:
            answers.locked_until = answers.locked_until.astimezone(UTC)
        assert answers.dump() == content
    assert path.read_bytes() == content


def test_documented_examples_of_0_1_0_are_read_completely(workspace):
    workspace.write("larger.txt", "7\n8\n")
    examples = read_examples(workspace, "0.1.0-examples")
    assert examples.title == "Depths"
    assert [(item.name, item.text, item.params, item.is_draft) for item in examples.items] == [
        ("small", "3\n10", {}, False),
        ("example 2", "3\n10", {"deepest": "1"}, False),
        ("example 3", "7\n8", {}, True),
    ]
    assert list(map(get_answers, examples.items)) == [{1: "13", 2: "30"}, {2: "10"}, {2: None}]


def test_drafts_of_0_2_0_are_read_completely(workspace):
    examples = read_examples(workspace, "0.2.0-examples-drafts")
    assert [(item.name, item.text, item.params, item.is_draft) for item in examples.items] == [
        ("part 1 on the page", "  #.\n\n##", {"steps": "10"}, True),
        ("part 2 on the page", "a\tb", {}, True),
    ]
    assert list(map(get_answers, examples.items)) == [{1: "007"}, {2: "x, y"}]


def test_examples_template_of_0_1_0_is_empty(workspace):
    assert read_examples(workspace, "0.1.0-examples-template") == ExampleCollection()


@pytest.mark.parametrize("version", ["0.1.0", "0.2.0", "0.3.0"])
def test_config_template_gives_the_defaults(workspace, version):
    assert read_stored_config(workspace, f"{version}-config-template") == Config()


def test_config_of_0_1_0_is_read_completely(workspace):
    assert read_stored_config(workspace, "0.1.0-config") == Config(year=2024, timeout=9.5, jobs=4)


@pytest.mark.parametrize(("version", "entry_index"), [("0.2.0", 0), ("0.3.0", 1)])
def test_config_with_scripts_is_read_completely(workspace, version, entry_index):
    config = read_stored_config(workspace, f"{version}-config")
    assert (config.year, config.timeout, config.jobs) == (2024, 9.5, 4)
    assert config.slow == {Puzzle(2023, 23), Puzzle(2016, 14)}
    entries = config.get(SCRIPTS_KEY)
    assert [(entry.path, entry.year, entry.input) for entry in entries[:2]] == [
        ("{year}/day{day}.py", None, "{year}/inputs/{day}.txt"),
        ("first-year/{day}_*/part{part}.py", 2015, None),
    ]
    assert entries[entry_index].args == ("--quiet", "{input}")
    assert entries[entry_index].answers == (r"Total: (\d+)", r"Best: (\d+)")


def test_config_keys_added_in_0_3_0_are_read(workspace):
    config = read_stored_config(workspace, "0.3.0-config")
    assert config.python.value == "pypy3"
    entry = config.get(SCRIPTS_KEY)[2]
    assert (entry.path, entry.day, entry.input) == ("2019/intcode.py", 9, "2019/program.txt")
