"""Building the typer application from the registered commands, and running it."""

import gc
import io
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from importlib import import_module
from typing import Annotated
lazy from importlib.metadata import version

import typer

from aoc_hooks.cli.options import WorkspaceDirectory
from aoc_hooks.errors import UsageError
from aoc_hooks.interrupts import STOP_SIGNALS, override_signal_handler
from aoc_hooks.plugin_manager import collect_builtin_commands, load_extension_packages
from aoc_hooks.reporting.terminal import print_hint, print_line, status_line
from aoc_hooks.session import default_workspace_directory
from aoc_hooks.workers.launcher import Launcher


def _print_version(is_requested: bool) -> None:
    if not is_requested:
        return
    print_line(f"aoc-hooks {version('aoc-hooks')}")
    for package in load_extension_packages():
        print_line(f"  extension: {package.display_name} ({package.entry_point.value})")
    raise typer.Exit


def apply_global_options(
    context: typer.Context,
    workspace: WorkspaceDirectory = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """Run Advent of Code solvers, after checking them against their examples.

    \b
    aoc run --day 11   a puzzle that ships with aoc-hooks
    aoc start 3        solve your own, from the countdown to both stars
    aoc adopt          add the solutions that you already have
    aoc run --all      check every solver again
    """
    if workspace:
        context.default_map = {context.invoked_subcommand or "": {"workspace": workspace}}
        default_workspace_directory.set(workspace)
    gc.freeze()
    gc.enable()


def build_app(arguments: Sequence[str]) -> typer.Typer:
    """Create the application. If `arguments` name a built-in command, import only that one."""
    # Rich help is slow to import, and Rich tracebacks can show the session token among the locals.
    app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.callback()(apply_global_options)
    builtin_commands = collect_builtin_commands()
    requested_name = _find_command_name(arguments)
    if requested_name in builtin_commands:
        app.command(requested_name)(_import_function(builtin_commands[requested_name]))
        return app
    for name, target in builtin_commands.items():
        app.command(name)(_import_function(target))
    for package in load_extension_packages():
        for name in package.commands:
            if function := package.import_command(name):
                app.command(name)(function)
    return app


def _import_function(target: str) -> Callable[..., object]:
    """Import `module:function`. `pkgutil.resolve_name` would add 5 ms to the start-up."""
    module_name, _, function_name = target.partition(":")
    function: Callable[..., object] = getattr(import_module(module_name), function_name)
    return function


def _find_command_name(arguments: Sequence[str]) -> str:
    """Return the first argument after a leading `--workspace DIR`."""
    match arguments:
        case ["--workspace", _, name, *_]:
            return name
        case [option, name, *_] if option.startswith("--workspace="):
            return name
    return next(iter(arguments), "")


def _raise_interrupt(signal_number: int, frame: object) -> None:
    raise KeyboardInterrupt


def run_app(app: typer.Typer, launcher: Launcher) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    with ExitStack() as on_exit:
        on_exit.callback(gc.freeze)  # skips the garbage collection at exit
        on_exit.callback(launcher.close)
        on_exit.callback(status_line.clear)
        for signal_number in STOP_SIGNALS:  # every stop signal must restore the terminal
            on_exit.enter_context(override_signal_handler(signal_number, _raise_interrupt))
        try:
            app(obj=launcher)
        except UsageError as error:
            print_hint(str(error))
            sys.exit(error.exit_code)
        except OSError as error:  # such as a limit on processes or open files
            print_hint(str(error))
            sys.exit(UsageError.exit_code)
