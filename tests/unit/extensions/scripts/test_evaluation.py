"""The results of a script solver, with the script's process replaced by a function."""

import pytest

from aoc_hooks.errors import UsageError
from aoc_hooks.extensions.scripts.execution import Script
from aoc_hooks.extensions.scripts.execution_record import ExecutionRecord
from aoc_hooks.models.task import Outcome, OutcomeKind, create_error_outcome
from aoc_hooks.runner.main_loop import PuzzlePlan, run_plans
from aoc_hooks.runner.options import ExampleSelection
from aoc_hooks.runner.reporter import Reporter
from aoc_hooks.workers.in_process import InProcessExecutor
from helpers.planning import build_plans, store_answer
from helpers.scripts import CONFIG, PERSONAL_INPUT
from helpers.workspace import build_examples_yaml

LABELED_FORMAT = "Part 1: {sum}\nPart 2: {max}"
CRASH = create_error_outcome("ZeroDivisionError")


class FakeScript(Reporter):
    """A script that formats the sum and the maximum of its input. It also collects notices."""

    def __init__(self, workspace):
        super().__init__()
        self.workspace = workspace
        self.tasks = []
        self.notices = []
        self.output_format = ""
        self.failure = None
        self.control_failure = CRASH
        self.events = []
        self.is_crashing_input = lambda numbers: False

    def on_notice(self, text):
        self.notices.append(text)

    def execute(self, task, is_shown=True, is_control_run=False):
        yield from ()
        self.tasks.append(task)
        numbers = [int(word) for word in task.text.body.split()]
        if is_control_run and self.is_crashing_input(numbers):
            return ExecutionRecord(failure=self.control_failure)
        stdout = self.output_format.format(
            sum=sum(numbers) * int(task.params.get("scale", 1)),
            max=max(numbers, default=0),
            numbers="\n".join(str(number * 7) for number in numbers),
        )
        events = [("read", "file"), *self.events]
        return ExecutionRecord(stdout=stdout, failure=self.failure, records=events)

    def run(self, output_format, **options):
        self.output_format = output_format
        plans = [PuzzlePlan(build_plans(self.workspace, **options))]
        return run_plans(plans, InProcessExecutor(), self).results

    def run_for_statuses(self, output_format, **options):
        return [result.status for result in self.run(output_format, **options)]

    def store_answers(self, answers, origin="accepted"):
        for part, answer in answers.items():
            store_answer(self.workspace, PERSONAL_INPUT.rstrip(), part, answer, origin)

    def write_examples(self, text):
        self.workspace.write("examples/2020/01.yaml", text)

    def add_entry_key(self, line):
        self.workspace.write("config.yaml", f"{CONFIG}    {line}\n")


@pytest.fixture
def script(workspace, monkeypatch):
    workspace.write("config.yaml", CONFIG)
    workspace.write("2020/inputs/01.txt", PERSONAL_INPUT)
    workspace.write("2020/day1.py", "")
    fake_script = FakeScript(workspace)
    monkeypatch.setattr(Script, "run", fake_script.execute)
    return fake_script


@pytest.mark.parametrize("needs_control_run", [False, True])
def test_single_value_is_one_result_without_part(script, needs_control_run):
    [result] = script.run("{max}", needs_control_run=needs_control_run)
    assert result.part is None
    assert result.answer == "600"


def test_single_value_fails_if_it_differs_from_recorded_answer(script):
    script.store_answers({1: 653}, "recorded")
    assert script.run_for_statuses("{sum}")[0] == "fail"


@pytest.mark.parametrize("examples", [ExampleSelection.DECLARED, ExampleSelection.NONE])
def test_example_position_identifies_answers(script, examples):
    script.write_examples(build_examples_yaml("1 2 3", part1=6, part2=3))
    results = script.run("{numbers}\n{sum}\n{max}", examples=examples)
    assert [result.answer for result in results[-2:]] == ["654", "600"]


def test_ambiguous_output_shows_lines_and_remedies(script):
    message = script.run("7\n{sum}\n{max}")[0].message
    assert "| 7\n| 654\n| 600\n" in message
    assert "'Part 1: VALUE'" in message
    assert "aoc fetch 2020/1" in message
    assert "aoc record 2020/1 --part 1 --answer VALUE" in message
    assert "answers:" not in message


def test_two_values_are_ambiguous_if_another_data_file_was_read(script):
    script.events = [("opened", str(script.workspace.root / "2020/sample.txt"))]
    assert script.run_for_statuses("3\n{sum}") == ["error", "error"]


