"""Both parts, using cycle detection to skip steps and to prove that a grid never synchronizes.

The simulation is deterministic and has finitely many states, so every grid enters a cycle.
"""

from .parsing import Grid
from .simulation import Cycle, simulate_steps


def count_flashes(grid: Grid, step_count: int) -> int:
    """Count the flashes in `step_count` steps, simulating until only whole cycles remain."""
    simulation = simulate_steps(grid)
    total_flash_count = 0
    for step in range(1, step_count + 1):
        _, _, total_flash_count, cycle = next(simulation)
        if cycle:
            remaining_cycle_count, extra_step_count = divmod(step_count - step, cycle.length)
            if extra_step_count == 0:
                return total_flash_count + remaining_cycle_count * cycle.flash_count
    return total_flash_count


def find_synchronized_step(grid: Grid) -> int | Cycle:
    """Return the first step in which every cell flashes, or the cycle that proves there is none."""
    simulation = simulate_steps(grid)
    while True:
        step, state, _, cycle = next(simulation)
        if not state:  # every energy level is 0
            return step
        if cycle:
            return cycle
