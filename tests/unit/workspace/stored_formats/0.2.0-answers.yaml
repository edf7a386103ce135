# Written by aoc. Answers are filed under the SHA-256 of their input's text.
version: 1
locked_until: '2024-12-03T05:11:00+00:00'
inputs:
  16367aacb67a4a017c8da8ab95682ccb390863780f7114dda0a0e0c55644c7c4:
    part1:
      answer: "#..\u2588\n.##\xE9"
      origin: recorded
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
