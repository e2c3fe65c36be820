title: Giving a lock back
lesson: Why Maekawa needs FAILED, INQUIRE and RELINQUISH.
algorithm: maekawa
nodes: 7
script:
  - request 5
  - request 1
  - request 3
  - say Locks keep rivals apart, but they are collected one at a time. Here 5, 1 and 3 ask at once. Their clocks tie, so 1
    is the oldest and 5 the youngest. Each arbiter locks for the first request that reaches it.
  - show network, node 5
  - expect stamp 1 = 1; stamp 3 = 1; stamp 5 = 1
  - at 1.5 say A circle. 1 needs the lock of 2, which went to 5. 5 needs that of 3, which 3 kept for itself. 3 needs that of 4,
    which went to 1. If locks were only ever returned on leaving, this would be the end.
  - show locks, node 5
  - expect lock 2 = 5; queue 2 = 1; lock 3 = 3; queue 3 = 5; lock 4 = 1; queue 4 = 3
  - say So arbiters compare ages. 3 and 4 have a younger request waiting, and tell it FAILED. But 2 has an older one
    waiting: it locked for the wrong node. It sends INQUIRE to 5: "may I have my lock back?"
  - expect flying 3->5 FAILED = 1; flying 4->3 FAILED = 1; flying 2->5 INQUIRE = 1
  - at 2.5 say Had 5 been able to win, it would have kept the lock. But FAILED has told it that it cannot enter yet, so it
    loses nothing by giving way. It answers RELINQUISH.
  - show network, node 5
  - expect refused 5 has 3; flying 5->2 RELINQUISH = 1
  - at 3.5 say The circle is broken. Arbiter 2 has locked for 1, and put 5 back in its queue. Locks are taken only from the
    young and given to the old, so this cannot go round and round.
  - show locks, node 1
  - expect lock 2 = 1; queue 2 = 5; flying 2->1 LOCKED = 1
  - at 11.5 say All three have entered, oldest first. The quarrel cost 5 messages more than the usual 18: two FAILED, an
    INQUIRE, a RELINQUISH and a second LOCKED. Maekawa puts the worst case at 5(K-1) an entry.
  - show space-time, zoom
  - expect entered = 1, 3, 5; sent = 23; sent FAILED = 2; sent INQUIRE = 1; sent RELINQUISH = 1; sent LOCKED = 7
challenge:
  task: This Maekawa has no INQUIRE, and 4 has just asked. Deadlock it, with two more requests.
    {key show-quorums} shows the quorums, and {key request} makes the selected node ask.
  algorithm: maekawa:no-inquire
  script: [request 4]
  goal: violated has deadlock; sent REQUEST <= 6
  allow: request, deliver, delay
  hint: A node that asks takes its own lock first. 4 needs 7. Whom does 7 need that in turn needs 4?
  solution: [request 7, request 3]
  moral: Each holds a lock that the next one needs, and no rule takes a lock back. Nothing unsafe happens; nothing happens
    at all.
