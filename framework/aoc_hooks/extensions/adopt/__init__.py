"""`aoc adopt`: infers the `scripts:` entries of an existing repository."""

from aoc_hooks import hookimpl


@hookimpl
def register_commands() -> dict[str, str]:
    return {"adopt": f"{__name__}.command:adopt_scripts"}
