"""Bar charts of the optimal partitions, for `aoc show`."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from math import prod

from rich.text import Text

from aoc_hooks import NoAnswer

from .partition import find_optimal_partition
from .search import Weights

BAR_WIDTH = 72


def render_partitions(weights: list[int], group_counts: list[int]) -> Iterator[Text]:
    """Yield a single frame with one chart per group count, so that all remain on the screen."""
    charts = [_render_chart(weights, group_count) for group_count in group_counts]
    yield Text("\n\n").join(charts)


def _render_chart(weights: list[int], group_count: int) -> Text:
    """Render one bar per group, or the reason why no partition exists."""
    try:
        partition = find_optimal_partition(weights, group_count)
    except NoAnswer as error:
        return Text(f"{group_count} groups: {error}", style="bold")
    lines = [Text(f"{group_count} groups, optimal group first", style="bold")]
    for index, group in enumerate(partition):
        lines.append(_render_bar(group, color="yellow" if index == 0 else "cyan"))
        lines.append(Text(f"  weight {sum(group)}, entanglement {prod(group)}", style="dim"))
    return Text("\n").join(lines)


def _render_bar(group: Weights, color: str) -> Text:
    """Render one labeled segment per package, padded in proportion to its weight."""
    weights = sorted(group, reverse=True)
    total_weight = sum(weights)
    total_label_width = sum(len(f"|{weight}") for weight in weights)
    total_padding = max(0, BAR_WIDTH - total_label_width)
    # Truncate the cumulative offsets, not the widths, so that rounding errors do not add up.
    padding_offsets = [
        total_padding * prefix_sum // total_weight for prefix_sum in accumulate(weights, initial=0)
    ]
    bar = Text()
    for weight, (start, end) in zip(weights, pairwise(padding_offsets), strict=True):
        label = str(weight)
        segment = label.center(len(label) + end - start)
        bar.append("|").append(segment, style=f"black on {color}")
    return bar.append("|")