@pytest.mark.parametrize(
    ("output_format", "statuses"),
    [
        ("Part 1: None\nPart 2: {max}", ["fail", "pass"]),
        ("Part 1: 93.4\nPart 2: {max}", ["fail", "pass"]),
        ("655\n{max}", ["fail", "pass"]),
        ("None\n{max}", ["error", "pass"]),
        ("93.4\n{max}", ["error", "pass"]),
        ("The sum is 655\nThe maximum is {max}", ["error", "pass"]),
        ("655\nPart 2: {max}", ["error", "pass"]),
        ("601", ["fail", "fail"]),
        ("{max}", ["skipped", "pass"]),
        ("Part 2: {max}", ["skipped", "pass"]),
    ],
)
def test_accepted_part_one_is_skipped_only_if_nothing_replaces_it(script, output_format, statuses):
    script.store_answers({1: 654, 2: 600})
    assert script.run_for_statuses(output_format) == statuses


def test_part_one_example_is_skipped_after_script_is_edited_for_part_two(script):
    script.write_examples(build_examples_yaml("1 2 3", part1=6) + "  - {input: 4 5, part2: 5}")
    script.store_answers({1: 654})
    results = script.run("{max}")
    assert [result.status for result in results] == ["skipped", "pass", "skipped", "solved"]
    assert "no longer prints it" in results[0].message


@pytest.mark.parametrize(
    ("output_format", "accepted", "part", "is_submittable"),
    [
        ("{sum}", {}, 1, True),
        (LABELED_FORMAT, {}, 1, True),
        ("8192\n{sum}", {}, 1, False),
        ("{sum}\n{max}", {}, 2, False),
        ("{sum}\n{max}", {1: 654}, 2, True),
    ],
)
def test_one_of_two_values_is_submittable_only_if_other_is_accepted(
    script, output_format, accepted, part, is_submittable
):
    script.store_answers(accepted)
    [result] = script.run(output_format, parts=(part,))
    assert (result.outcome.submit_error is None) == is_submittable


def test_recorded_answer_does_not_make_value_submittable(script):
    script.store_answers({1: 8192}, "recorded")
    [result] = script.run("8192\n{sum}", parts=(1,))
    assert "other values too" in result.outcome.submit_error


def test_patterns_select_answers_and_must_match_one_value(script):
    script.add_entry_key(r"answers: ['Total: (\d+)', 'Best: (\d+)']")
    assert [result.answer for result in script.run("1\nBest: 70\n2\nTotal: 8")] == ["8", "70"]
    assert "must match one value" in script.run("Total: 1\nTotal: 2")[0].message
    assert "printed no answer" in script.run("Sum: 1")[0].message


@pytest.mark.parametrize(
    ("submitted", "answers"),
    [
        ([(2, "70"), (1, "8"), (1, "8")], [(1, "8"), (2, "70")]),
        ([(None, "8")], [(None, "8")]),
        ([(1, "8"), (1, "9")], [(1, None), (2, None)]),
    ],
)
def test_values_submitted_to_aocd_must_agree(script, submitted, answers):
    script.events = [("submitted", value) for value in submitted]
    assert [(result.part, result.answer) for result in script.run("")] == answers


@pytest.mark.parametrize(
    ("output_format", "stored", "status"),
    [
        ("Loaded 3 numbers", {}, "skipped"),
        ("Loaded: 3", {}, "skipped"),
        ("Best: {max}", {2: 600}, "pass"),
        ("{max}", {}, "solved"),
        ("Part 2: {max}", {}, "solved"),
    ],
)
def test_call_that_returns_none_answers_with_its_output(script, output_format, stored, status):
    script.add_entry_key("call: [part1(text), part2(text)]")
    script.store_answers(stored)
    assert script.run_for_statuses(output_format, parts=(2,)) == [status]


def test_call_fails_if_accepted_part_one_becomes_none(script):
    script.add_entry_key("call: solve(text)")
    script.store_answers({1: 654, 2: 600})
    script.events = [("returned", (2, "600"))]
    assert script.run_for_statuses("") == ["fail", "pass"]


@pytest.mark.parametrize(
    ("output_format", "stored", "statuses"),
    [
        ("Part 1: {sum}", {}, ["solved", "error"]),
        ("Part 1: {sum}", {1: 654}, ["pass", "error"]),
        ("Part 1: 321", {1: 654}, ["error", "error"]),
        ("{sum}", {}, ["error", "error"]),
    ],
)
def test_labeled_part_one_survives_crash(script, output_format, stored, statuses):
    script.failure = CRASH
    script.store_answers(stored)
    assert script.run_for_statuses(output_format) == statuses


def test_crash_is_reported_if_only_part_one_is_requested(script):
    script.failure = CRASH
    assert script.run_for_statuses("Part 1: {sum}", parts=(1,)) == ["solved"]
    assert "ZeroDivisionError" in script.notices[0]


def test_label_with_none_is_not_written_yet(script):
    assert "not written yet" in script.run("Part 1: {sum}\nPart 2: None")[1].message


def test_word_from_string_literal_has_warning(script):
    script.workspace.write("2020/day1.py", "# CMZ\nprint('Part 2: TODO')")
    results = script.run("Part 1: CMZ\nPart 2: TODO")
    assert results[0].outcome.warning is None
    assert results[1].outcome.warning == "is a string literal in 2020/day1.py"


