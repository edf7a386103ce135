"""Bit-parallel simulation: the grid is packed into an integer, so one addition updates every cell.

Layout. Each cell is a 5-bit lane, which is one digit in base 32. A padding lane separates the rows,
so that flashes do not wrap at the edges: the rows `12` and `34` are packed as `int("12034", 32)`.

Detection. During a step, a lane holds its energy plus a bias of 6. "Above 9" then means "at least
16", which is the lane's high bit, so one `&` finds every cell that flashes:

    energy  9 + 6 = 0b01111
    energy 10 + 6 = 0b10000

Propagation. Shifting those bits by one lane and by one row aligns them with their neighbors, and
adding the shifted copies increments the whole 3×3 block. A step repeats this iteration until no new
high bit appears. A lane reaches at most 9 + 6 + 1 + 9 = 25, so it never carries into the next.

Bands. An iteration takes time proportional to the integer's length, even if only one cell flashes.
A large grid is therefore split into bands of rows, one integer each, and an iteration processes
only one band.
"""

from collections.abc import Iterator
from typing import NamedTuple

from .parsing import Grid

# The packed energy levels of one band or of several. It is 0 if every cell has just flashed.
type State = int | tuple[int, ...]

LANE_BITS = 5
HIGH_BIT_INDEX = LANE_BITS - 1
ENERGY_BIAS = 6
# Multiplying by ROW_KERNEL copies a bit into three adjacent lanes. Shifting by ROW_KERNEL_SHIFT
# then centers the copies on the original lane and turns each high bit into an increment of 1.
ROW_KERNEL = 1 | 1 << LANE_BITS | 1 << 2 * LANE_BITS
ROW_KERNEL_SHIFT = LANE_BITS + HIGH_BIT_INDEX

BAND_CELL_COUNT = 2000
MIN_BAND_HEIGHT = 4
MAX_BLOCK_KERNEL_WIDTH = 20  # up to this row width, one 3×3 multiplication is faster than shifts


class Cycle(NamedTuple):
    """A repeating sequence of states: its length in steps, and the flashes in one repetition."""

    length: int
    flash_count: int


class Band:
    """Consecutive rows packed into `lanes`, with the first row in the most significant bits.

    `lanes` includes the bias and the current step's increment. `unflashed_mask` has the high bit of
    each cell that has not flashed in the current step.
    """

    def __init__(self, rows: Grid) -> None:
        width, height = len(rows[0]), len(rows)
        self.cell_count = width * height
        self.row_bits = (width + 1) * LANE_BITS
        self.first_row_shift = (height - 1) * self.row_bits

        packed_ones = _pack_rows(["1" * width] * height)
        self.bias = ENERGY_BIAS * packed_ones
        self.bias_and_increment = self.bias + packed_ones
        self.all_cells_mask = packed_ones << HIGH_BIT_INDEX

        self.block_kernel: int | None = None
        if width <= MAX_BLOCK_KERNEL_WIDTH:
            column_kernel = 1 | 1 << self.row_bits | 1 << 2 * self.row_bits
            self.block_kernel = ROW_KERNEL * column_kernel
        self.block_kernel_shift = self.row_bits + ROW_KERNEL_SHIFT

        self.lanes = _pack_rows(rows) + self.bias_and_increment
        self.unflashed_mask = self.all_cells_mask

    def process_flashes(self) -> None:
        """Flash cells and increment their neighbors until no unflashed cell is above 9."""
        lanes, unflashed_mask = self.lanes, self.unflashed_mask  # locals are faster in the loop
        block_kernel, block_kernel_shift = self.block_kernel, self.block_kernel_shift
        row_bits = self.row_bits
        while flash_mask := lanes & unflashed_mask:
            unflashed_mask ^= flash_mask
            if block_kernel:
                lanes += (flash_mask * block_kernel) >> block_kernel_shift
            else:
                row_energy = flash_mask * ROW_KERNEL
                neighbor_energy = row_energy + (row_energy << row_bits) + (row_energy >> row_bits)
                lanes += neighbor_energy >> ROW_KERNEL_SHIFT
        self.lanes, self.unflashed_mask = lanes, unflashed_mask

    def finish_step(self) -> tuple[int, int]:
        """Return the packed energy levels and the flash count, and prepare the next step."""
        unflashed_mask = self.unflashed_mask
        # 0b10000 - 0b00001 = 0b01111 selects each unflashed lane; all other lanes become 0.
        energy_mask = unflashed_mask - (unflashed_mask >> HIGH_BIT_INDEX)
        energy = (self.lanes - self.bias) & energy_mask
        self.lanes = energy + self.bias_and_increment
        self.unflashed_mask = self.all_cells_mask
        return energy, self.cell_count - unflashed_mask.bit_count()


