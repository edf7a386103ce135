"""Detecting the errors in a plugin that pluggy would ignore, or report without a fix."""

import inspect
import re
import sys
from annotationlib import Format
from collections.abc import Callable, Mapping
from contextlib import suppress
from types import FunctionType, ModuleType

from pluggy import HookImpl

from aoc_hooks.errors import UsageError
from aoc_hooks.runtime.user_code import UserFiles
lazy from aoc_hooks.loader.names import parse_module_name, parse_package_name

FIRST_PARAMETER_NAMES = {
    "parse": "text",
    "part1": "data",
    "part2": "data",
    "solve": "data",
    "frames": "data",
}
SIGNATURE_ATTRIBUTES = ("__wrapped__", "__signature__")  # set by decorators
PART_NAME_PATTERN = re.compile(r"part_?(?:(?P<first>0?1|one|a)|0?2|two|b)", re.IGNORECASE)

type Implementations = Mapping[str, list[HookImpl]]


class PluginError(UsageError):
    """A validation error, located at `function` or otherwise in the plugin's main file."""

    def __init__(self, plugin: ModuleType | str, message: str, function: object = None) -> None:
        location = getattr(plugin, "__file__", plugin)
        with suppress(Exception):  # attribute access on a user's object may raise anything
            code = inspect.unwrap(function).__code__  # type: ignore[arg-type]
            location = f"{code.co_filename}:{code.co_firstlineno}"
        super().__init__(f"{location}: {message}")


class PluginValidator:
    def __init__(self, module: ModuleType, puzzle: tuple[int, int], files: UserFiles) -> None:
        self.module = module
        self.year, self.day = puzzle
        self.files = files
        self.is_day_module = not hasattr(module, "__path__")

    def validate_hooks(self, hooks: Implementations) -> None:
        """Raise `PluginError` for the first error in the module, which registered `hooks`."""
        for hook_name, implementations in hooks.items():
            for implementation in implementations:
                function = implementation.function
                message = _get_name_error(hook_name) or _get_signature_error(hook_name, function)
                if message:
                    raise PluginError(self.module, message, function)
        for name, value in list(vars(self.module).items()):
            if callable(value) and (message := self._get_registration_error(name, value, hooks)):
                raise PluginError(self.module, message, value)
        self._validate_hook_names(hooks)

    def _validate_hook_names(self, hooks: Implementations) -> None:
        if not hooks:
            message = "no hooks. Add @hookimpl above def part1(data):"
            if self.is_day_module:
                message += "\nIf the module is a helper, its name must not begin with dayDD."
            raise PluginError(self.module, message)
        if "solve" in hooks and hooks.keys() & {"part1", "part2"}:
            raise PluginError(
                self.module,
                "solve answers both parts, so part1 and part2 cannot be hooks as well. "
                "Remove @hookimpl from solve, or from the parts.",
                hooks["solve"][0].function,
            )

    def is_from_other_puzzle(self, function: object) -> bool:
        """Return whether `function` is defined in a plugin for another year or day."""
        module_name = _get_module_name(function)
        if not module_name or module_name == self.module.__name__:
            return False
        root_name = module_name.partition(".")[0]
        root_package = parse_package_name(root_name)
        if root_package and root_package.day:
            return (root_package.year, root_package.day) != (self.year, self.day)
        parent_name, _, last_name = module_name.rpartition(".")
        day_module = parse_module_name(last_name)
        if not day_module:
            return False
        if parent_name == self.module.__package__:
            return day_module.day != self.day
        if root_package:
            return (root_package.year, day_module.day) != (self.year, self.day)
        # A day module elsewhere in the same distribution belongs to another year.
        return self.is_day_module and root_name == self.module.__name__.partition(".")[0]

    def _get_registration_error(
        self, name: str, value: object, hooks: Implementations
    ) -> str | None:
        """Return why pluggy did not register the callable `value`, if it is intended as a hook."""
        is_marked = _has_hook_marker(value)
        if is_marked and not inspect.isfunction(value):
            return (
                f"{name} is wrapped, as by functools.cache, so pluggy ignores it. "
                f"Move its body and the decorator to a helper function that {name} calls."
            )
        hook_name = _normalize_part_name(name) or name
        if is_marked or hook_name in hooks or not self._is_intended_hook(hook_name, value, hooks):
            return None
        action = f"Rename it to {hook_name} and put" if name != hook_name else "Put"
        return (
            f"{name} is not marked as a hook. {action} @hookimpl on the line above it "
            "(from aoc_hooks import hookimpl), or give a helper another name."
        )

    def _is_intended_hook(self, hook_name: str, value: object, hooks: Implementations) -> bool:
        if hook_name in ("parse", "frames"):
            # These are common names in helpers. `parse = str.split` has no module.
            hook_module_names = {
                implementation.function.__module__
                for implementations in hooks.values()
                for implementation in implementations
            }
            return _get_module_name(value) in (None, self.module.__name__, *hook_module_names)
        is_part = hook_name in ("part1", "part2")
        if not is_part or "solve" in hooks or self.is_from_other_puzzle(value):
            return False
        defining_module = sys.modules.get(_get_module_name(value) or self.module.__name__)
        file = getattr(defining_module, "__file__", None)
        return file is not None and file in self.files


