title: When t4 runs out, the answered nodes expect the dead coordinator too
algorithm: fast-bully
set: {t4: 7}
script:
  - kill 5
  - elect 1
  - at 1.5 kill 1
