"""Unoptimized solvers for the bundled puzzles, used as test oracles and benchmark baselines."""

from collections.abc import Iterator
from itertools import product
from math import prod

type EnergyGrid = list[list[int]]
type Position = tuple[int, int]  # y, x

# The example in the description of 2021 day 11.
OCTOPUS_EXAMPLE = """\
5483143223
2745854711
5264556173
6141336146
6357385478
4167524645
2176841721
6882881134
4846848554
5283751526
"""


def simulate_with_queue(grid: list[str]) -> Iterator[tuple[EnergyGrid, int]]:
    """Yield the energy levels, which are updated in place, and the flash count of each step."""
    energy = [[int(digit) for digit in row] for row in grid]
    while True:
        flash_queue = _increment_all_cells(energy)
        _process_flash_queue(energy, flash_queue)
        for y, x in flash_queue:
            energy[y][x] = 0
        yield energy, len(flash_queue)


def _increment_all_cells(energy: EnergyGrid) -> list[Position]:
    """Add 1 to every cell of `energy`, and return the positions that flash."""
    width = len(energy[0])
    flash_queue = []
    for y, row in enumerate(energy):
        for x in range(width):
            row[x] += 1
            if row[x] == 10:
                flash_queue.append((y, x))
    return flash_queue


def _process_flash_queue(energy: EnergyGrid, flash_queue: list[Position]) -> None:
    """Increment the neighbors of each position in `flash_queue`, appending those that flash."""
    height, width = len(energy), len(energy[0])
    for y, x in flash_queue:
        for neighbor_y in range(max(y - 1, 0), min(y + 2, height)):
            row = energy[neighbor_y]
            for neighbor_x in range(max(x - 1, 0), min(x + 2, width)):
                row[neighbor_x] += 1
                if row[neighbor_x] == 10:
                    flash_queue.append((neighbor_y, neighbor_x))


def solve_balance_exhaustively(weights: list[int], group_count: int) -> int | None:
    """Return the optimal first group's product, or None if no equal-weight partition exists.

    Try every assignment of packages to groups that does not exceed the target weight.
    """
    target_weight = sum(weights) // group_count
    partitions: set[tuple[tuple[int, ...], ...]] = {((),) * group_count}
    for weight in weights:
        previous_partitions, partitions = partitions, set()
        for partition, index in product(previous_partitions, range(group_count)):
            if sum(partition[index]) + weight <= target_weight:
                groups = list(partition)
                groups[index] += (weight,)
                partitions.add(tuple(sorted(groups)))  # sorting merges permutations of the groups
    if not partitions:
        return None
    all_groups = (group for partition in partitions for group in partition)
    optimal_group = min(all_groups, key=lambda group: (len(group), prod(group)))
    return prod(optimal_group)
