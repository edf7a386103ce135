"""A shim for advent-of-code-data 2.2: it provides the input, logs answers and submits nothing."""

from __future__ import annotations

import sys

from aoc_hooks.extensions.scripts.runtime.log import OperationBlockedError, RecordLog
from aoc_hooks.runtime.user_code import ModuleSpec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from datetime import datetime
    from pathlib import Path
    from types import ModuleType
    from typing import Any

SUBMODULES = (
    *("cli", "cookies", "examples", "exceptions", "get"),
    *("models", "post", "runner", "types", "utils"),
)
PACKAGE_EXPORTS = ("AocdError", "data", "extra", "get_data", "puzzle", "submit", *SUBMODULES)
SUBMODULE_EXPORTS = ("AocdError", "Example", "Puzzle", "User", "default_user")
ERROR_NAMES = (
    *("PuzzleLockedError", "PuzzleUnsolvedError", "DeadTokenError"),
    *("UnknownUserError", "ExampleParserError", "CoercionError"),
)
PART_NUMBERS = {"a": 1, "1": 1, "b": 2, "2": 2}
UNLOCK_UTC_OFFSET_HOURS = -5  # New York in December


class AocdError(Exception):
    pass


class User:
    id = "shim"

    def __init__(self, token: str = "") -> None:
        self.token = token

    @classmethod
    def from_id(cls, id: str) -> User:
        return cls()


class ExampleList(list):  # type: ignore[type-arg]
    """A list whose IndexError names the file in which to add an example."""

    file_name = ""

    def __getitem__(self, index: Any) -> Any:
        try:
            return super().__getitem__(index)
        except IndexError:
            raise IndexError(
                f"puzzle.examples[{index}] does not exist. Add the example to {self.file_name}."
            ) from None


def _create_answer_property(part: int) -> property:
    def get_answer(puzzle: Puzzle) -> str:
        shim = puzzle.shim
        answer: str | None = shim.submitted_answers.get(part) or shim.metadata["expected"].get(part)
        if answer is None:
            raise AttributeError(f"answer_{'ab'[part - 1]}")
        return answer

    def set_answer(puzzle: Puzzle, answer: Any) -> None:
        puzzle.shim.submit(answer, part, puzzle.day, puzzle.year)

    return property(get_answer, set_answer)


class Puzzle:
    """Mirrors aocd's `Puzzle`.

    `answered` is True only after a submission in this run, so that a script skips no solved part.
    """

    shim: AocdShim
    answer_a, answer_b = _create_answer_property(1), _create_answer_property(2)
    answered_a = property(lambda self: self.answered("a"))
    answered_b = property(lambda self: self.answered("b"))
    input_data = property(lambda self: self.shim.get_data(day=self.day, year=self.year))
    title = property(lambda self: self.shim.metadata["title"])
    url = property(lambda self: f"https://adventofcode.com/{self.year}/day/{self.day}")

    def __init__(self, year: int, day: int, user: User | None = None) -> None:
        self.year, self.day, self.user = year, day, user or User()

    @property
    def input_data_path(self) -> Path:
        from pathlib import Path

        self.shim.check_puzzle(self.day, self.year)
        return Path(self.shim.input_path)

    @property
    def examples(self) -> list[Any]:
        example_class = vars(self.shim)["Example"]
        examples = ExampleList(map(example_class._make, self.shim.metadata["examples"]))
        day, year = self.shim.get_day_and_year()
        examples.file_name = f"examples/{year}/{day:02}.yaml"
        return examples

    @property
    def answers(self) -> tuple[str, str]:
        return self.answer_a, self.answer_b

    @answers.setter
    def answers(self, answers: tuple[Any, Any]) -> None:
        self.answer_a, self.answer_b = answers

    def answered(self, part: str) -> bool:
        return PART_NUMBERS[part] in self.shim.submitted_answers

    def unlock_time(self, local: bool = True) -> datetime:
        from datetime import datetime, timedelta, timezone

        site_timezone = timezone(timedelta(hours=UNLOCK_UTC_OFFSET_HOURS), "EST")
        midnight = datetime(self.year, 12, self.day, tzinfo=site_timezone)
        return midnight.astimezone(datetime.now().astimezone().tzinfo) if local else midnight

    def view(self) -> None:
        pass


