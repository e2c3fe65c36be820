title: A node with no log forgets the reply that it owes
algorithm: ricart-agrawala
nodes: 3
set: {recovery: false, hold: 5}
script:
  - request 1
  - at 2.5 request 2
  - at 4 say 1 is inside, and has put off its reply to 2. That debt is only in its memory.
  - kill 1
  - at 6 revive 1
  - say Every node is up and nothing is in flight, yet 2 waits for ever. Try --set recovery=true.
