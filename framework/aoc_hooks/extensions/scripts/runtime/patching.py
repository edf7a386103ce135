"""Patching functions of the standard library for the lifetime of a script's process."""

from __future__ import annotations

import sys

from aoc_hooks.runtime.user_code import STANDARD_LIBRARY, PathFinder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any


class PatchedFunction:
    """Calls `wrapper(original, ...)`. Like a built-in function, it does not bind as a method."""

    def __init__(self, original: Any, wrapper: Callable[..., Any]) -> None:
        self.__wrapped__, self.wrapper = original, wrapper
        for name in ("__name__", "__qualname__", "__doc__", "__module__"):
            setattr(self, name, getattr(original, name, None))

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self.wrapper(self.__wrapped__, *args, **kwargs)

    # Equal to the original, so that it is a member of `os.supports_dir_fd` and similar sets.
    def __eq__(self, other: object) -> bool:
        return other is self or self.__wrapped__ == other

    def __hash__(self) -> int:
        return hash(self.__wrapped__)

    def __reduce__(self) -> str:
        return str(vars(self)["__name__"])


def patch_function(owner: object, name: str, wrapper: Callable[..., Any]) -> None:
    """Route calls of `owner.name`, if it exists on this platform, through `wrapper`."""
    if hasattr(owner, name):
        setattr(owner, name, PatchedFunction(getattr(owner, name), wrapper))


def patch_on_import(module_name: str, patch_module: Callable[[ModuleType], None]) -> None:
    """Call `patch_module` on a module of the standard library, now or once it is imported."""
    if module_name in sys.modules:
        patch_module(sys.modules[module_name])
    else:
        sys.meta_path.insert(0, _PatchingFinder(module_name, patch_module))


class _PatchingFinder:
    def __init__(self, module_name: str, patch_module: Callable[[ModuleType], None]) -> None:
        self.module_name, self.patch_module = module_name, patch_module

    def find_spec(self, name: str, path: Any, target: Any = None) -> Any:
        spec = PathFinder.find_spec(name, path) if name == self.module_name else None
        if not (spec and spec.origin and spec.origin.startswith(STANDARD_LIBRARY)):
            return None
        patch_function(spec.loader, "exec_module", self._execute_module)
        return spec

    def _execute_module(self, original: Callable[[ModuleType], None], module: ModuleType) -> None:
        original(module)
        self.patch_module(module)
