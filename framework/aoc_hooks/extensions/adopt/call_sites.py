"""Inference of a function's argument from the calls in the author's own code.

Results are expressions for `call:`. None means that the code does not determine the argument.
"""

import ast
import re
from functools import cache
from typing import NamedTuple

from aoc_hooks.extensions.adopt.parameters import (
    RAW_LINES_EXPRESSION,
    RAW_TEXT_EXPRESSION,
    STRING_METHODS,
    apply_newline_usage,
    infer_from_annotation,
)
from aoc_hooks.extensions.adopt.repository import SourceFile

DATA_FILE_NAME_PATTERN = re.compile(r"[\w ./\\-]*\.(txt|in|input|dat)")
LINES_EXPRESSION_PATTERN = re.compile(
    r"(text|path.read_text\(\))\.splitlines\(\)|text\.split\('\\n'\)"
)
PASS_THROUGH_FUNCTIONS = ("copy", "deepcopy", "dedent", "list", "str", "Path")

type Variables = dict[str, BoundExpression]


class BoundExpression(NamedTuple):
    node: ast.expr
    variables: Variables  # the assignments that precede `node`


def infer_from_call_sites(
    function_name: str, source: SourceFile, callers: list[SourceFile], helpers: list[SourceFile]
) -> str | None:
    """Infer the argument from the first file that calls the function, if its calls agree."""
    translator = _ArgumentTranslator(source, helpers)
    for caller in (source, *callers):
        if not (caller.tree and re.search(rf"(?<!def )\b{function_name}\(", caller.text)):
            continue
        call_arguments = _collect_call_arguments(caller).get(function_name, ())
        expressions = {translator.translate(*argument) for argument in call_arguments}
        if arguments := sorted(filter(None, expressions)):
            normalized_arguments = {
                argument.replace(RAW_TEXT_EXPRESSION, "text").replace(".strip()", "")
                for argument in arguments
            }
            if len(normalized_arguments) > 1:
                return None
            return apply_newline_usage(max(arguments, key=len), source)
    return None


@cache
def _collect_call_arguments(source: SourceFile) -> dict[str, list[BoundExpression]]:
    """Return the argument of every call with exactly one, by the callee's name."""
    arguments_by_callee: dict[str, list[BoundExpression]] = {}

    def visit_node(node: ast.AST, variables: Variables) -> None:
        variables = dict(variables) if isinstance(node, ast.FunctionDef) else variables
        for child in ast.iter_child_nodes(node):
            visit_node(child, variables)
        match node:
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name), [argument], []):
                bound_argument = BoundExpression(argument, dict(variables))
                arguments_by_callee.setdefault(name, []).append(bound_argument)
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(
                ast.Name(name), _, ast.expr() as value
            ):
                variables[name] = BoundExpression(value, dict(variables))
            case ast.arg(name):
                variables.pop(name, None)

    assert source.tree
    try:
        visit_node(source.tree, {})
    except RecursionError:
        return {}
    return arguments_by_callee


class _ArgumentTranslator:
    """Rewrites an argument in the author's code in terms of `text`, `lines` and `path`."""

    def __init__(self, source: SourceFile, helpers: list[SourceFile]) -> None:
        self.source = source
        self.helpers = helpers

    def translate(self, node: ast.expr, variables: Variables) -> str | None:
        match node:
            case ast.Name(name) if name in variables:
                return self.translate(*variables[name])
            case (
                ast.Constant(str(text))
                | ast.BinOp(_, ast.Div(), ast.Constant(str(text)))
                | ast.JoinedStr([*_, ast.Constant(str(text))])
            ):
                if DATA_FILE_NAME_PATTERN.fullmatch(text):
                    return "path"
                return "text" if isinstance(node, ast.Constant) else None
            case ast.List([ast.Constant(str()), *_]):
                return "lines"
            case ast.Call(ast.Attribute(receiver, name), arguments):
                expression = self._translate_method_call(receiver, name, arguments, variables)
                return expression or self._translate_function_call(name, arguments, variables)
            case ast.Call(ast.Name(name), arguments):
                return self._translate_function_call(name, arguments, variables)
        return None

    def _translate_method_call(
        self, receiver: ast.expr, method: str, arguments: list[ast.expr], variables: Variables
    ) -> str | None:
        if method in ("read", "read_text", "readlines"):
            return RAW_LINES_EXPRESSION if method == "readlines" else RAW_TEXT_EXPRESSION
        has_constant_arguments = all(isinstance(argument, ast.Constant) for argument in arguments)
        if not (has_constant_arguments and method in STRING_METHODS):
            return None
        if not (receiver_expression := self.translate(receiver, variables)):
            return None
        expression = f"{receiver_expression}.{method}({', '.join(map(ast.unparse, arguments))})"
        return "lines" if LINES_EXPRESSION_PATTERN.fullmatch(expression) else expression

    def _translate_function_call(
        self, name: str, arguments: list[ast.expr], variables: Variables
    ) -> str | None:
        argument = self.translate(arguments[0], variables) if len(arguments) == 1 else None
        if name in PASS_THROUGH_FUNCTIONS:
            return argument
        # `call:` is evaluated in the solution's module, so the name must be bound there.
        binding_pattern = rf"(?m)^(def |from .*[ ,(]|\s+(?=\w+,$)|){name}\b *([(=,)]|$)"
        if argument and re.search(binding_pattern, self.source.text):
            return f"{name}({argument})"
        reader = self._find_file_reader(name)
        return infer_from_annotation(reader.returns) if reader else None

    def _find_file_reader(self, name: str) -> ast.FunctionDef | None:
        """Return the helper function `name`, if it opens a file."""
        trees = (helper.tree for helper in self.helpers if "open(" in helper.text and helper.tree)
        nodes = (node for tree in trees for node in tree.body)
        for function in (node for node in nodes if isinstance(node, ast.FunctionDef)):
            if function.name == name and "open(" in ast.unparse(function):
                return function
        return None
