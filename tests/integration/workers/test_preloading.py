"""Preloading a heavy library changes no result."""

import pytest

from helpers.host_cli import call_aoc
from helpers.pool import install_library, write_days
from helpers.workspace import build_plugin_source

RUN_PART_1_SERIALLY = "run --all --jobs 1 --part 1 --json"


def test_preloaded_library_is_hidden_until_imported_and_reseeded(workspace):
    body = """
        import random
        was_visible = "numpy" in sys.modules
        import numpy.random
        return f"{was_visible} {numpy.random.randint(10**15)} {random.random()} {id(numpy.random)}"
    """
    write_days(workspace, *[build_plugin_source(body, body)] * 3)
    answers = call_aoc(workspace, "run --all -j 1 --json").get_columns("answer")
    columns = zip(*map(str.split, answers), strict=True)
    visibilities, numpy_values, standard_values, module_addresses = map(set, columns)
    assert visibilities == {"False"}
    assert len(numpy_values) == 6
    assert len(standard_values) == 6
    assert len(module_addresses) <= 2


def test_library_is_preloaded_once_and_does_not_replace_user_module(workspace, start_method):
    install_library(
        workspace, "z3/__init__.py", "open('imports', 'a').write('.')\nOWNER = 'library'"
    )
    library_user = build_plugin_source("return z3.OWNER", None, "import z3")
    local_import = "sys.path.insert(0, os.path.dirname(__file__))\nimport z3"
    local_user = build_plugin_source("return z3.OWNER", None, local_import)
    write_days(workspace, *[library_user] * 3, local_user)
    workspace.write("plugins/aoc_2020_04/z3.py", "OWNER = 'user'")
    answers = call_aoc(workspace, RUN_PART_1_SERIALLY).get_columns("answer")
    assert answers == ["library", "library", "library", "user"]
    # Forked: by the fork server. Spawned: by each worker that uses it.
    assert workspace.read("imports") == {"fork": ".", "spawn": "..."}[start_method]


def test_solver_without_library_is_forked_from_server_without_libraries(workspace):
    install_library(workspace, "z3/__init__.py")
    with_library = build_plugin_source("return os.getppid()", None, "import z3")
    without_library = build_plugin_source("return os.getppid()", None)
    write_days(workspace, with_library, without_library, with_library)
    server_pids = call_aoc(workspace, RUN_PART_1_SERIALLY).get_columns("answer")
    assert server_pids[0] == server_pids[2]
    assert server_pids[0] != server_pids[1]


def test_library_imported_by_helper_is_preloaded(workspace):
    install_library(workspace, "z3/__init__.py", "open('imports', 'a').write('.')")
    workspace.write("plugins/helper.py", "import z3")
    write_days(workspace, *[build_plugin_source(preamble="import helper")] * 4)
    assert call_aoc(workspace, RUN_PART_1_SERIALLY).exit_code == 0
    assert workspace.read("imports") == ".."


def test_random_generator_of_preloaded_library_is_reseeded(workspace):
    install_library(workspace, "sympy/__init__.py", "import random\nrng = random.Random()")
    install_library(workspace, "sympy/abc.py")
    body = "return sympy.rng.randrange(10**15)"
    modules = ["sympy", "sympy.abc", "sympy"]
    write_days(workspace, *(build_plugin_source(body, body, f"import {name}") for name in modules))
    assert len(set(call_aoc(workspace, "run --all -j 1 --json").get_columns("answer"))) == 6


def test_library_that_exits_on_import_affects_only_its_importers(workspace, start_method):
    install_library(workspace, "z3/__init__.py", "import os; os._exit(7)")
    importer = build_plugin_source(preamble="import z3")
    write_days(workspace, importer, build_plugin_source(), build_plugin_source(preamble="# no z3"))
    statuses = call_aoc(workspace, RUN_PART_1_SERIALLY).get_columns("status")
    assert statuses == ["error", "solved", "solved"]


def test_submodule_imported_by_earlier_solver_is_hidden(workspace):
    install_library(workspace, "sympy/__init__.py")
    install_library(workspace, "sympy/abc.py", "x = 1")
    imports = ["import sympy.abc", "import sympy", "import sympy.abc"]
    write_days(
        workspace,
        *(build_plugin_source("return sympy.abc.x", None, preamble) for preamble in imports),
    )
    statuses = call_aoc(workspace, RUN_PART_1_SERIALLY).get_columns("status")
    assert statuses == ["solved", "error", "solved"]


@pytest.mark.parametrize("statement", ["os.environ['MODE'] = 'custom'", "import settings"])
def test_library_reads_environment_of_importing_solver(workspace, statement):
    install_library(
        workspace, "sympy/__init__.py", "import os\nMODE = os.getenv('MODE', 'default')"
    )
    workspace.write("plugins/settings.py", "import os\nos.environ['MODE'] = 'custom'")
    sources = [
        build_plugin_source("return sympy.MODE", None, f"{preamble}\nimport sympy")
        for preamble in ("", "", statement, "")
    ]
    write_days(workspace, *sources)
    answers = call_aoc(workspace, RUN_PART_1_SERIALLY).get_columns("answer")
    assert answers == ["default", "default", "custom", "default"]


def test_lazy_library_import_is_excluded_from_solver_time(workspace):
    install_library(workspace, "z3/__init__.py", "import time\ntime.sleep(0.5)\nSIZE = 1")
    install_library(workspace, "shapely/__init__.py", "open('unused', 'w')")
    write_days(workspace, build_plugin_source("return z3.SIZE", None, "lazy import shapely, z3"))
    assert call_aoc(workspace, RUN_PART_1_SERIALLY).get_columns("seconds")[0] < 0.5
    assert not (workspace.root / "unused").exists()
