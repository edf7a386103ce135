"""`aoc bench`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Context, Exit, Option

from aoc_hooks.cli import options
from aoc_hooks.cli.context import open_session
from aoc_hooks.errors import CommandError
from aoc_hooks.models.solver import Solver
from aoc_hooks.reporting.terminal import print_hint, print_line
from aoc_hooks.runner.options import RunOptions
from aoc_hooks.workspace.files import format_path
lazy from aoc_hooks.extensions.bench import markdown_table, report
lazy from aoc_hooks.extensions.bench.baseline import BaselineFile
lazy from aoc_hooks.extensions.bench.comparison import (
    Comparison,
    Measurement,
    compare_measurements,
    confirm_change,
    create_measurement,
)
lazy from aoc_hooks.extensions.bench.measurement import create_budget, measure_solvers
lazy from aoc_hooks.extensions.bench.timing import Benchmark
lazy from aoc_hooks.reporting.markdown import MarkedSection


def benchmark_solvers(
    context: Context,
    day_arguments: options.DayArguments = None,
    day: options.Day = None,
    year: options.Year = None,
    plugin: options.PluginName = None,
    budget: Annotated[
        float | None,
        Option(min=0, metavar="SECONDS", help="Time per solver; 1, or more for a baseline."),
    ] = None,
    timeout: options.Timeout = None,
    slow: options.Slow = False,
    save: Annotated[
        str | None, Option(metavar="NAME", help="Save the times as a baseline.")
    ] = None,
    compare: Annotated[
        str | None, Option(metavar="NAME", help="Compare the times with a saved baseline.")
    ] = None,
    as_json: options.Json = False,
    markdown: Annotated[bool, Option("--markdown", help="Print a Markdown table.")] = False,
    update: Annotated[
        Path | None, Option(metavar="FILE", help="Write that table between the file's markers.")
    ] = None,
    workspace: options.WorkspaceDirectory = None,
) -> None:
    """Time each solver's import, parse and parts.

    \b
    aoc bench 11 --save before
    aoc bench 11 --compare before
    aoc bench 2021 --update README.md
    """
    markdown_options = {"--markdown": markdown, "--update": update}
    if as_json or compare is not None:
        options.reject_conflicting_options("--json" if as_json else "--compare", markdown_options)
    section = MarkedSection(update, markdown_table.SECTION_NAME) if update else None
    if section:
        section.read_lines()  # validates the markers before the measurement
    session = open_session(context)
    root = session.workspace.root
    save_file = _open_baseline(root, save, must_exist=False)
    compare_file = _open_baseline(root, compare, must_exist=True)
    uses_baseline = bool(save_file or compare_file)

    solver_filters = options.parse_solver_filters(year, day_arguments, day, plugin=plugin)
    scope = options.get_run_scope(not options.is_single_day(solver_filters), slow)
    measure = partial(
        measure_solvers,
        session,
        options=RunOptions(scope=scope, timeout=timeout),
        budget=create_budget(budget, uses_baseline),
        should_calibrate=uses_baseline,
    )
    benchmark = measure(session.registry.select_all(solver_filters))

    comparisons = _compare_and_confirm(benchmark, compare_file, measure) if compare_file else {}
    _print_results(benchmark, comparisons, root, as_json, as_markdown=markdown and not update)
    if benchmark.is_empty:
        raise CommandError(
            "Nothing was timed: no part returned a correct answer. For details: aoc run --all"
        )
    if uses_baseline:
        report.print_round_count_hint(benchmark)
    if save_file:
        _save_baseline(benchmark, save_file)
    if section:
        markdown_table.update_section(section, benchmark, solver_filters)
        print_line(f"Updated the table in {format_path(section.path)}")
    raise Exit(0 if benchmark.is_ok else 1)


def _open_baseline(root: Path, name: str | None, must_exist: bool) -> BaselineFile | None:
    """Return the validated baseline, so that an error precedes the measurement."""
    if name is None:
        return None
    baseline_file = BaselineFile(root, name)
    if must_exist:
        baseline_file.require_existing()
    baseline_file.read()
    return baseline_file


def _compare_and_confirm(
    benchmark: Benchmark, baseline_file: BaselineFile, measure: Callable[[list[Solver]], Benchmark]
) -> dict[str, Comparison]:
    """Measure each changed solver again, since other load on the machine can last for seconds."""
    baseline = baseline_file.read()
    comparisons = _compare_with_baseline(benchmark, baseline)
    solvers = [row.timing.solver for row in benchmark.rows]
    if changed_solvers := [solver for solver in solvers if comparisons[solver.name].is_change]:
        for name, repeat in _compare_with_baseline(measure(changed_solvers), baseline).items():
            comparisons[name] = confirm_change(comparisons[name], repeat)
    return comparisons


def _compare_with_baseline(
    benchmark: Benchmark, baseline: dict[str, Measurement]
) -> dict[str, Comparison]:
    comparisons = {}
    for row in benchmark.rows:
        name = row.timing.solver.name
        comparisons[name] = compare_measurements(baseline.get(name), create_measurement(row.timing))
    return comparisons


def _save_baseline(benchmark: Benchmark, baseline_file: BaselineFile) -> None:
    measurements = {
        row.timing.solver.name: measurement
        for row in benchmark.rows
        if (measurement := create_measurement(row.timing))
    }
    baseline_file.update(measurements)
    print_hint(f"Saved the baseline as {format_path(baseline_file.path)}")


def _print_results(
    benchmark: Benchmark,
    comparisons: dict[str, Comparison],
    root: Path,
    as_json: bool,
    as_markdown: bool,
) -> None:
    report.print_untimed_solvers(benchmark)
    if as_json:
        report.print_benchmark_json(benchmark, comparisons)
    elif as_markdown:
        print_line(markdown_table.format_benchmark(benchmark, root).rstrip())
    elif comparisons:
        report.print_comparison_table(benchmark, comparisons)
    else:
        report.print_benchmark_table(benchmark)
