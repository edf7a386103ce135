examples:
- name: part 1 on the page
  draft: true
  input: |2
      #.

    ##
  params: {steps: 10}
  part1: 007
- name: part 2 on the page
  draft: true
  input: "a\tb"
  part2: "x, y"
