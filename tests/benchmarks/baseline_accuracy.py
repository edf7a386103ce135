"""Count the verdicts of `aoc bench --compare` on unchanged solvers, and on twice the work.

The goal is no change in at least 19 of 20 runs, and `slower` for the doubled solvers.
"""

import argparse
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))

from helpers.workspace import TemporaryWorkspace, build_plugin_source

# By day: about 2, 20 and 100 ms, with different instruction and memory profiles.
SOLVER_BODIES = {
    1: "total = sum(number * number % 7 for number in range(30_000))",
    2: "total = len({(number % 499, number // 3) for number in range(80_000)})",
    3: "total = len(sorted(str(number * 7919 % 100_003) for number in range(250_000)))",
}


def write_solvers(workspace, repeat_count):
    for day, body in SOLVER_BODIES.items():
        source = build_plugin_source(
            f"for _ in range({repeat_count}):\n    {body}\nreturn total", part2=None
        )
        workspace.write_plugin(source, input="x", name=f"aoc_2020_{day:02}")


def print_verdict_counts(workspace, label, run_count):
    verdict_counts = defaultdict(Counter)
    for index in range(run_count):
        result = workspace.run_aoc(f"bench --compare before --save {label}-{index} --json")
        assert result.exit_code == 0, result
        cells = []
        for day, comparison in result.get_columns("day", "comparison"):
            verdict_counts[day][comparison["verdict"]] += 1
            detail = comparison["reason"] or f"{comparison['ratio']:.2f}×"
            cells.append(f"{comparison['verdict']} ({detail})")
        print(f"  {label} {index + 1}: {', '.join(cells)}", flush=True)
    for day, counts in verdict_counts.items():
        print(f"{label}, day {day}: {dict(counts)} of {run_count}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=20, help="runs on unchanged code")
    parser.add_argument("--doubled-runs", type=int, default=5, help="runs on twice the work")
    parser.add_argument("--start-method", choices=["fork", "spawn"], default="fork")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="baseline_accuracy_") as directory:
        workspace = TemporaryWorkspace(Path(directory))
        workspace.env["AOC_WORKERS"] = arguments.start_method
        write_solvers(workspace, repeat_count=1)
        print(workspace.run_aoc("bench --save before").output, flush=True)
        print_verdict_counts(workspace, "unchanged", arguments.runs)
        write_solvers(workspace, repeat_count=2)
        print_verdict_counts(workspace, "doubled", arguments.doubled_runs)


if __name__ == "__main__":
    main()
