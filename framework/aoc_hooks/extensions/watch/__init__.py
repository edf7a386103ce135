"""`aoc start` and `aoc run --watch`: run solvers again on every save."""

from aoc_hooks import hookimpl
lazy from aoc_hooks.extensions.watch.multi_puzzle_watcher import MultiPuzzleWatcher
lazy from aoc_hooks.extensions.watch.watcher import Watcher
lazy from aoc_hooks.models.solver import Solver
lazy from aoc_hooks.runner.options import RunOptions, RunScope
lazy from aoc_hooks.runner.registry import SolverFilter
lazy from aoc_hooks.session import Session


@hookimpl
def register_commands() -> dict[str, str]:
    return {"start": f"{__name__}.start_command:start_puzzle"}


@hookimpl
def run_watch_loop(
    session: Session, solvers: list[Solver], solver_filters: list[SolverFilter], options: RunOptions
) -> bool:
    if options.scope is RunScope.SINGLE_PUZZLE:
        Watcher(session, solvers[0], options).run_until_quit()
    else:
        MultiPuzzleWatcher(session, solver_filters, options).run_until_quit()
    return True
