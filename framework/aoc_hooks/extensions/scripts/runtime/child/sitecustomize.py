"""Imported at start-up, through PYTHONPATH, by each Python process that a script starts."""

import os
import sys


def _install_guards() -> None:
    own_directory = os.path.dirname(__file__)
    sys.path[:] = [directory for directory in sys.path if directory != own_directory]
    own_module = sys.modules.pop(__name__)
    try:
        __import__(__name__)  # the sitecustomize module that this file shadows
    except ImportError:
        sys.modules[__name__] = own_module
    if sys.version_info >= (3, 9):
        start_path = os.path.normpath(os.path.join(own_directory, "../../../../runtime/start.py"))
        namespace = {"__name__": "start", "__file__": start_path}
        with open(start_path, "rb") as file:
            exec(compile(file.read(), start_path, "exec"), namespace)
        namespace["import_host_package"]()  # type: ignore[operator]
        from aoc_hooks.runtime.libraries import import_host_module

        import_host_module("aoc_hooks.extensions.scripts.runtime.guards").install_child_guards()


_install_guards()
