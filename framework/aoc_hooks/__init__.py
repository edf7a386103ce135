"""The public API, for plugins and extensions. The hooks are specified in `aoc_hooks.hookspecs`."""

from aoc_hooks.errors import InputError, NoAnswer, UsageError
lazy from aoc_hooks.api import WorkspaceApi, open_workspace
lazy from aoc_hooks.hookspecs import hookimpl
lazy from aoc_hooks.models.program import Program
lazy from aoc_hooks.models.public import AnswerInfo, ResultInfo, SolverInfo, SubmissionInfo

__all__ = [
    "AnswerInfo",
    "InputError",
    "NoAnswer",
    "Program",
    "ResultInfo",
    "SolverInfo",
    "SubmissionInfo",
    "UsageError",
    "WorkspaceApi",
    "hookimpl",
    "open_workspace",
]
