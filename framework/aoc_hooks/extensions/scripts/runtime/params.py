"""Params as the environment variables of a script or command."""

from __future__ import annotations

import os

VARIABLE_PREFIX = "AOC_PARAM_"


def get_param_variable(param_name: str) -> str:
    """Return the environment variable for a param: AOC_PARAM_GRID_SIZE for `grid-size`."""
    return VARIABLE_PREFIX + param_name.upper().replace("-", "_")


def export_params(params: dict[str, str]) -> None:
    """Set a variable for each param, and unset inherited ones, which would change the answer."""
    for variable in [name for name in os.environ if name.startswith(VARIABLE_PREFIX)]:
        del os.environ[variable]
    os.environ.update({get_param_variable(name): value for name, value in params.items()})
