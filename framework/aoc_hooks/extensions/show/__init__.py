"""`aoc show`: plays a plugin's frames."""

from aoc_hooks import hookimpl


@hookimpl
def register_commands() -> dict[str, str]:
    return {
        "show": f"{__name__}.command:show_frames",
    }
