title: It Hangs in the Balance
examples:
  - name: ten packages
    input: 1 2 3 4 5 7 8 9 10 11
    part1: 99
    part2: 44
  - name: the rest must split too
    input: 8 11 13 14 16 17 18 20 21
    part1: 2880
  - name: the first group found is not the best
    input: 1 2 3 5 4 8 7 9 6
    part1: 54
  - name: five groups
    input: 1 2 3 4 5 6 7 8 9
    params: {groups: 5}
    part1: 9
  - name: every group of the rest must fill
    input: 1 2 3 6
    no_answer: [part1, part2]
  - name: equal weights are separate packages
    input: 1 2 2 4 6 6
    no_answer: [part1]
  - name: the total does not divide
    input: 1 2 3 4 9 10
    no_answer: [part1, part2]
