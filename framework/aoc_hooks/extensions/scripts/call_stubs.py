"""Empty definitions of the functions and classes that `call:` expressions refer to."""

import ast
import builtins
from collections import defaultdict
from textwrap import indent

type Signatures = dict[str, list[str]]  # the parameter names, by function name


def render_call_stubs(expressions: list[str]) -> str:
    """Return source code that defines everything that `expressions` call, except built-ins."""
    functions: Signatures = {}
    classes: dict[str, Signatures] = defaultdict(dict)
    nodes = (node for expression in expressions for node in ast.walk(ast.parse(expression)))
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        parameters = [
            argument.id if isinstance(argument, ast.Name) else f"data{index or ''}"
            for index, argument in enumerate(call.args)
        ]
        match call.func:
            case ast.Attribute(ast.Call(ast.Name(class_name)), name):
                if not hasattr(builtins, class_name):
                    classes[class_name][name] = ["self", *parameters]
            case ast.Name(name) if name in classes:
                classes[name] = {"__init__": ["self", *parameters], **classes[name]}
            case ast.Name(name) if not hasattr(builtins, name):
                functions[name] = parameters
    definitions = _render_functions(functions)
    for class_name, methods in classes.items():
        body = indent("\n".join(_render_functions(methods)), "    ")
        definitions.append(f"class {class_name}:\n{body}")
    return "\n" + "\n\n".join(definitions)


def _render_functions(signatures: Signatures) -> list[str]:
    return [
        f"def {name}({', '.join(parameters)}):\n    pass\n"
        for name, parameters in signatures.items()
    ]
