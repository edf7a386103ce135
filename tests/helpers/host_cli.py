"""`aoc` with real workers, and the test process as its host process, which saves the start-up."""

import io
import os
import sys
import time
from contextlib import chdir, redirect_stderr, redirect_stdout
from subprocess import CompletedProcess
from unittest.mock import patch

import pytest

from aoc_hooks.cli.app import build_app, run_app
from aoc_hooks.extensions.site import client
from aoc_hooks.workers.launcher import Launcher
from helpers.workspace import CliResult


def call_aoc(workspace, command_line):
    """Run a command as `workspace.run_aoc` does, but without stdin and the request throttle."""
    arguments = command_line.split()
    stdout, stderr = io.TextIOWrapper(io.BytesIO()), io.TextIOWrapper(io.BytesIO())
    get_real_time, clock_shift = time.time, float(workspace.env.get("TEST_CLOCK_SHIFT", 0))
    with (
        patch.dict(os.environ, workspace.env, clear=True),
        patch.object(sys, "argv", ["aoc", *arguments]),
        patch.object(time, "time", lambda: get_real_time() + clock_shift),
        patch.object(client, "THROTTLE_WINDOW_SECONDS", 0),
        patch("gc.freeze"),
        chdir(workspace.root),
        redirect_stdout(stdout),
        redirect_stderr(stderr),
        pytest.raises(SystemExit) as exit_info,
    ):
        run_app(build_app(arguments), Launcher())
    outputs = [stream.detach().getvalue() for stream in (stdout, stderr)]
    return CliResult(CompletedProcess(arguments, exit_info.value.code, *outputs))
