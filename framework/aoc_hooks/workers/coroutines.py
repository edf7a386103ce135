"""Advancing a solver's task coroutine, for both executors."""

import os
from dataclasses import replace
from pathlib import Path

from aoc_hooks.models.solver import (
    TaskCoroutine,
    WorkerReply,
    WorkerRequest,
)
from aoc_hooks.models.task import (
    Outcome,
    PartFinished,
    TaskEvent,
    TaskFinished,
)


def resume_task(
    coroutine: TaskCoroutine, reply: WorkerReply
) -> tuple[list[TaskEvent], WorkerRequest | None]:
    """Send `reply` to `coroutine`. Return its events, and its new request if it made one."""
    events: list[TaskEvent] = []
    try:
        yielded = coroutine.send(reply)
        while not (yielded is None or isinstance(yielded, WorkerRequest)):
            if isinstance(yielded, PartFinished):
                yielded = PartFinished(yielded.part, _shorten_message_paths(yielded.outcome))
            events.append(yielded)
            yielded = next(coroutine)
    except StopIteration as stop:
        return [*events, TaskFinished(_shorten_message_paths(stop.value))], None
    return events, yielded


def _shorten_message_paths(outcome: Outcome) -> Outcome:
    return replace(outcome, message=shorten_paths(outcome.message)) if outcome.message else outcome


def shorten_paths(text: str) -> str:
    """Make the paths in `text` relative to the current directory, if they are below it."""
    directory = Path.cwd()
    return text.replace(f"{directory}{os.sep}", "") if directory.name else text
