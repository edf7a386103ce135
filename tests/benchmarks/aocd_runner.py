"""Runs aocd's runner offline, from a cache that has everything it would download."""

from copy import copy
from itertools import groupby

# The runner's command line takes the product of years and days, which an archive may not fill.
DRIVER = """\
import sys
from aocd.runner import run_for

if __name__ == "__main__":
    failure_count = 0
    for year, days in {days_by_year!r}.items():
        failure_count += run_for(["peer"], [year], days, {{"user": "cafe"}}, autosubmit=False)
    sys.exit(bool(failure_count))
"""


def create_aocd_task(harness, workspace, entry_point_source, puzzles):
    """Return a task that checks `puzzles`, a dict from (year, day) to (input text, answers).

    `entry_point_source` defines `solve(year, day, data)`.
    """
    peer = copy(workspace)
    peer.root = workspace.home / "aocd"
    peer.env = workspace.env | {
        "AOCD_DIR": str(peer.root),
        "PEER_START_METHOD": harness.start_method,
    }
    peer.write("token", "cafe")
    peer.write("token2id.json", '{"cafe": "x.user.1"}')
    for (year, day), (text, answers) in puzzles.items():
        prefix = f"x.user.1/{year}_{day:02}"
        peer.write(f"{prefix}_input.txt", text)
        peer.write(f"{prefix}a_answer.txt", answers[0])
        peer.write(f"{prefix}b_answer.txt", answers[1])
        peer.write(f"{prefix}_prose.2.html", f"<h2>--- Day {day}: Title ---</h2>")
    peer.write("peer.py", entry_point_source)
    peer.write("peer-1.dist-info/METADATA", "Name: peer\nVersion: 1")
    peer.write("peer-1.dist-info/entry_points.txt", "[adventofcode.user]\npeer = peer:solve")
    days_by_year = {
        year: [day for _, day in year_puzzles]
        for year, year_puzzles in groupby(sorted(puzzles), lambda puzzle: puzzle[0])
    }
    peer.write("driver.py", DRIVER.format(days_by_year=days_by_year))
    return harness.create_task(peer, "driver.py", "python", harness.peer_environment)
