title: One request for many
lesson: What √N/G's grouping buys, and what it costs.
algorithm: sqrtn-g
nodes: 7
script:
  - say A node runs many processes. Under Maekawa each pays 3(K-1) = 6 messages for its entry. Koo's √N/G lets up to G
    processes of one node share a request. Here G is 3.
  - show network, node 1
  - request 1
  - at 0.5 request 1
  - say Two processes on node 1 want to enter, and nothing has been sent. They wait for company: until the group is full,
    or until a time-out, T = 3 seconds.
  - show storage, node 1
  - expect sent = 0; waiting = 1
  - at 1 request 1
  - say A third fills the group, and one request goes out for all three. To the arbiters it looks like any other.
  - show network, node 1
  - expect flying REQUEST = 2
  - at 7.5 say They entered one after another, with no message in between, and one RELEASE followed the last. 6 messages for
    3 entries: 3(K-1)/G = 2 each, just as the paper claims.
  - show space-time, zoom
  - expect entered = 1, 1, 1; sent = 6; messages-per-entry = 2
  - at 10 request 5
  - say But the claim is for full groups. Here is a process on node 5, on a quiet day. No company will come. How long will
    it wait, and what will it save?
  - show network, node 5
  - expect waiting = 5; flying = 0
  - at 17.5 say It waited 5 seconds, 3 of them for nobody, and paid all 6 messages. At light load grouping costs T and saves
    nothing. It pays near saturation, where groups fill by themselves.
  - expect last-wait = 5; sent = 12
  - at 18 request 5 atomic
  - at 22.5 say A process in a hurry can be "atomic", and go out at once as a group of one. This one waited 2 seconds, as
    under Maekawa. "conclave paper best-g" measures which G suits which load.
  - expect last-wait = 2; sent = 18
challenge:
  task: Serve six processes with only six messages in all. {key request} adds a process to the selected node, and
    {key tune} changes the settings.
  goal: entries >= 6; sent <= 6; quiet = yes
  allow: request, set
  hint: Six messages are one request, so all six must be one group, on one node. Raise g first.
  solution: [set g 6, request 1, request 1, request 1, request 1, request 1, request 1]
  moral: One message an entry. But the node held its locks for six turns in a row: a larger G is paid for by everyone
    else's wait.
