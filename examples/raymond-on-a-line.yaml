title: The shape of Raymond's tree sets the cost
algorithm: raymond
nodes: 5
tree: {2: 1, 3: 2, 4: 3, 5: 4}
leader: 1
script:
  - request 5
  - say The tree is a line, with the token at one end and the request at the other.
  - at 4.5 say The request took four hops. The token now turns each pointer round as it comes back.
  - at 10 request 4
  - say That entry cost 8 messages. Now the token is next door, and 4 will pay only 2.
