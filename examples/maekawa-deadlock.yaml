title: Why Maekawa needs INQUIRE
algorithm: maekawa:no-inquire
nodes: 3
quorums: {1: [1, 2], 2: [2, 3], 3: [3, 1]}
script:
  - request 1
  - request 2
  - request 3
  - say Each node has locked itself for its own request, and asks its neighbour.
  - at 3 say Each holds one lock and waits for the next. With INQUIRE, the youngest would give its lock back.
