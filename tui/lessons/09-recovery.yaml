title: What a node must not forget
lesson: Recovery from the DT log, after a crash or a lost message.
algorithm: sqrtn-g
nodes: 7
script:
  - request 1
  - request 1
  - request 1
  - at 2.25 say A group of three on node 1 holds its locks, and the first process is inside. The node has written each step
    to its DT log, on storage that outlives a crash. It is about to need it.
  - show storage, node 1
  - expect inside = 1; entries = 1
  - at 2.5 kill 1
  - at 3 request 5 atomic
  - at 5.5 say 1 has crashed, with the lock of 2. Now 5 needs that lock, and must wait. Arbiter 2 may not just take it back:
    for all that it can tell, 1 is only slow, and still inside.
  - show network, node 5
  - expect down = 1; lock 2 = 1; queue 2 = 5
  - at 12 revive 1
  - say 1 restarts, and reads its log. The process that was inside is lost, but the locks are still the group's, so the
    second process enters at once, with no message.
  - show storage, node 1
  - expect inside = 1; entries = 2; flying = 0
  - at 15.5 say The group is done and has sent RELEASE, and 2 is passing its lock to 5. The crash broke no rule; it only
    made 5 wait. But now let the network lose that very message.
  - show network, node 5
  - expect entries = 3; flying 2->5 LOCKED = 1
  - drop 2->5 LOCKED
  - say 2 thinks that 5 has its lock, and 5 is still waiting for it. Neither has more to say. But the log of 2 also holds
    each message until it is acknowledged.
  - show storage, node 2
  - expect lock 2 = 5; granted 5 = 3, 5; flying = 0
  - at 22 say After a time-out 2 sent it again, and 5 is inside. A log and retransmission turn crashes and losses into mere
    delay, and delay is something that these algorithms can already bear.
  - show network, node 5
  - expect resent = 1; inside = 5; violated = none
challenge:
  task: These nodes keep no log. 1 is inside, and 5 has just asked. Get 5 inside with it. {key kill} kills the selected node,
    and {key revive} revives it.
  algorithm: maekawa
  set: {recovery: false, hold: 10}
  script: [request 1, at 2.5 request 5]
  goal: violated has mutual-exclusion
  allow: kill, revive, request
  hint: Only one arbiter stands between them. Make it forget, before the request of 5 arrives.
  solution: [kill 2, revive 2]
  moral: Arbiter 2 gave its one lock twice. A promise to another node must be on stable storage before it is sent.
