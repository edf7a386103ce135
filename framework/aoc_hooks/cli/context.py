"""Opening a session from the options of the running command."""

from pathlib import Path

from typer import Context

from aoc_hooks.session import Session, SessionOptions


def open_session(context: Context) -> Session:
    """Open the workspace that `--workspace` names, with the launcher that `main` has started."""
    params = context.params
    options = SessionOptions(
        as_json=bool(params.get("as_json")),
        verbose=bool(params.get("verbose")),
        jobs=params.get("jobs"),
    )
    directory = Path(params["workspace"]) if params["workspace"] else None
    return Session(directory, context.obj, options)
