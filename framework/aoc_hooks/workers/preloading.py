"""Deciding which solvers get workers with heavy libraries preloaded."""

import re
from contextlib import suppress
from typing import NamedTuple

from aoc_hooks.models.solver import Solver
from aoc_hooks.runtime.libraries import PRELOADABLE_PACKAGES
from aoc_hooks.workers.launcher import Preloading

TOP_LEVEL_IMPORT_PATTERN = r"(?m)^(?:import|from) +([\w.]+)"


class Prediction(NamedTuple):
    preloading: Preloading
    module_names: tuple[str, ...] = ()  # the heavy modules that the solver always imports


class PreloadPolicy:
    """Predicts a solver's imports from its source. A wrong prediction costs only time."""

    def __init__(self) -> None:
        self.predictions: dict[Solver, Prediction] = {}
        # Set once a library was imported through a shared module, which any solver may use.
        self.has_indirect_imports = False

    def predict_imports(self, solver: Solver) -> Prediction:
        if solver not in self.predictions:
            self.predictions[solver] = _predict_from_source(solver)
        prediction = self.predictions[solver]
        if prediction.preloading is Preloading.UNNEEDED and self.has_indirect_imports:
            return Prediction(Preloading.PREFERRED)
        return prediction

    def record_library_import(self, solver: Solver) -> None:
        if self.predict_imports(solver).preloading is Preloading.UNNEEDED:
            self.has_indirect_imports = True

    def forbid_preloading(self, solver: Solver) -> None:
        self.predictions[solver] = Prediction(Preloading.FORBIDDEN)


def _predict_from_source(solver: Solver) -> Prediction:
    sources = [""]
    with suppress(OSError):
        sources = [path.read_text("latin-1") for path in solver.list_source_files()] or sources
    all_sources = "\n".join(sources)
    if "environ" in all_sources:  # libraries read the environment when they are imported
        return Prediction(Preloading.FORBIDDEN)
    if not any(package in all_sources for package in PRELOADABLE_PACKAGES):
        return Prediction(Preloading.UNNEEDED)
    # Only the main file is certain to be executed.
    imported_names = re.findall(TOP_LEVEL_IMPORT_PATTERN, sources[0])
    module_names = (name for name in imported_names if name.split(".")[0] in PRELOADABLE_PACKAGES)
    return Prediction(Preloading.PREFERRED, tuple(module_names))
