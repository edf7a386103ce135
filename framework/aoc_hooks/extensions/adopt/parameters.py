"""Inference of a function's argument, such as `text`, `lines` or `path`, from its definition.

Results are expressions for `call:`. None means that the code does not determine the argument.
"""

import ast
import re
from collections.abc import Iterator

from aoc_hooks.extensions.adopt.repository import SourceFile

type FunctionsByName = dict[str, ast.FunctionDef]

# Unlike `text` and `lines`, these keep the trailing newlines.
RAW_TEXT_EXPRESSION = "path.read_text()"
RAW_LINES_EXPRESSION = "open(path).readlines()"
ARGUMENTS_BY_ANNOTATION = {
    r"str": "text",
    r"(list|sequence|iterable)\[str\]": "lines",
    r"(str \| )?path( \| str)?": "path",
    r"textio|io\[str\]|textiowrapper": "open(path)",
}
STRING_METHODS = ("split", "splitlines", "strip", "rstrip", "replace")
ARGUMENTS_BY_METHOD = {
    **dict.fromkeys(("read", "readline", "readlines"), "open(path)"),
    **dict.fromkeys(("read_text", "open"), "path"),
    **dict.fromkeys(STRING_METHODS, "text"),
}
PATH_PARAMETER_PATTERN = re.compile(r"file_?name|path|(^|_)file$", re.IGNORECASE)
# Code that depends on trailing newlines.
DROP_LAST_LINE_PATTERN = re.compile(r"""split\(["']\\n["']\)\[: ?-1\]""")
NEWLINE_COMPARISON_PATTERN = re.compile(r"""[=!]= *["']\\n["']""")
DROP_LAST_CHARACTER_PATTERN = re.compile(r"\b(line|l|row)\[0?: ?-1\]")
MAX_CALL_DEPTH = 8


def list_required_parameters(function: ast.FunctionDef) -> list[ast.arg]:
    parameters = [*function.args.posonlyargs, *function.args.args]
    parameters = parameters[: len(parameters) - len(function.args.defaults)]
    return [parameter for parameter in parameters if parameter.arg not in ("self", "cls")]


def infer_from_definition(
    function: ast.FunctionDef, known_functions: FunctionsByName, source: SourceFile
) -> str | None:
    """Infer the argument from the annotation or the use of the only required parameter."""
    if len(list_required_parameters(function)) != 1:
        return None
    argument = _infer_first_argument(function, known_functions, MAX_CALL_DEPTH)
    return apply_newline_usage(argument, source)


def infer_from_annotation(annotation: ast.expr | None) -> str | None:
    if not annotation:
        return None
    type_name = re.sub(r"\w+\.|'", "", ast.unparse(annotation)).lower()
    for type_pattern, argument in ARGUMENTS_BY_ANNOTATION.items():
        if re.fullmatch(type_pattern, type_name):
            return argument
    return None


def apply_newline_usage(argument: str | None, source: SourceFile) -> str | None:
    """Return the variant of `argument` with trailing newlines, if `source` depends on them."""
    if argument == "text" and DROP_LAST_LINE_PATTERN.search(source.text):
        return RAW_TEXT_EXPRESSION
    if argument == "lines" and NEWLINE_COMPARISON_PATTERN.search(source.text):
        return RAW_LINES_EXPRESSION
    if argument == "lines" and DROP_LAST_CHARACTER_PATTERN.search(source.text):
        return None
    return argument


def _infer_first_argument(
    function: ast.FunctionDef, known_functions: FunctionsByName, max_depth: int
) -> str | None:
    parameter = list_required_parameters(function)[0]
    usage_argument = next(_iter_usages(function, parameter.arg, known_functions, max_depth), None)
    if not parameter.annotation:
        return usage_argument
    annotation_argument = infer_from_annotation(parameter.annotation)
    is_path = usage_argument == "path" or PATH_PARAMETER_PATTERN.search(parameter.arg)
    return (
        "path"
        if annotation_argument == "text" and is_path and usage_argument != "text"
        else annotation_argument
    )


def _iter_usages(
    function: ast.FunctionDef, parameter: str, known_functions: FunctionsByName, max_depth: int
) -> Iterator[str]:
    """Yield the argument that each use of `parameter` implies, in source order."""
    node_types = (ast.Call, ast.For, ast.comprehension)
    nodes = sorted(
        (node for node in ast.walk(function) if isinstance(node, node_types)),
        key=lambda node: (node if isinstance(node, ast.Call) else node.iter).lineno,
    )
    for node in nodes:
        match node:
            case ast.Call(ast.Name("open" | "Path"), [ast.Name(name), *_]) if name == parameter:
                yield "path"
            case ast.Call(ast.Attribute(ast.Name(name), method)) if name == parameter:
                yield from filter(None, [ARGUMENTS_BY_METHOD.get(method)])
            case ast.Call(
                ast.Name(callee) | ast.Attribute(ast.Name("self"), callee), [ast.Name(name), *_]
            ) if name == parameter and max_depth and callee in known_functions:
                if list_required_parameters(known_functions[callee]):
                    other_functions = {
                        key: other
                        for key, other in known_functions.items()
                        if other is not function
                    }
                    argument = _infer_first_argument(
                        known_functions[callee], other_functions, max_depth - 1
                    )
                    yield from filter(None, [argument])
            case ast.For(ast.Name(item), ast.Name(name)) | ast.comprehension(
                ast.Name(item), ast.Name(name)
            ) if name == parameter and any(_is_split_call(other, item) for other in nodes):
                yield "lines"


def _is_split_call(node: ast.AST, variable: str) -> bool:
    match node:
        case ast.Call(ast.Attribute(ast.Name(name), "split" | "partition")):
            return name == variable
    return False
