title: A group that timed out takes a newcomer until its request goes out
algorithm: sqrtn-g
set: {hold: 5}
script:
  - request 1 atomic
  - request 1
  - at 4 request 1
