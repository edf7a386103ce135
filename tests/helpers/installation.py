"""Fixtures for tests that install packages. No package index is used."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv

import pytest
from filelock import FileLock

from helpers.workspace import CHECKOUT

OFFLINE_PIP_VARIABLES = {
    "PIP_CONFIG_FILE": os.devnull,
    "PIP_NO_INDEX": "1",
    "PIP_NO_DEPS": "1",
    "PIP_NO_BUILD_ISOLATION": "0",  # pip inverts this variable: 0 disables the isolation
    "PIP_ROOT_USER_ACTION": "ignore",
    "PIP_DISABLE_PIP_VERSION_CHECK": "1",
}
# Files that a user may have saved in the checkout, and that must not reach the wheel.
PERSONAL_INPUT_NAMES = ("input.txt", "input", "inputs/11.txt")


def copy_checkout(destination):
    """Copy the files that a build needs, and add personal inputs to a bundled plugin."""
    for name in ("framework", "plugins"):
        shutil.copytree(
            CHECKOUT / name, destination / name, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(CHECKOUT / name, destination)
    for name in PERSONAL_INPUT_NAMES:
        path = destination / "plugins/aoc_2021_11_octopus" / name
        path.parent.mkdir(exist_ok=True)
        path.touch()


def _build_and_install_framework(directory):
    def run_pip(*arguments):
        command = [sys.executable, "-m", "pip", "-q", *arguments]
        subprocess.run(command, cwd=directory, env=os.environ | OFFLINE_PIP_VARIABLES, check=True)

    shutil.rmtree(directory, ignore_errors=True)
    copy_checkout(directory / "source")
    run_pip("wheel", "./source")
    shutil.rmtree(directory / "source")
    run_pip("install", "--target", "site-packages", *directory.glob("*.whl"))


@pytest.fixture(scope="session")
def framework_build_directory(tmp_path_factory):
    """Return a directory with the framework's wheel, which is installed in its site-packages/."""
    session_directory = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        session_directory = session_directory.parent
    directory = session_directory / "framework-build"
    with FileLock(session_directory / "framework-build.lock"):
        if not (directory / "site-packages/bin").exists():
            _build_and_install_framework(directory)
    return directory


@pytest.fixture
def run_shell(workspace, framework_build_directory):
    """Return a function that runs a bash script in the workspace and returns its output.

    The script has a virtual environment of its own, which sees the installed wheel of the
    framework and the libraries of the test process, but not the checkout.
    """
    environment_directory = workspace.home / "venv"
    venv.create(environment_directory, symlinks=True)
    [site_packages] = environment_directory.glob("lib/*/site-packages")
    framework_packages = framework_build_directory / "site-packages"
    (site_packages / "shared.pth").write_text(
        f"{framework_packages}\n{sysconfig.get_path('purelib')}\n"
    )
    for shared_script in (framework_packages / "bin").iterdir():
        script = environment_directory / "bin" / shared_script.name
        script.write_text(f"#!{environment_directory}/bin/python\n{shared_script.read_text()}")
        script.chmod(0o755)
    workspace.env |= OFFLINE_PIP_VARIABLES
    workspace.env["PATH"] = f"{environment_directory / 'bin'}:{workspace.env['PATH']}"

    def run_script(script):
        functions = 'pip() { python -m pip "$@"; }; pytest() { python -P -m pytest "$@"; }'
        result = workspace.run(["bash", "-c", f"{functions}; exec 2>&1\n{script}"])
        assert result.exit_code == 0, result
        return result.stdout

    return run_script
