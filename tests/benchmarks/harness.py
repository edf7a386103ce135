"""Creates benchmark workspaces, and runs commands in them from the installed environments."""

import subprocess
from contextlib import contextmanager, suppress
from functools import cached_property

import environments
import psutil

from helpers.workspace import CliResult, TemporaryWorkspace


class Harness:
    """Every process, including a peer's, runs under the tests' guard against network access."""

    def __init__(self, temporary_directory, arguments):
        self.temporary_directory = temporary_directory
        self.arguments = arguments
        self.start_method = "fork"
        self._workspaces = {}

    @cached_property
    def environment(self):
        return environments.install_checkout(self.arguments.cache)

    @cached_property
    def peer_environment(self):
        return environments.install_peers(self.arguments.cache)

    @cached_property
    def revision_environment(self):
        return environments.install_revision(self.arguments.cache, self.arguments.against)

    @property
    def is_forked(self):
        return self.start_method == "fork"

    def select_size(self, size, smoke_size=1):
        return smoke_size if self.arguments.smoke else size

    def get_workspace(self, name, populate=None, *populate_arguments):
        """Return the workspace `name`. On first use, create it and pass it to `populate`."""
        if name not in self._workspaces:
            directory = self.temporary_directory / name
            directory.mkdir()
            self._workspaces[name] = TemporaryWorkspace(directory)
            if populate:
                populate(self._workspaces[name], *populate_arguments)
        workspace = self._workspaces[name]
        workspace.env["AOC_WORKERS"] = self.start_method
        return workspace

    def create_task(self, workspace, line, program="aoc", environment=None, exit_code=0, stdin=b""):
        """Return a function that runs the command `line`, and checks its exit code."""
        command = [(environment or self.environment) / "bin" / program, *line.split()]

        def run_command():
            process = subprocess.run(
                command, input=stdin, capture_output=True, cwd=workspace.root, env=workspace.env
            )
            assert process.returncode == exit_code, f"{command}: {CliResult(process)}"

        return run_command

    @contextmanager
    def start_aoc(self, workspace, line, stdout=subprocess.PIPE, environment=None):
        """Yield the running command, and terminate it on exit."""
        with psutil.Popen(
            [(environment or self.environment) / "bin/aoc", *line.split()],
            cwd=workspace.root,
            env=workspace.env,
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=subprocess.DEVNULL,
            text=True,
        ) as process:
            try:
                yield process
            finally:
                if process.poll() is None:
                    process.terminate()

    def measure_peak_megabytes(self, workspace, line):
        """Sample the memory of a command and its workers, counting shared pages once."""
        peak_bytes = 0
        with self.start_aoc(workspace, line, subprocess.DEVNULL) as process:
            while process.poll() is None:
                with suppress(psutil.Error):
                    processes = [process, *process.children(recursive=True)]
                    total_bytes = sum(member.memory_full_info().pss for member in processes)
                    peak_bytes = max(peak_bytes, total_bytes)
        assert process.returncode == 0, line
        return round(peak_bytes / 1e6)


def read_until(process, text):
    """Consume the process's stdout up to the first line that contains `text`."""
    assert any(text in line for line in process.stdout), f"the output ended before {text!r}"
