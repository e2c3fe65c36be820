title: Two requests cross
algorithm: ricart-agrawala
nodes: 3
set: {hold: 2, clock: requests}
clocks: {1: 7, 2: 4}
script:
  - request 1
  - request 2
  - say 1 and 2 ask at the same moment, but 2's clock is behind, so (5,2) is the older request.
  - at 1.5 say 1 has replied to the older request. 2 keeps its reply to the younger one.
  - at 2.5 say 2 has every reply and is inside. Its silence is all that keeps 1 out.
  - at 5.5 say The reply that 2 put off has let 1 in. Each entry cost 2(N-1) = 4 messages.
