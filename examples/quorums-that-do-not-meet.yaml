title: Quorums that do not meet
algorithm: maekawa
nodes: 4
set: {hold: 3}
quorums:
  1: [1, 2]
  2: [2, 3]
  3: [3, 4]
  4: [4, 1]
script:
  - request 1
  - request 3
  - say These quorums are equal in size and in load, but {1,2} and {3,4} share no node.
  - at 2.5 say Every node kept the rules. No arbiter saw both requests, so none could refuse one.
