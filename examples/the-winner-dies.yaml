title: The winner dies before it can announce itself
algorithm: bully
nodes: 4
script:
  - kill 4
  - elect 1
  - at 5 say 3 has answered 1 and 2, so they leave the election to it and wait for COORDINATOR.
  - at 10 kill 3
  - say That wait has a limit, t3, for just this case.
  - at 35 say The limit has passed, and the election has started again. This time nobody answers 2.
