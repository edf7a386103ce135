"""The workspace for tests/windows, which runs without conftest.py."""

from helpers.workspace import TemporaryWorkspace


def create_workspace(directory):
    """Return a workspace with its own cache and account state. platformdirs ignores HOME here."""
    workspace = TemporaryWorkspace(directory)
    workspace.env["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = str(workspace.home)
    return workspace
