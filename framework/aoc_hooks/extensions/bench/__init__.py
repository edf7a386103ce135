"""`aoc bench`: measures the execution time of solvers."""

from aoc_hooks import hookimpl


@hookimpl
def register_commands() -> dict[str, str]:
    return {
        "bench": f"{__name__}.command:benchmark_solvers",
    }
