"""The pluggy manager that holds and calls one plugin's hooks."""

from collections.abc import Iterable, Iterator, Mapping
from types import LazyImportType, ModuleType
from typing import Any

from pluggy import HookImpl, PluginManager, PluginValidationError

from aoc_hooks import hookspecs
from aoc_hooks.loader.params import ParamError, convert_param
from aoc_hooks.loader.validation import (
    FIRST_PARAMETER_NAMES,
    PluginError,
    PluginValidator,
    get_parameters,
    is_named_like_hook,
)
from aoc_hooks.runtime.user_code import UserFiles


class SolverPluginManager(PluginManager):
    """A manager for one solver. In a shared manager, None would fall through to another day."""

    def __init__(self, module: ModuleType, puzzle: tuple[int, int], files: UserFiles) -> None:
        super().__init__("aoc_hooks")
        self.module = module
        self.validator = PluginValidator(module, puzzle, files)
        self.params: dict[str, dict[str, object]] = {}
        _resolve_lazy_hooks(module)
        self.register(module)
        callers = self.get_hookcallers(module) or []
        self.implementations = {caller.name: caller.get_hookimpls() for caller in callers}
        # The specs are added after the validation, whose messages include the fix.
        self.validator.validate_hooks(self.implementations)
        try:
            self.add_hookspecs(_select_hookspecs(self.implementations))
        except PluginValidationError as error:
            raise PluginError(module, str(error)) from None
        self.param_defaults = {
            hook_name: _collect_param_defaults(implementations)
            for hook_name, implementations in self.implementations.items()
        }

    def parse_hookimpl_opts(self, plugin: object, name: str) -> Any:
        """Ignore the hooks that are imported from another puzzle, except for `parse`."""
        options = super().parse_hookimpl_opts(plugin, name)
        if options is None or (options["specname"] or name) == "parse":
            return options
        return None if self.validator.is_from_other_puzzle(getattr(plugin, name)) else options

    def __contains__(self, hook_name: str) -> bool:
        return hook_name in self.implementations

    def get_param_defaults(self, part: int) -> dict[str, str]:
        """Return the params that affect `part`, with their defaults as text."""
        return {
            name: str(default)
            for hook_name in ("parse", "solve", f"part{part}")
            for name, default in self.param_defaults.get(hook_name, {}).items()
        }

    def set_params(self, params: Mapping[str, str]) -> None:
        """Convert `params` for every hook that declares them, or raise `ParamError`."""
        declared_names = {name for defaults in self.param_defaults.values() for name in defaults}
        if unknown_names := params.keys() - declared_names:
            raise ParamError(
                f"No hook of {self.module.__name__} has the param {min(unknown_names)!r}; "
                f"they have: {', '.join(sorted(declared_names)) or 'none'}. "
                "A param is an argument with a default."
            )
        self.params = {
            hook_name: {
                name: convert_param(name, params[name], default)
                for name, default in defaults.items()
                if name in params
            }
            for hook_name, defaults in self.param_defaults.items()
        }

    def call_hook(self, hook_name: str, argument: object) -> object:
        caller = getattr(self.hook, hook_name)
        params = self.params.get(hook_name, {})
        return caller(**{FIRST_PARAMETER_NAMES[hook_name]: argument}, **params)

    def call_parse(self, text: str) -> object:
        data = self.call_hook("parse", text) if "parse" in self else text
        if data is None:
            raise self._create_error("parse", "parse returned None. End it with: return data")
        return data

    def call_solve(self, data: object) -> Iterator[object]:
        """Return an iterator over the answers. A generator computes each one on demand."""
        answers = self.call_hook("solve", data)
        if isinstance(answers, tuple | list) and len(answers) > 2:
            message = f"solve returned {len(answers)} values; expected at most 2 answers."
            raise self._create_error("solve", message)
        return iter(answers if isinstance(answers, tuple | list | Iterator) else [answers])

    def call_frames(self, text: str) -> Iterable[object]:
        if "frames" not in self:
            raise PluginError(self.module, "no frames hook. Add @hookimpl above def frames(data):")
        frames = self.call_hook("frames", self.call_parse(text))
        if isinstance(frames, str) or not isinstance(frames, Iterable):
            type_name = type(frames).__name__
            message = f"frames returned a {type_name}; expected an iterable. Yield each frame."
            raise self._create_error("frames", message)
        return frames

    def _create_error(self, hook_name: str, message: str) -> PluginError:
        return PluginError(self.module, message, self.implementations[hook_name][0].function)


def _select_hookspecs(hook_names: Iterable[str]) -> ModuleType:
    """Return a module with only these specs, since pluggy inspects every attribute."""
    module = ModuleType(hookspecs.__name__)
    vars(module).update({name: getattr(hookspecs, name) for name in hook_names})
    return module


def _resolve_lazy_hooks(module: ModuleType) -> None:
    """Resolve imports such as `lazy from .solution import part1`, which pluggy ignores."""
    for name, value in list(vars(module).items()):
        if type(value) is LazyImportType and is_named_like_hook(name):
            setattr(module, name, getattr(module, name))


def _collect_param_defaults(implementations: list[HookImpl]) -> dict[str, object]:
    """Return one hook's params. Wrappers come last, so they never set a shared param's type."""
    defaults: dict[str, object] = {}
    for implementation in implementations:
        for parameter in get_parameters(implementation.function)[1:]:
            defaults.setdefault(parameter.name, parameter.default)
    return defaults
