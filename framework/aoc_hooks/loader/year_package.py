"""The solvers in a year package, and the files in it that are misnamed."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from aoc_hooks.loader.names import (
    PackageName,
    format_examples_file_name,
    format_module_name,
    format_package_name,
    parse_module_name,
)
from aoc_hooks.loader.plugin_solver import PluginPackage, PluginSolver
from aoc_hooks.models.puzzle import NO_PUZZLE, Puzzle
from aoc_hooks.models.solver import BrokenSolver, Solver
from aoc_hooks.workspace.examples import EXAMPLES_FILE_NAME
from aoc_hooks.workspace.files import format_path, list_directory

# Any spelling of a day's file or directory: day3.yml, Day_03b.py, aoc_2024_03, d03.py, 03.yaml.
DAY_FILE_PATTERN = r"""(?ix)
    (?: aoc[-_]?[0-9]{4}[-_]+(?:day)? | day[-_ ]? | d?(?=[0-9]+(?:\.\w+)?$) )
    (?P<day>[0-9]{1,3}) (?![0-9])
    (?P<suffix>.*?)
    (?P<extension>\.py|\.ya?ml)?
"""


class YearPackageScanner:
    """Classifies the entries of one year package from a single directory listing."""

    def __init__(self, package: PluginPackage, package_name: PackageName) -> None:
        self.package = package
        self.year = package_name.year
        self.package_suffix = package_name.suffix
        self.last_day = Puzzle(self.year, 1).last_day
        self.file_names = set(list_directory(package.directory))
        self.solvers: dict[int, list[PluginSolver]] = defaultdict(list)
        self.misnamed_modules: dict[int, list[tuple[Path, str]]] = defaultdict(list)
        self.examples_errors: dict[int, tuple[Path, str]] = {}
        self.package_errors: list[tuple[Path, str]] = []

    def find_solvers(self) -> list[Solver]:
        """Return a solver for each day module, and a broken solver for each misnamed file."""
        for file_name in sorted(self.file_names):
            self._classify_entry(file_name)
        solvers: list[Solver] = []
        for day in range(1, self.last_day + 1):
            solvers += self._get_day_solvers(day)
        return solvers + [self._create_error(NO_PUZZLE, *error) for error in self.package_errors]

    def _classify_entry(self, file_name: str) -> None:
        stem, _, extension = file_name.rpartition(".")
        module_name = parse_module_name(stem)
        if module_name and 1 <= module_name.day <= self.last_day:
            day, suffix = module_name
            if extension == "py":
                aliases = [stem, suffix, self.package.name, self.package_suffix]
                puzzle = Puzzle(self.year, day)
                self.solvers[day].append(PluginSolver(puzzle, self.package, aliases, stem))
                return
            if file_name == format_examples_file_name(day):
                return
        path = self.package.directory / file_name
        if file_name in (EXAMPLES_FILE_NAME, "examples.yml"):
            reason = (
                f"is not read, because {self.package.name} is a year package. Move the examples "
                "to one file for each day, such as day03.yaml, or name the package for one day, "
                f"such as {format_package_name(self.year, 3, self.package_suffix)}."
            )
            self.package_errors.append((path, reason))
        elif match := re.fullmatch(DAY_FILE_PATTERN, file_name):
            self._classify_misnamed_entry(path, int(match["day"]), match)

    def _classify_misnamed_entry(self, path: Path, day: int, match: re.Match[str]) -> None:
        extension = (match["extension"] or "").lower()
        if not extension and not (path.is_dir() and any(path.glob("*.py"))):
            return  # a data file, or a directory of them
        if not 1 <= day <= self.last_day:
            reason = f"is for day {day}, but {self.year} has days 1 to {self.last_day}. Rename it."
            self.package_errors.append((path, reason))
        elif extension in (".yaml", ".yml"):
            expected_name = format_examples_file_name(day)
            action = "Move its examples to" if expected_name in self.file_names else "Rename it to"
            self.examples_errors.setdefault(day, (path, f"is not read. {action} {expected_name}."))
        else:
            suffix = re.sub(r"\W+", "_", match["suffix"]).strip("_").lower()
            expected_name = f"{format_module_name(day, suffix)}.py"
            if expected_name in self.file_names:
                expected_name = f"{format_module_name(day, 'NAME')}.py"
            action = "Rename it to" if extension else "Move its hooks to the module"
            reason = f"is not a day module. {action} {expected_name}; a helper needs another name."
            self.misnamed_modules[day].append((path, reason))

    def _get_day_solvers(self, day: int) -> Iterator[Solver]:
        puzzle = Puzzle(self.year, day)
        solvers, misnamed_modules = self.solvers[day], self.misnamed_modules[day]
        examples_error = self.examples_errors.get(day)
        # A stray copy is reported, but is never selected instead of the day's valid module.
        for error in misnamed_modules:
            yield self._create_error(NO_PUZZLE if solvers else puzzle, *error)
        if examples_error and not solvers:
            yield self._create_error(puzzle, *examples_error)
        elif examples_error:  # the solvers must not pass, or submit, with their examples unread
            for solver in solvers:
                broken_solver = self._create_error(puzzle, *examples_error)
                broken_solver.name, broken_solver.aliases = solver.name, solver.aliases
                yield broken_solver
        elif solvers or misnamed_modules:
            yield from solvers
        elif (examples_name := format_examples_file_name(day)) in self.file_names:
            reason = f"has no solver. Create {format_module_name(day)}.py beside it, or delete it."
            yield self._create_error(puzzle, self.package.directory / examples_name, reason)

    def _create_error(self, puzzle: Puzzle, path: Path, reason: str) -> BrokenSolver:
        return BrokenSolver(
            puzzle,
            self.package.source,
            name=f"{self.package.name}/{path.name}",
            message=f"{format_path(path)} {reason}",
            aliases=[alias for alias in (self.package.name, self.package_suffix) if alias],
            path=path,
            year=self.year,
        )