@pytest.mark.parametrize("output_format", ["Part 1: {sum}\nPart 2: 321", "{sum}\n321"])
def test_control_run_warns_only_about_constant_answer(script, output_format):
    first, second = script.run(output_format, needs_control_run=True)
    assert first.outcome.warning is None
    assert "does not depend on the input" in second.outcome.warning
    assert not second.outcome.is_control_run_pending
    assert script.tasks[-1].text.body == ""
    assert script.tasks[-1].timeout == 2


def test_altered_inputs_detect_constant_answer_if_empty_input_crashes(script):
    script.is_crashing_input = lambda numbers: not numbers
    first, second = script.run("Part 1: {sum}\nPart 2: 321", needs_control_run=True)
    assert first.outcome.warning is None
    assert "two altered inputs" in second.outcome.warning
    assert [task.text.body for task in script.tasks[1:]] == ["", "5\n60\n700", "3\n40\n500"]


@pytest.mark.parametrize(("seconds", "run_count"), [(0.1, 4), (3, 2)])
def test_timeout_on_empty_input_leads_to_altered_inputs_unless_script_is_slow(
    script, seconds, run_count
):
    script.is_crashing_input = lambda numbers: not numbers
    script.control_failure = Outcome(kind=OutcomeKind.TIMEOUT)
    script.events = [("seconds", seconds)]
    script.run("Part 1: 321", needs_control_run=True)
    assert len(script.tasks) == run_count


def test_answer_before_crash_has_warning_if_control_run_gives_no_answer(script):
    script.is_crashing_input = lambda numbers: True
    script.failure = CRASH
    result = script.run("Part 1: {sum}", needs_control_run=True)[0]
    assert "fails after printing it" in result.outcome.warning


def test_answer_that_one_altered_input_shares_has_no_warning(script):
    script.workspace.write("2020/inputs/01.txt", "1000\n" + "1\n" * 20)
    script.is_crashing_input = lambda numbers: not numbers
    result = script.run(LABELED_FORMAT, needs_control_run=True)[1]
    assert result.answer == "1000"
    assert result.outcome.warning is None


def test_control_run_warns_about_constant_value_without_part(script):
    [result] = script.run("321", needs_control_run=True)
    assert "does not depend on the input" in result.outcome.warning


@pytest.mark.parametrize(
    ("accepted", "needs_control_run", "run_count"),
    [({}, False, 1), ({1: 654}, True, 2), ({1: 654, 2: 600}, True, 1)],
)
def test_control_run_is_only_for_unaccepted_answers(script, accepted, needs_control_run, run_count):
    script.store_answers(accepted)
    script.run(LABELED_FORMAT, needs_control_run=needs_control_run)
    assert len(script.tasks) == run_count


@pytest.mark.parametrize(
    ("data_file", "crashes", "has_warning"),
    [("sample.txt", True, True), ("sample.txt", False, False), ("words.txt", True, False)],
)
def test_crashed_control_run_warns_if_sample_was_read(script, data_file, crashes, has_warning):
    script.events = [("opened", str(script.workspace.root / data_file))]
    script.is_crashing_input = lambda numbers: crashes
    result = script.run(LABELED_FORMAT, needs_control_run=True)[0]
    assert (data_file in (result.outcome.warning or "")) == has_warning


@pytest.mark.parametrize("source", ["", "AOC_PARAM_SCALE_X"])
def test_params_need_variable_name_in_source(script, source):
    script.workspace.write("2020/day1.py", source)
    script.write_examples(build_examples_yaml("1 2 3", part1=60, params="{scale: 10}"))
    result = script.run(LABELED_FORMAT)[0]
    assert result.status == "skipped"
    assert "2020/day1.py does not contain AOC_PARAM_SCALE" in result.message
    assert 'os.getenv("AOC_PARAM_SCALE"' in result.message
    with pytest.raises(UsageError, match="does not contain AOC_PARAM_SCALE"):
        script.run(LABELED_FORMAT, params={"scale": "2"})


def test_misspelled_param_lists_variables_in_source(script):
    script.workspace.write("2020/day1.py", "os.getenv('AOC_PARAM_SCALE')")
    with pytest.raises(UsageError, match=r"The script contains AOC_PARAM_SCALE\."):
        script.run(LABELED_FORMAT, params={"scael": "2"})


def test_examples_with_same_text_have_expected_answer_for_their_params(script):
    script.workspace.write("2020/day1.py", "os.getenv('AOC_PARAM_SCALE', 1)")
    script.write_examples(
        build_examples_yaml("1 2 3", part1=60, params="{scale: 10}")
        + "  - {input: 1 2 3, part1: 600, params: {scale: 100}}"
    )
    results = script.run("The sum is {sum}", parts=(1,))
    assert [result.status for result in results] == ["pass", "pass", "solved"]
    assert results[-1].answer == "654"
