title: Dumbo Octopus
examples:
  - name: ten by ten
    input: &grid |
      5483143223
      2745854711
      5264556173
      6141336146
      6357385478
      4167524645
      2176841721
      6882881134
      4846848554
      5283751526
    part1: 1656
    part2: 195
  - name: ten steps
    input: *grid
    params: {steps: 10}
    part1: 204
  - name: all flash before step 100
    input: |
      8038589980
      5304590612
      6127928049
      9970790453
      9864789982
      1705998615
      2198597363
      3632891454
      6399951320
      9136788501
    part1: 1218
    part2: 30
  - name: not square
    input: |
      123
      456
    part1: 68
    part2: 61
  - name: never in step
    input: "02"
    part1: 22
    no_answer: [part2]
