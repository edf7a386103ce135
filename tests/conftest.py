import re
import signal

import pytest
from hypothesis import settings

import helpers.startup.offline  # noqa: F401
from aoc_hooks.interrupts import STOP_SIGNALS
from helpers.fake_site import TOKEN, FakeSite
from helpers.scripts import write_script_puzzle
from helpers.workspace import TemporaryWorkspace

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure():
    """Replace SIG_IGN, as set by nohup, by a no-op handler, which a child does not inherit."""
    for signal_number in STOP_SIGNALS:
        if signal.getsignal(signal_number) is signal.SIG_IGN:
            signal.signal(signal_number, lambda signal_number, frame: None)


@pytest.fixture
def workspace(tmp_path):
    temporary_workspace = TemporaryWorkspace(tmp_path)
    yield temporary_workspace
    temporary_workspace.close()


@pytest.fixture
def script_workspace(workspace):
    return write_script_puzzle(workspace)


@pytest.fixture(params=["fork", "spawn"])
def start_method(request, workspace):
    """Run the test with forked workers, and again with spawned workers."""
    workspace.env["AOC_WORKERS"] = request.param
    return request.param


@pytest.fixture
def site(workspace, httpserver):
    """Serve the fake site, with `workspace` logged in to it and set to 2020."""
    fake = FakeSite()
    httpserver.expect_request(re.compile("/")).respond_with_handler(fake)
    workspace.env |= {"AOC_URL": httpserver.url_for("/"), "AOC_SESSION": TOKEN}
    if not (workspace.root / "config.yaml").exists():
        workspace.write("config.yaml", "year: 2020\n")
    yield fake
    files = [path for path in workspace.root.rglob("*") if path.is_file()]
    assert [path for path in files if TOKEN.encode() in path.read_bytes()] == []
