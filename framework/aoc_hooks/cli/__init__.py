"""The command line: the application, its shared options and the core commands."""

from aoc_hooks import hookimpl


@hookimpl
def register_commands() -> dict[str, str]:
    return {
        "run": f"{__name__}.run:run_solvers",
        "check": f"{__name__}.check:check_examples",
        "record": f"{__name__}.record:record_answers",
        "list": f"{__name__}.list:list_solvers",
        "new": f"{__name__}.new:create_solver",
    }
