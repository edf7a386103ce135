# This file makes its directory an aoc-hooks workspace. Every setting is optional.

# The default year for a day. If unset, it is the latest that has a solver for that day.
# year: 2024

# The timeout in seconds for a part, on an example or in a run of several days. 0 is none.
# timeout: 60

# The number of concurrent cases. If unset, it is the number of usable cores.
# jobs: 4

# The interpreter for your solvers. If unset, it is the activated environment, .venv or venv.
# python: pypy3

# Days whose inputs are skipped in runs of several days, unless --slow is passed.
# slow: [2023/23, 2016/14]
