title: Ask only a few
lesson: Maekawa's quorums: any two meet, so √N votes are enough.
algorithm: maekawa
nodes: 7
set: {hold: 4}
script:
  - say Must a node ask everyone? Maekawa has it ask only its quorum: here a row of 3 nodes out of 7. Compare any two
    rows: they always share a node. That is the whole secret.
  - show quorums, node 1
  - expect quorum 1 = 1, 2, 4; quorum 5 = 2, 3, 5
  - request 1
  - say Each node is also an arbiter, with one lock to give. Node 1 needs the locks of 1, 2 and 4. It takes its own for
    nothing, and sends two messages for the others.
  - show network, node 1
  - expect lock 1 = 1; flying REQUEST = 2
  - at 2.5 say Both answered LOCKED, and 1 is inside. Four of the nodes know nothing of it. Now 5 will ask 2, 3 and 5, and
    never 1. What keeps it out?
  - expect inside = 1; lock 2 = 1; lock 4 = 1; lock 3 = none; lock 5 = none; lock 6 = none; lock 7 = none
  - request 5
  - at 5 say Node 2, where the two quorums meet. Its one lock is with 1, so it has queued the request of 5 and answered
    FAILED, which means "not yet". Select other nodes to see where their quorums meet.
  - show quorums, node 1, node 5
  - expect lock 2 = 1; queue 2 = 5; refused 5 = 2; granted 5 = 3, 5
  - at 8.5 say 1 left and sent RELEASE, 2 passed its lock on, and 5 is inside. A quorum's size K is about √N. With no rival, an
    entry costs 3(K-1) = 6 messages, where Ricart and Agrawala need 12.
  - show network, node 5
  - expect inside = 5; sent REQUEST = 4; sent LOCKED = 4; sent RELEASE = 2
  - at 14 kill 4
  - request 6
  - at 16.5 say A crash hurts less, too. 4 is dead, and those with 4 in their quorum would wait. But 6 needs only 1, 5 and 6,
    and has entered as if nothing had happened.
  - show network, node 6
  - expect down = 4; inside = 6; quorum 6 = 1, 5, 6; last-wait = 2
challenge:
  task: Kill four of the seven nodes, and still get 3 inside. {key kill} kills the selected node, {key request} makes it
    ask, and {key show-quorums} shows the quorums.
  goal: inside = 3; down = 1, 2, 5, 7
  allow: request, kill, revive
  hint: 3 never speaks to a node outside its own row.
  solution: [kill 1, kill 2, kill 5, kill 7, request 3]
  moral: Three of seven is no majority, and yet it is safe, since every other quorum needs one of these three. But lose one
    of them, and 3 waits, however many others live.
