"""`aoc`, `aoc-hooks` and `python -m aoc_hooks`."""

import gc
import os
import sys

lazy from aoc_hooks.cli.app import build_app, run_app
lazy from aoc_hooks.workers.launcher import Launcher

COMMANDS_WITH_WORKERS = {"run", "check", "record", "bench", "start", "submit"}


def main() -> None:
    _open_closed_streams()
    gc.disable()  # until a command begins: imports create no garbage
    try:
        launcher = Launcher()
        if COMMANDS_WITH_WORKERS.intersection(sys.argv[1:2]):
            launcher.start_early()
        app = build_app(sys.argv[1:])
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        sys.exit(130)
    run_app(app, launcher)


def _open_closed_streams() -> None:
    """Open a stream that is closed, as in `aoc run >&-`, so that no pipe gets its descriptor."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115


if __name__ == "__main__":
    if not sys.flags.safe_path:
        del sys.path[0]  # the current directory, which `aoc` does not import from either
    main()
