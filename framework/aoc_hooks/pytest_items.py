"""Examples as pytest items: one for each solver, example and part."""

import atexit
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import pytest

from aoc_hooks.errors import UsageError
from aoc_hooks.loader.discovery import WORKSPACE_SOURCE
from aoc_hooks.loader.names import parse_module_name
from aoc_hooks.loader.plugin_solver import PluginSolver
from aoc_hooks.loader.solver_index import SolverIndex
from aoc_hooks.models.puzzle import Puzzle
from aoc_hooks.models.result import Status
from aoc_hooks.models.solver import Solver
from aoc_hooks.reporting.formatting import format_result
from aoc_hooks.reporting.terminal import strip_styles
from aoc_hooks.runner.main_loop import PuzzlePlan, run_plans
from aoc_hooks.runner.options import InputSelection, RunOptions
from aoc_hooks.runner.plan import Plan, build_plan
from aoc_hooks.runner.registry import get_discovery_errors
from aoc_hooks.runner.reporter import Reporter
from aoc_hooks.session import Session
from aoc_hooks.workers.in_process import InProcessExecutor
from aoc_hooks.workers.launcher import Launcher
from aoc_hooks.workers.pool import WorkerPool
from aoc_hooks.workspace.paths import Workspace, is_workspace

SOLVER_INDEX_KEY = pytest.StashKey[SolverIndex]()


def get_solver_index(config: pytest.Config) -> SolverIndex:
    return config.stash.setdefault(SOLVER_INDEX_KEY, SolverIndex())


@cache
def _get_session(root: Path) -> Session:
    return Session(root)


@cache
def _get_launcher() -> Launcher:
    launcher = Launcher()
    atexit.register(launcher.close)
    return launcher


def create_plugin_collector(path: Path, parent: pytest.Collector) -> PluginFile | None:
    """Create the collector for a file in a plugin package, if it has any solver's tests."""
    index = get_solver_index(parent.config)
    solvers = index.find_file_solvers(path)
    if not solvers and path.suffix == ".py" and parent.session.isinitpath(path):
        # `pytest day03.py` checks that module, although its tests usually come from day03.yaml.
        package_solvers = index.find_directory_solvers(path.parent)
        solvers = [solver for solver in package_solvers if solver.name.endswith(f".{path.stem}")]
    return PluginFile.from_parent(parent, path=path, solvers=solvers) if solvers else None


class PluginFile(pytest.File):
    """The examples file of some plugins, or a source file of one without examples."""

    def __init__(self, *, solvers: list[Solver], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.solvers = solvers

    def collect(self) -> Iterator[pytest.Item]:
        workspace = Workspace(self.path.parent.parent.parent)
        for solver in self.solvers:
            last_name = solver.name.rpartition(".")[2]
            module_name = parse_module_name(last_name)
            prefix = f"{last_name} " if module_name and module_name.suffix else ""
            yield from _create_items(self, solver, workspace, solver.examples_file, prefix)


class SharedExamplesFile(pytest.File):
    """examples/YYYY/DD.yaml, which applies to every local solver of that puzzle."""

    def collect(self) -> Iterator[pytest.Item]:
        root = self.path.parents[2]
        try:
            session = _get_session(root)
        except UsageError as error:
            if is_workspace(root):  # otherwise config.yaml belongs to another tool
                yield ErrorItem.from_parent(self, name="readable", message=str(error))
            return
        puzzle = Puzzle(int(self.path.parent.name), int(re.sub(r"\D", "", self.path.stem)))
        workspace = session.workspace
        examples_file = workspace.get_shared_examples_path(puzzle)
        for solver in session.registry.local_solvers:
            if solver.puzzle == puzzle:
                yield from _create_items(self, solver, workspace, examples_file, f"{solver.name} ")


class ConfigFile(pytest.File):
    """config.yaml, in which an error would leave examples unchecked."""

    def collect(self) -> Iterator[pytest.Item]:
        try:
            local_solvers = _get_session(self.path.parent).registry.local_solvers
            # A misnamed plugin fails in its own directory.
            solvers = [solver for solver in local_solvers if solver.source is not WORKSPACE_SOURCE]
            messages = get_discovery_errors(solvers)
        except UsageError as error:
            messages = [str(error)]
        if messages:
            yield ErrorItem.from_parent(self, name="scripts", message="\n".join(messages))


def _create_items(
    parent: pytest.Collector,
    solver: Solver,
    workspace: Workspace,
    examples_file: Path | None,
    name_prefix: str,
) -> Iterator[pytest.Item]:
    """Yield an item for each case. An error is a failing item, so that the other tests run."""
    options = RunOptions(inputs=InputSelection.NONE, examples_file=examples_file)
    plan = build_plan(solver, workspace, options)
    if not plan.cases:
        name = name_prefix + ("readable" if plan.errors else "loads")
        yield PlanItem.from_parent(parent, name=name, plan=plan, workspace=workspace)
    name_counts: Counter[str] = Counter()
    for case in plan.cases:
        name = f"{name_prefix}part{case.part}[{case.input_info.name}]"
        name_counts[name] += 1
        if name_counts[name] > 1:
            name = f"{name}-{name_counts[name]}"
        case_plan = replace(plan, cases=[case])
        yield PlanItem.from_parent(parent, name=name, plan=case_plan, workspace=workspace)


class PlanItem(pytest.Item):
    """A plan with one case, or without cases to check only that the solver loads."""

    def __init__(self, *, plan: Plan, workspace: Workspace, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.plan = plan
        self.workspace = workspace

    def runtest(self) -> None:
        # A plugin runs in pytest's own process, so that coverage measures it.
        executor = (
            InProcessExecutor()
            if isinstance(self.plan.solver, PluginSolver)
            else WorkerPool(_get_launcher(), self.workspace, size=1)
        )
        try:
            results = run_plans([PuzzlePlan([self.plan])], executor, Reporter()).results
        except UsageError as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        if failures := [result for result in results if not result.status.is_ok]:
            report = "\n".join(strip_styles(format_result(result)) for result in failures)
            pytest.fail(report.strip(), pytrace=False)
        if all(result.status is Status.SKIPPED for result in results):
            pytest.skip(str(results[0].message) if results else "the solver has no examples")

    def reportinfo(self) -> tuple[Path, int, str]:
        """Return the example's zero-based line, which pytest requires to report a skip marker."""
        line = self.plan.cases[0].input_info.location.line if self.plan.cases else None
        return self.path, (line or 1) - 1, f"{self.plan.solver.name} {self.name}"


class ErrorItem(pytest.Item):
    """An item that always fails with `message`."""

    def __init__(self, *, message: str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.message = message

    def runtest(self) -> None:
        pytest.fail(self.message, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
