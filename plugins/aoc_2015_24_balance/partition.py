"""Exact search for the optimal partition into groups of equal weight.

The optimal first group has the fewest packages and, among those, the smallest product.

1. Enumerate candidate first groups by increasing size (iterative deepening), so that the first
   size with a solution is minimal.
2. Within a size, enumerate only candidates with a smaller product than the best solution so far.
3. Accept a candidate if the remaining packages can also be partitioned. This backtracking is the
   expensive step, so it runs last.

The problem is NP-hard; the pruning in `search.py` and `remainders.py` makes most inputs fast.
All `Weights` that are searched are in ascending order.
"""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import product
from math import prod

from aoc_hooks import InputError, NoAnswer

from .remainders import create_searches
from .search import Weights

type Partition = list[Weights]


def find_optimal_partition(package_weights: list[int], group_count: int) -> Partition:
    """Return `group_count` groups of equal weight, with the optimal group at index 0.

    Raise `NoAnswer` with the reason if no such partition exists.
    """
    if group_count < 1:
        raise InputError(f"groups is {group_count}; expected at least 1")
    weights = tuple(sorted(package_weights))
    total_weight = sum(weights)
    target_weight, remainder = divmod(total_weight, group_count)
    if remainder:
        raise NoAnswer(f"total weight {total_weight} is not divisible by groups={group_count}")
    if weights[-1] > target_weight:
        raise NoAnswer(f"package weight {weights[-1]} exceeds the group weight {target_weight}")
    partition = _search_first_groups(weights, group_count, target_weight)
    if partition is None:
        raise NoAnswer(f"no partition into {group_count} groups of weight {target_weight} exists")
    return partition


def _search_first_groups(
    weights: Weights, group_count: int, target_weight: int
) -> Partition | None:
    """Return the partition whose first group minimizes (size, product), or None if none exists."""
    if _is_infeasible(weights, group_count, target_weight):
        return None
    searches = create_searches(weights, group_count, target_weight)
    min_size = min((search.sizes.start for search in searches), default=len(weights))
    max_size = len(weights) // group_count  # the smallest group cannot exceed the mean size
    best_partition: Partition | None = None
    is_known_feasible = False
    for size, search in product(range(min_size, max_size + 1), searches):
        if best_partition and size > len(best_partition[0]):
            break
        search.product_bound = prod(best_partition[0]) if best_partition else None
        for first_group in search.iter_groups(size):
            remaining_weights = _remove_group(weights, first_group)
            other_groups = _find_any_partition(remaining_weights, group_count - 1, target_weight)
            if other_groups is not None:
                best_partition = [first_group, *other_groups]
                search.product_bound = prod(first_group)
            elif not is_known_feasible and not _find_any_partition(
                weights, group_count, target_weight
            ):
                return None  # one feasibility check replaces rejecting every candidate
            is_known_feasible = True
    return best_partition


def _find_any_partition(weights: Weights, group_count: int, target_weight: int) -> Partition | None:
    """Return any partition into `group_count` groups of `target_weight`, or None if none exists.

    The backtracking uses an explicit stack because `group_count` may exceed the recursion limit.
    """
    if group_count <= 1:
        return [weights] if group_count else []
    partition: Partition = []
    stack = [(weights, _iter_groups_with_heaviest(weights, group_count, target_weight))]
    infeasible_states: set[Weights] = set()
    while stack:
        available_weights, candidates = stack[-1]
        group = next(candidates, None)
        if group is None:
            infeasible_states.add(available_weights)
            stack.pop()
            continue
        depth = len(stack) - 1
        partition[depth:] = [group]  # also discards the groups of abandoned branches
        remaining_weights = _remove_group(available_weights, group)
        remaining_group_count = group_count - len(partition)
        if remaining_group_count == 1:
            return [*partition, remaining_weights]
        if remaining_weights not in infeasible_states:
            next_candidates = _iter_groups_with_heaviest(
                remaining_weights, remaining_group_count, target_weight
            )
            stack.append((remaining_weights, next_candidates))
    return None


def _iter_groups_with_heaviest(
    weights: Weights, group_count: int, target_weight: int
) -> Iterator[Weights]:
    """Yield the candidate groups that contain the heaviest package.

    Some group must contain it, so this breaks the symmetry between groups and loses no solution.
    """
    heaviest = weights[-1]
    if heaviest == target_weight:
        yield (heaviest,)
    elif not _is_infeasible(weights, group_count, target_weight):
        for search in create_searches(weights[:-1], group_count, target_weight, (heaviest,)):
            for size in search.sizes:
                yield from search.iter_groups(size)


def _is_infeasible(weights: Weights, group_count: int, target_weight: int) -> bool:
    """Return True if the group sizes alone prove that no partition exists.

    By the pigeonhole principle, one group has at most the mean size and one has at least that.
    """
    floor_size, remainder = divmod(len(weights), group_count)
    if floor_size == 0:
        return True
    max_weight_of_smallest_group = sum(weights[-floor_size:])
    if max_weight_of_smallest_group < target_weight:
        return True
    ceiling_size = floor_size + 1 if remainder else floor_size
    min_weight_of_largest_group = sum(weights[:ceiling_size])
    return min_weight_of_largest_group > target_weight


def _remove_group(weights: Weights, group: Weights) -> Weights:
    """Return the multiset difference of `weights` and `group`."""
    remaining_weights = list(weights)
    for weight in group:
        del remaining_weights[bisect_left(remaining_weights, weight)]
    return tuple(remaining_weights)
