title: Chang and Roberts at its worst
algorithm: chang-roberts
nodes: [5, 4, 3, 2, 1]
script:
  - elect 5
  - elect 4
  - elect 3
  - elect 2
  - elect 1
  - say The ids fall along the ring, so each one travels until it meets 5.
  - at 5.5 say That took 5+4+3+2+1 = 15 ELECTION messages. In rising order (--nodes 5) it takes 9.
