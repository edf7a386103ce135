"""Extraction of answers from a script's output."""

import random
import re

import pytest

from aoc_hooks.extensions.scripts import output as output_module
from aoc_hooks.extensions.scripts.extraction import (
    Ambiguity,
    AnswerExtractor,
    ExtractionOptions,
    Source,
)
from aoc_hooks.extensions.scripts.output import MAX_DECODED_ART_COUNT, parse_output, select_output
from aoc_hooks.models.answer import parse_answer

ART_HI = "#..#..###\n#..#...#.\n####...#.\n#..#...#.\n#..#...#.\n#..#..###"
TALL_ART_L = "\n".join(["#....."] * 9 + ["######"])
ART_WITHOUT_LETTERS = "\n".join(["#.#.#.#.#."] * 6)
BOTH_ANSWERS = {1: "8", 2: "70"}
AMBIGUOUS = "<ambiguous>"
PART_TWO_FILE = {"parts": (2,), "is_part_file": True}


def create_extractor(stdout, stderr="", **options):
    lines = parse_output(select_output(stdout, stderr))
    return AnswerExtractor(lines, ExtractionOptions(**options))


def extract_texts(stdout, **options):
    """Return the answers by part. A value whose part is unknown has the key None."""
    texts = {}
    for part, item in create_extractor(stdout, **options).extract_answers().items():
        if isinstance(item, Ambiguity):
            texts[part] = AMBIGUOUS
        else:
            texts[None if item.source is Source.UNKNOWN_PART else part] = item.text
    return texts


@pytest.mark.parametrize(
    "output",
    [
        "Part 2: 70\nPart 1: 8",
        "Part 1\nSum of counts: 8\n\nPart2\nSum of counts: 70",
        "--- Part 1 ---\n8\n--- Part 2 ---\n70",
        "p1=8 p2=70",
        "Part 1: 8, Part 2: 70",
        "8\n70\nExecution time: 0.0018 seconds",
        "8.0\n70\n0.0031",
        "8n\n70n",
        "8\nRT 123 ns\n70\nCPU 0.3 s",
        "\x1b[32mPART ONE:\x1b[0m 8 (12 ms)\npart two: 70; run time: 74ms",
        "answer_a: 8\nanswer_b: 70",
        "ans1 8\nans2 70",
        "Solution 1 - 8\nStar 2 -> 70",
        "[Part A] 8\n[Part B] 70",
        "Part I: 8\nPart II: 70",
        "Part 1 (example): 3\nPart 1: 8\nPart 2: 70",
        "silver: 8\ngold: 70",
        "Advent of Code 2020, day 3\nDay 3 part 1: 8\nDay 3 part 2: 70",
        "The answer to part 1 is 8.\nSolution for part 2: 70",
        "Part 1 took 0.2s\n99 rows\nPart 1: 8\nPart 2: 70\nPart 2: 70",
        "part1_result = 8\npart2_result = '70'",
        "Part 1: Checksum = 8\nPart 2: fish after 256 days: 70",
        "8 70",
        "[8, 70]",
        "(8, 70)",
        "problem 1: 8\nproblem 2: 70",
        "First part: 8\nSecond part: 70",
        "1: 8\n2: 70",
        "8 (part 1)\n70 (part 2)",
        "Part 1: 8 (rows: 3)\nPart 2: 70 [best of 2]",
        "Fish after 80 days: 8\nFish after 256 days: 70",
        "Running part 1\nrows 3\nPart 1: 8\nPart 2: 70\nFinished in 3 seconds",
        "p1=4 p2=50\nPart 1: 8\nPart 2: 70",
        f"{ART_WITHOUT_LETTERS}\n8\n70",
    ],
)
def test_known_format_gives_both_answers(output):
    assert extract_texts(output) == BOTH_ANSWERS


@pytest.mark.parametrize(
    "output",
    [
        "/aoc/2020/02/input.txt:\n8\n70",
        "8\n70\nNone\nExecution time: 0.0018 seconds",
        "answer_a: 8 == 2 * 4\nanswer_b: Some(70)",
        "There are 8 valid triangles.\nThe answer is 70.",
        "--- Day 3: Squares ---\nSolving...\n8\n70\nDone",
        "part1_result = np.int64(8)\npart2_result = Decimal('70')",
        "p1=4 p2=50\n8\n70",
        "{'a': 1, 'done': False}\n8\n70",
        "1\n2\n8\n70",
    ],
)
def test_unknown_format_is_ambiguous_until_answers_are_expected(output):
    assert extract_texts(output) == {1: AMBIGUOUS, 2: AMBIGUOUS}
    if not output.startswith("p1"):  # its labels contradict the expected answers
        assert extract_texts(output, expected=BOTH_ANSWERS) == BOTH_ANSWERS


