title: The run ends just before the events due at its end
algorithm: token-ring
nodes: [4, 9, 2]
leader: 9
until: 2
script:
  - request 4
