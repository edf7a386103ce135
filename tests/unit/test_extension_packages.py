"""Validation and isolation of the extensions of other distributions."""

import os
import sys
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

from aoc_hooks.extension_packages import ExtensionPackage

MODULE_NAME = "sample_extension"
REPORT_RESULT = "@hookimpl\ndef report_result(result):\n    "
REGISTER_COMMANDS = "@hookimpl\ndef register_commands():\n    "


@pytest.fixture
def load_package(tmp_path, monkeypatch):
    def load_source(source):
        header = "import os, sys\nfrom aoc_hooks import hookimpl\n"
        (tmp_path / f"{MODULE_NAME}.py").write_text(header + source)
        monkeypatch.syspath_prepend(tmp_path)
        package = ExtensionPackage(EntryPoint("sample", MODULE_NAME, "aoc_hooks.extensions"))
        package.load(reserved_commands={"run"})
        return package

    yield load_source
    sys.modules.pop(MODULE_NAME, None)


@pytest.mark.parametrize(
    ("source", "expected_message"),
    [
        ("import missing", "No module named 'missing'"),
        ("sys.exit(3)", "SystemExit: 3"),
        ("def report_result(result): pass", "it has no @hookimpl function"),
        ("@hookimpl\ndef report_results(result): pass", "report_results is not an extension hook"),
        ("@hookimpl\ndef part1(data): pass", "part1 is not an extension hook"),
        ("@hookimpl\ndef find_input_path(): pass", "find_input_path is not an extension hook"),
        ("@hookimpl\ndef find_solvers(): pass", "entry point group aoc_hooks.finders"),
        ("@hookimpl\ndef report_result(outcome): pass", "'outcome'"),
        ("@hookimpl\nasync def report_result(result): pass", "must be a plain function"),
        (REPORT_RESULT + "yield", "must be a plain function"),
        ("class Broken(Exception): __str__ = None\nraise Broken", "Broken"),
        (REGISTER_COMMANDS + "return ['a']", "it returned ['a']; expected a dict"),
        (REGISTER_COMMANDS + "return {'a': print}", "expected a dict"),
        (REGISTER_COMMANDS + "return {'run': 'os:getcwd'}", "'run': that name is already taken"),
    ],
)
def test_invalid_extension_is_reported_by_name(load_package, capfd, source, expected_message):
    package = load_package(source)
    stderr = capfd.readouterr().err
    assert f"The extension sample ({MODULE_NAME})" in stderr
    assert expected_message in stderr
    assert package.commands == {}


@pytest.mark.parametrize(
    "target", ["missing:show", f"{MODULE_NAME}:missing", f"{MODULE_NAME}:show"]
)
def test_command_that_cannot_be_built_is_omitted(load_package, capfd, target):
    source = f"def show(value: Undefined): pass\n{REGISTER_COMMANDS}return {{'x': {target!r}}}"
    assert load_package(source).import_command("x") is None
    assert "cannot provide the command 'x'" in capfd.readouterr().err


@pytest.mark.parametrize("statement", ["1 / 0", "sys.exit(1)", "raise GeneratorExit"])
def test_exception_in_hook_is_reported_and_not_raised(load_package, capfd, statement):
    assert not load_package(REPORT_RESULT + statement).call_hook("report_result", result=None)
    assert "failed in report_result" in capfd.readouterr().err


@pytest.mark.parametrize("statement", ["print('text')", "os.write(1, b'text\\n')"])
def test_output_of_hook_goes_to_stderr(load_package, capfd, statement):
    assert load_package(REPORT_RESULT + statement).call_hook("report_result", result=None)
    os.write(1, b"restored")
    assert capfd.readouterr() == ("restored", "text\n")


@pytest.mark.parametrize(
    "statement", ["sys.stdout.close()", "sys.stdout.detach()", "sys.stderr = None"]
)
def test_stderr_is_usable_after_hook_closes_or_replaces_stream(load_package, capfd, statement):
    assert load_package(REPORT_RESULT + statement).call_hook("report_result", result=None)
    print("usable", file=sys.stderr)
    assert capfd.readouterr().err == "usable\n"


def test_environment_variable_is_visible_only_to_extension_that_set_it(load_package):
    source = f"""
os.environ["SAMPLE_VARIABLE"] = "1"
def get_variable(): return os.environ["SAMPLE_VARIABLE"]
{REPORT_RESULT}get_variable()
{REGISTER_COMMANDS}return {{"x": "{MODULE_NAME}:get_variable"}}
"""
    package = load_package(source)
    assert package.call_hook("report_result", result=None)
    assert package.import_command("x")() == "1"
    assert "SAMPLE_VARIABLE" not in os.environ


def test_working_directory_is_restored_after_hook(load_package):
    original_directory = Path.cwd()
    load_package(REPORT_RESULT + "os.chdir('..')").call_hook("report_result", result=None)
    assert Path.cwd() == original_directory
