"""Inference of `call:` for a file that only defines functions or a class."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from aoc_hooks.extensions.adopt.call_sites import infer_from_call_sites
from aoc_hooks.extensions.adopt.parameters import (
    FunctionsByName,
    infer_from_definition,
    list_required_parameters,
)
from aoc_hooks.extensions.adopt.repository import SourceFile
from aoc_hooks.extensions.scripts.entries import Arguments

PART_FUNCTION_PATTERN = re.compile(
    r"(?:(?:solve|solution|get|run|do|answer|day_?\d+)_?)?"
    r"(?:(?:part|pt|p|star|puzzle|problem|task|level|solve|solution|answer)_?"
    r"(?:(?P<one>0?1|one|a)|0?2|two|b)"
    r"|(?:(?P<first>first|silver)|second|gold)(?:_?(?:part|star))?)",
    re.IGNORECASE,
)
BOTH_PARTS_FUNCTION_NAMES = ("solve", "solution", "main", "run")
PARSER_NAME_PATTERN = re.compile(
    r"(parse|read|load|prepare|process|transform)(_?(raw|puzzle|input|data|file|lines))*",
    re.IGNORECASE,
)
DRIVER_NAME_PATTERN = re.compile(r"test|main|run$")
BASES_WITHOUT_CONSTRUCTOR = ("ABC", "Generic", "Protocol", "object")
MAX_INHERITANCE_DEPTH = 3


class InferredCall(NamedTuple):
    call: str | Arguments
    is_certain: bool  # if False, it is only suggested


def infer_call(
    source: SourceFile, part: int | None, helpers: list[SourceFile], callers: list[SourceFile]
) -> InferredCall:
    """Infer `call:` for `part`, or for both parts. `callers` are the day's tests and runners."""
    assert source.tree
    classes = [node for node in source.tree.body if isinstance(node, ast.ClassDef)]
    scopes = [_Scope(source, class_node, helpers, callers) for class_node in (None, *classes)]
    for scope in scopes:
        if functions := scope.find_part_functions(part):
            calls = [scope.infer_function_call(function, functions) for function in functions]
            expressions = tuple(str(inferred.call) for inferred in calls)
            is_certain = all(inferred.is_certain for inferred in calls)
            return InferredCall(expressions[0] if part else expressions, is_certain)
    for scope in scopes:
        for name in BOTH_PARTS_FUNCTION_NAMES:
            if name in scope.functions:
                return scope.infer_function_call(scope.functions[name], [])
    return InferredCall(f"part{part}(text)" if part else ("part1(text)", "part2(text)"), False)


