"""Inference of `args:` for a script that takes the part as a command-line argument."""

import ast
import re

from aoc_hooks.extensions.adopt.repository import SourceFile
from aoc_hooks.extensions.scripts.entries import Arguments

PART_IN_ARGV_PATTERN = re.compile(
    r"""\bpart\w* *= *(?:int\()?(?:sys\.)?argv\[([12])\]|argv\[([12])\]\)? *== *["']?[12]\b"""
)
INPUT_NAME_PATTERN = re.compile(r"file|input|path", re.IGNORECASE)


def infer_arguments(source: SourceFile) -> Arguments | None:
    """Return `args:`, or None for the default, which passes either a path or nothing."""
    if "add_argument" in source.text and source.tree:
        return _infer_from_argparse(source.tree)
    if not (match := PART_IN_ARGV_PATTERN.search(source.text)):
        return None
    part_index = int(match[1] or match[2])
    input_index = 3 - part_index
    if f"argv[{input_index}]" not in source.text:
        return ("{part}",) if part_index == 1 else None
    return ("{part}", "{input}") if part_index == 1 else ("{input}", "{part}")


def _infer_from_argparse(tree: ast.Module) -> Arguments | None:
    arguments: list[str] = []
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Attribute(attr="add_argument"), [*_, ast.Constant(str())], keywords):
                options = {item.arg: ast.unparse(item.value).strip("'") for item in keywords}
                names = [str(item.value) for item in node.args if isinstance(item, ast.Constant)]
                arguments += _format_argument(max(names, key=len), options)
    return tuple(arguments) if "{part}" in arguments or len(arguments) > 1 else None


def _format_argument(name: str, options: dict[str | None, str]) -> list[str]:
    """Return what to pass for the argument that `add_argument(name, **options)` declares."""
    flag = [name] if name.startswith("-") else []
    is_required = not flag or options.get("required") == "True"
    if name.lstrip("-") == "part" and (is_required or options.get("default") == "1"):
        return [*flag, "{part}"]
    return [*flag, "{input}"] if is_required and INPUT_NAME_PATTERN.search(name) else []
