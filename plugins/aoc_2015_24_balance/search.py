"""Branch-and-bound enumeration of the groups with a given size and total weight.

Each node branches on the heaviest package that fits: either include it, or exclude every remaining
package of that weight, which avoids duplicate groups. Three tests prune a branch:

- Weight bounds: its heaviest packages weigh too little, or its lightest too much. Prefix sums give
  both totals in constant time.
- Product bound: its smallest possible product is not below `product_bound`. For a fixed sum, the
  product is minimal when the weights are most unequal: some of the heaviest packages, some of the
  lightest, and one intermediate weight that completes the sum.
- Meet in the middle: only light packages remain, and a table of their subset sums lacks the
  remaining weight. The table grows in proportion to the number of branches visited, so a short
  search never builds it.
"""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from math import gcd, prod
from operator import sub

type Weights = tuple[int, ...]

BRANCH_COUNT_BEFORE_TABLE = 1000
MAX_TABLE_SIZE = 500_000


class GroupSearch:
    """A search for groups of `target_weight`: all of `required_weights` and some of `weights`.

    `weights` must be in ascending order.
    """

    def __init__(
        self, weights: Weights, target_weight: int, required_weights: Weights = ()
    ) -> None:
        self.weights = weights
        self.required_weights = required_weights
        self.subset_weight = subset_weight = target_weight - sum(required_weights)
        self.prefix_sums = prefix_sums = [0, *accumulate(weights)]  # [k]: sum of the k lightest
        self.product_bound: int | None = None  # exclusive

        # The heaviest packages give the smallest subset, and the lightest give the largest.
        max_excluded_count = bisect_right(prefix_sums, prefix_sums[-1] - subset_weight) - 1
        min_count = len(weights) - max_excluded_count
        max_count = bisect_right(prefix_sums, subset_weight) - 1
        required_count = len(required_weights)
        self.sizes = range(required_count + min_count, required_count + max_count + 1)

        # All weights are congruent modulo the gcd of their differences, so a subset's size
        # determines the remainder of its sum: five odd weights never have an even sum.
        self.modulus = gcd(*map(sub, weights[1:], weights))

        # Maps (count, sum) to the length of the shortest prefix of `weights` with such a subset.
        self.subset_table = {(0, 0): 0}
        self.table_prefix_length = 0
        self.branches_until_extension = BRANCH_COUNT_BEFORE_TABLE

    def iter_groups(self, size: int) -> Iterator[Weights]:  # noqa: C901 (inlined hot loop)
        """Yield the groups of `size` packages whose product is below `product_bound`.

        The caller may lower `product_bound` between items.
        """
        weights, prefix_sums = self.weights, self.prefix_sums
        if size not in self.sizes:
            return
        subset_size = size - len(self.required_weights)
        if subset_size == 0:
            if not self.product_bound or prod(self.required_weights) < self.product_bound:
                yield self.required_weights
            return
        if self.modulus and (subset_size * weights[0] - self.subset_weight) % self.modulus:
            return

        # A branch extends `group` by `count` packages of at most `max_weight` each, which must sum
        # to `remaining_weight`. The available packages are `weights[:end]`.
        stack = [(self.required_weights, subset_size, weights[-1], self.subset_weight)]
        while stack:
            group, count, max_weight, remaining_weight = stack.pop()
            end = bisect_right(weights, max_weight)
            while True:
                # Weight bounds: skip packages too heavy to combine with even the lightest others.
                max_feasible_weight = remaining_weight - prefix_sums[count - 1]
                if end and weights[end - 1] > max_feasible_weight:
                    end = bisect_right(weights, max_feasible_weight, 0, end)
                if end < count or prefix_sums[end] - prefix_sums[end - count] < remaining_weight:
                    break
                # Meet in the middle: the table covers every available package.
                if end <= self.table_prefix_length:
                    min_prefix_length = self.subset_table.get((count, remaining_weight))
                    if min_prefix_length is None or min_prefix_length > end:
                        break
                # Product bound.
                if self.product_bound:
                    min_product = self._compute_min_product(count, end, remaining_weight)
                    if prod(group) * min_product >= self.product_bound:
                        break
                end -= 1
                weight = weights[end]
                if count == 1:
                    yield (*group, weight)
                    break
                # Defer the branch that excludes `weight`; continue with the one that includes it.
                stack.append((group, count, weight - 1, remaining_weight))
                group += (weight,)
                count -= 1
                remaining_weight -= weight
            self.branches_until_extension -= 1
            if self.branches_until_extension == 0:
                self._extend_subset_table()

    def _compute_min_product(self, count: int, end: int, total_weight: int) -> int:
        """Return a lower bound on the product of `count` of `weights[:end]` with `total_weight`."""
        weights, prefix_sums = self.weights, self.prefix_sums
        heavy_count = count - 1
        while True:
            heavy_sum = prefix_sums[end] - prefix_sums[end - heavy_count]
            if heavy_sum + prefix_sums[count - heavy_count] <= total_weight:
                break
            heavy_count -= 1
        light_count = count - heavy_count - 1
        intermediate_weight = total_weight - heavy_sum - prefix_sums[light_count]
        heavy_product = prod(weights[end - heavy_count : end])
        return heavy_product * intermediate_weight * prod(weights[:light_count])

    def _extend_subset_table(self) -> None:
        """Add the subsets that contain the next lightest package, and schedule the next call."""
        table = self.subset_table
        if self.table_prefix_length == len(self.weights) or len(table) >= MAX_TABLE_SIZE:
            return
        weight = self.weights[self.table_prefix_length]
        self.table_prefix_length += 1
        for count, subset_sum in list(table):
            if subset_sum + weight <= self.subset_weight:
                table.setdefault((count + 1, subset_sum + weight), self.table_prefix_length)
        self.branches_until_extension = len(table) // 4 + 1
