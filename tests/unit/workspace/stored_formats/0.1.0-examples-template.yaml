# `aoc run`, `aoc check` and `pytest` check the answers declared here. All is text, as typed.
#
#   - name: small           optional
#     input: |2             the lines follow, two spaces further in; or  file: larger.txt
#     params: {steps: 10}   optional: values for the hooks' arguments that have defaults
#     part1: 204            a part that is blank or left out is not checked
#     no_answer: [part2]    optional: the part must raise NoAnswer
#     draft: true           optional: if this example fails, the real input still runs
title:
examples:
  - input: |2
      paste the example here
    part1:
    part2:
