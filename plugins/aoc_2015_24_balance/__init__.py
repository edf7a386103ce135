"""2015 day 24, It Hangs in the Balance: partition packages into groups of equal weight."""

from collections.abc import Iterator
from math import prod

from aoc_hooks import hookimpl

from .parsing import parse_weights
from .partition import find_optimal_partition
lazy from .rendering import render_partitions  # Rich is slow to import; only `aoc show` needs it


@hookimpl
def parse(text: str) -> list[int]:
    """Parse one weight per line, or one line of weights separated by spaces, `,` or `;`."""
    return parse_weights(text)


@hookimpl
def part1(data: list[int], groups: int = 3) -> int:
    """Return the quantum entanglement (the product of the weights) of the optimal first group."""
    first_group = find_optimal_partition(data, groups)[0]
    return prod(first_group)


@hookimpl
def part2(data: list[int], groups: int = 4) -> int:
    """Solve part 1 with four groups by default."""
    return part1(data, groups)


@hookimpl
def frames(data: list[int], groups: int = 0) -> Iterator[object]:
    """Render the optimal partition into `groups` groups, or those of both parts if it is 0."""
    group_counts = [groups] if groups else [3, 4]
    return render_partitions(data, group_counts)
