"""Named baselines: the measurements in .baselines/NAME.json, keyed by solver name."""

import json
import ntpath
import re
from collections.abc import Mapping
from pathlib import Path

from aoc_hooks.errors import UsageError
from aoc_hooks.extensions.bench.comparison import Measurement
from aoc_hooks.workspace.files import format_path, list_directory, read_text, write_atomically

DIRECTORY_NAME = ".baselines"
FORMAT_VERSION = 1
NAME_PATTERN = re.compile(r"\w[\w.-]{0,59}")
MIN_SECONDS, MAX_SECONDS = 1e-12, 1e9


class BaselineFile:
    def __init__(self, root: Path, name: str) -> None:
        """Raise `UsageError` unless `name` is a plain file name on every platform."""
        if not NAME_PATTERN.fullmatch(name) or ntpath.isreserved(f"{name}.json"):
            raise UsageError(
                f"{name!r} is not a valid baseline name. Use up to 60 letters, digits, '_', '.' "
                "and '-', beginning with a letter or digit, such as: before-refactoring"
            )
        self.name = name
        self.path = root / DIRECTORY_NAME / f"{name}.json"

    def require_existing(self) -> None:
        if self.path.exists():
            return
        file_names = sorted(list_directory(self.path.parent))
        names = [name.removesuffix(".json") for name in file_names if name.endswith(".json")]
        available = f" Available baselines: {', '.join(names)}." if names else ""
        raise UsageError(
            f"No baseline is named {self.name!r}.{available}\n"
            f"Create it with: aoc bench --save {self.name}"
        )

    def read(self) -> dict[str, Measurement]:
        """Return the stored measurements. A missing file has none."""
        if not self.path.exists():
            return {}
        try:
            document = json.loads(read_text(self.path))
            if (version := document["version"]) != FORMAT_VERSION:
                raise UsageError(
                    f"{format_path(self.path)} has format version {version!r}; expected "
                    f"{FORMAT_VERSION}. Upgrade aoc-hooks, or use another baseline name."
                )
            solvers = document["solvers"]
            return {name: _parse_measurement(fields) for name, fields in solvers.items()}
        except ValueError, TypeError, KeyError, AttributeError, RecursionError:
            raise UsageError(
                f"{format_path(self.path)} is not a valid baseline. "
                f"Delete it, then run: aoc bench --save {self.name}"
            ) from None

    def update(self, measurements: Mapping[str, Measurement]) -> None:
        """Store `measurements`, and keep those of all other solvers."""
        merged = self.read() | dict(measurements)
        solvers = {name: measurement._asdict() for name, measurement in sorted(merged.items())}
        document = {"version": FORMAT_VERSION, "solvers": solvers}
        write_atomically(self.path, f"{json.dumps(document)}\n".encode())


def _parse_measurement(fields: dict[str, list[float]]) -> Measurement:
    seconds, calibration_seconds = fields["seconds"], fields["calibration_seconds"]
    is_in_range = all(
        MIN_SECONDS <= value <= MAX_SECONDS for value in [*seconds, *calibration_seconds]
    )
    if not (is_in_range and 0 < len(seconds) == len(calibration_seconds)):
        raise ValueError("invalid samples")
    return Measurement(str(fields["workload"]), seconds, calibration_seconds)
