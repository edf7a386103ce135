"""The Markdown table of `aoc bench`, and which rows `--update` replaces."""

import pytest

from aoc_hooks.extensions.bench.markdown_table import format_benchmark, update_section
from aoc_hooks.extensions.bench.timing import Benchmark
from aoc_hooks.reporting.markdown import MarkedSection
from aoc_hooks.runner.registry import SolverFilter
from helpers.planning import build_plans
from helpers.timings import create_timing
from helpers.workspace import build_examples_yaml


def update_table(path, plans, seconds, solver_filter=SolverFilter()):  # noqa: B008
    benchmark = Benchmark(create_timing(plan, seconds) for plan in plans)
    update_section(MarkedSection(path, "bench"), benchmark, [solver_filter])


def read_totals(path):
    return [line.split(" | ")[-1] for line in path.read_text().splitlines() if " s |" in line]


@pytest.fixture
def readme(workspace):
    """Write a table of four solvers for three days, each with a total of 112 s."""
    for name in ("aoc_2020_01", "aoc_2020_02", "aoc_2020_02_b", "aoc_2020_10"):
        workspace.write_plugin(input="x", name=name)
    path = workspace.write("README.md", "<!-- aoc bench -->\n<!-- /aoc bench -->\n")
    update_table(path, build_plans(workspace), 1)
    return path


def test_table_has_links_a_total_and_the_example_footnote(workspace):
    workspace.write_plugin(input="x")
    workspace.write_plugin(examples=build_examples_yaml(part1=1), name="aoc_2020_02")
    benchmark = Benchmark(create_timing(plan, 2) for plan in build_plans(workspace))
    assert format_benchmark(benchmark, workspace.root).splitlines() == [
        "| Puzzle | Import | Parse | Part 1 | Part 2 | Total |",
        "| --- | --: | --: | --: | --: | --: |",
        "| [2020 day 1](plugins/aoc_2020_01) | 100 s | 10.0 s | 2.00 s | 2.00 s | 114 s |",
        r"| [2020 day 2\*](plugins/aoc_2020_02) | 100 s | 10.0 s | 2.00 s | - | 112 s |",
        "| Total |  |  |  |  | 226 s |",
        "",
        "(*) No personal input: timed on the first example.",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_update_changes_only_the_section(workspace, encoding):
    workspace.write_plugin(examples="title: A | [b]\n", input="x")
    prefix, suffix = "# Title é \r\n<!-- aoc bench -->\r\n", "<!-- /aoc bench -->\r\n\r\nend"
    path = workspace.write("docs/README.md", f"{prefix}old\r\n{suffix}".encode(encoding))
    for _ in range(2):
        update_table(path, build_plans(workspace), 1)
    assert path.read_bytes().startswith(prefix.encode(encoding))
    text = path.read_bytes().decode(encoding)
    assert text.endswith(suffix)
    _, _, _, row, _ = text[len(prefix) : -len(suffix)].splitlines()
    assert row.startswith(r"| [2020 day 1: A \| \[b\]](../plugins/aoc_2020_01) | ")


@pytest.mark.parametrize(
    ("solver_filter", "plan_index", "expected"),
    [
        (SolverFilter(day=10), 3, [112, 112, 112, 120, 344]),
        (SolverFilter(name="b"), 2, [112, 112, 120, 112, 336]),
        pytest.param(SolverFilter(), 0, [120], id="other solvers were deleted"),
    ],
)
def test_update_replaces_the_selected_rows(workspace, readme, solver_filter, plan_index, expected):
    update_table(readme, [build_plans(workspace)[plan_index]], 5, solver_filter)
    assert read_totals(readme) == [f"{seconds} s |" for seconds in expected]
