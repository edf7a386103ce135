"""The extensions of other distributions, from the entry point group `aoc_hooks.extensions`.

Each has its own plugin manager and environment variables, and runs with its errors caught and its
stdout redirected. A failing extension therefore affects neither a result nor another extension.
"""

import os
import sys
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout, suppress
from importlib.metadata import EntryPoint
from inspect import isasyncgenfunction, iscoroutinefunction, isgeneratorfunction
from pkgutil import resolve_name
from traceback import format_exception_only

import typer
from pluggy import PluginManager

from aoc_hooks.hookspecs import ExtensionHooks, FinderHooks
from aoc_hooks.reporting.terminal import print_hint

STDOUT_DESCRIPTOR = 1
STDERR_DESCRIPTOR = 2


class InvalidExtensionError(Exception):
    """The extension violates the contract of a hook."""


class ExtensionPackage:
    def __init__(self, entry_point: EntryPoint) -> None:
        self.entry_point = entry_point
        self.commands: dict[str, str] = {}  # by name, as `module:function`
        self._manager: PluginManager | None = None  # None if the module failed to load
        self._environment = dict(os.environ)  # with the changes that the extension has made

    @property
    def display_name(self) -> str:
        distribution = self.entry_point.dist
        if distribution is None:
            return self.entry_point.name
        return f"{distribution.name} {distribution.version}"

    def load(self, reserved_commands: Collection[str]) -> None:
        """Import the module, validate its hooks, and collect the commands that it registers."""
        with self._isolate("is not loaded"):
            manager = PluginManager("aoc_hooks")
            manager.add_hookspecs(ExtensionHooks)
            module = self.entry_point.load()
            manager.register(module)
            _validate_hook_names(manager, module)
            _validate_hook_functions(manager, module)
            self._manager = manager
        with self._isolate("failed in register_commands"):
            for commands in self._manager.hook.register_commands() if self._manager else ():
                self._add_commands(commands, reserved_commands)

    def call_hook(self, hook_name: str, **arguments: object) -> bool:
        """Call a hook, and return False if it raised."""
        if not (self._manager and getattr(self._manager.hook, hook_name).get_hookimpls()):
            return True
        with self._isolate(f"failed in {hook_name}"):
            getattr(self._manager.hook, hook_name)(**arguments)
            return True
        return False

    def import_command(self, name: str) -> Callable[..., object] | None:
        """Return the function of a command, or None if typer cannot build a command from it."""
        with self._isolate(f"cannot provide the command {name!r}"):
            function: Callable[..., object] = resolve_name(self.commands[name])
            trial_app = typer.Typer(add_completion=False)
            trial_app.command(name)(function)
            typer.main.get_command(trial_app)
            return self._apply_environment()(function)
        return None

    def _add_commands(self, commands: object, reserved_commands: Collection[str]) -> None:
        if not isinstance(commands, Mapping) or not all(
            isinstance(text, str) for item in commands.items() for text in item
        ):
            raise InvalidExtensionError(
                f'it returned {commands!r}; expected a dict such as {{"name": "module:function"}}.'
            )
        for name, target in commands.items():
            if name in reserved_commands:
                self._print_error(f"registers the command {name!r}", "that name is already taken.")
            else:
                self.commands[name] = target

    @contextmanager
    def _isolate(self, failure_description: str) -> Iterator[None]:
        """Report an exception as a hint. Restore the streams, environment and working directory."""
        try:
            with chdir(os.curdir), self._apply_environment(), _redirect_stdout_to_stderr():
                yield
        except KeyboardInterrupt:
            raise
        except InvalidExtensionError as error:
            self._print_error(failure_description, str(error))
        except BaseException as error:
            self._print_error(failure_description, "".join(format_exception_only(error)).rstrip())

    @contextmanager
    def _apply_environment(self) -> Iterator[None]:
        """Keep the variables that the extension sets, as with `load_dotenv()`, private to it."""
        host_environment = _replace_environment(self._environment)
        try:
            yield
        finally:
            self._environment = _replace_environment(host_environment)

    def _print_error(self, failure_description: str, reason: str) -> None:
        print_hint(
            f"The extension {self.display_name} ({self.entry_point.value}) {failure_description}: "
            f"{reason}\nFix or uninstall that package."
        )


def _validate_hook_names(manager: PluginManager, module: object) -> None:
    hook_names = [caller.name for caller in manager.get_hookcallers(module) or ()]
    valid_names = ", ".join(name for name in vars(ExtensionHooks) if not name.startswith("_"))
    if not hook_names:
        raise InvalidExtensionError(f"it has no @hookimpl function. The hooks are: {valid_names}.")
    for name in hook_names:
        if hasattr(FinderHooks, name):
            raise InvalidExtensionError(
                f"{name} belongs in a module of the entry point group aoc_hooks.finders."
            )
        if not hasattr(ExtensionHooks, name):
            raise InvalidExtensionError(f"{name} is not an extension hook. Use: {valid_names}.")


def _validate_hook_functions(manager: PluginManager, module: object) -> None:
    """Reject a function whose body would not run when pluggy calls it."""
    for caller in manager.get_hookcallers(module) or ():
        for implementation in caller.get_hookimpls():
            function = implementation.function
            is_wrapper = implementation.wrapper or implementation.hookwrapper
            is_async = iscoroutinefunction(function) or isasyncgenfunction(function)
            if is_async or (isgeneratorfunction(function) and not is_wrapper):
                raise InvalidExtensionError(
                    f"{caller.name} must be a plain function, without `async` or `yield`."
                )


def _replace_environment(variables: Mapping[str, str]) -> dict[str, str]:
    """Make `os.environ` equal to `variables`, and return its previous content."""
    previous_variables = dict(os.environ)
    for name in previous_variables.keys() - variables.keys():
        del os.environ[name]
    os.environ.update(variables.items() - previous_variables.items())
    return previous_variables


def detach_stdout() -> None:
    """Send all further output to stderr, such as that of a thread or an `atexit` function."""
    sys.stdout.flush()
    os.dup2(STDERR_DESCRIPTOR, STDOUT_DESCRIPTOR)


@contextmanager
def _redirect_stdout_to_stderr() -> Iterator[None]:
    """Redirect the descriptor too, which child processes inherit, so that `--json` stays valid."""
    original_stream = sys.stdout
    saved_descriptor = os.dup(STDOUT_DESCRIPTOR)
    detach_stdout()
    # A separate stream, which stays open: the extension may keep it for logging, or close it.
    stream = open(STDERR_DESCRIPTOR, "w", 1, "utf-8", "backslashreplace", closefd=False)  # noqa: SIM115
    try:
        with redirect_stdout(stream), redirect_stderr(stream):
            yield
    finally:
        with suppress(ValueError):  # it is closed or detached
            stream.flush()
        original_stream.flush()
        os.dup2(saved_descriptor, STDOUT_DESCRIPTOR)
        os.close(saved_descriptor)
