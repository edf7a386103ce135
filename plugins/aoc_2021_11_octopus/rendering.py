"""One frame per simulation step, for `aoc show`."""

from collections.abc import Iterator
from hashlib import sha256

from rich.text import Text

from .parsing import Grid
from .simulation import simulate_steps, unpack_state


def render_steps(initial_grid: Grid) -> Iterator[Text]:
    """Yield a frame for each step until the grid synchronizes or repeats."""
    yield _render_frame(initial_grid, "step 0: 0 flashes", highlight_flashes=False)
    # Brent's algorithm detects a cycle late, so hash every grid to stop at the first repeat.
    first_step_by_hash = {_hash_grid(initial_grid): 0}
    for step, state, total_flash_count, _ in simulate_steps(initial_grid):
        grid = unpack_state(state, initial_grid)
        first_step = first_step_by_hash.setdefault(_hash_grid(grid), step)
        is_synchronized = not state
        is_repeated = first_step < step
        caption = f"step {step}: {total_flash_count} flashes"
        if is_synchronized:
            caption += ", synchronized"
        elif is_repeated:
            caption += f", same grid as step {first_step}"
        yield _render_frame(grid, caption, highlight_flashes=True)
        if is_synchronized or is_repeated:
            return


def _render_frame(grid: Grid, caption: str, *, highlight_flashes: bool) -> Text:
    rows = Text("\n".join(grid), style="blue")
    if highlight_flashes:
        rows.highlight_regex("0+", "bold bright_yellow")
    return Text.assemble(caption, "\n", rows, no_wrap=True)


def _hash_grid(grid: Grid) -> bytes:
    return sha256("".join(grid).encode()).digest()