def get_parameters(function: Callable[..., object]) -> list[inspect.Parameter]:
    """Return the parameters without evaluating annotations, which may use type-only imports."""
    if isinstance(function, FunctionType) and not vars(function).keys() & SIGNATURE_ATTRIBUTES:
        # A copy has no annotations. Converting them to strings would cost 2 ms in each worker.
        function = FunctionType(
            function.__code__,
            function.__globals__,
            argdefs=function.__defaults__,
            closure=function.__closure__,
            kwdefaults=function.__kwdefaults__,
        )
    return list(inspect.signature(function, annotation_format=Format.STRING).parameters.values())


def is_named_like_hook(name: str) -> bool:
    return name in FIRST_PARAMETER_NAMES or _normalize_part_name(name) is not None


def _get_module_name(value: object) -> str | None:
    with suppress(Exception):
        return value.__module__
    return None


def _has_hook_marker(value: object) -> bool:
    with suppress(Exception):
        return not inspect.ismethod(value) and "aoc_hooks_impl" in vars(value)
    return False


def _normalize_part_name(name: str) -> str | None:
    """Return `part1` or `part2` for a spelling such as `part_one`, and otherwise None."""
    match = PART_NAME_PATTERN.fullmatch(name)
    return match and ("part1" if match["first"] else "part2")


def _get_name_error(hook_name: str) -> str | None:
    if hook_name in FIRST_PARAMETER_NAMES:
        return None
    suggestion = _normalize_part_name(hook_name) or f"one of: {', '.join(FIRST_PARAMETER_NAMES)}"
    return f"{hook_name} is not a hook. Rename it to {suggestion}."


def _get_signature_error(hook_name: str, function: Callable[..., object]) -> str | None:
    expected_name = FIRST_PARAMETER_NAMES[hook_name]
    parameters = get_parameters(function)
    if not parameters:
        return None
    first, *params = parameters
    if first.name != expected_name or first.kind > first.POSITIONAL_OR_KEYWORD:
        return (
            f"the first argument of {hook_name} is passed by name, so it cannot be "
            f"{first.replace(annotation=first.empty)}. Write: def {hook_name}({expected_name})"
        )
    for param in params:
        is_regular = param.kind == param.POSITIONAL_OR_KEYWORD
        if not is_regular or param.default is param.empty:
            reason = "has no default" if is_regular else f"is {param.kind.description}"
            return (
                f"{param.name} {reason}, so it would never be set. "
                f"Write: def {hook_name}({expected_name}, {param.name}=DEFAULT)"
            )
    return None
