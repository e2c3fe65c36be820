title: With no log, the first holder restarts with a second token
algorithm: suzuki-kasami
set: {recovery: false, hold: 5}
script:
  - request 2
  - at 2.5 kill 1
  - revive 1
  - request 1
