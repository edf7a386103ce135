"""Finding plugins by the names of directories and entry points, without importing any."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib.metadata import EntryPoint
from importlib.util import find_spec
from pathlib import Path

from aoc_hooks import hookimpl
from aoc_hooks.loader.entry_points import select_entry_points
from aoc_hooks.loader.names import PackageName, parse_package_name
from aoc_hooks.loader.plugin_solver import HelperModules, PluginPackage, PluginSolver
from aoc_hooks.models.puzzle import NO_PUZZLE, Puzzle
from aoc_hooks.models.solver import BrokenSolver, Solver, SolverSource
from aoc_hooks.workspace.examples import EXAMPLES_FILE_NAME
from aoc_hooks.workspace.files import format_path, list_directory
from aoc_hooks.workspace.paths import Workspace
lazy from aoc_hooks.loader.year_package import YearPackageScanner

ENTRY_POINT_GROUP = "aoc_hooks"
WORKSPACE_SOURCE = SolverSource(1, "workspace", is_local=True)
INSTALLED_SOURCE = SolverSource(4, "installed", is_local=False)
BUNDLED_SOURCE = SolverSource(5, "bundled", is_local=False)

DAY_PACKAGE_RULE = "aoc_YYYY_DD or aoc_YYYY_DD_anything, such as aoc_2024_03"
YEAR_PACKAGE_RULE = "aoc_YYYY or aoc_YYYY_name, such as aoc_2024"
MISNAMED_DAY_PACKAGE_PATTERN = r"(?i)aoc[-_]?\d{2,4}[-_]+(day_?)?\d"
MISNAMED_YEAR_PACKAGE_PATTERN = r"(?i)(aoc|year|y)?[-_]?\d{2,4}"
DAY_EXAMPLES_PATTERN = r"(?i)day[-_]?\d+\.ya?ml"
DAY_MODULE_FILE_PATTERN = r"(?i)day[-_]?\d+\.py"


@hookimpl
def find_solvers(workspace: Workspace) -> list[Solver]:
    helpers = find_helper_modules(workspace.plugins_directory)
    return [
        *_find_solvers_in_directory(workspace.plugins_directory, WORKSPACE_SOURCE, helpers),
        *find_installed_solvers(select_entry_points(ENTRY_POINT_GROUP)),
        *_find_solvers_in_directory(_get_bundled_directory(), BUNDLED_SOURCE, None),
    ]


def find_helper_modules(plugins_directory: Path) -> HelperModules:
    file_names = list_directory(plugins_directory)
    names = [name.removesuffix(".py") for name in file_names if not name.startswith("aoc_")]
    return HelperModules(plugins_directory, names)


def _find_solvers_in_directory(
    directory: Path, source: SolverSource, helpers: HelperModules | None
) -> Iterator[Solver]:
    for name in list_directory(directory):
        yield from find_package_solvers(
            PluginPackage(name, name, directory / name, source, helpers)
        )


def find_package_solvers(package: PluginPackage) -> list[Solver]:
    """Return the solvers in `package`: none if it is a helper, a broken one if it is misnamed."""
    package_name = parse_package_name(package.name)
    if not package_name:
        path = package.directory
        if reason := _describe_naming_error(path):
            message = f"{format_path(path)} {reason}"
            year = _find_year(package.name)
            return [
                BrokenSolver(NO_PUZZLE, package.source, package.name, message, path=path, year=year)
            ]
        return []
    if package_name.day is None:
        return YearPackageScanner(package, package_name).find_solvers()
    return [PluginSolver(_get_puzzle(package_name), package, [package_name.suffix])]


def _describe_naming_error(path: Path) -> str | None:
    """Return the reason and the fix, if `path` is intended as a plugin."""
    stem_name = parse_package_name(path.stem) if path.suffix == ".py" else None
    if stem_name and stem_name.day:
        main_file = format_path(path.with_suffix("") / "__init__.py")
        return f"is not a plugin: a plugin is a package. Move it to {main_file}"
    if re.fullmatch(DAY_EXAMPLES_PATTERN, path.name):
        return f"is not read. Move it and its module into a year package: {YEAR_PACKAGE_RULE}."
    file_names = list_directory(path)

    def has_file(pattern: str) -> bool:
        return any(re.fullmatch(pattern, file_name) for file_name in file_names)

    if EXAMPLES_FILE_NAME in file_names or "examples.yml" in file_names:
        return f"has examples but is not a plugin. Rename it to {DAY_PACKAGE_RULE}."
    if "__init__.py" in file_names and re.match(MISNAMED_DAY_PACKAGE_PATTERN, path.name):
        return f"is not a plugin. Rename it to {DAY_PACKAGE_RULE}."
    is_year_like = "__init__.py" in file_names and re.match(
        MISNAMED_YEAR_PACKAGE_PATTERN, path.name
    )
    if has_file(DAY_EXAMPLES_PATTERN) or (is_year_like and has_file(DAY_MODULE_FILE_PATTERN)):
        return f"has days but is not a year package. Rename it to {YEAR_PACKAGE_RULE}."
    return None


def find_installed_solvers(entry_points: Iterable[EntryPoint]) -> Iterator[Solver]:
    entry_points_by_name = defaultdict(list)
    for entry_point in entry_points:
        entry_points_by_name[entry_point.name].append(entry_point)
    for entry_point, *duplicates in entry_points_by_name.values():
        if conflicts := [other for other in duplicates if other.value != entry_point.value]:
            reason = (
                f"has the same name as {_describe_entry_point(conflicts[0])}. "
                f"Rename one, for example to {entry_point.name}_other"
            )
            yield _create_entry_point_error(entry_point, reason)
        else:
            directory = find_package_directory(entry_point.value)
            yield from find_entry_point_solvers(entry_point, directory)


def find_entry_point_solvers(entry_point: EntryPoint, directory: Path | None) -> list[Solver]:
    """Return the solvers of `entry_point`, whose package is in `directory` if it was found."""
    name, import_name = entry_point.name, entry_point.value
    package_name = parse_package_name(name)
    target_name = parse_package_name(import_name.rpartition(".")[2]) or package_name
    if not package_name:
        reason = (
            f"has an invalid name. For a year, use {YEAR_PACKAGE_RULE}. "
            f"For one day, use {DAY_PACKAGE_RULE}"
        )
    elif not directory:
        reason = "does not refer to an installed package. Set its value to a package's import name"
    elif target_name and _get_scope(target_name) != _get_scope(package_name):
        reason = "names another year or day than its package does. Make both sides agree"
    else:
        package = PluginPackage(name, import_name, directory, INSTALLED_SOURCE)
        solvers = find_package_solvers(package)
        if solvers or name == import_name:  # a year package is empty when it is created
            return solvers
        reason = "refers to a package without days. Set its value to the package that has day01.py"
    return [_create_entry_point_error(entry_point, reason)]


def find_package_directory(import_name: str) -> Path | None:
    """Locate an installed package. `find_spec` on a dotted name would import its parents."""
    root_name, *subpackage_names = names = import_name.split(".")
    if not all(name.isidentifier() for name in names):
        return None
    spec = find_spec(root_name)
    locations = spec.submodule_search_locations if spec else None
    directories = (Path(location, *subpackage_names) for location in locations or ())
    return next(filter(Path.is_dir, directories), None)


def _create_entry_point_error(entry_point: EntryPoint, reason: str) -> BrokenSolver:
    package_name = parse_package_name(entry_point.name)
    return BrokenSolver(
        _get_puzzle(package_name) if package_name else NO_PUZZLE,
        INSTALLED_SOURCE,
        entry_point.name,
        f"The entry point {_describe_entry_point(entry_point)} {reason}. "
        "Edit its pyproject.toml and reinstall it, or uninstall it.",
        year=_find_year(f"{entry_point.name} {entry_point.value}"),
    )


def _describe_entry_point(entry_point: EntryPoint) -> str:
    distribution = f" of {entry_point.dist.name}" if entry_point.dist else ""
    return f'{entry_point.name} = "{entry_point.value}"{distribution}'


def _get_scope(package_name: PackageName) -> tuple[int, int | None]:
    return package_name.year, package_name.day


def _get_puzzle(package_name: PackageName) -> Puzzle:
    return Puzzle(package_name.year, package_name.day) if package_name.day else NO_PUZZLE


def _find_year(text: str) -> int | None:
    match = re.search(r"20\d\d", text)
    return int(match[0]) if match else None


def _get_bundled_directory() -> Path:
    """Return the directory of the bundled plugins: plugins/ in an editable installation."""
    framework_directory = Path(__file__).parents[1]
    bundled_directory = framework_directory / "bundled"
    if bundled_directory.is_dir():
        return bundled_directory
    return framework_directory.parents[1] / "plugins"
