name: election-vs-t2
title: Elections as the time-out T2 grows
source: Lee and Choi, Figs 8 and 9
caveat: Our parameters are fitted.
method: >-
  The parameters fitted to Table 1 (5 nodes, poll=100, mttf=10000, mttr=180) with t3 = t2+10, for 1,500,000 simulated
  seconds a run. The paper's Bully is bully:always-wait.
targets: ["bully:always-wait", fast-bully, bully]
nodes: "5"
until: "1500000"
set: [poll=100, mttf=10000, mttr=180, t3=t2+10]
vary:
  - {name: t2, values: ["5", "10", "20", "30", "40"]}
seeds: 8
claims:
  - {says: Bully's time grows with T2, metric: mean_election_time, where: {algorithm: ["bully:always-wait"]}, grows: somewhat}
  - {says: Bully's messages grow with T2, metric: mean_election_messages, where: {algorithm: ["bully:always-wait"]}, grows: somewhat}
  - {says: Fast Bully's time is flat in T2, metric: mean_election_time, where: {algorithm: [fast-bully]}, grows: not}
  - {says: Fast Bully's messages are flat in T2, metric: mean_election_messages, where: {algorithm: [fast-bully]}, grows: not}
charts:
  - {y: mean_election_time, along: t2}
  - {y: mean_election_messages, along: t2}
