title: A newcomer goes last in the ring
algorithm: ring
nodes: [3, 0, 2]
script:
  - join 7
