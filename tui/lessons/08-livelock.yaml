title: After you. No, after you
lesson: √N/G, as printed, can trade locks for ever.
algorithm: sqrtn-g:as-published
nodes: 3
until: 28
script:
  - say √N/G also changes how locks are taken back. An arbiter compares no ages: it sends FAILED to every latecomer, and
    INQUIRE when a lock has been out too long. The paper offers a proof that this cannot get stuck.
  - show network, node 1
  - request 1 atomic
  - request 2 atomic
  - request 3 atomic
  - at 2.5 say Three nodes have asked at once. Each holds its own lock, needs that of the next, and has had a FAILED. It is
    the circle again, and this time the timers are to break it.
  - show locks, node 1
  - expect lock 1 = 1; lock 2 = 2; lock 3 = 3; refused 1 = 2; refused 2 = 3; refused 3 = 1
  - at 7.5 say The timers fired, and all three gave way: even 1, the oldest, which should have stood firm. Now each holds the
    lock that it lacked, and lacks the one that it held.
  - expect lock 2 = 1; lock 3 = 2; lock 1 = 3; entries = 0
  - at 14.5 say Another time-out, another round of INQUIRE and RELINQUISH, and every lock is back where it began.
  - expect lock 1 = 1; lock 2 = 2; lock 3 = 3; sent RELINQUISH = 3
  - at 28 say And so on for ever: no deadlock, since it never stands still, but a livelock. The header says so only after
    1,450 events with no entry. The repair, in plain "sqrtn-g", is to send INQUIRE only for the sake of an older request.
  - show space-time, zoom
  - expect entries = 0; quiet = no; waiting = 1, 2, 3
challenge:
  task: The three are at it again. Get one of them inside, only by slowing messages. {key delay-more} slows those of the
    selected node, and {key slow-link} one link.
  script: [request 1 atomic, request 2 atomic, request 3 atomic]
  goal: entries >= 1
  allow: delay
  hint: They fail because they keep in step. Slow one link by several seconds, so that one lock comes back late.
  solution: [delay 2->1 7]
  moral: Uneven delays end the dance, which is why a simulation can miss it. But an algorithm that needs luck has not been
    proved to make progress.
