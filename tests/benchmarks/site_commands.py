"""The site's commands, against the tests' server on the loopback interface."""

import logging
import re
import shutil
from contextlib import contextmanager

from measurement import with_setup
from pytest_httpserver import HTTPServer
from workspaces import SMALL_PLUGIN

from helpers.fake_site import TOKEN, FakeSite


@contextmanager
def serve_fake_site():
    """Yield the site and its URL."""
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    site = FakeSite()
    with HTTPServer(host="127.0.0.1") as server:
        server.expect_request(re.compile("/")).respond_with_handler(site)
        yield site, server.url_for("/")


def create_site_tasks(harness, workspace, site, url):
    """Return the tasks by label. They use 2025/1, which no other benchmark solves."""
    state_directory = workspace.home / "state"
    workspace.env |= {"AOC_URL": url, "XDG_STATE_HOME": str(state_directory)}

    def reset_puzzle():
        """Restore the state before the first request, which also means no throttling delay."""
        site.stars = 0
        for name in ("inputs/2025", "answers/2025", "examples/2025", "plugins/aoc_2025_01"):
            shutil.rmtree(workspace.root / name, ignore_errors=True)
        shutil.rmtree(state_directory, ignore_errors=True)
        workspace.write_plugin(SMALL_PLUGIN, name="aoc_2025_01")

    def reset_and_write_input():
        reset_puzzle()
        workspace.write("inputs/2025/01.txt", site.input)

    return {
        "login": harness.create_task(workspace, "login", stdin=TOKEN.encode()),
        "fetch": with_setup(reset_puzzle, harness.create_task(workspace, "fetch 2025/1")),
        "read, already fetched": harness.create_task(workspace, "read 2025/1"),
        "submit": with_setup(
            reset_and_write_input, harness.create_task(workspace, "submit 2025/1")
        ),
    }
