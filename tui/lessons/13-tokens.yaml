title: Whoever holds the token
lesson: One token in place of permissions, and what if it is lost.
algorithm: suzuki-kasami
nodes: 4
set: {hold: 2}
script:
  - say There is another way to take turns: one token exists, and only its holder may enter. Safety is then plain to see.
    The work lies in finding the token. Now 1 has it.
  - show network, node 1
  - expect token = 1
  - request 3
  - at 1.5 say In Suzuki and Kasami's algorithm, 3 asks everyone, since it cannot know where the token is. Only the holder
    answers, with the token itself: N = 4 messages in all.
  - show network, node 3
  - expect flying 1->3 TOKEN = 1; sent = 4
  - at 2.5 request 2
  - request 4
  - at 4.25 say 2 and 4 asked while 3 was inside. On leaving, 3 wrote them into a queue that travels in the token, and sent it
    to the first. At this moment no node has the token. Suppose that it never arrives.
  - expect token = none; flying 3->2 TOKEN = 1; waiting = 2, 4
  - at 4.5 drop 3->2 TOKEN
  - at 7 say Nobody can enter. And nobody may make a new token: to 2 and 4, a lost token looks just like a slow one, and two
    tokens would be worse than none.
  - show network, node 2
  - expect token = none; flying = 0; waiting = 2, 4
  - at 11 say The log of 3 saves it. 3 has sent the same numbered message again, and 2 would discard a repeat, so there is
    still just one token.
  - expect resent = 1; token = 2; inside = 2
  - at 16 request 4
  - say 4 had the token last and kept it, so it enters again for no message at all. "token-ring" passes the token round all
    the time instead, and "raymond" finds it along a tree.
  - show network, node 4
  - expect inside = 4; last-wait = 0; sent = 12
challenge:
  task: These nodes keep no log, so one that restarts is just as it was at the very start. Make two nodes enter at once,
    with {key request}, {key kill} and {key revive}.
  set: {recovery: false, hold: 10}
  goal: violated has mutual-exclusion
  allow: request, kill, revive
  hint: Who had the token at the very start? Get it away from that node first.
  solution: [request 3, at 2.5 kill 1, revive 1, request 1]
  moral: 1 woke up with a second token. "There is exactly one" is the whole proof, so it has to survive crashes too.