@pytest.mark.parametrize(
    ("output", "answers"),
    [
        ("Part 1: \n-------\n74CD2\n=======", {1: "74CD2"}),
        ("Part 1:      8      0.0s", {1: "8"}),
        ("Part 1: CMZ (3 ms)", {1: "CMZ"}),
        ("Part 1: took 3 ms", {}),
        ("Part 1: 654n", {1: "654"}),
        ("Part 1: -8\nPart 2: 6,9", {1: "-8", 2: "6,9"}),
        ("abcdefgh\nijklmnop", {1: "abcdefgh", 2: "ijklmnop"}),
        ("Part 1: 00100", {1: "00100"}),
        ("Part 1: 8\nPart 2: None", {1: "8"}),
        ("Part 1:\nPart 2: 70", {2: "70"}),
        ("Part 1: 2=-1=02", {1: "2=-1=02"}),
        ("Part 1: 33,45", {1: "33,45"}),
        ("rows: 3\nPart 1: 8", {1: "8"}),
        ("70", {None: "70"}),
        ("654\nRT 123 ns", {None: "654"}),
        ("654\nCPU 0.3 s", {None: "654"}),
        ("", {}),
        (f"8\n{ART_HI}", {1: "8", 2: "HI"}),
        (f"{ART_HI}\n8", {1: "8", 2: "HI"}),
        (f"{ART_HI}\nPart 1: 8", {1: "8", 2: "HI"}),
        (f"Part 1:\n{ART_HI}\nPart 2: 70", {1: "HI", 2: "70"}),
        (f"Part 1: 8\nPart 2:\n{ART_WITHOUT_LETTERS}", {1: "8", 2: AMBIGUOUS}),
        (f"{TALL_ART_L}\n70", {1: "L", 2: "70"}),
    ],
)
def test_answers_are_extracted_from_output(output, answers):
    assert extract_texts(output) == answers


@pytest.mark.parametrize(
    "output",
    [
        "Part 1: 8\nPart 1: 70",
        "8\n70\n9",
        "Part 1: 8, steps=12",
        "Part 1: 33,45 with power 29",
        "Part 1: 1,234,567",
        "Part 1: (33, 45)",
        "Part 1\nValue 1: 900\nValue 2: 12\nAnswer: 10800",
        "Solving part 1 with 100 rows",
        "length 8192\n8",
        "Rows: 100\n8",
        "8\n70\nvisited 3 of 5",
        "Task 1: 8\nTask 2: 70\nTask 3: 9",
        "8 70\n654 600",
        f"{ART_HI}\n8\n70",
        "Answer: 654\nFinished in 3 seconds",
        "Part 1: Some(654)",
        "part1=Decimal('654')",
        "Part 1:654⭐",
        "Time part 1: 15",
        "654\nPart 1 time: 15",
        "Part 1 time: 15",
        "Part 1: 2 seconds",
        "Part 1: password is abc",
        "Part 1: 93.4",
        "Part 1: 1.3333",
        "93.3333\n600",
        "Part 1: 5min",
        "654\n1m30s",
        "Part 1-2",
        "Part 1 and part 2: 1254",
        "Part 1: True",
        "Part 1: nan",
        "654\nPart 1 done\n600",
        "654\ndone",
        "Loading\n70",
        "size=12",
        "Part 1: 321\n654",
        "Part 1: 321\nPart 1: Some(654)",
        "Part 1: 321\nThe real sum is 654",
        "{'done': False}",
    ],
)
def test_ambiguous_output_gives_no_answer(output):
    answers = extract_texts(output)
    assert answers[1] == AMBIGUOUS
    assert set(answers.values()) == {AMBIGUOUS}


