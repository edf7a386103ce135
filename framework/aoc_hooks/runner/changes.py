"""Recording what each passing puzzle depends on, so that `--changed` can skip it.

The unit is a puzzle and not a solver, because the solvers of a puzzle are compared.
"""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from aoc_hooks.errors import UsageError
from aoc_hooks.models.result import Result, SkipReason, Status
from aoc_hooks.models.solver import Solver
from aoc_hooks.models.task import AccessKind, FileOpened, ResultKind, StatSignature
from aoc_hooks.runner.fingerprints import Dependency, Environment, FileSnapshot, hash_value
from aoc_hooks.runner.options import RunOptions
from aoc_hooks.runner.plan import Plan, build_plan
from aoc_hooks.runtime.instruments import get_stat_signature
from aoc_hooks.workspace.config import CONFIG_FILE_NAME
from aoc_hooks.workspace.files import write_atomically
from aoc_hooks.workspace.paths import Workspace, get_cache_directory


class PassRecord(NamedTuple):
    """The state in which all solvers of a puzzle passed."""

    setup_hash: str  # covers the environment, the options, and the solver and input names
    files_hash: str  # covers the state of `dependencies`
    dependencies: list[Dependency]


class PassRecords:
    """The records of a workspace, by puzzle. A missing or damaged file has none."""

    def __init__(self, root: Path) -> None:
        self._path = get_cache_directory(root) / "passed.json"
        self.items: dict[str, PassRecord] = {}
        self.writers: dict[str, str] = {}  # path -> the name of the solver that last wrote it
        with suppress(OSError, ValueError, TypeError, AttributeError, KeyError, RecursionError):
            document = json.loads(self._path.read_bytes())
            items = {key: _parse_record(*fields) for key, fields in document["passed"].items()}
            self.items, self.writers = items, dict(document["writers"])
        self._saved_state = dict(self.items), dict(self.writers)

    def discard_failures(self, results: Iterable[Result]) -> None:
        for result in results:
            if not result.status.is_ok:
                self.items.pop(result.solver.puzzle.cli_argument, None)

    def save(self) -> None:
        self.writers = {path: name for path, name in self.writers.items() if Path(path).is_file()}
        if (self.items, self.writers) != self._saved_state:
            document = {"passed": self.items, "writers": self.writers}
            with suppress(UsageError):  # the cache directory may be read-only
                write_atomically(self._path, json.dumps(document).encode())


def _parse_record(setup_hash: str, files_hash: str, dependencies: list[list[str]]) -> PassRecord:
    parsed_dependencies = [(AccessKind(kind), str(path)) for kind, path in dependencies]
    return PassRecord(setup_hash, files_hash, parsed_dependencies)


@dataclass
class _PuzzleAccesses:
    setup_hash: str
    # Maps each dependency to its stat signature at the first access.
    signatures: dict[Dependency, StatSignature] = field(default_factory=dict)


