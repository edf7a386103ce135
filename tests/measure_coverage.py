"""Run pytest with these arguments, and report the lines that no process executed."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from coverage import Coverage

from helpers.startup.line_recorder import DIRECTORY_VARIABLE, MAX_LINE_COUNT

CHECKOUT = Path(__file__).resolve().parents[1]


def main():
    paths = sorted(
        map(str, [*CHECKOUT.glob("framework/**/*.py"), *CHECKOUT.glob("plugins/*/*.py")])
    )
    with TemporaryDirectory() as directory:
        Path(directory, "paths").write_text("\n".join(paths), encoding="utf-8")
        Path(directory, "lines").write_bytes(bytes(len(paths) * MAX_LINE_COUNT))
        environment = os.environ | {
            DIRECTORY_VARIABLE: directory,
            "PYTHONPATH": str(CHECKOUT / "tests/helpers/startup"),
        }
        command = [sys.executable, "-m", "pytest", *sys.argv[1:]]
        exit_code = subprocess.call(command, cwd=CHECKOUT, env=environment)
        line_flags = Path(directory, "lines").read_bytes()
    coverage = Coverage(data_file=None)
    for index, path in enumerate(paths):
        block = line_flags[index * MAX_LINE_COUNT : (index + 1) * MAX_LINE_COUNT]
        coverage.get_data().add_lines({path: [line for line, flag in enumerate(block) if flag]})
    coverage.report(paths, show_missing=True, skip_covered=True)
    sys.exit(exit_code)


if __name__ == "__main__":
    main()
