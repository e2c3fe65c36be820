title: Lamport's algorithm needs links that keep order
algorithm: lamport
nodes: 2
set: {fifo: false, hold: 4}
script:
  - delay 1->2 4
  - request 1
  - delay 1->2 0
  - request 2
  - say 1's request is the older, but it is slow, and later messages on its link may pass it.
  - at 1.5 say 1 has heard from 2 and heads its own queue, so it is inside. Its REPLY is on the way.
  - at 2.5 say The REPLY overtook the REQUEST, so 2 knew of no rival. Try again with --set fifo=true.
