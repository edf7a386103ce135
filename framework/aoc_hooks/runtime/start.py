"""The entry script of a worker's interpreter. It makes `aoc_hooks` importable."""

import os
import sys


def import_host_package() -> None:
    """Import `aoc_hooks`, but keep the host's site-packages off sys.path.

    The packages there could shadow those of the project interpreter.
    """
    package_directory = os.path.dirname(os.path.dirname(__file__))
    if sys.version_info >= (3, 15):
        sys.path.insert(0, os.path.dirname(package_directory))
        __import__("aoc_hooks")
        del sys.path[0]
    else:  # the package's __init__.py uses syntax of Python 3.15
        package = sys.modules["aoc_hooks"] = type(sys)("aoc_hooks")
        package.__path__ = [package_directory]


if __name__ == "__main__":
    if sys.version_info < (3, 9):
        sys.exit("This is Python " + sys.version.split()[0] + ". Solvers require 3.9 or later.")
    if not getattr(sys.flags, "safe_path", False):
        del sys.path[0]  # this script's directory
    import_host_package()
    from aoc_hooks.runtime.worker import main

    main()
elif __name__ == "__mp_main__":  # a child process that a plugin started with multiprocessing
    import_host_package()
    from aoc_hooks.runtime.libraries import HostPackageFinder

    with HostPackageFinder():
        __import__("aoc_hooks.hookspecs")