class _Scope:
    """The functions of a module, or the methods of its class `class_node`."""

    def __init__(
        self,
        source: SourceFile,
        class_node: ast.ClassDef | None,
        helpers: list[SourceFile],
        callers: list[SourceFile],
    ) -> None:
        assert source.tree
        self.source = source
        self.class_node = class_node
        self.helpers = helpers
        self.callers = callers
        self.functions = _index_functions((class_node or source.tree).body)
        self.known_functions = _index_functions(source.tree.body) | self.functions

    def find_part_functions(self, part: int | None) -> list[ast.FunctionDef]:
        """Return the function for `part`, or for each part, if unique. Part 2 may be missing."""
        candidates: dict[int, list[ast.FunctionDef]] = {1: [], 2: []}
        for name, function in self.functions.items():
            if match := PART_FUNCTION_PATTERN.fullmatch(name):
                candidates[1 if match["one"] or match["first"] else 2].append(function)
        defined_parts = [1, 2] if candidates[2] else [1]
        parts = [part] if part else defined_parts
        if any(len(candidates[number]) != 1 for number in parts):
            return []
        return [candidates[number][0] for number in parts]

    def infer_function_call(
        self, function: ast.FunctionDef, part_functions: list[ast.FunctionDef]
    ) -> InferredCall:
        """Infer the call of `function`. Parts with the same signature get the same argument."""
        signature = ast.dump(function.args)
        equivalent_functions = [
            other for other in part_functions if ast.dump(other.args) == signature
        ]
        arguments = map(self._infer_argument, (function, *equivalent_functions))
        argument = next((argument for argument in arguments if argument is not None), None)
        receiver = self._infer_receiver()
        is_certain = _has_result(function) and receiver is not None and argument is not None
        if receiver is None:
            assert self.class_node
            receiver = f"{self.class_node.name}(path)."
        expression = f"{receiver}{function.name}({'text' if argument is None else argument})"
        return InferredCall(expression, is_certain)

    def _infer_receiver(self) -> str | None:
        """Return the prefix of a call, such as `Day(text).`, or None if it is unknown."""
        if not self.class_node:
            return ""
        constructor = next(self._iter_constructors(self.class_node, MAX_INHERITANCE_DEPTH), None)
        if isinstance(constructor, ast.expr):
            return None
        if not constructor or not list_required_parameters(constructor):
            return f"{self.class_node.name}()."
        argument = self._infer_from_definition(constructor)
        return argument and f"{self.class_node.name}({argument})."

    def _iter_constructors(
        self, class_node: ast.ClassDef, max_depth: int
    ) -> Iterator[ast.FunctionDef | ast.expr]:
        """Yield each `__init__` in lookup order, and each base class whose source is missing."""
        if constructor := _index_functions(class_node.body).get("__init__"):
            yield constructor
        trees = (source.tree for source in (self.source, *self.helpers) if source.tree)
        nodes = (node for tree in trees for node in tree.body)
        classes = {node.name: node for node in nodes if isinstance(node, ast.ClassDef)}
        for base in class_node.bases:
            name = ast.unparse(base).partition("[")[0].rpartition(".")[2]
            if max_depth and classes.get(name) not in (None, class_node):
                yield from self._iter_constructors(classes[name], max_depth - 1)
            elif name not in BASES_WITHOUT_CONSTRUCTOR:
                yield base

    def _infer_argument(self, function: ast.FunctionDef) -> str | None:
        """Return the argument's expression, "" for no argument, or None if it is unknown."""
        parameter_count = len(list_required_parameters(function))
        if parameter_count != 1:
            return None if parameter_count else ""
        parser = self._find_uncalled_parser()
        argument = self._infer_from_call_sites(function)
        if not parser or (argument and parser.name in argument):
            return argument or self._infer_from_definition(function)
        argument = self._infer_from_definition(parser) or self._infer_from_call_sites(parser)
        return argument and f"{self._infer_receiver() or ''}{parser.name}({argument})"

    def _infer_from_definition(self, function: ast.FunctionDef) -> str | None:
        return infer_from_definition(function, self.known_functions, self.source)

    def _infer_from_call_sites(self, function: ast.FunctionDef) -> str | None:
        return infer_from_call_sites(function.name, self.source, self.callers, self.helpers)

    def _find_uncalled_parser(self) -> ast.FunctionDef | None:
        """Return a parser that the parts do not call, and that the caller therefore must."""
        for name, parser in self.functions.items():
            if PARSER_NAME_PATTERN.fullmatch(name):
                lines = self.source.text.split("\n")
                bodies = (
                    "\n".join(lines[function.lineno : function.end_lineno])
                    for function in self.known_functions.values()
                    if function is not parser and not DRIVER_NAME_PATTERN.match(function.name)
                )
                if not any(re.search(rf"\b{name}\b *[(,)]", body) for body in bodies):
                    return parser
        return None


def _index_functions(body: list[ast.stmt]) -> FunctionsByName:
    return {node.name: node for node in body if isinstance(node, ast.FunctionDef)}


def _has_result(function: ast.FunctionDef) -> bool:
    """Return True if `function` returns, yields or prints a value."""
    for node in ast.walk(function):
        match node:
            case ast.Return(ast.expr()) | ast.Yield() | ast.Call(ast.Name("print")):
                return True
    return False
