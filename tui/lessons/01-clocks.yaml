title: Who was first?
lesson: Logical clocks order events where no clock is shared.
algorithm: ricart-agrawala
nodes: 3
clocks: {3: 6}
script:
  - say To serve requests in order, nodes must agree on which came first, with no common clock. So each keeps a counter,
    its logical clock. Those of 1 and 2 stand at 0. Node 3 has been busy, and is at 6.
  - show network, node 3
  - expect clock 1 = 0; clock 2 = 0; clock 3 = 6
  - request 1
  - say Rule one: a node adds 1 to its clock when it acts, and stamps what it sends. Node 1 asks to enter, so its
    messages carry the stamp 1. Here time runs to the right, and the numbers are the clocks.
  - show space-time, zoom, node 1
  - expect clock 1 = 1; flying REQUEST = 2
  - at 1.5 say Rule two: a receiver takes the larger of its clock and the stamp, and adds 1. Node 2 went from 0 to 2, and
    node 3 from 6 to 7. What will the clock of 1 be when both replies are in?
  - expect clock 2 = 2; clock 3 = 7; flying REPLY = 2
  - at 2.5 say It is 8. The reply of 2 made it 3, and the reply of 3 pulled it past 7. So along every line and every arrow the
    numbers grow: if one event can have caused another, it has the smaller clock.
  - expect clock 1 = 8
  - at 3.5 say The reverse is false. The chosen event, on node 3, has clock 7. The one on node 2 has clock 2, yet no path joins
    them: they are concurrent. Choose others with {key choose-earlier} and {key choose-later}.
  - show space-time, zoom, event 5
  - say Vector clocks tell the two cases apart, by counting each node's events. One event is before another only if none
    of its counts is larger. {key toggle-vectors} switches between the two kinds.
  - show space-time, zoom, event 5, vectors
  - at 4 request 3
  - at 4.5 request 2
  - say One number is enough to take turns. A request is (clock, id), and the smaller is the older. 3 has asked with
    (8,3), and half a second later 2 with (3,2). Who enters first?
  - show space-time, zoom
  - expect stamp 3 = 8; stamp 2 = 3; waiting = 2, 3
  - at 10 say Node 2 did. It asked later by the wall clock, but had not heard of the other request, so no node can call that
    unfair. What matters is that all nodes put the requests in the same order.
  - expect entered = 1, 2, 3
challenge:
  task: Node 1 has just asked, with (6,1). The other clocks are at 0. Make the nodes enter in the order 3, 1, 2. Select a
    node and press {key request} to ask; {key forward} delivers a message.
  clocks: {1: 5}
  script: [request 1]
  goal: entered = 3, 1, 2
  allow: request
  hint: A node that has heard of (6,1) can only make younger requests. One that has not can still make an older one.
  solution: [request 3, at 1.5 request 2]
  moral: A request that could have been caused by another is always served after it. Concurrent ones may go either way.
