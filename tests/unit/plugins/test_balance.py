"""The 2015 day 24 plugin, compared with known answers and an exhaustive reference solver."""

import random
from collections.abc import Callable
from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aoc_2015_24_balance import frames, parse, part1, part2, remainders, search
from aoc_2015_24_balance.partition import find_optimal_partition
from aoc_hooks import InputError, NoAnswer
from helpers.reference_solvers import solve_balance_exhaustively


def solve_or_none[Result](solver: Callable[..., Result], *args: object) -> Result | None:
    """Return `solver(*args)`, or None if it raises `NoAnswer`."""
    try:
        return solver(*args)
    except NoAnswer:
        return None


def generate_multiples_with_outliers(
    rng: random.Random, package_count: int, weight_limit: int
) -> list[int]:
    """Return multiples of one divisor and 2 to 6 random weights, with a total divisible by 12."""
    divisor = rng.choice([2, 3, 4, 5, 6, 9, 10])
    outlier_count = rng.randint(2, 6)
    weights = rng.choices(range(divisor, weight_limit, divisor), k=package_count - outlier_count)
    weights += rng.choices(range(1, weight_limit), k=outlier_count)
    weights[-1] += -sum(weights) % 12
    return weights


@pytest.mark.parametrize(
    ("text", "expected_part1", "expected_part2"),
    [
        ("1 1 1", 1, None),
        ("5 5 5 5", None, 5),
        ("1 2 3 4 5", 5, None),
        ("1 2 3 4 5 6 7", None, 7),
        ("1 2 3 4 9 10", None, None),
        ("1 2 3 4 5 7 10 11", None, None),
        ("1 1 1 1 1 1 2 3 4", 4, None),
        ("1 2 2 4 6 6", None, None),
        ("1 2 3 4 5 6 7 9 10 15 16 21", 420, None),
        ("1 2 3 5 4 8 7 9 6", 54, None),
        ("1 2 3 4 5 9 10 12 14", 90, 14),
        ("1 1 1 3 3 3 12", None, None),
        ("1 2 3 6", None, None),
        ("1 2 4 5 6 7 8", 28, None),
    ],
)
def test_parts_return_exact_answers_for_counterexamples_to_heuristics(
    text: str, expected_part1: int | None, expected_part2: int | None
) -> None:
    assert solve_or_none(part1, parse(text)) == expected_part1
    assert solve_or_none(part2, parse(text)) == expected_part2


@settings(max_examples=400)
@given(
    weights=st.lists(st.integers(1, 14), min_size=1, max_size=11),
    group_count=st.integers(1, 5),
    scale=st.integers(1, 3),
)
def test_part1_matches_reference_for_small_inputs(
    weights: list[int], group_count: int, scale: int
) -> None:
    weights[0] += -sum(weights) % group_count  # an indivisible total would skip the search
    weights = [scale * weight for weight in weights]
    expected = solve_balance_exhaustively(weights, group_count)
    assert solve_or_none(part1, weights, group_count) == expected


@pytest.mark.parametrize("branch_count", [1, search.BRANCH_COUNT_BEFORE_TABLE])
def test_part1_matches_reference_with_and_without_subset_table(
    monkeypatch: pytest.MonkeyPatch, branch_count: int
) -> None:
    monkeypatch.setattr(search, "BRANCH_COUNT_BEFORE_TABLE", branch_count)
    rng = random.Random(24)
    for _ in range(120):
        group_count = rng.randint(2, 4)
        weight_range = rng.choice([range(1, 30), range(1, 40, 2), range(9, 19)])
        weights = rng.choices(weight_range, k=11)
        weights[0] += -sum(weights) % group_count
        expected = solve_balance_exhaustively(weights, group_count)
        assert solve_or_none(part1, weights, group_count) == expected, weights


@pytest.mark.parametrize(
    ("weights", "group_count"),
    [
        pytest.param(list(range(1, 1993)), 3, id="distinct weights"),
        pytest.param(list(range(1, 1993)), 996, id="996 groups"),
        pytest.param([10**18] * 2000, 4, id="maximum weight"),
        pytest.param([7] * 2000, 2000, id="one package per group"),
        pytest.param(list(range(1, 600, 2)), 3, id="no even weights"),
    ],
)
def test_partition_of_large_input_is_balanced_with_smallest_group_first(
    weights: list[int], group_count: int
) -> None:
    partition = find_optimal_partition(weights, group_count)
    target_weight = sum(weights) // group_count
    assert sorted(chain(*partition)) == weights
    assert [sum(group) for group in partition] == [target_weight] * group_count
    assert len(partition[0]) == min(map(len, partition))