@pytest.mark.parametrize(
    ("output", "answer"),
    [
        ("19 triangles found\n70", "70"),
        ("Best: 70", "70"),
        (ART_HI, "HI"),
        ("19 triangles found\n70 valid triangles found", AMBIGUOUS),
        ("round 24\nafter 25 rounds, 5120 left", AMBIGUOUS),
        (f"70\n{ART_HI}", AMBIGUOUS),
        (f"70\n{ART_WITHOUT_LETTERS}", AMBIGUOUS),
        ("70\nvisited 100", AMBIGUOUS),
        ("70\ndone", AMBIGUOUS),
        ("non overlap is {'id': 600}", AMBIGUOUS),
        ("count: 600\nfinal_answer: 0", AMBIGUOUS),
        ("Part 1: 8\n70", "70"),
        ("Part 1\n8\n70", "70"),
    ],
)
def test_part_file_answers_with_last_token(output, answer):
    assert extract_texts(output, **PART_TWO_FILE) == {2: answer}


@pytest.mark.parametrize(
    ("output", "expected", "answers"),
    [
        ("70", {2: "70"}, {2: "70"}),
        ("70", {2: "71"}, {None: "70"}),
        ("9\n70", BOTH_ANSWERS, {1: "9", 2: "70"}),
        ("9\n8", {1: "8", 2: "8"}, {1: "9", 2: "8"}),
        ("sum 9\nmax 8", {1: "8", 2: "8"}, {1: AMBIGUOUS, 2: AMBIGUOUS}),
        ("8192\n8", {1: "8"}, {1: "8"}),
        ("length 8192\n8", {1: "8"}, {1: "8"}),
        ("Part 1: 8, steps=12", {1: "8"}, {1: "8"}),
        ("Part 1: 9, steps=8", {1: "8"}, {1: AMBIGUOUS}),
        ("Part 1: 3\nPart 1: 8", {1: "8"}, {1: "8"}),
        ("Part 1: 9\n8", {1: "8"}, {1: AMBIGUOUS, 2: AMBIGUOUS}),
        ("Part 1: None\n8", {1: "8"}, {1: AMBIGUOUS, 2: AMBIGUOUS}),
        ("Part 1: 8\n70", {1: "8"}, {1: "8", None: "70"}),
        ("Part 2: 8", {1: "8"}, {2: "8"}),
        ("Part 1: 2503 seconds", {1: "2503"}, {1: "2503"}),
        ("(33, 45)", {1: "33,45"}, {1: "33,45"}),
        ("Part 1: 1,234,567", {1: "1234567"}, {1: "1234567"}),
        ("Part 1: CMZ in 0.3 s", {1: "CMZ"}, {1: "CMZ"}),
        ("Top crates: CMZ", {1: "CMZ"}, {1: "CMZ"}),
        ("8\n1\n2", {1: "8"}, {1: AMBIGUOUS, 2: AMBIGUOUS}),
        ("sum 8000" + "\n..x" * 9, {1: "8000"}, {1: "8000"}),
        ("sum 8000" + "\nrow" * 10, {1: "8000"}, {1: AMBIGUOUS, 2: AMBIGUOUS}),
        ("-8000 18000 8000.5 x8000", {1: "8000"}, {1: AMBIGUOUS, 2: AMBIGUOUS}),
    ],
)
def test_expected_answer_is_found_only_near_end(output, expected, answers):
    assert extract_texts(output, expected=expected) == answers


def test_example_position_applies_to_same_templates_only():
    position = create_extractor("1\nsum 6\nrows 3", expected={1: "6"}).find_position(1)
    assert extract_texts("1\n2\nsum 654\nrows 9", positions={1: [position]})[1] == "654"
    assert extract_texts("1\nrows 9\nsum 654", positions={1: [position]})[1] == AMBIGUOUS


@pytest.mark.parametrize("output", ["sum 6000\nmax 6000", "6000\n1\n2\n3"])
def test_example_has_no_position_if_answer_repeats_or_starts_list(output):
    assert create_extractor(output, expected={1: "6000"}).find_position(1) is None


def test_two_values_are_ambiguous_without_part_two():
    assert extract_texts("8\n70", allows_two_values=False)[1] == AMBIGUOUS
    assert extract_texts("8\n70", parts=(1,)) == {1: AMBIGUOUS}
    assert extract_texts("8", parts=(1,)) == {1: "8"}


def test_labeled_stderr_lines_count_only_if_stdout_is_blank():
    stderr = "INFO:root:Part 1: 8\n99\n2020-12-01 06:00:01 [INFO] Part 2: 70\n"
    assert extract_texts("\n", stderr=stderr) == BOTH_ANSWERS
    assert extract_texts("5", stderr=stderr) == {None: "5"}


