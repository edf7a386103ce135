"""Virtual environments for the benchmark, cached between invocations."""

import hashlib
import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

from helpers.workspace import CHECKOUT

SOLVER_LIBRARIES = ["networkx", "numpy", "scipy", "sympy"]
PEER_PACKAGES = ["advent-of-code-data", "advent-of-code"]


def install_peers(cache_directory):
    return _create_environment(cache_directory, "peers", PEER_PACKAGES)


def install_checkout(cache_directory):
    """Install the working tree. With cached dependencies, this needs no network."""
    return _install_project(cache_directory, "checkout", CHECKOUT)


def install_revision(cache_directory, revision):
    git = ["git", "-C", CHECKOUT]
    commit = subprocess.check_output([*git, "rev-parse", "--verify", revision], text=True).strip()
    with tempfile.TemporaryDirectory() as directory:
        archive = subprocess.check_output([*git, "archive", commit])
        subprocess.run(["tar", "-x", "-C", directory], input=archive, check=True)
        return _install_project(cache_directory, commit[:7], Path(directory))


def _install_project(cache_directory, name, source_directory):
    pyproject = tomllib.loads((source_directory / "pyproject.toml").read_text())
    requirements = [*pyproject["project"]["dependencies"], *pyproject["build-system"]["requires"]]
    environment = _create_environment(cache_directory, name, [*requirements, "pytest"])
    offline_options = ["--no-index", "--no-deps", "--no-build-isolation", "--force-reinstall"]
    _run_pip_install(environment, *offline_options, source_directory)
    return environment


def _create_environment(cache_directory, name, requirements):
    requirements = [*requirements, *SOLVER_LIBRARIES]
    key = hashlib.sha256(repr([sys.version, requirements]).encode()).hexdigest()[:8]
    environment = cache_directory / f"{name}-{key}"
    completion_marker = environment / "complete"
    if not completion_marker.exists():
        print(f"Installing {environment}", flush=True)
        venv.create(environment, clear=True, symlinks=True, with_pip=True)
        _run_pip_install(environment, *requirements)
        completion_marker.touch()
    return environment


def _run_pip_install(environment, *arguments):
    process = subprocess.run(
        [environment / "bin/pip", "install", *arguments], capture_output=True, text=True
    )
    if process.returncode:
        sys.exit(f"pip install failed in {environment}:\n{process.stderr}")
