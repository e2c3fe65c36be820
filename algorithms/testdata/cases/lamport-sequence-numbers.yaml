title: With sequence numbers too, a later REQUEST stands in for the REPLY
algorithm: lamport
nodes: 2
set: {clock: requests}
clocks: {1: 5}
script:
  - request 1
  - request 2
