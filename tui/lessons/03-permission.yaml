title: Silence means wait
lesson: Ricart and Agrawala save a round by replying late.
algorithm: ricart-agrawala
nodes: 3
set: {hold: 2}
script:
  - say Lamport's nodes reply at once, and send RELEASE later. Ricart and Agrawala merge the two: a REPLY is permission,
    and a node that should go first just holds its REPLY back.
  - show network, node 1
  - request 1
  - at 0.5 request 3
  - say 1 and 3 both ask, and their requests cross. Node 2 wants nothing, so it will say yes to both. What stops them
    from both entering?
  - expect waiting = 1, 3; flying REQUEST = 4
  - at 1.5 step
  - say They do, themselves. Both compare (1,1) with (1,3), and agree that (1,1) is older. So 3 has replied to 1,
    while 1 has put off its reply to 3. Of any two rivals, exactly one gives way.
  - show code, node 1
  - expect flying 3->1 REPLY = 1; flying 1->3 REPLY = 0; queue 1 = 3
  - at 2.5 request 2
  - at 3.75 say 1 is inside, and now 2 has asked too. No node holds the whole queue, yet it is there in the replies that are
    owed: 1 owes both the others, and 3 owes 2.
  - show locks, node 1
  - expect inside = 1; queue 1 has 2, 3; queue 3 = 2
  - at 4.5 say 1 has left, and sends the replies that it owed. They do the work of RELEASE. Both waiting nodes get one: why
    will only one of them enter?
  - show network, node 2
  - expect inside = none; flying REPLY = 2
  - at 10.5 say Because 2 still lacked the reply of 3. They entered oldest first, for 2(N-1) = 4 messages each, where
    Lamport's algorithm takes 6.
  - show space-time, zoom
  - expect entered = 1, 3, 2; messages-per-entry = 4
  - at 11 kill 3
  - request 1
  - at 13.5 say The price: silence is also what a crash sounds like. 3 is dead, and 1 cannot tell that from "wait". Since
    everyone asks everyone, any one crash stops them all.
  - show network, node 1
  - expect down = 3; blocked = 1
challenge:
  task: Node 3 loses every tie. Get it inside while it owes a REPLY to both the others. Select a node and press
    {key request} to ask; {key forward} delivers a message.
  set: {hold: 5}
  goal: inside = 3; queue 3 has 1, 2
  allow: request
  hint: If all ask at once, the ids decide. Let the others hear from 3 before they ask.
  solution: [request 3, at 1.5 request 1, request 2]
  moral: Ids only break ties. Once a request has been heard, every later one is younger, so no node can be starved.
