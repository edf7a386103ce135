# This file makes its folder an aoc-hooks workspace. Every setting is optional.

# The year that --day means. Unset, it is the newest that has a plugin for the day.
year: 2024

# Seconds that a part may take on an example, or in a run of many days. 0 is no limit.
timeout: 9.5

# How many cases run at a time. Unset, it is one for each core.
jobs: 4

# Days whose inputs are left out of runs of many days, unless --slow is given.
slow: [2023/23, 2016/14]

scripts:
  - path: "{year}/day{day}.py"
    input: "{year}/inputs/{day}.txt"
    args: "--quiet {input}"
    answers: ['Total: (\d+)', 'Best: (\d+)']
  - path: "first-year/{day}_*/part{part}.py"
    year: 2015
