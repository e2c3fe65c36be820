title: A tour of the keys
lesson: The keys in two minutes, then the lessons.
algorithm: ricart-agrawala
nodes: 3
set: {hold: 3}
script:
  - say These three nodes share no memory and no clock. They can only send messages, and at most one may be inside the
    critical section. {key play} plays on to the next caption.
  - show network, node 1
  - request 1
  - say Node 1 asks the others for permission. Press {key forward} to deliver one message, and {key back} to take it back.
    Each event explains itself.
  - expect waiting = 1; flying REQUEST = 2
  - at 2.5 say Both have replied, and 1 is inside. Select a node with {key select-number} or {key select-next}, or click on
    it, to see what it knows.
  - expect inside = 1; sent REPLY = 2
  - say Now interfere. Select 2 and press {key request} to make it ask too; then {key play} to see what comes of it. You
    cannot spoil a lesson: {key next-caption} always takes you on.
  - say {key kill} kills the selected node, and {key revive} revives it. {key delay-more} slows its messages. Try them.
    Each try is a branch of the run, and {key branches} lists them.
  - show network, node 3
  - request 3
  - say Messages can be meddled with too: {key pick-next} picks one, {key deliver} delivers it at once, and {key drop}
    loses it. Or type any action after {key prompt}, such as "kill 1".
  - expect flying = 2
  - at 6.5 say {key show-space-time} shows and hides this diagram of the run so far, and {key show-code} the pseudocode.
    {key zoom} gives a pane the whole screen. The bar below is the run: click on it to travel.
  - show space-time
  - expect entered = 1, 3
  - at 10 say That is all you need. {key help} lists every key, {key menu} is a menu of everything, and {key home} goes to the
    start screen. {key faster} and {key slower} set the pace.
  - show network
  - expect quiet = yes; violated = none
