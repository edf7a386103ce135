"""Whole commands, on solvers that take almost no time."""

import shutil
from functools import partial
from itertools import count

from aocd_runner import create_aocd_task
from harness import read_until
from measurement import (
    format_cost_row,
    format_row,
    format_speedup_row,
    measure_interleaved,
    measure_seconds,
    with_setup,
)
from site_commands import create_site_tasks, serve_fake_site
from workspaces import (
    ANSWERS,
    INPUT,
    MAX_EXPRESSION,
    PUZZLES,
    RUN_FIRST_DAY,
    SUM_EXPRESSION,
    write_day_packages,
    write_script,
    write_scripts,
    write_unadopted_repository,
    write_year_packages,
)

from aoc_hooks.reporting.formatting import format_duration
from helpers.workspace import build_plugin_source

EMPTY_TYPER_APP = """\
import typer

app = typer.Typer(rich_markup_mode=None, pretty_exceptions_enable=False)
app.command()(lambda: None)
app()
"""
AOCD_ENTRY_POINT = f"def solve(year, day, data):\n    return {SUM_EXPRESSION}, {MAX_EXPRESSION}"
SMALL_SOLVER_COUNT = 2
PLUGIN_NUMBERS = count()


def get_plugin_workspace(harness, solver_count, name="plugins"):
    return harness.get_workspace(f"{name}_{solver_count}", write_day_packages, solver_count)


def create_small_aocd_task(harness, workspace, day_count):
    puzzles = dict.fromkeys(PUZZLES[:day_count], (INPUT, ANSWERS))
    return create_aocd_task(harness, workspace, AOCD_ENTRY_POINT, puzzles)


def benchmark_startup(harness):
    round_count = harness.select_size(15)
    empty_workspace = harness.get_workspace("empty")
    empty_workspace.write("app.py", EMPTY_TYPER_APP)
    seconds = measure_interleaved(
        round_count,
        harness.create_task(empty_workspace, "run --day 11"),
        harness.create_task(empty_workspace, "app.py", "python"),
    )
    yield format_cost_row("run --day 11, against an empty typer application", *seconds, 1.5)

    workspace = get_plugin_workspace(harness, SMALL_SOLVER_COUNT)
    harness.create_task(workspace, "record --all")()
    seconds = measure_interleaved(
        round_count,
        harness.create_task(workspace, RUN_FIRST_DAY),
        create_small_aocd_task(harness, workspace, day_count=1),
    )
    yield format_speedup_row("one small day, against aocd", *seconds, 3)


def benchmark_batches(harness):
    """Time the commands that run every solver."""
    day_count = harness.select_size(250, 4)
    workspace = get_plugin_workspace(harness, day_count)
    small_workspace = get_plugin_workspace(harness, SMALL_SOLVER_COUNT)
    for label, line in (
        ("check", "check"),
        ("record --all", "record --all"),
        ("bench --budget 0, one year", "bench 2015 --budget 0"),
        ("run --all --changed, first run", "run --all --changed"),
    ):
        for directory in (workspace.home, small_workspace.home):
            shutil.rmtree(directory / ".cache", ignore_errors=True)
        tasks = [harness.create_task(side, line) for side in (workspace, small_workspace)]
        label = f"{label}, {day_count} days against {SMALL_SOLVER_COUNT}"
        yield format_cost_row(label, *measure_interleaved(1, *tasks))
    tasks = [harness.create_task(workspace, line) for line in ("run --all --changed", "list")]
    seconds = measure_interleaved(harness.select_size(7), *tasks)
    yield format_cost_row(f"--changed on {day_count} unchanged days, against list", *seconds, 2)

    day_count = harness.select_size(25, 3)
    workspace = get_plugin_workspace(harness, day_count, "year")
    run_aocd = create_small_aocd_task(harness, workspace, day_count)
    seconds = measure_interleaved(1, harness.create_task(workspace, "run --all"), run_aocd)
    yield format_speedup_row(f"run --all, {day_count} small days, against aocd", *seconds)

    workspace = harness.get_workspace("unrecorded_scripts", write_scripts, day_count)
    delete_answers = partial(shutil.rmtree, workspace.root / "answers", ignore_errors=True)
    tasks = [
        with_setup(delete_answers, harness.create_task(workspace, line))
        for line in ("record --all", "record --all --force")
    ]
    seconds = measure_interleaved(harness.select_size(3), *tasks)
    yield format_cost_row(f"record, {day_count} scripts, with and without control runs", *seconds)


def create_command_tasks(harness, workspace):
    """Return a task by label for each command that runs at most one puzzle."""
    create_task = partial(harness.create_task, workspace)
    selection = "2015/1 --plugin aoc_2015_01_v0"

    def create_plugin():
        create_task(f"new 2024/1 --name n{next(PLUGIN_NUMBERS)}")()

    def start_until_first_result():
        with harness.start_aoc(workspace, "start 2015/1") as process:
            return measure_seconds(partial(read_until, process, ANSWERS[0]))

    return {
        "--help": create_task("--help"),
        "run, one day": create_task(f"run {selection}"),
        "run --example": create_task(f"run {selection} --example 1"),
        "check, one day": create_task(f"check {selection}"),
        "record, one day": create_task(f"record {selection}"),
        "record --answer": create_task(f"record 2015/1 --part 1 --answer {ANSWERS[0]}"),
        "list": create_task("list"),
        "status": create_task("status"),
        "status --update": create_task("status --update README.md"),
        "show --limit 3": create_task(f"show {selection} --limit 3"),
        "bench --save, budget 0.1 s": create_task(f"bench {selection} --budget 0.1 --save a"),
        "bench --compare, budget 0.1 s": create_task(f"bench {selection} --budget 0.1 --compare a"),
        "start, logged out, to the first result": start_until_first_result,
        "new": create_plugin,
    }


