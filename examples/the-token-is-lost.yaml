title: One lost message stops a token algorithm
algorithm: suzuki-kasami
nodes: 4
set: {recovery: false}
script:
  - request 3
  - at 1.5 say 1 has given the token up. For now it exists only as a message.
  - drop 1->3 TOKEN
  - at 2 request 2
  - at 4 say Every node believes that another has the token, so nobody will ever enter.
