"""The dependencies that workers report with Instrument.FILE_LOG."""

import os
import py_compile

import pytest

from aoc_hooks.models.task import AccessKind, FileOpened, Instrument
from helpers.pool import run_in_pool
from helpers.scripts import write_script
from helpers.workspace import build_plugin_source

UNTRACKED = ("", AccessKind.UNTRACKED, False)


def collect_accesses(workspace):
    """Run the solver, and return (relative path, kind, is_write) for each reported access."""
    results, events = run_in_pool(workspace, instrument=Instrument.FILE_LOG)
    assert [result.message for result in results if not result.status.is_ok] == []
    return {
        (event.path and os.path.relpath(event.path, workspace.root), event.kind, event.is_write)
        for event in events
        if isinstance(event, FileOpened)
    }


def write_plugin(workspace, body):
    workspace.write_plugin(build_plugin_source(f"{body}\nreturn 1", None), input="x")


def test_plugin_reports_reads_probes_listings_and_import_directories(workspace, start_method):
    for name in ("plugins/helper.py", "read.txt", "edited.txt", "size.txt", "data/1.txt"):
        workspace.write(name, "")
    write_plugin(
        workspace,
        "import glob, helper, pathlib\n"
        "open('read.txt').close(), open('edited.txt', 'r+').close(), open('log', 'w').close()\n"
        "os.path.getsize('size.txt'), pathlib.Path('missing.txt').exists(), glob.glob('data/*')",
    )
    accesses = collect_accesses(workspace)
    assert accesses >= {
        ("plugins/aoc_2020_01/__init__.py", AccessKind.CONTENT, False),
        ("plugins/helper.py", AccessKind.CONTENT, False),
        ("read.txt", AccessKind.CONTENT, False),
        ("edited.txt", AccessKind.CONTENT, False),
        ("edited.txt", AccessKind.CONTENT, True),
        ("log", AccessKind.CONTENT, True),
        ("size.txt", AccessKind.METADATA, False),
        ("missing.txt", AccessKind.METADATA, False),
        ("data", AccessKind.LISTING, False),
        ("plugins", AccessKind.IMPORTS, False),
        (".", AccessKind.IMPORTS, False),
    }
    assert ("log", AccessKind.CONTENT, False) not in accesses
    assert ("plugins", AccessKind.LISTING, False) not in accesses
    assert UNTRACKED not in accesses


def test_script_without_imports_reports_its_directory_and_probes(script_workspace):
    write_script(script_workspace, "text = open(0).read()\nPath('override.txt').exists()")
    accesses = collect_accesses(script_workspace)
    assert ("2020", AccessKind.IMPORTS, False) in accesses
    assert ("2020/override.txt", AccessKind.METADATA, False) in accesses
    assert UNTRACKED not in accesses


def test_module_loaded_from_bytecode_reports_its_source(workspace):
    py_compile.compile(workspace.write("tables.py", "SIZE = 1\n"))
    write_plugin(
        workspace,
        "import importlib.util as util\n"
        "spec = util.spec_from_file_location('tables', 'tables.py')\n"
        "spec.loader.exec_module(util.module_from_spec(spec))",
    )
    assert ("tables.py", AccessKind.CONTENT, False) in collect_accesses(workspace)


def test_forked_child_reports_its_reads(workspace):
    workspace.write("child.txt", "")
    write_plugin(
        workspace, "if not os.fork():\n    open('child.txt').close()\n    os._exit(0)\nos.wait()"
    )
    accesses = collect_accesses(workspace)
    assert ("child.txt", AccessKind.CONTENT, False) in accesses
    assert UNTRACKED not in accesses


@pytest.mark.parametrize(
    "statement",
    [
        "os.system('true')",
        "import sqlite3; sqlite3.connect('cache.db').close()",
        "import ctypes; ctypes.CDLL(None)",
        "if not os.fork():\n"
        "    [os.path.exists(f'{number}.txt') for number in range(2000)]\n"
        "    os._exit(0)\n"
        "os.wait()",
    ],
    ids=["subprocess", "sqlite", "ctypes", "child pipe overflow"],
)
def test_unobservable_access_is_reported_as_untracked(workspace, statement):
    write_plugin(workspace, statement)
    assert UNTRACKED in collect_accesses(workspace)
