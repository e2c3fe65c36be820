title: The retransmit timer starts when the server is back
algorithm: central
leader: 1
script:
  - request 2
  - at 0.5 kill 1
  - at 3 revive 1
