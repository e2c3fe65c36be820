name: election-vs-n
title: Elections as the group grows
source: Lee and Choi, Figs 6 and 7
caveat: Our parameters are fitted.
method: >-
  The parameters fitted to Table 1 (poll=100, mttf=10000, mttr=180), for 500,000 simulated seconds a run. The paper's
  Bully is bully:always-wait.
targets: ["bully:always-wait", fast-bully, bully]
until: "500000"
set: [poll=100, mttf=10000, mttr=180]
vary:
  - {name: nodes, values: ["3", "5", "10", "15", "20"]}
seeds: 8
claims:
  - {says: Bully's time is flat in N, metric: mean_election_time, where: {algorithm: ["bully:always-wait"]}, grows: not}
  - {says: Fast Bully's time is flat in N, metric: mean_election_time, where: {algorithm: [fast-bully]}, grows: not}
  - {says: Bully's messages grow much faster than N, metric: mean_election_messages, where: {algorithm: ["bully:always-wait"]}, grows: steeply}
  - {says: Fast Bully's messages are linear in N, metric: mean_election_messages, where: {algorithm: [fast-bully]}, grows: linearly}
  - {says: Fast Bully is faster than the paper's Bully, metric: mean_election_time, where: {algorithm: [fast-bully]}, below: "bully:always-wait"}
  - {says: It is still faster once Bully's needless wait is gone, metric: mean_election_time, where: {algorithm: [fast-bully]}, below: bully}
charts:
  - {y: mean_election_time, along: nodes}
  - {y: mean_election_messages, along: nodes}
