"""`aoc status`: the stars of each year. It reads the workspace through the public API only."""

from aoc_hooks import hookimpl


@hookimpl
def register_commands() -> dict[str, str]:
    return {"status": f"{__name__}.command:show_status"}
