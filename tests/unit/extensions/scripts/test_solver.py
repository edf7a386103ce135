"""The dependencies that a script solver reports when it is loaded."""

from aoc_hooks.extensions.scripts.entries import ScriptEntry
from aoc_hooks.extensions.scripts.solver import ScriptSolver
from aoc_hooks.models.puzzle import Puzzle
from aoc_hooks.models.task import AccessKind, FileOpened, Instrument, Task
from aoc_hooks.workspace.paths import Workspace


def test_load_reports_existing_and_missing_import_directories(workspace):
    workspace.write("lib/day1/grid.py", "")
    files = {None: (ScriptEntry(path="day{day}.py", imports=("lib/day{day}",)), "day1.py")}
    solver = ScriptSolver(Workspace(workspace.root), Puzzle(2020, 1), files)
    existence_by_path = {
        event.path: event.signature is not None
        for event in solver.load(Task(instrument=Instrument.FILE_LOG))
        if isinstance(event, FileOpened) and event.kind is AccessKind.METADATA
    }
    assert existence_by_path == {
        str(workspace.root / "lib/day1"): True,
        str(workspace.root / "lib/day01"): False,
    }
