"""`call:` in config.yaml: the file is imported, and an expression returns the answers."""

from __future__ import annotations

import os
import sys

from aoc_hooks.extensions.scripts.runtime.log import OperationBlockedError, RecordLog
from aoc_hooks.runtime.replies import create_answer_reply
from aoc_hooks.runtime.user_code import ModuleSpec, SourceFileLoader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from types import CodeType
    from typing import Any


def create_module_namespace(file: str, package: str | None) -> dict[str, Any]:
    """Register a module as an import would, so that pickle and multiprocessing can find it."""
    stem = os.path.splitext(os.path.basename(file))[0]
    name = "_main_" if stem == "__main__" else stem
    name = f"{package}.{name}" if package else name
    module = sys.modules[name] = type(sys)(name)
    loader = SourceFileLoader(name, file)
    spec = ModuleSpec(name, loader, origin=file)
    vars(module).update(__file__=file, __loader__=loader, __package__=package or "", __spec__=spec)
    return vars(module)


def evaluate_expression(
    request: dict[str, Any], namespace: dict[str, Any], input_path: str, log: RecordLog
) -> None:
    """Evaluate the request's expression in `namespace`, and log the answers that it returns."""
    code = compile(request["expression"], "<call>", "eval")
    value = eval(code, {**namespace, **_load_input_variables(_collect_names(code), input_path)})
    for part, answer in _assign_parts(value, request["part"], request["last_part"]):
        if answer is not None:  # the function may print its answer instead
            reply = create_answer_reply(answer)
            if "answer" not in reply:
                raise OperationBlockedError(reply["message"])
            log.add_record("returned", (part, reply["answer"]))


def _assign_parts(value: Any, part: int | None, last_part: int) -> Iterable[tuple[int | None, Any]]:
    is_sequence = isinstance(value, (tuple, list))
    if part or not (is_sequence or hasattr(value, "__next__")):
        return [(part, value)]
    if is_sequence and len(value) > 2:
        raise OperationBlockedError(
            f"The 'call:' expression gave {len(value)} values; expected one for each part."
        )
    return zip(range(1, last_part + 1), value)


def _collect_names(code: CodeType) -> set[str]:
    nested_code = (constant for constant in code.co_consts if isinstance(constant, type(code)))
    return set(code.co_names).union(*map(_collect_names, nested_code))


def _load_input_variables(used_names: set[str], input_path: str) -> dict[str, Any]:
    """Open the input only if the expression uses its content, since that counts as reading it."""
    variables: dict[str, Any] = {}
    if "path" in used_names:
        from pathlib import Path

        variables["path"] = Path(input_path)
    if used_names & {"text", "lines"}:
        with open(input_path, encoding="utf-8") as file:
            text = file.read().rstrip("\n")
        variables.update(text=text, lines=text.split("\n"))
    return variables
