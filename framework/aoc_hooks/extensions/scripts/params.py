"""Detection of a script's params from the environment variable names in its source."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from aoc_hooks.extensions.scripts.runtime.params import get_param_variable


def read_sources(paths: Iterable[Path]) -> str:
    """Return the concatenated text of `paths`. An unreadable file is reported when it is run."""
    sources = []
    for path in paths:
        with suppress(OSError):
            sources.append(path.read_text(encoding="utf-8", errors="replace"))
    return "\n".join(sources)


def list_param_variables(source: str) -> list[str]:
    """Return the environment variables of params that `source` contains."""
    return sorted(set(re.findall(rf"\b{get_param_variable('')}\w+", source)))


def find_missing_variables(param_names: Iterable[str], source: str) -> list[str]:
    """Return the environment variables of `param_names` that `source` does not contain."""
    variables = map(get_param_variable, param_names)
    return [name for name in variables if not re.search(rf"\b{re.escape(name)}\b", source)]
