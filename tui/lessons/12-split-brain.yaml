title: Two leaders
lesson: What a partition does to an election.
algorithm: bully
nodes: 5
script:
  - partition 1,2,3 | 4,5
  - say Nobody has crashed, but the network has split: no message gets from 1, 2 and 3 to 4 and 5, or back. 5 leads, and is
    in perfect health. What does that look like from node 1?
  - show network, node 1
  - expect down = none; leaders = 5
  - elect 1
  - at 4 say Just like a crash, so 1 has called an election. 2 and 3 answered. The messages to 4 and 5 were lost, and 3 is now
    waiting to hear from them.
  - show timers, node 3
  - expect state 3 = electing; state 1 = waiting; state 2 = waiting; flying = 0
  - at 22.5 say 3 took silence for death, as Bully says it must. Now there are two coordinators, each with its followers, and
    each free to hand out the same lock. This is called split brain.
  - show locks, node 3
  - expect leaders = 3, 5; leader 1 = 3; leader 2 = 3; leader 4 = 5; violated = agreement
  - at 25 heal
  - at 30 say The network has been whole for five seconds, and nothing has changed. Every node has a coordinator that is alive,
    so none has any reason to speak.
  - expect leaders = 3, 5; quiet = yes
  - elect 2
  - at 34 say Only a new election mends it. Fast Bully fares no better. Raft and Paxos escape by asking for a majority: any two
    majorities meet, like Maekawa's quorums, so at most one side can win.
  - expect leaders = 5; leader 1 = 5; leader 2 = 5; leader 3 = 5
challenge:
  task: Make 4 and 5 lead at the same time, with no partition, crash or lost message. {key delay-more} slows the selected
    node by a second, and {key elect} starts an election.
  goal: leaders has 4, 5
  allow: delay, elect
  hint: 4 waits 20 seconds for an ANSWER. Make the way to 5 and back take longer than that.
  solution: [delay 5 10, elect 4]
  moral: A time-out is only a guess about the network. Bully is right only while every round trip beats t2.
