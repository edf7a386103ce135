"""Modular pruning for inputs in which all but a few weights are multiples of one divisor.

Call the other weights outliers. A multiple does not change a group's sum modulo the divisor, so the
outliers of every group must be congruent to the target weight by themselves. For example, with
divisor 5 and target weight 102, each group needs outliers that sum to 2 modulo 5.

The outliers are therefore assigned first. Few assignments are valid, or none, and each leaves a
short search over the multiples. Otherwise the search would enumerate exponentially many groups that
differ only in their multiples and all fail for the same reason.
"""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from math import gcd

from .search import GroupSearch, Weights

MAX_OUTLIER_COUNT = 9  # all subsets of the outliers are enumerated
MIN_PACKAGE_COUNT = 30  # smaller inputs are fast without this pruning


def create_searches(
    weights: Weights, group_count: int, target_weight: int, required_weights: Weights = ()
) -> list[GroupSearch]:
    """Return searches that together cover every viable group containing `required_weights`.

    A group is viable if the remainders allow the other packages to form `group_count - 1` groups.
    """
    outlier_limit = max(group_count - 1, MAX_OUTLIER_COUNT)
    divisor, outliers = _find_common_divisor(weights, outlier_limit)
    every_group_needs_outlier = target_weight % divisor != 0
    if every_group_needs_outlier and len(outliers) + len(required_weights) < group_count:
        return []
    if divisor == 1 or len(outliers) > MAX_OUTLIER_COUNT:
        return [GroupSearch(weights, target_weight, required_weights)]

    def is_congruent_to_target(weight: int) -> bool:
        return (weight - target_weight) % divisor == 0

    @cache
    def can_distribute_outliers(unassigned: Weights, remaining_group_count: int) -> bool:
        """Return True if `unassigned` can give each remaining group the target's remainder."""
        if remaining_group_count == 0:
            return not unassigned
        if not unassigned:
            return not every_group_needs_outlier
        # Groups are interchangeable, so assign the first outlier to the next group.
        return any(
            is_congruent_to_target(unassigned[0] + sum(subset))
            and can_distribute_outliers(complement, remaining_group_count - 1)
            for subset, complement in _iter_bipartitions(unassigned[1:])
        )

    multiples = tuple(weight for weight in weights if weight % divisor == 0)
    return [
        GroupSearch(multiples, target_weight, (*required_weights, *subset))
        for subset, complement in _iter_bipartitions(outliers)
        if is_congruent_to_target(sum(required_weights) + sum(subset))
        and can_distribute_outliers(complement, group_count - 1)
    ]


def _find_common_divisor(weights: Weights, outlier_limit: int) -> tuple[int, Weights]:
    """Return a divisor of all but at most `outlier_limit` weights, and those outliers.

    Of `outlier_limit + 1` disjoint slices, one has no outlier, so its gcd is a multiple of the
    divisor. At most `MAX_OUTLIER_COUNT + 1` slices are sampled. Return `(1, ())` if none is found.
    """
    if len(weights) < MIN_PACKAGE_COUNT:
        return 1, ()
    stride = outlier_limit + 1
    slice_gcds = {gcd(*weights[offset::stride]) for offset in range(MAX_OUTLIER_COUNT + 1)}
    divisors = slice_gcds - {0, 1}
    if outlier_limit == MAX_OUTLIER_COUNT:
        # A slice's gcd may have an extra factor by chance; a gcd with another weight removes it.
        divisors = {gcd(divisor, weight) for divisor in divisors for weight in set(weights)} - {1}
    for divisor in sorted(divisors, reverse=True):
        non_multiples = (weight for weight in weights if weight % divisor)
        outliers = tuple(islice(non_multiples, outlier_limit + 1))
        if len(outliers) <= outlier_limit:
            return divisor, outliers
    return 1, ()


def _iter_bipartitions(weights: Weights) -> Iterator[tuple[Weights, Weights]]:
    """Iterate over the distinct (subset, complement) pairs of the multiset `weights`."""
    bipartitions: dict[tuple[Weights, Weights], None] = {((), ()): None}  # an ordered set
    for weight in weights:
        previous_bipartitions, bipartitions = bipartitions, {}
        for subset, complement in previous_bipartitions:
            bipartitions[subset, (*complement, weight)] = None
            bipartitions[(*subset, weight), complement] = None
    return iter(bipartitions)
