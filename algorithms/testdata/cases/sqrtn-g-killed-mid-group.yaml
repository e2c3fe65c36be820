title: A crash keeps the rest of the group that is out, and loses the next
algorithm: sqrtn-g
set: {g: 2, hold: 2}
script:
  - request 1
  - request 1
  - request 1
  - at 2.5 kill 1
  - at 5 revive 1
