"""The 2021 day 11 plugin, compared with known answers and a queue-based reference solver."""

import random
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.text import Text

from aoc_2021_11_octopus import frames, parse, part1, part2, simulation
from aoc_hooks import InputError, NoAnswer
from helpers.reference_solvers import OCTOPUS_EXAMPLE, simulate_with_queue

SMALL_GRIDS = st.integers(1, 6).flatmap(
    lambda width: st.lists(
        st.text("0123456789", min_size=width, max_size=width), min_size=1, max_size=6
    )
)
LONG_CYCLE_ROWS = (
    "9723602868 0791955741 7761088562 4367539375 8966916722 "
    "7283323612 0590134490 3986138895 9194636178 9978931135"
)
ALL_ZERO_ROWS = "0000000000 " * 10


def simulate_until_repeat(grid: list[str]) -> tuple[list[int], list[int]]:
    """Return the reference flash counts per step: those before the cycle, and those in it."""
    first_step_by_state: dict[str, int] = {}
    flash_counts = []
    for step, (energy, flash_count) in enumerate(simulate_with_queue(grid), 1):
        flash_counts.append(flash_count)
        first_step = first_step_by_state.setdefault(str(energy), step)
        if first_step < step:
            break
    return flash_counts[:first_step], flash_counts[first_step:]


def render_frame_lines(grid: list[str]) -> list[list[str]]:
    """Return the unstyled lines of every frame: the caption, then the rows."""
    frame_lines = []
    for frame in frames(grid):
        assert isinstance(frame, Text)
        frame_lines.append(frame.plain.split("\n"))
    return frame_lines


@pytest.mark.parametrize(
    ("rows", "expected_flash_count"),
    [(ALL_ZERO_ROWS, 1000), ("00 23", 48), (LONG_CYCLE_ROWS, 1742), ("9", 10)],
)
def test_part1_returns_flash_count_for_known_grids(rows: str, expected_flash_count: int) -> None:
    assert part1(rows.split()) == expected_flash_count


@pytest.mark.parametrize(("rows", "expected_step"), [(ALL_ZERO_ROWS, 10), ("9", 1)])
def test_part2_returns_synchronized_step_for_known_grids(rows: str, expected_step: int) -> None:
    assert part2(rows.split()) == expected_step


@pytest.mark.parametrize("rows", ["00 23", LONG_CYCLE_ROWS])
def test_part2_raises_no_answer_when_grid_never_synchronizes(rows: str) -> None:
    with pytest.raises(NoAnswer, match="repeats every"):
        part2(rows.split())


@given(grid=SMALL_GRIDS, step_count=st.integers(0, 300) | st.integers(0, 10**30))
def test_part1_matches_reference_for_any_step_count(grid: list[str], step_count: int) -> None:
    prefix_flash_counts, cycle_flash_counts = simulate_until_repeat(grid)
    steps_after_prefix = max(0, step_count - len(prefix_flash_counts))
    cycle_count, extra_step_count = divmod(steps_after_prefix, len(cycle_flash_counts))
    expected = (
        sum(prefix_flash_counts[:step_count])
        + cycle_count * sum(cycle_flash_counts)
        + sum(cycle_flash_counts[:extra_step_count])
    )
    assert part1(grid, step_count) == expected


@given(grid=SMALL_GRIDS)
def test_part2_matches_reference_step_or_cycle_length_for_small_grids(grid: list[str]) -> None:
    prefix_flash_counts, cycle_flash_counts = simulate_until_repeat(grid)
    flash_counts = prefix_flash_counts + cycle_flash_counts
    cell_count = len(grid) * len(grid[0])
    if cell_count in flash_counts:
        assert part2(grid) == flash_counts.index(cell_count) + 1
    else:
        with pytest.raises(NoAnswer, match=f"every {len(cycle_flash_counts):,} steps"):
            part2(grid)


@pytest.mark.parametrize(
    ("height", "width"), [(1, 90), (90, 1), (9, 9), (33, 21), (21, 47), (13, 2)]
)
@pytest.mark.parametrize("digits", ["0123456789", "8888889"])
def test_simulation_matches_reference_states_with_multiple_bands(
    monkeypatch: pytest.MonkeyPatch, height: int, width: int, digits: str
) -> None:
    monkeypatch.setattr(simulation, "BAND_CELL_COUNT", 10)
    rng = random.Random(height)
    grid = ["".join(rng.choices(digits, k=width)) for _ in range(height)]
    actual_steps = simulation.simulate_steps(grid)
    expected_flash_count = 0
    for energy, step_flash_count in islice(simulate_with_queue(grid), 60):
        expected_rows = ["".join(map(str, row)) for row in energy]
        expected_flash_count += step_flash_count
        _, state, total_flash_count, _ = next(actual_steps)
        assert simulation.unpack_state(state, grid) == expected_rows
        assert total_flash_count == expected_flash_count


def test_part2_returns_first_step_when_one_flash_propagates_across_all_bands() -> None:
    assert part2(["8" * 9000 + "9" + "8" * 9000]) == 1


def test_part1_raises_input_error_when_steps_is_negative() -> None:
    with pytest.raises(InputError, match="steps is -1; expected at least 0"):
        part1(["1"], steps=-1)


def test_parse_ignores_blank_lines_and_surrounding_whitespace() -> None:
    assert parse("\n  12 \t\n\n34\n \n") == ["12", "34"]


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("12\n\n 3x", "line 3, column 3: 'x'"),
        ("1 2", "line 1, column 2"),
        ("1\u0663", "line 1, column 2"),
        ("12\n345", "line 2: the row has 3 digits; expected 2"),
        (" \n", "the input is empty"),
        pytest.param("1" * 4_000_001, "limit of 4,000,000", id="too many cells"),
    ],
)
def test_parse_raises_input_error_for_invalid_grid(text: str, expected_message: str) -> None:
    with pytest.raises(InputError, match=expected_message):
        parse(text)


def test_frames_show_every_step_until_grid_synchronizes() -> None:
    grid = OCTOPUS_EXAMPLE.split()
    frame_lines = render_frame_lines(grid)
    assert frame_lines[0][1:] == grid
    assert frame_lines[1][1] == "6594254334"
    assert frame_lines[1][-1] == "6394862637"
    assert frame_lines[2][0] == "step 2: 35 flashes"
    assert frame_lines[2][1] == "8807476555"
    assert frame_lines[-1][0] == "step 195: 3125 flashes, synchronized"
    assert len(frame_lines) == 196


def test_frames_stop_at_first_repeat_when_grid_never_synchronizes() -> None:
    *earlier_rows, last_row = [row for _caption, row in render_frame_lines(["02"])]
    assert last_row in earlier_rows
    assert len(set(earlier_rows)) == len(earlier_rows)
