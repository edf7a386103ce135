"""Converting a result to the type that extensions receive."""

from typing import Any

from aoc_hooks.models.public import ResultInfo
from aoc_hooks.models.result import Result
from aoc_hooks.reporting.json_reporter import create_result_record


def create_result_info(result: Result) -> ResultInfo:
    fields: dict[str, Any] = create_result_record(result)
    fields.update(source=str(result.kind), status=str(result.status))
    return ResultInfo(**fields)
