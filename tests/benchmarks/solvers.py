"""In-process benchmarks of the bundled solvers against a work queue and the Rust package."""

import random
import signal
import sys
from functools import partial
from itertools import combinations, islice

from measurement import format_row, format_speedup_row, measure_interleaved

import aoc_2015_24_balance as balance
import aoc_2021_11_octopus as octopus
from aoc_hooks import NoAnswer
from aoc_hooks.reporting.formatting import format_duration
from helpers.reference_solvers import OCTOPUS_EXAMPLE, simulate_with_queue

TIMEOUT_SECONDS = 10
rng = random.Random(2027)


def generate_grid(height, width, digits="0123456789"):
    return "\n".join("".join(rng.choices(digits, k=width)) for _ in range(height))


def format_weights(weights):
    return "\n".join(map(str, weights))


def generate_weights(package_count, population):
    """Sample `population` until the total is divisible by 3 and by 4, as in a personal input."""
    while True:
        weights = rng.choices(population, k=package_count)
        if sum(weights) % 12 == 0:
            return format_weights(weights)


def generate_multiples_with_outliers():
    """Return an input of 60 weights, of which all but 2 to 6 are multiples of one divisor."""
    divisor = rng.randint(2, 40)
    outlier_count = rng.randint(2, 6)
    multiples = rng.choices(range(divisor, 201, divisor), k=60 - outlier_count)
    while True:
        weights = multiples + rng.choices(range(1, 201), k=outlier_count)
        if sum(weights) % 12 == 0:
            return format_weights(weights)


def generate_synchronizing_grids(grid_count):
    """Return 10×10 grids that first synchronize after step 100, as personal inputs do."""
    grids = []
    while len(grids) < grid_count:
        text = generate_grid(10, 10)
        _, synchronized_step = solve_with_plugin(octopus, text)
        if synchronized_step is not None and synchronized_step > 100:
            grids.append(text)
    return grids


def solve_with_plugin(plugin, text):
    """Return the answers to both parts, with None for a part that raises `NoAnswer`."""
    answers = []
    for part in (plugin.part1, plugin.part2):
        try:
            answers.append(part(plugin.parse(text)))
        except NoAnswer:
            answers.append(None)
    return answers


def solve_with_queue(text):
    """Return the reference answers to both parts for a 10×10 grid that synchronizes."""
    steps = enumerate(simulate_with_queue(text.split()), 1)
    synchronized_step = next(step for step, (_, flash_count) in steps if flash_count == 100)
    return [count_flashes_with_queue(text), synchronized_step]


def solve_with_rust(year, day, text):
    import advent_of_code

    return [int(advent_of_code.solve(year, day, part, text)) for part in (1, 2)]


def count_flashes_with_plugin(text, step_count=100):
    return octopus.part1(octopus.parse(text), step_count)


def count_flashes_with_queue(text):
    steps = islice(simulate_with_queue(text.split()), 100)
    return sum(flash_count for _, flash_count in steps)


def measure_seconds_per_input(texts, *solvers):
    """Return each solver's median time for all `texts`, divided by their number."""

    def solve_inputs(solver):
        return [solver(text) for text in texts]

    total_seconds = measure_interleaved(7, *(partial(solve_inputs, solver) for solver in solvers))
    return [seconds / len(texts) for seconds in total_seconds]


def measure_worst_duration(*tasks):
    """Return the formatted duration of the slowest task, aborting one after `TIMEOUT_SECONDS`."""

    def raise_timeout(*_):
        raise TimeoutError

    signal.signal(signal.SIGALRM, raise_timeout)
    max_seconds = 0
    try:
        for task in tasks:
            signal.alarm(TIMEOUT_SECONDS)
            [seconds] = measure_interleaved(1, task)
            max_seconds = max(max_seconds, seconds)
    except TimeoutError:
        return f"over {TIMEOUT_SECONDS} s"
    finally:
        signal.alarm(0)
    return format_duration(max_seconds)


def benchmark_targets(harness):
    """Yield the report rows that compare both solvers with their time and memory targets."""
    sys.path += map(str, harness.peer_environment.glob("lib/*/site-packages"))
    workspace = harness.get_workspace("solvers")

    def measure_peak_megabytes(options, text):
        workspace.write("input.txt", text)
        return harness.measure_peak_megabytes(workspace, f"run {options} --input input.txt")

    yield from benchmark_octopus(measure_peak_megabytes)
    yield from benchmark_balance(measure_peak_megabytes)


