"""A whole archive of scripts, against their own CPU time and against aocd's runner."""

import json
import os
import random
import shutil
import subprocess
import time
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from aocd_runner import create_aocd_task
from measurement import (
    Seconds,
    format_cost_row,
    format_row,
    format_speedup_row,
    measure_interleaved,
    measure_seconds,
    with_setup,
)
from workspaces import PUZZLES, SCRIPTS_CONFIG, write_script, write_scripts

from aoc_hooks.reporting.formatting import format_duration
from aoc_hooks.session import Session
from aoc_hooks.workspace.puzzle_data import PuzzleData

SCRIPT_RUNNER_PATH = Path(__file__).with_name("script_runner.py")
# A day's CPU seconds by percentile, from a public archive of 72 days.
SECONDS_BY_PERCENTILE = {0: 0.001, 10: 0.003, 25: 0.006, 50: 0.015, 75: 0.09, 90: 1, 100: 5}
SEARCH_FUNCTION = """
def search(numbers, step_count):
    seen, state, best = {}, 1, 0
    for step in range(step_count):
        state = (state * 31 + numbers[step % len(numbers)]) % 100_003
        key = state & 255, step & 15
        seen[key] = seen.get(key, 0) + 1
        best = max(best, state - step)
    return state + len(seen), best
"""
SCRIPT_MAIN = """
first, second = search([int(line) for line in open("input.txt")], {step_count})
print("Part 1:", first)
print("Part 2:", second)
"""
# Of 1,919 days in 42 public repositories, 7% import a heavy library, nearly always NumPy.
LIBRARY_USES = [
    *["import numpy as np\nassert np.arange(9).sum() == 36\n"] * 8,
    "import networkx as nx\nassert nx.has_path(nx.path_graph(9), 0, 8)\n",
    "import sympy\nassert sympy.solve('x - 1') == [1]\n",
]


def compute_percentile_seconds(percentile):
    for (low, low_seconds), (high, high_seconds) in pairwise(SECONDS_BY_PERCENTILE.items()):
        if percentile <= high:
            fraction = (percentile - low) / (high - low)
            return low_seconds * (high_seconds / low_seconds) ** fraction
    raise ValueError(f"percentile {percentile} is over 100")


def measure_steps_per_second():
    namespace = {}
    exec(SEARCH_FUNCTION, namespace)
    start_time = time.process_time()
    namespace["search"]([1, 2, 3], 10**6)
    return 10**6 / (time.process_time() - start_time)


def write_generated_archive(workspace, harness):
    rng = random.Random(2027)
    puzzles = PUZZLES[: harness.select_size(100, 4)]
    text = "".join(f"{rng.randrange(10**6)}\n" for _ in range(1000))
    durations = [compute_percentile_seconds(index + 0.5) for index in range(len(puzzles))]
    library_uses = [*LIBRARY_USES, *[""] * len(puzzles)][: len(puzzles)]
    rng.shuffle(durations)
    rng.shuffle(library_uses)
    steps_per_second = measure_steps_per_second()
    workspace.write("config.yaml", SCRIPTS_CONFIG)
    for puzzle, seconds, library_use in zip(puzzles, durations, library_uses, strict=True):
        main = SCRIPT_MAIN.format(step_count=int(seconds * steps_per_second))
        write_script(workspace, *puzzle, library_use + SEARCH_FUNCTION + main, text)
    harness.create_task(workspace, "record --all")()


def copy_archive(workspace, harness):
    shutil.copytree(
        harness.arguments.archive,
        workspace.root,
        ignore=shutil.ignore_patterns(".git", ".venv", "venv"),
        dirs_exist_ok=True,
    )
    for name in (".venv", "venv"):
        if (environment := harness.arguments.archive / name).exists():
            (workspace.root / name).symlink_to(environment)


def find_solver_python(harness, session):
    root, python_node = session.workspace.root, session.workspace.config.python
    if python_node:
        return shutil.which(root / python_node.value) or python_node.value
    environments = [root / ".venv", root / "venv", harness.environment]
    return next(filter(Path.exists, environments)) / "bin/python"


