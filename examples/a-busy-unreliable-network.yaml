title: A busy group on an unreliable network
algorithm: maekawa
nodes: 7
seed: 3
until: 200
set: {delay: 0.5..2, think: 40, loss: 0.05, mttf: 400, mttr: 10}
script:
  - say Requests, delays, losses and crashes all come by chance. The same seed gives the same run.
