title: A newcomer with the highest id takes over
algorithm: fast-bully
nodes: 4
script:
  - join 9
  - say 9 announces itself with IAMUP, and learns the group from the VIEW messages that come back.
  - at 3.5 say 9 saw no higher id, so it took the lead with no election at all.