def test_last_section_of_truncated_output_has_no_value():
    assert [line.part for line in parse_output("Part 1\n5", is_truncated=True)] == [1, None]


ANSWER_TEXTS = ["2=-1=02", "33,45", "CMZ", "qzxvbnrt", "74CD2", "4,6,3"]
LABELED_FORMATS = [
    "Part {part}: {answer}",
    "part{part} {answer}",
    "[Part {part}] {answer}",
    "Part {part}\n{answer}",
    "Answer {part} = {answer}",
    "Part {part}: Some({answer})",
    "part{part}=Decimal('{answer}')",
    "Part {part}:{answer}⭐",
    "Part {part}: password is {answer}",
]
UNLABELED_FORMATS = ["{answer}", "Total: {answer}", "non overlap is {{'id': {answer}}}"]
SUFFIXES = ["", "", " (rows: {x})", " ({x} ms)", ", steps={x}", " with power {x}", " in 0.{x} s"]
NOISE_FORMATS = [
    *("Loading...", "Done", "done", "None", "", "---", "{{'n': {x}, 'ok': False}}"),
    *("took 0.{x}s", "RT {x} ns", "CPU 0.{x} s", "Finished in {x} seconds"),
    *("Time part {part}: {x}", "Part {part}: {x} seconds", "Part {part} done"),
    "Part {part} time: {x}",
    *("step {x} of {y}", "[{x}, {y}, 3]", "x: {x} y: {y}", "({x}, {y}): 1"),
    *("{x}", "round {x}", "Seen: {x}", "{x} left", "size={x}", "Loaded {x} numbers"),
]


def generate_output(generator):
    """Return a script's answers by part, and its output with noise."""

    def fill_format(formats, **values):
        numbers = {"x": generator.randrange(999), "y": generator.randrange(999)}
        return generator.choice(formats).format(**numbers, **values)

    answers = {
        part: generator.choice(
            [str(generator.randint(-99, 10**15)), generator.choice(ANSWER_TEXTS)]
        )
        for part in generator.choice([(1,), (2,), (1, 2)])
    }
    answer_format = generator.choice(LABELED_FORMATS + UNLABELED_FORMATS)
    rows = [
        fill_format([answer_format], part=part, answer=answer) + fill_format(SUFFIXES)
        for part, answer in answers.items()
    ]
    if answer_format in LABELED_FORMATS and generator.random() < 0.2:
        rows.insert(0, fill_format(["p1={x} p2={y}"]))
    for _ in range(generator.randrange(5)):
        noise = fill_format(NOISE_FORMATS, part=generator.choice([1, 2]))
        rows.insert(generator.randint(0, len(rows)), noise)
    return answers, "\n".join(rows), answer_format in LABELED_FORMATS


def test_generated_output_never_gives_wrong_answer():
    generator, answer_count = random.Random(0), 0
    for _ in range(3000):
        answers, output, is_labeled = generate_output(generator)
        lines = parse_output(output)
        if not is_labeled and len(lines) == 2 and lines[0].is_token == lines[1].is_token:
            continue  # an answer and one debug value are identical to two answers
        if re.search(r"(?m)^[A-Za-z]+ in 0\.", output):
            continue  # a word and a duration are identical to a timing
        for part, text in extract_texts(output).items():
            if part and text != AMBIGUOUS:
                assert text == answers.get(part), output
                answer_count += 1
    assert answer_count > 500


@pytest.mark.parametrize(
    "row",
    [" " * 99, "1" * 390, "(" * 390, "a:" * 190, "1 " * 190, "Part 1 " * 55, "\x1b[" * 99],
    ids=lambda row: ascii(row[:7]),
)
def test_long_repetitive_rows_do_not_hide_label(row):
    """A pattern that needs quadratic time would exceed the timeout of the test."""
    output = row * 500 + "".join(f"\n{index}{row}" for index in range(20))
    assert extract_texts(f"{output}\nPart 2: 70")[2] == "70"


def test_only_last_frames_of_animation_are_decoded(monkeypatch):
    decoded_frames = []

    def record_frame(frame):
        decoded_frames.append(frame)
        return parse_answer(frame)

    monkeypatch.setattr(output_module, "parse_answer", record_frame)
    output = f"{ART_WITHOUT_LETTERS}\n\n" * 6000 + "Part 1: 8\nPart 2: 70"
    assert extract_texts(output) == BOTH_ANSWERS
    assert len(decoded_frames) == MAX_DECODED_ART_COUNT
