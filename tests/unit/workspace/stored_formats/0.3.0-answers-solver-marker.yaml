# Written by aoc. Answers are filed under the SHA-256 of their input's text.
# This day has a solver, so `aoc run --all` fails if it goes missing.
version: 1
inputs:
  a7937b64b8caa58f03721bb6bacf5c78cb235febe0e70b1b84cd99541461a08e:
    part1:
      answer: '007'
      origin: accepted
      refused:
        '90': too high
        '1': too low
    part2:
      refused:
        'no': wrong
