title: The message that nobody sent
lesson: Maekawa's rules, as printed, can still deadlock.
algorithm: maekawa:as-published
nodes: 7
script:
  - say These are Maekawa's rules just as they were printed, with INQUIRE and a proof that they cannot deadlock. Let us
    make three links a fifth of a second slower, and have four nodes ask.
  - show network, node 3
  - delay 1->4 0.2
  - delay 2->6 0.2
  - delay 4->7 0.2
  - request 1
  - request 2
  - request 3
  - request 4
  - at 1.1 say Watch arbiter 4. It is locked for its own request, and the older (1,3) has come. So 3 gets no FAILED: it is
    next in line, and as far as it knows it may yet win.
  - show locks, node 4
  - expect lock 4 = 4; queue 4 = 3; sent FAILED = 0
  - at 1.5 say Now (1,1), older still, has overtaken (1,3) in that queue. 3 has lost its place. But the printed rules send
    FAILED only to a request as it arrives, so nobody tells 3.
  - expect queue 4 = 1, 3; flying 4->3 = 0
  - at 2.5 say Arbiter 6 has asked 3 for its lock back, on behalf of the older 2. A node gives way only if it has had a
    FAILED. 3 has had none, so it keeps the lock and waits.
  - show network, node 3
  - expect sent INQUIRE = 1; lock 6 = 3; queue 6 = 2; refused 3 = none
  - at 3.5 say Deadlock: 1 waits for 2, 2 for 3, and 3 for 1. Every node kept every rule. Sanders found this in 1987.
  - expect violated = deadlock; lock 2 = 2; queue 2 = 1; lock 6 = 3; lock 4 = 1; entries = 0
  - say The repair is one line: when a request is overtaken at the head of a queue, send it FAILED. Plain "maekawa" has
    that line. Tests seldom hit such an ordering; "conclave check" tries them all.
challenge:
  task: The same links, with the repaired rules, and 1, 2 and 3 have asked. Time a request of 4 so that 3 is overtaken
    again, and see it give way. {key request} asks, and {key forward} steps.
  algorithm: maekawa
  script: [delay 1->4 0.2, delay 2->6 0.2, delay 4->7 0.2, request 1, request 2, request 3]
  goal: refused 3 has 4; lock 4 = 1; lock 6 = 2; waiting has 4
  allow: request
  hint: 4 must be locked for itself before (1,3) reaches it, so it has to ask before any message arrives.
  solution: [request 4]
  moral: Told that it had failed, 3 gave the lock of 6 back, and 2 can enter. One message was the whole difference.
