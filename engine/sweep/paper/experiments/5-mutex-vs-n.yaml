name: mutex-vs-n
title: Mutual exclusion as the group grows
source: Koo, Figs 10 and 11
method: >-
  Sizes that have a true projective plane, so K = 2, 3, 4, 5, 6, 8; delay=1, hold=1, and G=3 for sqrtn-g. The paper
  plots formulas, not measurements. A request's rounds are its longest chain of messages, the release included.
targets: [lamport, ricart-agrawala, maekawa, sqrtn-g]
set: [g=3]
vary:
  - {name: nodes, values: ["3", "7", "13", "21", "31", "57"]}
  - name: load
    values: [light, heavy, saturating, batched]
    means:
      light: {says: a process every 100 s in the whole group, set: [arrival=100*nodes], until: "50000"}
      heavy: {says: a process every 4 s, set: [arrival=4*nodes], until: "8000"}
      saturating: {says: "a process every 0.5 s, more than can be served", set: [arrival=nodes/2], until: "20000"}
      batched: {says: "light, with T so long that every group fills", set: [arrival=100*nodes, group-timeout=10000*nodes], until: "500000"}
seeds: 4
rounds: true
published:
  - {algorithm: lamport, metric: messages_per_entry, from: 3*(N-1)}
  - {algorithm: ricart-agrawala, metric: messages_per_entry, from: 2*(N-1)}
  - {algorithm: maekawa, metric: messages_per_entry, from: 3*(K-1), to: 5*(K-1)}
  - {algorithm: sqrtn-g, metric: messages_per_entry, from: 3*(K-1)/G}
  - {algorithm: lamport, metric: rounds, from: "3"}
  - {algorithm: ricart-agrawala, metric: rounds, from: "2"}
  - {algorithm: maekawa, metric: rounds, from: "3", to: "5"}
claims:
  - {says: Lamport sends 3(N-1) messages, metric: messages_per_entry, where: {algorithm: [lamport]}, within: 0.05}
  - {says: Ricart-Agrawala sends 2(N-1), metric: messages_per_entry, where: {algorithm: [ricart-agrawala]}, within: 0.05}
  - {says: Maekawa sends 3(K-1) to 5(K-1), metric: messages_per_entry, where: {algorithm: [maekawa]}, within: 0.05}
  - {says: "√N/G sends 3(K-1)/G at light load, where groups time out with one process", metric: messages_per_entry, where: {algorithm: [sqrtn-g], load: [light]}, within: 0.05}
  - {says: "√N/G sends 3(K-1)/G at heavy load", metric: messages_per_entry, where: {algorithm: [sqrtn-g], load: [heavy]}, within: 0.05}
  - {says: "√N/G sends 3(K-1)/G at saturation, where groups are full but requests meet", metric: messages_per_entry, where: {algorithm: [sqrtn-g], load: [saturating]}, within: 0.05}
  - {says: "√N/G sends 3(K-1)/G when groups are full and requests seldom meet", metric: messages_per_entry, where: {algorithm: [sqrtn-g], load: [batched]}, within: 0.05}
  - {says: Lamport takes 3 rounds, metric: rounds, where: {algorithm: [lamport]}, within: 0.05}
  - {says: Ricart-Agrawala takes 2, metric: rounds, where: {algorithm: [ricart-agrawala]}, within: 0.05}
  - {says: Maekawa takes 3 to 5, metric: rounds, where: {algorithm: [maekawa]}, within: 0.05}
split: load
charts:
  - {y: messages_per_entry, along: nodes, where: {load: [light]}, title: light load, log: true, paper: sqrtn-g}
  - {y: messages_per_entry, along: nodes, where: {load: [saturating]}, title: saturating, log: true, paper: sqrtn-g}
  - {y: rounds, along: nodes, where: {load: [heavy]}, title: heavy load}
  - {y: mean_wait, along: nodes, where: {load: [heavy]}, title: heavy load}
