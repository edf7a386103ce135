"""The command-line options that several commands share, and the parsing of their values."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from aoc_hooks.errors import UsageError
from aoc_hooks.models.puzzle import DAY_PATTERN, FIRST_YEAR, YEAR_PATTERN
from aoc_hooks.runner.options import InputSelection, RunScope
from aoc_hooks.runner.registry import SolverFilter, SolverRegistry

DayArgument = Annotated[
    str | None, Argument(metavar="[DAY]", show_default=False, help="Such as 6, or 2024/6.")
]
DayArguments = Annotated[
    list[str] | None,
    Argument(metavar="[DAYS]", show_default=False, help="Such as 6, 2024/6, 2024/1-5 or 2024."),
]
Day = Annotated[int | None, Option("--day", "-d", min=1, max=25, metavar="D", help="The day.")]
Year = Annotated[
    int | None, Option("--year", "-y", min=FIRST_YEAR, max=9999, metavar="Y", help="The year.")
]
All = Annotated[bool, Option("--all", help="Select every solver of every day.")]
Slow = Annotated[bool, Option("--slow", help="Include the slow days, with no timeout.")]
Part = Annotated[
    int | None, Option("--part", "-p", min=1, max=2, metavar="P", help="Only this part.")
]
PluginName = Annotated[
    str | None,
    Option("--plugin", metavar="NAME", help="A plugin's name or suffix, or a script's path."),
]
InputFile = Annotated[
    str | None, Option("--input", "-i", metavar="FILE", help="Use this input; - is stdin.")
]
Params = Annotated[
    list[str] | None, Option("--param", metavar="NAME=VALUE", help="Set a param for the inputs.")
]
Timeout = Annotated[
    float | None, Option(min=0, metavar="SECONDS", help="The timeout for each part; 0 is none.")
]
Jobs = Annotated[
    int | None,
    Option("--jobs", "-j", min=1, metavar="N", help="Concurrent cases; one per core by default."),
]
Json = Annotated[bool, Option("--json", help="Print one JSON document.")]
Verbose = Annotated[bool, Option("--verbose", "-v", help="Do not truncate the solver's output.")]
WorkspaceDirectory = Annotated[
    Path | None, Option(metavar="DIR", help="The workspace's root directory.")
]


def reject_conflicting_options(mode: str, option_values: Mapping[str, object]) -> None:
    """Raise `UsageError` for the first option in `option_values` whose value is truthy."""
    for option, value in option_values.items():
        if value:
            raise UsageError(f"{option} cannot be combined with {mode}.")


def parse_solver_filter(
    year: int | None, argument: str | None, day: int | None, plugin: str | None = None
) -> SolverFilter:
    """Combine `--year`, `--day` and `--plugin` with an argument of the form `[YEAR/]DAY`."""
    if argument is None:
        return SolverFilter(year, day, plugin)
    match = re.fullmatch(f"(?:{YEAR_PATTERN}/)?{DAY_PATTERN}", argument)
    if not match:
        is_year = re.fullmatch(YEAR_PATTERN, argument)
        hint = f" To select the year, pass --year {argument}" if is_year else ""
        raise UsageError(f"{argument!r} is not a day: expected DAY (1 to 25) or YEAR/DAY.{hint}")
    return SolverFilter(
        _merge_option("--year", year, match[1]), _merge_option("--day", day, match[2]), plugin
    )


def parse_solver_filters(
    year: int | None, arguments: Sequence[str] | None, day: int | None, plugin: str | None = None
) -> list[SolverFilter]:
    """Return a filter for each argument, or one filter for the options if there is no argument."""
    if not arguments:
        return [SolverFilter(year, day, plugin)]
    solver_filters = [_parse_days_argument(year, argument, day, plugin) for argument in arguments]
    if len({solver_filter.year is None for solver_filter in solver_filters}) > 1:
        raise UsageError(
            f"{' '.join(arguments)!r} is ambiguous: only some of the arguments have a year. "
            "Write each day as YEAR/DAY, or pass --year."
        )
    return solver_filters


def _parse_days_argument(
    year: int | None, argument: str, day: int | None, plugin: str | None
) -> SolverFilter:
    if re.fullmatch(YEAR_PATTERN, argument):
        return SolverFilter(_merge_option("--year", year, argument), day, plugin)
    match = re.fullmatch(f"(?:{YEAR_PATTERN}/)?{DAY_PATTERN}(?:-{DAY_PATTERN})?", argument)
    if not match:
        raise UsageError(
            f"{argument!r} is not a day: expected DAY (1 to 25), FIRST-LAST, YEAR/DAY, "
            "YEAR/FIRST-LAST or YEAR."
        )
    year = _merge_option("--year", year, match[1])
    if not match[3]:
        return SolverFilter(year, _merge_option("--day", day, match[2]), plugin)
    reject_conflicting_options(f"the range {argument}", {"--day": day})
    first_day, last_day = int(match[2]), int(match[3])
    if first_day > last_day:
        prefix = f"{match[1]}/" if match[1] else ""
        raise UsageError(f"The range {argument} is empty. Write {prefix}{last_day}-{first_day}.")
    return SolverFilter(year, first_day, plugin, last_day)


def _merge_option(option: str, option_value: int | None, argument_text: str | None) -> int | None:
    """Return the number that the option or the argument gives. Raise if they differ."""
    if argument_text is None:
        return option_value
    if option_value not in (None, int(argument_text)):
        raise UsageError(
            f"{option} {option_value} conflicts with the argument's {argument_text}. Remove one."
        )
    return int(argument_text)


def is_single_day(solver_filters: Sequence[SolverFilter]) -> bool:
    return len(solver_filters) == 1 and solver_filters[0].is_single_day


def is_multi_puzzle_filter(solver_filter: SolverFilter, all_days: bool) -> bool:
    """Return True for `--all`, a range of days, or a year without a day or solver name."""
    is_whole_year = solver_filter.year and not (solver_filter.day or solver_filter.name)
    return bool(all_days or is_whole_year or solver_filter.last_day)


def is_batch_selection(
    registry: SolverRegistry, solver_filters: Sequence[SolverFilter], all_days: bool
) -> bool:
    """Return True if the selection is run and reported as several days."""
    first_filter, *other_filters = solver_filters
    if other_filters or is_multi_puzzle_filter(first_filter, all_days):
        return True
    if first_filter.year and not first_filter.day:
        # The name of a year package matches all its days.
        return len({solver.puzzle for solver in registry.select(first_filter)}) > 1
    return False


def get_run_scope(is_batch: bool, includes_slow: bool) -> RunScope:
    if not is_batch:
        return RunScope.SINGLE_PUZZLE
    return RunScope.MULTIPLE_PUZZLES_WITH_SLOW if includes_slow else RunScope.MULTIPLE_PUZZLES


def parse_input_selection(input_file: str | None, default: InputSelection) -> InputSelection | Path:
    if input_file == "-":
        return InputSelection.STDIN
    return Path(input_file) if input_file else default


def parse_params(assignments: list[str] | None) -> dict[str, str]:
    params = {}
    for assignment in assignments or ():
        name, separator, value = assignment.partition("=")
        if not (name and separator):
            raise UsageError(f"Invalid --param {assignment!r}: expected {name or 'NAME'}=VALUE.")
        params[name] = value
    return params
