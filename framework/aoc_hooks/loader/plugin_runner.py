"""The runner that calls a plugin's hooks inside a worker."""

import errno
import mmap
import os
from collections.abc import Generator, Iterator
from typing import Any

from aoc_hooks.errors import InputError, NoAnswer, UsageError
from aoc_hooks.loader.importer import PluginImporter
from aoc_hooks.loader.params import ParamError
from aoc_hooks.loader.solver_hooks import SolverPluginManager
from aoc_hooks.runtime.replies import create_answer_reply, create_crash_reply
from aoc_hooks.runtime.user_code import Clock
from aoc_hooks.runtime.worker import WorkerContext

RESERVED_MEMORY_BYTES = 8 * 2**20
OUTCOME_KINDS = {
    NoAnswer: "no answer",
    InputError: "bad input",
    ParamError: "bad param",
    UsageError: "error",
}

type Reply = dict[str, Any]


def run_plugin(
    context: WorkerContext, import_options: dict[str, Any], params_to_check: dict[str, str] | None
) -> Generator[Reply]:
    """Load the plugin and answer one request.

    If `params_to_check` is not None, first validate them and reply that the plugin is loaded.
    """
    importer = PluginImporter(context, **import_options)
    try:
        # Released before the handlers run, so that there is memory to report a MemoryError.
        with mmap.mmap(-1, RESERVED_MEMORY_BYTES, access=mmap.ACCESS_COPY):
            hooks = importer.load_hooks()
            common_fields = {
                "import_seconds": importer.import_seconds,
                "is_single_pass": "solve" in hooks,
            }
            if params_to_check is not None:
                hooks.set_params(params_to_check)
                defaults = {part: hooks.get_param_defaults(part) for part in (1, 2)}
                yield {"kind": "answered", "defaults": defaults, **common_fields}
            text, parts, params = context.receive()
            hooks.set_params(params)
            for reply in _solve_parts(hooks, context.clock, text, parts):
                yield common_fields | reply
    except KeyboardInterrupt, GeneratorExit:
        raise
    except BaseException as error:
        yield create_error_reply(error, context, importer.package_directory)


def _solve_parts(
    hooks: SolverPluginManager, clock: Clock, text: str, parts: list[int]
) -> Iterator[Reply]:
    """Yield a reply for each of `parts`; without a `solve` hook, only for the first."""
    is_single_pass = "solve" in hooks
    hook_name = "solve" if is_single_pass else f"part{parts[0]}"
    if hook_name not in hooks:
        message = f"not written yet: there is no {hook_name} hook"
        yield {"kind": "unwritten", "message": message, "part": parts[0]}
        return
    clock.measure_lap()
    data = hooks.call_parse(text)
    parse_seconds = clock.measure_lap()
    values = hooks.call_solve(data) if is_single_pass else iter([hooks.call_hook(hook_name, data)])
    if is_single_pass and 1 not in parts:
        next(values, None)
    for part in parts if is_single_pass else parts[:1]:
        value = next(values, None)
        durations = {"seconds": clock.measure_lap(), "parse_seconds": parse_seconds}
        reply = _create_value_reply(hook_name, value) | {"part": part}
        yield reply | durations if "answer" in reply else reply
        parse_seconds = 0
        clock.measure_lap()


def _create_value_reply(hook_name: str, value: object) -> Reply:
    if value is None:
        return {"kind": "unwritten", "message": f"not written yet: {hook_name} returned None"}
    return create_answer_reply(value)


def create_error_reply(
    error: BaseException, context: WorkerContext, package_directory: str
) -> Reply:
    for error_type, outcome_kind in OUTCOME_KINDS.items():
        if isinstance(error, error_type):
            return {"kind": outcome_kind, "message": str(error)}
    reply = create_crash_reply(error, context.files, _get_crash_hint(error, package_directory))
    context.instrument.handle_crash(error)
    return reply


def _get_crash_hint(error: BaseException, package_directory: str) -> str | None:
    match error:
        case SystemExit():
            return "The solver called sys.exit(). Return the answer instead."
        case OSError(errno=errno.EBADF):
            return "A solver cannot read stdin. The input is the `text` argument of parse."
        case ModuleNotFoundError(name=str(name)):
            path = os.path.join(package_directory, name)
            if os.path.isfile(f"{path}.py") or os.path.isdir(path):
                return f"{name} is in the plugin's own package. Write: from . import {name}"
    return None
