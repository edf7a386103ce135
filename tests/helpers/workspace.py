"""A temporary workspace, and the real `aoc` command running in it."""

import json
import os
import re
import subprocess
import sys
import time
from datetime import datetime
from pathlib import Path
from textwrap import dedent

CHECKOUT = Path(__file__).parents[2]
ON_WINDOWS = sys.platform == "win32"
AOC = [sys.executable, "-m", "aoc_hooks"] if ON_WINDOWS else [Path(sys.executable).with_name("aoc")]
OCTOPUS_GRID = (
    "5483143223\n2745854711\n5264556173\n6141336146\n6357385478\n"
    "4167524645\n2176841721\n6882881134\n4846848554\n5283751526\n"
)
IMPORTS = "import os, sys, time\nfrom aoc_hooks import hookimpl, InputError, NoAnswer\n"
TIMEOUT_SECONDS = 60
EXCLUDED_VARIABLE_PREFIXES = (
    *("AOC_", "XDG_", "NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES", "PYT", "PIP_"),
    *("VIRTUAL_ENV", "CONDA_", "HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy"),
)
# In the checkout or in an installed wheel. The bundled plugins are solvers, whose frames are shown.
FRAMEWORK_FRAME_PATTERN = re.compile(r'File "[^"]*[/\\]aoc_hooks[/\\](?!bundled)')


def build_plugin_source(part1="return len(data)", part2="return len(data) * 2", preamble=""):
    """Return the source of a plugin with these function bodies. None omits a part."""
    source = IMPORTS + dedent(preamble)
    for name, body in (("part1", part1), ("part2", part2)):
        if body:
            lines = "".join(f"    {line}\n" for line in dedent(body).strip().splitlines())
            source += f"\n@hookimpl\ndef {name}(data):\n{lines}"
    return source


def build_examples_yaml(text="abc", **answers):
    return f"examples:\n  - input: {text}\n" + "".join(
        f"    {key}: {value}\n" for key, value in answers.items()
    )


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, f"{condition} was still false after {TIMEOUT_SECONDS} s"
        time.sleep(0.01)
    return value


class CliResult:
    def __init__(self, process):
        self.exit_code, self.stdout, self.stderr = (
            process.returncode,
            process.stdout.decode(),
            process.stderr.decode(),
        )
        self.output = self.stdout + self.stderr
        assert not FRAMEWORK_FRAME_PATTERN.search(self.output), (
            f"framework traceback:\n{self.output}"
        )

    def __repr__(self):
        return f"exit {self.exit_code}\n{self.output}"

    @property
    def json(self):
        return json.loads(self.stdout)

    def get_columns(self, *keys):
        rows = [tuple(result[key] for key in keys) for result in self.json["results"]]
        return rows if len(keys) > 1 else [row[0] for row in rows]


class TemporaryWorkspace:
    def __init__(self, directory):
        self.root, self.home = directory / "work", directory / "home"
        self.terminals = []
        self.root.mkdir()
        self.home.mkdir()
        inherited_variables = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(EXCLUDED_VARIABLE_PREFIXES)
        }
        self.env = inherited_variables | {
            "HOME": str(self.home),
            "PYTHONPATH": str(Path(__file__).parent / "startup"),
            "TERM": "xterm-256color",
        }

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def read(self, name):
        return (self.root / name).read_text(encoding="utf-8")

    def write_plugin(self, source=None, examples=None, input=None, name="aoc_2020_01"):
        self.write(
            f"plugins/{name}/__init__.py", build_plugin_source() if source is None else source
        )
        if examples is not None:
            self.write(f"plugins/{name}/examples.yaml", examples)
        if input is not None:
            self.write(f"inputs/{name[4:8]}/{name[9:11]}.txt", input)

    def install_module(self, name, source, entry_point_group):
        """Install a distribution of one module, for the commands that run in this workspace."""
        self.write(f"../home/site/{name}.py", source)
        metadata_directory = f"../home/site/{name}-1.dist-info"
        self.write(f"{metadata_directory}/METADATA", f"Name: {name}\nVersion: 1\n")
        entry_points = f"[{entry_point_group}]\n{name} = {name}\n"
        self.write(f"{metadata_directory}/entry_points.txt", entry_points)
        self.env["PYTHONPATH"] += f"{os.pathsep}{self.home / 'site'}"

    def set_clock(self, iso_time):
        offset_seconds = datetime.fromisoformat(iso_time).timestamp() - time.time()
        self.env["TEST_CLOCK_SHIFT"] = str(offset_seconds)

    def run(self, command, stdin=b"", cwd=""):
        options = {"cwd": self.root / cwd, "env": self.env, "timeout": TIMEOUT_SECONDS * 2}
        return CliResult(subprocess.run(command, input=stdin, capture_output=True, **options))

    def run_aoc(self, line, *extra_arguments, **options):
        return self.run([*AOC, *line.split(), *extra_arguments], **options)

    def start_aoc(self, line, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
        pipes.setdefault("stdin", subprocess.PIPE)
        return subprocess.Popen([*AOC, *line.split()], cwd=self.root, env=self.env, **pipes)

    def open_terminal(self, line):
        from helpers.terminal import Terminal  # Windows has no pseudo-terminals

        terminal = Terminal(self, [*AOC, *line.split()], TIMEOUT_SECONDS)
        self.terminals.append(terminal)
        return terminal

    def close(self):
        for terminal in self.terminals:
            terminal.close()
