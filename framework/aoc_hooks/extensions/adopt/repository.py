"""An index of a repository's files, with static analysis of its Python sources."""

import ast
import re
import sys
import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from posixpath import basename, dirname, join
from typing import NamedTuple

from aoc_hooks.errors import UsageError
from aoc_hooks.workspace.files import MIB, read_text

IMPORT_PATTERN = re.compile(
    r"^[ \t]*(?:lazy )?(?:from ([\w.]+) import \(?([\w, ]*)|import ([\w., ]+))", re.MULTILINE
)
# Top-level calls that do not make a module a script.
SETUP_CALL_PATTERN = re.compile(
    r"(sys|os|logging|warnings|doctest|unittest|pytest|np|numpy|random)\.|test"
    r"|.*\.(setLevel|append|add|update)$"
)


class SourceFile:
    """A Python file. Regular expressions do most of the analysis, and also work on Python 2."""

    def __init__(self, root: Path, path: str) -> None:
        self.path = path
        self.text = ""
        with suppress(UsageError):  # `aoc run` reports an unreadable file
            self.text = read_text(root / path, MIB)

    @cached_property
    def tree(self) -> ast.Module | None:
        """The syntax tree, or None if the file is not valid Python 3."""
        with (
            suppress(SyntaxError, ValueError, RecursionError, MemoryError),
            warnings.catch_warnings(action="ignore"),  # invalid escapes such as "\d"
        ):
            return ast.parse(self.text)
        return None

    @cached_property
    def imported_modules(self) -> list[str]:
        """The imports outside the standard library. `from a import b` gives both a and a.b."""
        modules: list[str] = []
        for package, from_clause, import_clause in IMPORT_PATTERN.findall(self.text):
            aliases = (from_clause or import_clause).split(",")
            names = [alias.split()[0] for alias in aliases if alias.strip()]
            if package:
                modules += [package, *(f"{package.rstrip('.')}.{name}" for name in names)]
            else:
                modules += names
        return [name for name in modules if name.partition(".")[0] not in sys.stdlib_module_names]

    @cached_property
    def has_only_definitions(self) -> bool:
        """Whether the file defines functions or classes, and running it calls none of them."""
        body = self.tree.body if self.tree else []
        has_definitions = any(isinstance(node, ast.FunctionDef | ast.ClassDef) for node in body)
        return has_definitions and not any(_iter_side_effects(body))


def _iter_side_effects(statements: list[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in statements:
        match statement:
            case ast.Expr(ast.Call() as call) | ast.Raise(ast.Call() as call):
                callee = ast.unparse(call.func)
                is_output = callee == "sys.exit" or callee.endswith(".write")
                if is_output or not SETUP_CALL_PATTERN.match(callee):
                    yield statement
            case ast.If() | ast.For() | ast.While() | ast.With() | ast.Try():
                yield from _iter_side_effects([*statement.body, *getattr(statement, "orelse", ())])
            case ast.Assign([ast.Attribute(attr=name)]) if name.startswith("answer"):
                yield statement  # aocd's `puzzle.answer_a = ...`


class ModuleLocation(NamedTuple):
    path: str
    import_directory: str  # the `sys.path` entry that makes the module importable


class Repository:
    """The files at `paths`, which are POSIX-style and relative to `root`."""

    def __init__(self, root: Path, paths: list[str]) -> None:
        self.root = root
        self.paths = paths
        self.path_set = set(paths)
        self.paths_by_name: dict[str, list[str]] = defaultdict(list)
        for path in paths:
            self.paths_by_name[basename(path)].append(path)
        self._sources: dict[str, SourceFile] = {}
        self._module_locations: dict[tuple[str, str], ModuleLocation | None] = {}

    def get_source(self, path: str) -> SourceFile:
        if path not in self._sources:
            self._sources[path] = SourceFile(self.root, path)
        return self._sources[path]

    def find_helpers(self, script_path: str) -> dict[str, str]:
        """Map each file that the script imports, transitively, to its import directory."""
        import_directories, queue = {}, [script_path]
        for path in queue:
            for module in self.get_source(path).imported_modules:
                is_relative = module.startswith(".")
                helper = self._locate_module(module, dirname(path if is_relative else script_path))
                if helper and helper.path not in queue:
                    directory = dirname(script_path) if is_relative else helper.import_directory
                    import_directories[helper.path] = directory
                    queue.append(helper.path)
        return import_directories

    def _locate_module(self, module: str, directory: str) -> ModuleLocation | None:
        if (module, directory) not in self._module_locations:
            self._module_locations[module, directory] = self._search_module(module, directory)
        return self._module_locations[module, directory]

    def _search_module(self, module: str, directory: str) -> ModuleLocation | None:
        """Search the usual import directories, then accept a unique match anywhere."""
        stem = module.lstrip(".").replace(".", "/")
        relative_paths = (f"{stem}.py", f"{stem}/__init__.py")
        ancestors = [parent.as_posix().strip(".") for parent in Path(directory).parents]
        for import_directory in (directory, "", "src", *ancestors):
            for relative_path in relative_paths:
                if (path := join(import_directory, relative_path)) in self.path_set:
                    return ModuleLocation(path, import_directory)
        locations = [
            ModuleLocation(path, path.removesuffix(f"/{relative_path}"))
            for relative_path in relative_paths
            for path in self.paths_by_name.get(basename(relative_path), ())
            if path.endswith(f"/{relative_path}")
        ]
        return locations[0] if len(locations) == 1 else None
