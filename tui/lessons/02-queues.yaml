title: Everyone keeps the queue
lesson: Lamport's algorithm, and why it needs links that keep order.
algorithm: lamport
nodes: 3
set: {hold: 2}
script:
  - say A server could keep a queue of requests. Lamport's algorithm has no server: every node keeps a copy of the queue,
    sorted by (clock, id). The copies will show in the table.
  - show locks, node 2
  - request 2
  - at 0.5 request 1
  - say 2 has asked, and then 1. Each put its request in its own queue and told the others. Each now heads its own copy,
    so heading the queue cannot be enough to enter.
  - expect queue 1 = 1; queue 2 = 2; queue 3 = none
  - at 1.75 say The requests have arrived, and the copies agree: the clocks tie, so the lower id is first. Every REQUEST got
    a REPLY at once. A REPLY is no permission. It says only: nothing older is on its way from me.
  - expect queue 1 = 1, 2; queue 2 = 1, 2; queue 3 = 1, 2; sent REPLY = 4
  - at 2.25 say So there are two conditions: you have heard from everyone, and you head your queue. Node 2 meets the first,
    but not the second. It waits.
  - show network, node 2
  - expect granted 2 has 1, 3; inside = none
  - at 3 say Node 1 meets both, and is inside. When it leaves, all copies of the queue must learn of it. That takes a third
    round of messages, RELEASE.
  - show locks, node 1
  - expect inside = 1
  - at 6 say The RELEASE took (1,1) out of every queue. That left (1,2) at the head, and 2 entered with no further asking.
  - expect inside = 2; queue 1 = 2; queue 2 = 2; queue 3 = 2
  - at 9 say REQUEST, REPLY and RELEASE, each between the asker and all others: 3(N-1) = 6 messages an entry. And it all
    rests on one assumption: that no message overtakes another on its link.
  - show space-time, zoom
  - expect messages-per-entry = 6; entered = 1, 2
challenge:
  task: On these links a message may overtake another. Make both nodes enter at once. {key request} asks, {key pick-next}
    picks a message, and {key deliver} delivers it now.
  nodes: 2
  set: {fifo: false, hold: 5}
  goal: violated has mutual-exclusion
  allow: request, deliver, delay
  hint: Let both ask. Deliver the REQUEST of 2. Then see that 2 gets its REPLY before it learns that 1 has asked.
  solution: [request 1, request 2, deliver 2->1 REQUEST, deliver 1->2 REPLY]
  moral: The REPLY promised that nothing older was on its way, but the older REQUEST was still behind it. Lamport's
    algorithm needs FIFO links.
