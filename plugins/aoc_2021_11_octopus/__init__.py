"""2021 day 11, Dumbo Octopus: a grid of energy levels in which flashes propagate to neighbors."""

from collections.abc import Iterator

from aoc_hooks import InputError, NoAnswer, hookimpl

from .cycles import count_flashes, find_synchronized_step
from .parsing import Grid, parse_grid
lazy from .rendering import render_steps  # Rich is slow to import; only `aoc show` needs it


@hookimpl
def parse(text: str) -> Grid:
    """Parse a rectangle of digits, ignoring blank lines and leading or trailing whitespace."""
    return parse_grid(text)


@hookimpl
def part1(data: Grid, steps: int = 100) -> int:
    """Count the flashes in the first `steps` steps."""
    if steps < 0:
        raise InputError(f"steps is {steps}; expected at least 0")
    return count_flashes(data, steps)


@hookimpl
def part2(data: Grid) -> int:
    """Return the first step in which every octopus flashes."""
    step_or_cycle = find_synchronized_step(data)
    if isinstance(step_or_cycle, int):
        return step_or_cycle
    raise NoAnswer(f"the grid never synchronizes: it repeats every {step_or_cycle.length:,} steps")


@hookimpl
def frames(data: Grid) -> Iterator[object]:
    """Render the initial grid and the grid after each step."""
    return render_steps(data)
