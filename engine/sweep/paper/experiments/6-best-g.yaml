name: best-g
title: The best group size G and time-out T for √N/G
source: Koo's open question
method: >-
  Seven nodes, delay=1 and hold=1, for 40,000 simulated seconds a run. A new process comes to each node every "arrival"
  seconds on average, so a smaller number is a heavier load. T is group-timeout; the paper's 2Δ+Γ+ε makes it 3. At T=0
  a group holds only those who came while the node's last request was out. The best is the smallest G and T within 3% of the
  least value.
targets: [sqrtn-g]
nodes: "7"
until: "40000"
vary:
  - {name: arrival, values: ["700", "70", "20", "15", "12", "9"]}
  - {name: g, values: ["1", "2", "3", "4", "6", "10", "16"]}
  - {name: group-timeout, values: ["0", "3", "30"]}
seeds: 5
published:
  - {algorithm: sqrtn-g, metric: messages_per_entry, from: 3*(K-1)/G}
claims:
  - {says: "With the paper's T, an entry costs 3(K-1)/G messages at G=3", metric: messages_per_entry, where: {g: ["3"], group-timeout: ["3"]}, within: 0.05}
questions:
  - {asks: "Best G for the shortest wait, with the paper's T", for: arrival, least: [mean_wait], where: {group-timeout: ["3"]}}
  - {asks: Best G and T for the shortest wait, for: arrival, least: [mean_wait]}
  - {asks: Best G and T for the fewest messages without overload, for: arrival, least: [messages_per_entry, mean_wait]}
split: group-timeout
across: g
charts:
  - {y: mean_wait, along: g, where: {group-timeout: ["3"], arrival: &loads ["700", "20", "15", "12", "9"]}, title: T=3, log: true}
  - {y: messages_per_entry, along: g, where: {group-timeout: ["3"], arrival: *loads}, title: T=3}
  - {y: messages_per_entry, x: mean_wait, along: g, where: {group-timeout: ["3"], arrival: *loads}, title: "T=3, marked with G"}
  - {y: messages_per_entry, x: mean_wait, along: g, where: {group-timeout: ["30"], arrival: *loads}, title: "T=30, marked with G"}
