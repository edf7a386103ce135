# This file makes its folder an aoc-hooks workspace. Every setting is optional.

# The year that --day means. Unset, it is the newest that has a plugin for the day.
# year: 2024

# Seconds that a part may take on an example, or in a run of many days. 0 is no limit.
# timeout: 60

# How many plugins run at a time. Unset, it is one for each core.
# jobs: 4
