title: Pointers start towards the leader, also down the tree
algorithm: raymond
nodes: 4
leader: 4
tree: {2: 1, 3: 2, 4: 3}
script:
  - request 1