class ChangeTracker:
    """Builds the plans of one run, and observes its file accesses and results."""

    def __init__(self, workspace: Workspace, options: RunOptions) -> None:
        """`options.instrument` must be the file log."""
        self._workspace = workspace
        self._options = options
        self._environment = Environment(workspace)
        self._records = PassRecords(workspace.root)
        self._initial_snapshot = FileSnapshot(self._environment.library_names)
        self._accesses_by_solver: dict[str, _PuzzleAccesses] = {}
        self._passed_puzzles: dict[str, _PuzzleAccesses] = {}

    def build_plans(self, solvers: Sequence[Solver]) -> list[Plan]:
        """Return the plans of one puzzle's solvers, which have no cases if nothing has changed."""
        accesses = self._start_tracking(solvers)
        record = self._records.items.get(solvers[0].puzzle.cli_argument)
        if accesses and record and self._can_skip(solvers, record, accesses.setup_hash):
            return [_create_skipped_plan(solver) for solver in solvers]
        plans = [build_plan(solver, self._workspace, self._options) for solver in solvers]
        if accesses:
            for plan in plans:
                _add_files(accesses, plan.example_paths)
                self._accesses_by_solver[plan.solver.name] = accesses
        return plans

    def record_access(self, event: FileOpened) -> None:
        accesses = self._accesses_by_solver.get(event.solver_name)
        if event.is_write:
            self._records.writers[event.path] = event.solver_name
        elif accesses:
            dependency = event.kind, event.path
            accesses.signatures.setdefault(dependency, event.signature)
            if event.kind in (AccessKind.LISTING, AccessKind.IMPORTS):
                self._initial_snapshot.read_state(dependency)  # its signature shows no change

    def record_results(self, results: list[Result]) -> None:
        """Receive all results of one puzzle."""
        self._records.discard_failures(results)
        has_passed = all(result.status.is_ok for result in results)
        if has_passed and any(result.is_checked for result in results):
            solver = results[0].solver
            if accesses := self._accesses_by_solver.get(solver.name):
                self._passed_puzzles[solver.puzzle.cli_argument] = accesses

    def save(self) -> None:
        """Store a record for each puzzle that passed, unless a file changed during the run."""
        snapshot = FileSnapshot(self._environment.library_names)
        for key, accesses in self._passed_puzzles.items():
            dependencies = list(accesses.signatures)
            if any(kind is AccessKind.UNTRACKED for kind, _ in dependencies):
                continue
            files_hash = snapshot.compute_fingerprint(dependencies)
            if all(self._is_unmodified(accesses, item, snapshot) for item in dependencies):
                self._records.items[key] = PassRecord(accesses.setup_hash, files_hash, dependencies)
        self._records.save()

    def _can_skip(self, solvers: Sequence[Solver], record: PassRecord, setup_hash: str) -> bool:
        if not self._options.skips_unchanged or record.setup_hash != setup_hash:
            return False
        writers = {self._records.writers.get(path) for _, path in record.dependencies}
        if writers - {None, *(solver.name for solver in solvers)}:
            return False  # another puzzle may rewrite a dependency during this run
        return record.files_hash == self._initial_snapshot.compute_fingerprint(record.dependencies)

    def _is_unmodified(
        self, accesses: _PuzzleAccesses, dependency: Dependency, snapshot: FileSnapshot
    ) -> bool:
        kind, path = dependency
        if kind in (AccessKind.LISTING, AccessKind.IMPORTS):
            return snapshot.read_state(dependency) == self._initial_snapshot.read_state(dependency)
        return get_stat_signature(path) == accesses.signatures[dependency]

    def _start_tracking(self, solvers: Sequence[Solver]) -> _PuzzleAccesses | None:
        """Collect the files that the host process reads. Return None if `solvers` must run."""
        if any(solver.has_untracked_dependencies for solver in solvers):
            return None
        workspace, puzzle = self._workspace, solvers[0].puzzle
        try:
            input_paths = [workspace.get_input_path(puzzle), *workspace.list_input_paths(puzzle)]
            misnamed_paths = workspace.find_misnamed_examples(puzzle)
        except UsageError:  # the plan reports it
            return None
        examples_paths = [path for item in solvers for path in workspace.get_examples_paths(item)]
        paths = [
            workspace.root / CONFIG_FILE_NAME,
            workspace.get_answers_path(puzzle),
            workspace.get_description_path(puzzle),
            *input_paths,
            *examples_paths,
            *(path.with_suffix(".yml") for path in examples_paths),
            *misnamed_paths,
        ]
        options = replace(self._options, skips_unchanged=False)
        identities = [(solver.name, solver.source, solver.path) for solver in solvers]
        setup = [self._environment.fingerprint, Path.cwd(), options, identities, paths]
        accesses = _PuzzleAccesses(hash_value(setup))
        _add_files(accesses, paths)
        return accesses


def _add_files(accesses: _PuzzleAccesses, paths: Iterable[Path]) -> None:
    for path in map(str, paths):
        accesses.signatures.setdefault((AccessKind.CONTENT, path), get_stat_signature(path))


def _create_skipped_plan(solver: Solver) -> Plan:
    result = Result(
        solver=solver,
        kind=ResultKind.PLUGIN,
        status=Status.SKIPPED,
        message=SkipReason.UNCHANGED,
        skip_reason=SkipReason.UNCHANGED,
    )
    return Plan(solver=solver, errors=[result])
