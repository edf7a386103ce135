"""Builders of plans, outcomes and stored answers for in-process tests."""

from aoc_hooks.models.answer import Answer, AnswerOrigin, StoredAnswer
from aoc_hooks.models.puzzle import Puzzle
from aoc_hooks.models.task import Outcome, OutcomeKind
from aoc_hooks.runner.options import RunOptions
from aoc_hooks.runner.plan import build_plan
from aoc_hooks.session import Session
from aoc_hooks.workspace.answers import compute_sha256, edit_answers_file


def build_plans(workspace, **options):
    session = Session(workspace.root)
    return [
        build_plan(solver, session.workspace, RunOptions(**options))
        for solver in session.registry.local_solvers
    ]


def create_answered_outcome(answer, **fields):
    return Outcome(kind=OutcomeKind.ANSWERED, answer=Answer(str(answer)), **fields)


def store_answer(workspace, text, part, answer, origin="accepted", day=1):
    path = Session(workspace.root).workspace.get_answers_path(Puzzle(2020, day))
    with edit_answers_file(path) as answers:
        answers[compute_sha256(text), part] = StoredAnswer(
            answer=str(answer), origin=AnswerOrigin(origin)
        )
