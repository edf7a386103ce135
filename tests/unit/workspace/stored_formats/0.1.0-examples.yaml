title: Depths
examples:
  - name: small
    input: &small |
      3
      10
    part1: 13
    part2: 30
  - input: *small
    params: {deepest: 1}
    part2: 10
  - file: larger.txt
    no_answer: [part2]
    draft: true
