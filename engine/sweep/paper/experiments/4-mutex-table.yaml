name: mutex-table
title: What an entry costs
source: Koo, Fig. 6
method: >-
  Seven nodes, so quorums of K=3; delay=1 and hold=1. A request's rounds are its longest chain of messages, the release
  included.
targets: [lamport, ricart-agrawala, maekawa]
nodes: "7"
vary:
  - name: load
    values: [light, heavy, saturating]
    means:
      light: {says: a process every 100 s in the whole group, set: [arrival=100*nodes], until: "200000"}
      heavy: {says: a process every 4 s, set: [arrival=4*nodes], until: "40000"}
      saturating: {says: "a process every 0.5 s, more than can be served", set: [arrival=nodes/2], until: "20000"}
seeds: 10
rounds: true
published:
  - {algorithm: lamport, metric: messages_per_entry, from: 3*(N-1)}
  - {algorithm: ricart-agrawala, metric: messages_per_entry, from: 2*(N-1)}
  - {algorithm: maekawa, metric: messages_per_entry, from: 3*(K-1), to: 5*(K-1)}
  - {algorithm: lamport, metric: rounds, from: "3"}
  - {algorithm: ricart-agrawala, metric: rounds, from: "2"}
  - {algorithm: maekawa, metric: rounds, from: "3", to: "5"}
claims:
  - {says: Lamport sends 3(N-1) messages, metric: messages_per_entry, where: {algorithm: [lamport]}, within: 0.05}
  - {says: Ricart-Agrawala sends 2(N-1), metric: messages_per_entry, where: {algorithm: [ricart-agrawala]}, within: 0.05}
  - {says: Maekawa sends 3(K-1) to 5(K-1), metric: messages_per_entry, where: {algorithm: [maekawa]}, within: 0.05}
  - {says: Lamport takes 3 rounds, metric: rounds, where: {algorithm: [lamport]}, within: 0.05}
  - {says: Ricart-Agrawala takes 2, metric: rounds, where: {algorithm: [ricart-agrawala]}, within: 0.05}
  - {says: Maekawa takes 3 to 5, metric: rounds, where: {algorithm: [maekawa]}, within: 0.05}
split: load
charts:
  - {y: messages_per_entry, where: {load: [light]}, title: light load}
  - {y: messages_per_entry, where: {load: [saturating]}, title: saturating load}
  - {y: mean_wait, where: {load: [light]}, title: light load}
  - {y: mean_wait, where: {load: [heavy]}, title: heavy load}
