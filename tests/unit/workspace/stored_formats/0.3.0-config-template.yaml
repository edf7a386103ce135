# This file makes its folder an aoc-hooks workspace. Every setting is optional.

# The year that --day means. Unset, it is the newest that has a solver for the day.
# year: 2024

# Seconds that a part may take on an example, or in a run of many days. 0 is no limit.
# timeout: 60

# How many cases run at a time. Unset, it is one for each core.
# jobs: 4

# The Python for your solvers. Unset, it is the activated environment, .venv or venv.
# python: pypy3

# Days whose inputs are left out of runs of many days, unless --slow is given.
# slow: [2023/23, 2016/14]
