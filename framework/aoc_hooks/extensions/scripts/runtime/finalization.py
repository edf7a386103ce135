"""Skips the parts of the interpreter's finalization that a script cannot observe.

Finalization writes to every module, type and interned string. In a forked worker, that copies
most of the fork server's memory: about 90 ms once SciPy and SymPy are preloaded, even for a
script that imports neither.
"""

from __future__ import annotations

import _io
import gc
import sys

from aoc_hooks.runtime.libraries import PRELOADABLE_PACKAGES, pop_modules

IS_CPYTHON = sys.implementation.name == "cpython"

exit_process = None
if sys.platform == "linux" and IS_CPYTHON:  # the fork server imports ctypes once for all workers
    try:
        import ctypes
    except ImportError:  # Python was built without libffi
        pass
    else:
        exit_process = ctypes.pythonapi.exit  # unlike os._exit, this flushes C libraries' output


def shorten_finalization(worker_module_names: list[str]) -> None:
    """Arrange a fast exit with status 0. Call this from the last `atexit` function.

    `worker_module_names` are the modules that were loaded before the script started.
    """
    if exit_process:
        # Python does not clear the modules that are absent from sys.modules and still referenced.
        retained_modules = pop_modules(PRELOADABLE_PACKAGES)
        for name in worker_module_names:
            if name in sys.modules and name not in ("__main__", "builtins", "sys"):
                retained_modules[name] = sys.modules.pop(name)
        vars(sys)["aoc_exit_trigger"] = _ExitTrigger([retained_modules, *sys.meta_path])
    elif IS_CPYTHON and PRELOADABLE_PACKAGES.intersection(sys.modules):
        from ctypes import py_object, pythonapi

        pythonapi.Py_IncRef(py_object(pop_modules(PRELOADABLE_PACKAGES)))


class _ExitTrigger:
    """Exits when Python clears `sys`, which it does after finalizing all other modules."""

    def __init__(self, retained_objects: list[object]) -> None:
        self.retained_objects = retained_objects
        self.output_streams = [sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__]

    def __del__(self) -> None:
        gc.collect()
        # A retained module, such as SymPy with its cache, may still refer to the script's files.
        objects = reversed(gc.get_objects())  # a wrapper is newer than the file that it wraps
        streams = [value for value in objects if issubclass(type(value), _io._IOBase)]
        for method_name, targets in (("flush", self.output_streams + streams), ("close", streams)):
            for stream in targets:
                try:
                    getattr(stream, method_name)()
                except Exception:  # it is closed, or the script replaced it with another object
                    continue
        if exit_process:
            exit_process(0)
