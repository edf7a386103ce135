"""Choosing between workers with and without preloaded libraries."""

import pytest

from aoc_hooks.session import Session
from aoc_hooks.workers.launcher import Preloading
from aoc_hooks.workers.preloading import PreloadPolicy
from helpers.pool import write_days


def create_solvers(workspace, *sources):
    write_days(workspace, *sources)
    return Session(workspace.root).registry.local_solvers


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("import re", Preloading.UNNEEDED),
        ("import numpy", Preloading.PREFERRED),
        ("os.environ['OMP_NUM_THREADS'] = '1'\nimport numpy", Preloading.FORBIDDEN),
    ],
)
def test_preloading_is_predicted_from_source(workspace, source, expected):
    [solver] = create_solvers(workspace, source)
    assert PreloadPolicy().predict_imports(solver).preloading is expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [("import numpy", Preloading.UNNEEDED), ("import helper", Preloading.PREFERRED)],
)
def test_only_indirect_library_import_affects_other_solvers(workspace, source, expected):
    importing_solver, other_solver = create_solvers(workspace, source, "import helper")
    policy = PreloadPolicy()
    policy.predict_imports(importing_solver)
    policy.record_library_import(importing_solver)
    assert policy.predict_imports(other_solver).preloading is expected


def test_only_unconditional_library_imports_are_preloaded_before_first_case(workspace):
    source = "import re\nfrom scipy.optimize import milp\ndef plot():\n    import pandas"
    [solver] = create_solvers(workspace, source)
    assert PreloadPolicy().predict_imports(solver).module_names == ("scipy.optimize",)
