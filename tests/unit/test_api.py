"""The members of `open_workspace()` that run no solver."""

import pytest

from aoc_hooks import AnswerInfo, SolverInfo, UsageError, open_workspace
from helpers.planning import store_answer

NO_ANSWER = AnswerInfo(answer=None, is_accepted=False)


def test_list_solvers_describes_local_solvers_without_importing_them(workspace):
    workspace.write_plugin("raise SystemExit", examples="title: Sheep")
    path = workspace.root / "plugins/aoc_2020_01"
    assert open_workspace(workspace.root).list_solvers() == [
        SolverInfo(year=2020, day=1, plugin=path.name, title="Sheep", source="workspace", path=path)
    ]


def test_get_answers_returns_only_those_of_personal_input(workspace):
    workspace.write_plugin(input="personal")
    store_answer(workspace, "personal", 1, 7, origin="recorded")
    store_answer(workspace, "other", 2, 8)
    answers = open_workspace(workspace.root).get_answers(2020, 1)
    assert answers == {1: AnswerInfo(answer="7", is_accepted=False), 2: NO_ANSWER}


def test_get_answers_without_input_file_uses_accepted_input(workspace):
    store_answer(workspace, "personal", 1, 7)
    store_answer(workspace, "other", 2, 8, origin="recorded")
    answers = open_workspace(workspace.root).get_answers(2020, 1)
    assert answers == {1: AnswerInfo(answer="7", is_accepted=True), 2: NO_ANSWER}


def test_get_answers_without_input_file_rejects_several_accepted_inputs(workspace):
    store_answer(workspace, "first", 1, 7)
    store_answer(workspace, "second", 1, 8)
    with pytest.raises(UsageError, match="several inputs"):
        open_workspace(workspace.root).get_answers(2020, 1)


@pytest.mark.parametrize(("year", "day"), [(2014, 1), (2020, 0), (2020, 26), (2025, 13)])
def test_get_answers_rejects_nonexistent_puzzle(workspace, year, day):
    with pytest.raises(UsageError, match=f"year={year} and day={day}"):
        open_workspace(workspace.root).get_answers(year, day)
