title: One crash stops everyone, until the node returns
algorithm: ricart-agrawala
nodes: 4
script:
  - kill 4
  - request 1
  - say 4 wants nothing, but 1 needs a reply from every node.
  - at 3 say 1 is blocked. It cannot tell a dead node from a slow one, so it must wait.
  - at 6 revive 4
  - say 4 is back, but the REQUEST was lost. 1's recovery layer will send it again.
  - at 13.5 say 1 is in. The crash cost time, but never safety.
