title: The highest takes over
lesson: How Bully elects a coordinator, and why it is slow.
algorithm: bully
nodes: 5
script:
  - say Many systems need one coordinator, and a new one when it fails. The rule here is that the highest live id leads.
    Now that is 5, and everyone knows it.
  - show network, node 1
  - expect leaders = 5; leader 1 = 5; leader 2 = 5; leader 3 = 5; leader 4 = 5
  - kill 5
  - elect 1
  - say 5 has crashed, and 1 is the first to miss it. It cannot know who else is alive, so it sends ELECTION to every higher
    node. If none answers, it will lead.
  - expect down = 5; flying ELECTION = 4
  - at 1.5 say 2, 3 and 4 each send ANSWER, which means "stand down, I outrank you". And each starts an election of its own.
    One election has become four.
  - expect flying ANSWER = 3; flying ELECTION = 6; state 2 = electing; state 3 = electing; state 4 = electing
  - at 4 say Everyone has been bullied into waiting, except 4. It has won, but cannot know that: a dead 5 and a slow 5 sound
    the same. It has to wait out its timer t2, all 20 seconds.
  - show timers, node 4
  - expect state 1 = waiting; state 2 = waiting; state 3 = waiting; state 4 = electing; flying = 0
  - at 22.5 say 4 has announced itself with COORDINATOR. That took 22 seconds, most of them silence, and 19 messages. That
    is N²-N-1, because every node challenged every higher one.
  - show space-time, zoom
  - expect leaders = 4; election-time = 22; election-messages = 19
  - at 25 revive 5
  - at 26.5 say And here is why it is called Bully. 5 is back, and takes over without asking, though 4 was doing the job
    perfectly well.
  - show network, node 5
  - expect leaders = 5; leader 4 = 5; election-messages = 4
challenge:
  task: 5 has crashed again. Get a new coordinator for at most 4 messages. {key elect} makes the selected node notice, and
    start an election.
  script: [kill 5]
  goal: leaders = 4; election-messages <= 4
  allow: elect
  hint: Every node above the one that notices starts an election too. Who has the fewest above it?
  solution: [elect 4]
  moral: N-1 messages at best, and about N² at worst, by the luck of who notices. Even the best case waits out the whole
    time-out.