def benchmark_commands(harness):
    """Time each command among 2,500 solvers, ten times a full archive, against among 2."""
    solver_counts = harness.select_size(2500, 5), SMALL_SOLVER_COUNT
    workspaces = [get_plugin_workspace(harness, size, "commands") for size in solver_counts]
    suffix = f", {solver_counts[0]} against {solver_counts[1]}"

    def measure_rows(large_tasks, small_tasks):
        for label, large_task in large_tasks.items():
            seconds = measure_interleaved(harness.select_size(3), large_task, small_tasks[label])
            yield format_cost_row(label + suffix, *seconds)

    for workspace in workspaces:
        shutil.rmtree(workspace.home / ".config", ignore_errors=True)  # logs out
    yield from measure_rows(*(create_command_tasks(harness, side) for side in workspaces))
    with serve_fake_site() as (site, url):
        yield from measure_rows(
            *(create_site_tasks(harness, side, site, url) for side in workspaces)
        )


def benchmark_discovery(harness):
    """Time how discovery grows with the number of solvers of each kind."""
    for kind, populate, solver_count in (
        ("days in year packages", write_year_packages, harness.select_size(2500, 30)),
        ("scripts", write_scripts, harness.select_size(250, 30)),
    ):
        sizes = solver_count, solver_count // 10, SMALL_SOLVER_COUNT
        workspaces = [
            harness.get_workspace(f"{populate.__name__}_{size}", populate, size) for size in sizes
        ]
        for label, line in (("run, one day", RUN_FIRST_DAY), ("list", "list")):
            tasks = [harness.create_task(workspace, line) for workspace in workspaces]
            seconds = measure_interleaved(harness.select_size(5), *tasks)
            yield format_row(
                f"{label}, {' / '.join(map(str, sizes))} {kind}",
                " / ".join(map(format_duration, seconds)),
            )

    tasks = []
    puzzle_counts = harness.select_size(250, 10), 5
    for size in puzzle_counts:
        workspace = harness.get_workspace(f"adopt_{size}", write_unadopted_repository, size)
        delete_config = partial((workspace.root / "config.yaml").unlink, missing_ok=True)
        tasks.append(with_setup(delete_config, harness.create_task(workspace, "adopt")))
    label = f"adopt, {20 * puzzle_counts[0]} files against {20 * puzzle_counts[1]}"
    yield format_cost_row(label, *measure_interleaved(harness.select_size(3), *tasks))

    day_count = harness.select_size(250, 4)
    workspace = get_plugin_workspace(harness, day_count)
    seconds = measure_seconds(harness.create_task(workspace, "--collect-only -q", "pytest"))
    yield format_row(f"pytest collection, {day_count} plugins", format_duration(seconds))
    workspace = harness.get_workspace("unrelated")
    workspace.write("test_sum.py", "def test_sum(): assert 1 + 1 == 2")
    tasks = [harness.create_task(workspace, line, "pytest") for line in ("", "-p no:aoc_hooks")]
    seconds = measure_interleaved(harness.select_size(7), *tasks)
    yield format_cost_row("an unrelated pytest run, with and without the plugin", *seconds)


def write_stress_solvers(workspace, scale):
    """Write one year for each stress case. `scale` is 1 for the full sizes."""
    write_scripts(workspace, 1)
    script = f"open('input.txt').read()\nfor n in range({int(10**5 * scale)}): print(n)"
    write_script(workspace, 2015, 1, script)
    busy_loop = f"""
        start_time = time.process_time()
        while time.process_time() < start_time + {scale}: pass
        return 1
    """
    workspace.write_plugin(build_plugin_source(busy_loop, busy_loop), None, "x", "aoc_2016_01")
    print_loop = f"for number in range({int(10**6 * scale)}): print(number)\nreturn 1"
    workspace.write_plugin(build_plugin_source(print_loop, None), None, "x", "aoc_2017_01")
    workspace.write_plugin(input=INPUT * int(10**8 * scale / len(INPUT)), name="aoc_2018_01")
    allocation = f"blocks.append(b'x' * {int(10**8 * scale)})\ntime.sleep(0.05)\nreturn 1"
    source = build_plugin_source(allocation, None, "blocks = []")
    for day in range(1, max(int(25 * scale), 2) + 1):
        workspace.write_plugin(source, input="x", name=f"aoc_2019_{day:02}")


def benchmark_stress_cases(harness):
    workspace = harness.get_workspace("stress", write_stress_solvers, harness.select_size(1, 0.01))
    for label, line, exit_code in (
        ("a script that prints 100,000 lines", "run 2015/1", 1),  # its output is ambiguous
        ("two parts of 1 s each", "run 2016/1", 0),
        ("a plugin that prints 1,000,000 lines", "run 2017/1", 0),
    ):
        seconds = measure_seconds(harness.create_task(workspace, line, exit_code=exit_code))
        yield format_row(label, format_duration(seconds))
    for label, line in (
        ("a 100 MB input, trivial solver", "run 2018/1"),
        ("25 days that allocate 100 MB each", "run 2019"),
    ):
        seconds = measure_seconds(harness.create_task(workspace, line))
        megabytes = harness.measure_peak_megabytes(workspace, line)
        yield format_row(label, f"{format_duration(seconds)}, {megabytes} MB")
    if harness.is_forked:  # spawning takes minutes, and is as linear as with 250 days
        solver_count = harness.select_size(2500, 30)
        name = f"{write_year_packages.__name__}_{solver_count}"
        workspace = harness.get_workspace(name, write_year_packages, solver_count)
        seconds = measure_seconds(harness.create_task(workspace, "run --all"))
        label = f"run --all, {solver_count} days in year packages"
        yield format_row(label, format_duration(seconds))
