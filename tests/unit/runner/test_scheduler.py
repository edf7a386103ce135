"""The tasks that a scheduler starts, and the results that it derives from their outcomes."""

from dataclasses import replace
from itertools import islice

import pytest

from aoc_hooks.models.task import Outcome, OutcomeKind, PartFinished, SolverLoaded, TaskFinished
from aoc_hooks.runner.options import ExampleSelection
from aoc_hooks.runner.scheduler import Scheduler
from helpers.planning import build_plans, create_answered_outcome, store_answer
from helpers.workspace import build_examples_yaml

CRASH = Outcome(kind=OutcomeKind.ERROR, message="boom")


class SchedulerDriver:
    """A loaded scheduler, with its started tasks by input text and part."""

    def __init__(self, workspace, is_single_pass=False, **options):
        [plan] = build_plans(workspace, **options)
        self.scheduler, self.tasks = Scheduler(plan), {}
        load_task = self.scheduler.take_next_task()
        assert load_task.parts == ()
        assert self.scheduler.take_next_task() is None
        self.scheduler.handle_event(load_task, SolverLoaded(is_single_pass, {1: {"n": "9"}, 2: {}}))
        self.scheduler.handle_event(load_task, TaskFinished(create_answered_outcome("")))
        [self.first_task_key] = self.take_tasks(1)

    def take_tasks(self, limit=None):
        tasks = islice(iter(self.scheduler.take_next_task, None), limit)
        started = {(task.text.body, task.parts[0]): task for task in tasks}
        self.tasks |= started
        return list(started)

    def finish_task(self, text, part, outcome):
        self.scheduler.handle_event(self.tasks[text, part], TaskFinished(outcome))
        return self.take_tasks()

    @property
    def statuses(self):
        return [result.status for result in self.scheduler.list_results()]


@pytest.fixture
def plugin_workspace(workspace):
    workspace.write_plugin(examples=build_examples_yaml(part1=3, part2=6), input="in")
    return workspace


def test_input_waits_only_for_examples_of_same_part(plugin_workspace):
    driver = SchedulerDriver(plugin_workspace)
    assert driver.first_task_key == ("abc", 1)
    assert driver.take_tasks() == [("abc", 2)]
    assert driver.finish_task("abc", 2, create_answered_outcome(6)) == [("in", 2)]
    assert driver.finish_task("abc", 1, create_answered_outcome(3)) == [("in", 1)]


def test_failing_example_blocks_only_its_part(plugin_workspace):
    driver = SchedulerDriver(plugin_workspace)
    driver.take_tasks()
    assert driver.finish_task("abc", 1, create_answered_outcome(4)) == []
    driver.finish_task("abc", 2, create_answered_outcome(6))
    driver.finish_task("in", 2, create_answered_outcome(1))
    assert driver.scheduler.is_done
    assert driver.statuses == ["fail", "pass", "skipped", "solved"]


def test_unaccepted_part_starts_first(plugin_workspace):
    store_answer(plugin_workspace, "in", 1, 2)
    driver = SchedulerDriver(plugin_workspace)
    assert driver.first_task_key == ("abc", 2)
    assert driver.finish_task("abc", 2, create_answered_outcome(6)) == [("in", 2), ("abc", 1)]


def test_part_with_fewer_running_tasks_starts_first(workspace):
    workspace.write_plugin(
        examples=build_examples_yaml(part1=3) + "  - {input: b, part1: 1}\n", input="in"
    )
    assert SchedulerDriver(workspace).take_tasks() == [("in", 2), ("b", 1)]


def test_load_failure_gives_one_result(plugin_workspace):
    [plan] = build_plans(plugin_workspace)
    scheduler = Scheduler(plan)
    task = scheduler.take_next_task()
    scheduler.handle_event(task, TaskFinished(CRASH))
    assert [(result.kind, result.message) for result in scheduler.results.values()] == [
        ("plugin", "boom")
    ]
    assert scheduler.is_done
    assert not scheduler.take_next_task()


def test_single_pass_keeps_part1_answer_after_crash_in_part2(plugin_workspace):
    driver = SchedulerDriver(plugin_workspace, is_single_pass=True)
    assert driver.tasks[driver.first_task_key].parts == (1, 2)
    assert driver.take_tasks() == []
    driver.scheduler.handle_event(
        driver.tasks[driver.first_task_key], PartFinished(1, create_answered_outcome(3))
    )
    assert driver.take_tasks() == []
    assert driver.finish_task("abc", 1, CRASH) == [("in", 1)]
    assert driver.tasks["in", 1].parts == (1,)


@pytest.mark.parametrize(("input_answer", "status"), [(2, "skipped"), (5, "fail")])
def test_failing_draft_status_depends_on_personal_input_answer(workspace, input_answer, status):
    workspace.write_plugin(examples=build_examples_yaml(part1=4, draft="true"), input="in")
    store_answer(workspace, "in", 1, 2)
    driver = SchedulerDriver(workspace, parts=(1,))
    assert driver.take_tasks() == [("in", 1)]
    driver.finish_task("abc", 1, create_answered_outcome(3))
    assert driver.statuses == []
    driver.finish_task("in", 1, create_answered_outcome(input_answer))
    assert driver.statuses[0] == status
    assert ("params: {n: 9}" in driver.scheduler.results[1].message) == (status == "fail")


def test_crash_on_example_without_answer_is_skipped(workspace):
    workspace.write_plugin(examples=build_examples_yaml(), input="in")
    driver = SchedulerDriver(workspace, parts=(1,), examples=ExampleSelection.ALL)
    assert driver.take_tasks() == [("in", 1)]
    driver.finish_task("abc", 1, CRASH)
    assert driver.statuses == ["skipped"]


def test_plugin_that_is_no_longer_single_pass_runs_part2_separately(plugin_workspace):
    [plan] = build_plans(plugin_workspace)
    coroutine = plan.solver.solve(replace(plan.cases[-1].task, parts=(1, 2)))
    next(coroutine)
    first = coroutine.send({"kind": "answered", "answer": "2", "part": 1, "is_single_pass": False})
    assert first.part == 1
    assert first.outcome.answer.text == "2"
    assert next(coroutine).payload == ("in", (2,), {})