def write_manifest(workspace, session, python):
    """Write the manifest for script_runner.py, and return its entries by puzzle."""
    entries = {}
    for solver in session.registry.local_solvers:
        data = PuzzleData(session.workspace, solver.puzzle)
        if data.personal_input_path.exists() and solver.puzzle not in session.workspace.config.slow:
            stored_answers = data.get_personal_answers().values()
            entries[solver.puzzle] = {
                "scripts": list(map(str, solver.list_source_files())),
                "input": str(data.personal_input_path),
                # aocd truncates an answer to 60 characters.
                "answers": [(stored.expected or "unknown")[:60] for stored in stored_answers],
            }
    site_code = "import site; print(*site.getsitepackages(), sep='\\n')"
    library_directories = subprocess.check_output([python, "-c", site_code], text=True)
    manifest = {
        "library_directories": library_directories.splitlines(),
        "puzzles": {f"{year}/{day}": entry for (year, day), entry in entries.items()},
    }
    (workspace.home / "manifest.json").write_text(json.dumps(manifest))
    return entries


def benchmark_archive(harness):
    """Time the generated archive, or a copy of the workspace that `--archive` names."""
    populate = copy_archive if harness.arguments.archive else write_generated_archive
    workspace = harness.get_workspace("archive", populate, harness)
    session = Session(workspace.root)
    python = find_solver_python(harness, session)
    entries = write_manifest(workspace, session, python)
    cpu_seconds_path = workspace.home / "cpu_seconds.json"

    def measure_ideal_seconds():
        subprocess.run([python, SCRIPT_RUNNER_PATH], env=workspace.env, check=True)
        cpu_seconds = json.loads(cpu_seconds_path.read_text())
        return Seconds(sum(cpu_seconds.values()) / os.process_cpu_count())

    def edit_quick_day():
        """Append a comment to the solver at the first quartile of CPU time."""
        cpu_seconds = json.loads(cpu_seconds_path.read_text())
        key = sorted(cpu_seconds, key=cpu_seconds.get)[len(cpu_seconds) // 4]
        with Path(entries[tuple(map(int, key.split("/")))]["scripts"][0]).open("a") as file:
            file.write("\n# edited\n")

    puzzles = {
        puzzle: (Path(entry["input"]).read_text(), entry["answers"])
        for puzzle, entry in entries.items()
    }
    run_aocd = create_aocd_task(harness, workspace, SCRIPT_RUNNER_PATH.read_text(), puzzles)
    run_all = harness.create_task(workspace, "run --all")
    run_changed = harness.create_task(workspace, "run --all --changed")
    run_changed()  # stores the dependencies, and the durations that order the next run

    if not (harness.is_forked or cpu_seconds_path.exists()):
        measure_ideal_seconds()  # `edit_quick_day` needs its output

    # The slowest side runs once, between the runs of the others.
    tasks = [run_all, measure_ideal_seconds] if harness.is_forked else [run_all]
    round_count = harness.select_size(2 if harness.is_forked else 1)
    before = measure_interleaved(round_count, *tasks)
    aocd_seconds = measure_seconds(run_aocd)
    [changed_seconds] = measure_interleaved(
        harness.select_size(5), with_setup(edit_quick_day, run_changed)
    )
    after = measure_interleaved(round_count, *tasks)
    seconds, *ideal_seconds = map(fmean, zip(before, after, strict=True))

    label = f"run --all, {len(entries)} days"
    if harness.is_forked:
        yield format_cost_row(f"{label}, against CPU time per core", seconds, *ideal_seconds, 1.15)
    minimum_speedup = None if harness.is_forked else 3
    yield format_speedup_row(f"{label}, against aocd", seconds, aocd_seconds, minimum_speedup)
    label = "--changed after editing one quick day, against aocd"
    yield format_speedup_row(label, changed_seconds, aocd_seconds, 20)


def benchmark_preloading(harness):
    """Time trivial scripts after one that imports heavy libraries, and after a trivial one.

    With one job, subtracting a run of the first script alone leaves the cost of the others.
    """
    script_count = harness.select_size(95, 20)
    tasks = []
    for name, imports in (("heavy", "import networkx, scipy.optimize, sympy"), ("trivial", "")):
        for count in (script_count + 1, 1):
            workspace = harness.get_workspace(f"{name}_{count}", write_scripts, count, imports)
            tasks.append(harness.create_task(workspace, "run --all --jobs 1"))
    round_count = harness.select_size(3 if harness.is_forked else 1)
    heavy_all, heavy_only, trivial_all, trivial_only = measure_interleaved(round_count, *tasks)
    label = f"{script_count} trivial scripts after a heavy one, against alone"
    yield format_cost_row(label, heavy_all - heavy_only, trivial_all - trivial_only, 1.3)
    summary = f"{format_duration(heavy_all)} and {format_duration(trivial_all)}"
    yield format_row("the whole commands, with one job", summary)