def simulate_steps(grid: Grid) -> Iterator[tuple[int, State, int, Cycle | None]]:
    """Yield `(step, state, total_flash_count, cycle)` indefinitely; `cycle` is None until detected.

    Brent's algorithm detects the cycle in constant memory: save a checkpoint at each step that is a
    power of two, and compare every later state with it.
    """
    bands = [Band(rows) for rows in _split_into_bands(grid)]
    single_band = bands[0] if len(bands) == 1 else None
    state: State
    step = total_flash_count = 0
    checkpoint_state: State | None = None
    checkpoint_step = checkpoint_flash_count = 0
    cycle = None
    while True:
        if single_band:
            single_band.process_flashes()
            state, flash_count = single_band.finish_step()
        else:
            state, flash_count = _advance_bands(bands)
        step += 1
        total_flash_count += flash_count
        if state == checkpoint_state:
            if cycle is None:
                cycle = Cycle(step - checkpoint_step, total_flash_count - checkpoint_flash_count)
        elif step >= 2 * checkpoint_step:
            checkpoint_state, checkpoint_step = state, step
            checkpoint_flash_count = total_flash_count
        yield step, state, total_flash_count, cycle


def _advance_bands(bands: list[Band]) -> tuple[State, int]:
    """Run one step, propagating flashes between `bands`. Return the state and the flash count."""
    last_row_mask = (1 << bands[0].row_bits) - 1
    pending_indexes = set(range(len(bands)))
    while pending_indexes:
        index = pending_indexes.pop()
        band = bands[index]
        previous_unflashed_mask = band.unflashed_mask
        band.process_flashes()
        flash_mask = previous_unflashed_mask ^ band.unflashed_mask
        if index > 0 and (first_row_flashes := flash_mask >> band.first_row_shift):
            band_above = bands[index - 1]
            band_above.lanes += (first_row_flashes * ROW_KERNEL) >> ROW_KERNEL_SHIFT
            pending_indexes.add(index - 1)
        if index + 1 < len(bands) and (last_row_flashes := flash_mask & last_row_mask):
            band_below = bands[index + 1]
            row_energy = last_row_flashes * ROW_KERNEL
            band_below.lanes += (row_energy << band_below.first_row_shift) >> ROW_KERNEL_SHIFT
            pending_indexes.add(index + 1)
    energies, flash_counts = zip(*map(Band.finish_step, bands), strict=True)
    state = energies if any(energies) else 0
    return state, sum(flash_counts)


def unpack_state(state: State, initial_grid: Grid) -> Grid:
    """Convert a `state` from `simulate_steps(initial_grid)` to rows of digits."""
    band_grids = _split_into_bands(initial_grid)
    energies = state if isinstance(state, tuple) else (state,) * len(band_grids)
    rows = []
    for energy, band_grid in zip(energies, band_grids, strict=True):
        rows += _unpack_rows(energy, width=len(band_grid[0]), height=len(band_grid))
    return _transpose_grid(rows) if _is_wide(initial_grid) else rows


def _split_into_bands(grid: Grid) -> list[Grid]:
    """Split `grid` into bands of about `BAND_CELL_COUNT` cells, transposing it if it is wide."""
    rows = _transpose_grid(grid) if _is_wide(grid) else grid
    band_height = max(MIN_BAND_HEIGHT, BAND_CELL_COUNT // len(rows[0]))
    return [rows[start : start + band_height] for start in range(0, len(rows), band_height)]


def _is_wide(grid: Grid) -> bool:
    return len(grid[0]) > len(grid)


def _transpose_grid(grid: Grid) -> Grid:
    return list(map("".join, zip(*grid, strict=True)))


def _pack_rows(rows: Grid) -> int:
    """Pack `rows` into an integer with one lane per digit and a padding lane between rows."""
    return int("0".join(rows), base=1 << LANE_BITS)


def _unpack_rows(packed_rows: int, width: int, height: int) -> Grid:
    """Invert `_pack_rows` for `height` rows of `width` digits."""
    stride = width + 1
    lane_count = stride * height - 1
    bit_count = lane_count * LANE_BITS
    bits = f"{packed_rows:0{bit_count}b}"
    lanes = (bits[start : start + LANE_BITS] for start in range(0, bit_count, LANE_BITS))
    digits = "".join(str(int(lane, 2)) for lane in lanes)
    return [digits[start : start + width] for start in range(0, lane_count, stride)]
