"""Measure aoc-hooks side by side with its peers and its earlier releases. It needs Linux.

Each side runs from an environment of its own. Rows are printed as they are measured.
"""

import argparse
import sys
import tempfile
import time
import traceback
from pathlib import Path

import platformdirs

CHECKOUT = Path(__file__).parents[2]
sys.path += [str(CHECKOUT / "plugins"), str(CHECKOUT / "tests")]

import archive  # noqa: E402
import commands  # noqa: E402
import releases  # noqa: E402
import solvers  # noqa: E402
import watch  # noqa: E402
from harness import Harness  # noqa: E402

COMMAND_SECTIONS = {
    "preload": archive.benchmark_preloading,
    "archive": archive.benchmark_archive,
    "startup": commands.benchmark_startup,
    "watch": watch.benchmark_watch,
    "batches": commands.benchmark_batches,
    "commands": commands.benchmark_commands,
    "discovery": commands.benchmark_discovery,
    "stress": commands.benchmark_stress_cases,
}
SOLVER_SECTIONS = {
    "solvers": solvers.benchmark_targets,
    "families": solvers.benchmark_input_families,
}
SECTIONS = COMMAND_SECTIONS | SOLVER_SECTIONS | {"release": releases.benchmark_against_revision}


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "sections",
        nargs="*",
        choices=SECTIONS,
        metavar="SECTION",
        help=f"any of {', '.join(SECTIONS)}; by default those from preload to stress",
    )
    parser.add_argument("--against", metavar="REVISION", help="the git revision for `release`")
    parser.add_argument(
        "--archive",
        type=lambda text: Path(text).resolve(),
        metavar="DIR",
        help="for `archive`: a workspace of Python scripts, which is copied and then executed",
    )
    parser.add_argument("--start-method", choices=["fork", "spawn"], help="by default both")
    parser.add_argument(
        "--cache",
        type=lambda text: Path(text).resolve(),
        default=platformdirs.user_cache_path("aoc-hooks-benchmarks"),
        metavar="DIR",
        help="for the installed environments; delete it to upgrade their packages",
    )
    parser.add_argument("--smoke", action="store_true", help="tiny sizes, to test the benchmark")
    arguments = parser.parse_args()
    if "release" in arguments.sections and not arguments.against:
        parser.error("the section `release` requires --against REVISION")
    if arguments.archive and not (arguments.archive / "config.yaml").is_file():
        parser.error(f"--archive {arguments.archive} has no config.yaml")
    implied_sections = {"archive": arguments.archive, "release": arguments.against}
    sections = [*arguments.sections, *(name for name, value in implied_sections.items() if value)]
    arguments.sections = list(dict.fromkeys(sections or COMMAND_SECTIONS))
    return arguments


def run_section(harness, section):
    """Print the section's rows. Return False if it failed, so that the others still run."""
    print(f"\n{section}, {harness.start_method}", flush=True)
    start_time = time.monotonic()
    try:
        for row in SECTIONS[section](harness):
            print(row, flush=True)
    except Exception:
        traceback.print_exc()
        return False
    print(f"  ({time.monotonic() - start_time:.0f} s)", flush=True)
    return True


def main():
    arguments = parse_arguments()
    is_ok = True
    with tempfile.TemporaryDirectory() as directory:
        harness = Harness(Path(directory), arguments)
        for section in arguments.sections:
            start_methods = ["fork"] if section in SOLVER_SECTIONS else ["fork", "spawn"]
            for harness.start_method in start_methods:
                if arguments.start_method in (None, harness.start_method):
                    is_ok &= run_section(harness, section)
    sys.exit(0 if is_ok else 1)


if __name__ == "__main__":
    main()
