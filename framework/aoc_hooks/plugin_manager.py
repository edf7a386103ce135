"""The pluggy manager through which the core calls its extensions."""

from functools import cache
from importlib import import_module

from pluggy import PluginManager

from aoc_hooks.hookspecs import ExtensionHooks, InternalHooks
from aoc_hooks.loader.entry_points import select_entry_points
lazy from aoc_hooks.extension_packages import ExtensionPackage

CORE_MODULES = ("cli", "loader.discovery")
BUILTIN_EXTENSIONS = ("watch", "scripts", "adopt", "bench", "show", "status", "site")


@cache
def get_plugin_manager() -> PluginManager:
    """Return the manager of the core's hook implementations and the built-in extensions."""
    manager = PluginManager("aoc_hooks")
    manager.add_hookspecs(ExtensionHooks)
    manager.add_hookspecs(InternalHooks)
    module_names = [*CORE_MODULES, *(f"extensions.{name}" for name in BUILTIN_EXTENSIONS)]
    for module_name in reversed(module_names):  # pluggy calls the last one first
        manager.register(import_module(f"aoc_hooks.{module_name}"))
    return manager


def collect_builtin_commands() -> dict[str, str]:
    """Map the name of each built-in command to its function, as `module:function`."""
    registered = get_plugin_manager().hook.register_commands()
    return {name: target for commands in registered for name, target in commands.items()}


@cache
def load_extension_packages() -> list[ExtensionPackage]:
    """Import the installed extensions. Of two equal command names, the earlier one is kept."""
    entry_points = select_entry_points("aoc_hooks.extensions")
    packages: list[ExtensionPackage] = []
    reserved_commands = set(collect_builtin_commands())
    for entry_point in sorted(entry_points, key=lambda entry_point: entry_point.name):
        package = ExtensionPackage(entry_point)
        package.load(reserved_commands)
        reserved_commands.update(package.commands)
        packages.append(package)
    return packages
