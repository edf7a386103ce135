"""Writing year packages and installed plugins, and running plugins in the test process."""

from dataclasses import replace

from aoc_hooks.runner.main_loop import PuzzlePlan, run_plans
from aoc_hooks.runner.reporter import Reporter
from aoc_hooks.workers.in_process import InProcessExecutor
from helpers.planning import build_plans
from helpers.workspace import build_examples_yaml, build_plugin_source


def write_day_module(workspace, name="day01", source=None, package="plugins/aoc_2020", **answers):
    """Write a day module, its package's `__init__.py`, and an example if `answers` are given."""
    workspace.write(f"{package}/__init__.py", "")
    workspace.write(f"{package}/{name}.py", build_plugin_source() if source is None else source)
    if answers:
        workspace.write(f"{package}/{name[:5]}.yaml", build_examples_yaml(**answers))


def write_distribution(workspace, distribution_name, **entry_points):
    """Write the metadata of a distribution in lib/, which the CLI's import path then includes."""
    directory = f"lib/{distribution_name}-1.dist-info"
    lines = "".join(f"{name} = {value}\n" for name, value in entry_points.items())
    workspace.write(f"{directory}/METADATA", f"Name: {distribution_name}\nVersion: 1\n")
    workspace.write(f"{directory}/entry_points.txt", f"[aoc_hooks]\n{lines}")
    workspace.env["PYTHONPATH"] += f":{workspace.root / 'lib'}"


def write_installed_day_package(workspace, name, source=None):
    workspace.write(f"lib/{name}/__init__.py", source or build_plugin_source())
    workspace.write(f"lib/{name}/examples.yaml", build_examples_yaml(part1=3))
    write_distribution(workspace, name, **{name: name})


def run_plugins_in_process(workspace, **options):
    """Run every case of the workspace's plugins as pytest does, and return the results."""
    results = []
    for plan in build_plans(workspace, **options):
        for case_plan in [replace(plan, cases=[case]) for case in plan.cases] or [plan]:
            summary = run_plans([PuzzlePlan([case_plan])], InProcessExecutor(), Reporter())
            results += summary.results
    return results
