title: One election, not four
lesson: How Fast Bully saves the time-out, and the race that it missed.
algorithm: fast-bully
nodes: 5
script:
  - kill 5
  - elect 1
  - say The same crash, and again 1 notices. Bully took 22 seconds and 19 messages. Lee and Choi's Fast Bully begins the same
    way, with ELECTION to every higher node.
  - show network, node 1
  - expect down = 5; flying ELECTION = 4
  - at 1.5 say The first change: 2, 3 and 4 answer, but start no elections of their own. They leave it all to 1.
  - expect flying ANSWER = 3; flying ELECTION = 0
  - at 2.5 say The second: 1 does not wait for 5, which it has just given up on. All the other answers are in, so it knows the
    winner, and sends NOMINATION to 4.
  - expect flying 1->4 NOMINATION = 1
  - at 4.5 say Done in 4 seconds, with 3N-3 = 12 messages, and no timer ran out. Had a second node been down, 1 would have had
    to wait out t2 for it, as Bully does.
  - show space-time, zoom
  - expect leaders = 4; election-time = 4; election-messages = 12
  - at 6 revive 5
  - at 7.5 say The third: a node that restarts holds no election. 5 has said IAMUP, and each node sends its VIEW of the group.
    So 5 learns who is alive, and of any that joined while it was away.
  - show network, node 5
  - expect sent IAMUP = 4; flying VIEW = 4
  - at 9.5 say No view came from a higher node, so 5 leads again. Here a winner tells everyone. The paper has it tell only the
    lower nodes, and that small saving hides a race.
  - expect leaders = 5; leader 1 = 5; leader 4 = 5
challenge:
  task: These are the printed rules. 3 is down, and 1 has begun an election. End it with two leaders. {key revive} revives
    the selected node, and {key slow-link} slows one of its links.
  algorithm: fast-bully:as-published
  nodes: 3
  script: [kill 3, elect 1]
  goal: violated has agreement; leaders = 2, 3
  allow: revive, delay, deliver
  hint: A nominee announces itself, whatever has happened since. Slow 1->2 by 6 seconds, and bring 3 back while the
    NOMINATION is on its way.
  solution: [delay 1->2 6, at 2.5 revive 3]
  moral: The stale NOMINATION made 2 announce after 3 had, and only downwards, so 3 never heard and could not object.