def benchmark_octopus(measure_peak_megabytes):
    plugin_solver = partial(solve_with_plugin, octopus)
    rust_solver = partial(solve_with_rust, 2021, 11)
    grids = generate_synchronizing_grids(50)
    for text in grids:
        expected = solve_with_queue(text)
        assert plugin_solver(text) == expected
        assert rust_solver(text) == expected
    for label, texts in (("50 grids", grids), ("the example", [OCTOPUS_EXAMPLE] * 50)):
        plugin_seconds, queue_seconds, rust_seconds = measure_seconds_per_input(
            texts, plugin_solver, solve_with_queue, rust_solver
        )
        label_prefix = f"octopus, {label}, against"
        yield format_speedup_row(f"{label_prefix} a work queue", plugin_seconds, queue_seconds, 10)
        yield format_speedup_row(f"{label_prefix} Rust", plugin_seconds, rust_seconds, 0.25)

    large_grid = generate_grid(1000, 1000)
    flash_counts = []
    plugin_seconds, queue_seconds = measure_interleaved(
        1,
        lambda: flash_counts.append(count_flashes_with_plugin(large_grid)),
        lambda: flash_counts.append(count_flashes_with_queue(large_grid)),
    )
    assert flash_counts[0] == flash_counts[1]
    yield format_speedup_row(
        "octopus, 1000×1000, against a work queue", plugin_seconds, queue_seconds, 3
    )
    peak_megabytes = measure_peak_megabytes("-y 2021 -d 11 --part 1", large_grid)
    summary = f"{peak_megabytes} MB (target 200 MB)"
    yield format_row("octopus, 1000×1000, whole command", summary, peak_megabytes < 200)


def benchmark_balance(measure_peak_megabytes):
    plugin_solver = partial(solve_with_plugin, balance)
    rust_solver = partial(solve_with_rust, 2015, 24)
    primes = [n for n in range(2, 120) if all(n % divisor for divisor in range(2, n))]
    for population_name, population in (("primes", primes), ("primes or 1", [1, *primes])):
        texts = [
            format_weights(weights)
            for package_count in (28, 29)
            for weights in combinations(population, package_count)
            if sum(weights) % 12 == 0
        ]
        match_count = sum(plugin_solver(text) == rust_solver(text) for text in texts)
        plugin_seconds, rust_seconds = measure_seconds_per_input(texts, plugin_solver, rust_solver)
        label = f"balance, {len(texts)} sets of {population_name}, against Rust"
        yield format_speedup_row(label, plugin_seconds, rust_seconds, 20)
        yield format_row("", f"answers match for {match_count} inputs")

    texts = [generate_weights(1000, range(1, 10_001)) for _ in range(30)]
    max_seconds = max(measure_interleaved(1, *(partial(plugin_solver, text) for text in texts)))
    peak_megabytes = measure_peak_megabytes("-y 2015 -d 24", texts[0])
    summary = f"{format_duration(max_seconds)}, {peak_megabytes} MB (targets 50 ms, 50 MB)"
    meets_targets = max_seconds < 0.05 and peak_megabytes < 50
    yield format_row("balance, 1,000 packages, worst of 30", summary, meets_targets)


def benchmark_input_families(harness):
    """Yield one report row for each family of large or worst-case inputs."""
    for label, text, step_count in (
        ("one row of 1,000,000", generate_grid(1, 10**6), 100),
        ("1000×1000 all equal", generate_grid(1000, 1000, "5"), 100),
        ("2000×2000", generate_grid(2000, 2000), 100),
        ("a chain of 1,000,000 flashes", "9" + "8" * (10**6 - 1), 1),
        ("the example", OCTOPUS_EXAMPLE, 10**12),
    ):
        task = partial(count_flashes_with_plugin, text, step_count)
        yield format_row(f"octopus, {label}, steps={step_count:g}", measure_worst_duration(task))

    plugin_solver = partial(solve_with_plugin, balance)
    for label, package_count, population, extra_lines in (
        ("2,000 of 5 values", 2000, [3, 8, 21, 55, 144], ""),
        ("2,000 multiples of 7", 2000, range(7, 70_000, 7), ""),
        ("1,000 odd", 1000, range(1, 10_000, 2), ""),
        ("2,000 up to 10^6", 2000, range(1, 10**6), ""),
        ("30 up to 10^18", 30, range(1, 10**18), ""),
        ("40 up to 10^18", 40, range(1, 10**18), ""),
        ("60 up to 10^18", 60, range(1, 10**18), ""),
        ("infeasible modulo 12", 1000, range(12, 12_000, 12), "\n5\n7"),
        ("100 even and 6 odd", 100, range(2, 2000, 2), "\n1\n3\n5\n7\n9\n11"),
    ):
        texts = [generate_weights(package_count, population) + extra_lines for _ in range(5)]
        tasks = [partial(plugin_solver, text) for text in texts]
        yield format_row(f"balance, {label}, worst of 5", measure_worst_duration(*tasks))
    tasks = [partial(plugin_solver, generate_multiples_with_outliers()) for _ in range(2000)]
    yield format_row(
        "balance, 60 with 2 to 6 outliers, worst of 2,000", measure_worst_duration(*tasks)
    )