class AocdShim:
    """The import finder for aocd. Each of aocd's modules has this object's attributes."""

    AocdError, Puzzle, User, default_user = AocdError, Puzzle, User, User
    data = property(lambda self: self.get_data())
    puzzle = property(lambda self: self.get_puzzle())
    # Releases before 2.0 had these two.
    lines = property(lambda self: self.data.splitlines())
    numbers = property(lambda self: _parse_numbers(self.data))

    def __init__(self, metadata: dict[str, Any], input_path: str, log: RecordLog) -> None:
        self.metadata, self.input_path, self.log = metadata, input_path, log
        self.submitted_answers: dict[int | None, str] = {}
        self.extra: dict[str, Any] = {}

    def get_day_and_year(self) -> tuple[int, int]:
        return self.metadata["day"], self.metadata["year"]

    def current_day(self) -> int:
        return self.get_day_and_year()[0]

    def most_recent_year(self) -> int:
        return self.get_day_and_year()[1]

    def get_puzzle(
        self, session: Any = None, day: Any = None, year: Any = None, block: bool = False
    ) -> Any:
        return Puzzle(year or self.metadata["year"], day or self.metadata["day"])

    def get_data(
        self, session: Any = None, day: Any = None, year: Any = None, block: bool = False
    ) -> str:
        self.check_puzzle(day, year)
        with open(self.input_path, encoding="utf-8") as file:
            return file.read().rstrip("\r\n")

    def submit(
        self,
        answer: Any,
        part: Any = None,
        day: Any = None,
        year: Any = None,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        self.check_puzzle(day, year)
        if part is not None and str(part).lower() not in PART_NUMBERS:
            raise AocdError('part must be "a" or "b"')
        if answer is not None:
            part_number = PART_NUMBERS.get(str(part).lower())
            self.submitted_answers[part_number] = self.coerce(answer)
            self.log.add_record("submitted", (part_number, self.submitted_answers[part_number]))

    def coerce(self, value: Any, warn: bool = False) -> str:
        if getattr(value, "size", None) == 1 and hasattr(value, "item"):  # from NumPy
            value = value.item()
        if isinstance(value, (str, int, bytes)):
            return value.decode() if isinstance(value, bytes) else str(value)
        try:
            if value == int(value.real):
                return str(int(value.real))
        except (ArithmeticError, AttributeError, TypeError, ValueError):
            pass
        message = f"aocd cannot convert the {type(value).__name__} {value!r} to an answer"
        raise vars(self)["CoercionError"](message)

    def check_puzzle(self, day: Any, year: Any) -> None:
        """Raise an error if `day` or `year` is given, and is not that of the running script."""
        script_day, script_year = self.get_day_and_year()
        day, year = int(day or script_day), int(year or script_year)
        if (day, year) != (script_day, script_year):
            raise OperationBlockedError(
                f"The script asks aocd for {year} day {day}, but its path is that of "
                f"{script_year} day {script_day}. Correct the call or the path."
            )

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        package, _, submodule = name.partition(".")
        if package == "aocd" and submodule in ("", "transforms", *SUBMODULES):
            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        pass

    def exec_module(self, module: ModuleType) -> None:
        def get_attribute(name: str) -> Any:
            if module.__name__ == "aocd" and name in ("transforms", *SUBMODULES):
                return __import__(f"aocd.{name}", fromlist=["_"])
            if name.startswith("_") or not (name in vars(self) or hasattr(AocdShim, name)):
                raise AttributeError(f"aoc-hooks' shim for {module.__name__} has no {name}")
            return getattr(self, name)

        vars(module)["__getattr__"] = get_attribute
        if module.__name__ == "aocd":
            vars(module)["__all__"] = PACKAGE_EXPORTS
            vars(self).update({name: type(name, (AocdError,), {}) for name in ERROR_NAMES})
            vars(self)["Example"] = _create_example_class()
        elif module.__name__ == "aocd.transforms":
            vars(module).update(lines=str.splitlines, numbers=_parse_numbers)
        else:
            vars(module)["__all__"] = SUBMODULE_EXPORTS


def _create_example_class() -> Any:
    """Create the class on demand, so that scripts without aocd do not import `collections`."""
    import collections

    create_named_tuple: Any = collections.namedtuple
    fields = ("input_data", "answer_a", "answer_b", "extra")
    example_class = create_named_tuple(
        "Example", fields, defaults=(None, None, None), module="aocd.examples"
    )
    example_class.answers = property(lambda self: (self.answer_a, self.answer_b))
    return example_class


def _parse_numbers(data: str) -> Any:
    """Return the integers of each line, without the nesting levels that have only one item."""
    import re

    rows = [[int(word) for word in re.findall(r"-?\d+", line)] for line in data.splitlines()]
    rows = [row for row in rows if row]
    values: list[Any] = [row[0] for row in rows] if all(len(row) == 1 for row in rows) else rows
    return values[0] if len(values) == 1 else values


def install_aocd_shim(metadata: dict[str, Any], input_path: str, log: RecordLog) -> None:
    Puzzle.shim = AocdShim(metadata, input_path, log)
    sys.meta_path.insert(0, Puzzle.shim)
