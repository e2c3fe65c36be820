name: table1
title: Bully against Fast Bully
source: Lee and Choi, Table 1
caveat: Our parameters are fitted.
method: >-
  One run of 30,000,000 simulated seconds for each algorithm, with the same crashes. The paper gives no parameter but
  that length, so ours are fitted to its table: 5 nodes, delay=1, poll=100, mttf=10000, mttr=180, t1=5, t2=20, t3=30.
  Its Bully is bully:always-wait, whose highest node waits out t2 like any other.
targets: ["bully:always-wait", fast-bully, "fast-bully:as-published", bully]
nodes: "5"
until: "30000000"
set: [poll=100, mttf=10000, mttr=180]
seeds: 1
slices: 20
published:
  - {algorithm: "bully:always-wait", metric: mean_election_time, from: "22.6992"}
  - {algorithm: "bully:always-wait", metric: mean_election_messages, from: "11.9206"}
  - {algorithm: fast-bully, metric: mean_election_time, from: "3.92457"}
  - {algorithm: fast-bully, metric: mean_election_messages, from: "8.60701"}
claims:
  - {says: Bully takes 22.6992 s, metric: mean_election_time, where: {algorithm: ["bully:always-wait"]}, within: 0.05}
  - {says: Bully sends 11.9206 messages, metric: mean_election_messages, where: {algorithm: ["bully:always-wait"]}, within: 0.05}
  - {says: Fast Bully takes 3.92457 s, metric: mean_election_time, where: {algorithm: [fast-bully]}, within: 0.05}
  - {says: Fast Bully sends 8.60701 messages, metric: mean_election_messages, where: {algorithm: [fast-bully]}, within: 0.05}
  - {says: Fast Bully is faster than the paper's Bully, metric: mean_election_time, where: {algorithm: [fast-bully]}, below: "bully:always-wait"}
  - {says: It is still faster once Bully's needless wait is gone, metric: mean_election_time, where: {algorithm: [fast-bully]}, below: bully}
charts:
  - {y: mean_election_time}
  - {y: mean_election_messages}