@pytest.mark.parametrize(
    ("weights", "expected_reason"),
    [
        ([1, 2, 4], "total weight 7 is not divisible by groups=3"),
        ([1, 1, 7], "package weight 7 exceeds the group weight 3"),
        ([2, 2, 2, 3], "no partition into 3 groups of weight 3"),
        ([*range(3, 3001, 3), 3], "no partition"),
        ([*range(6, 6001, 6), 1, 2], "no partition"),
    ],
)
def test_part1_raises_no_answer_with_reason_when_no_partition_exists(
    weights: list[int], expected_reason: str
) -> None:
    with pytest.raises(NoAnswer, match=expected_reason):
        part1(weights)


def test_part1_raises_input_error_when_groups_is_zero() -> None:
    with pytest.raises(InputError, match="groups is 0; expected at least 1"):
        part1([1], groups=0)


@pytest.mark.parametrize(
    "text",
    ["1\n20\n300", "\n 1 \n\n20\t\n300\n", "1 20 300", "1,20,300", "\n1, 20, 300,", "1;20;300"],
)
def test_parse_returns_same_weights_for_every_supported_separator(text: str) -> None:
    assert parse(text) == [1, 20, 300]


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("weights\n1", "line 1: 'weights'"),
        ("5\n\n1,250", "line 3: '1,250'"),
        ("1,250 3,750", "line 1: '1,250'"),
        ("1,,3", "line 1: ',,'"),
        ("1 2\n3 4", "line 1: '1 2'"),
        ("1\n0", "line 2: '0'"),
        ("-1", "line 1"),
        ("1.5", "line 1"),
        ("1_0", "line 1"),
        (str(10**18 + 1), "line 1"),
        ("", "the input is empty"),
        pytest.param(
            "1\n" * 2001, "line 2001: the input exceeds the limit of 2,000", id="too many packages"
        ),
    ],
)
def test_parse_raises_input_error_for_invalid_weights(text: str, expected_message: str) -> None:
    with pytest.raises(InputError, match=expected_message):
        parse(text)


def test_part1_matches_reference_with_modular_pruning(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(remainders, "MIN_PACKAGE_COUNT", 0)
    rng = random.Random(5)
    for _ in range(300):
        weights = generate_multiples_with_outliers(rng, package_count=10, weight_limit=25)
        group_count = rng.randint(2, 4)
        expected = solve_balance_exhaustively(weights, group_count)
        assert solve_or_none(part1, weights, group_count) == expected, weights


def test_modular_pruning_creates_no_search_when_outliers_cannot_be_distributed() -> None:
    weights = parse(
        "5 15 15 20 20 30 30 30 30 34 35 40 40 45 45 45 45 50 55 55 55 60 60 60 65 70 75 80 80 85 "
        "85 100 104 115 125 135 135 140 140 140 150 155 155 155 160 160 160 163 165 170 170 170 "
        "175 175 185 185 190 200 200 200"
    )
    assert remainders.create_searches(tuple(weights), 3, sum(weights) // 3) == []
    assert solve_or_none(part1, weights) is None


def test_partition_of_sixty_multiples_with_outliers_is_balanced() -> None:
    rng = random.Random(60)
    feasible_count = 0
    for _ in range(100):
        weights = generate_multiples_with_outliers(rng, package_count=60, weight_limit=200)
        group_count = rng.randint(3, 4)
        if partition := solve_or_none(find_optimal_partition, weights, group_count):
            feasible_count += 1
            assert sorted(chain(*partition)) == sorted(weights)
            assert {sum(group) for group in partition} == {sum(weights) // group_count}
    assert 10 < feasible_count < 90  # the sample covers feasible and infeasible inputs


def test_frame_gives_reason_when_no_partition_exists() -> None:
    [frame] = frames([1, 2, 4], groups=3)
    assert str(frame) == "3 groups: total weight 7 is not divisible by groups=3"
