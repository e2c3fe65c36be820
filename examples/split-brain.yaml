title: A partition gives two leaders
algorithm: bully
nodes: 5
script:
  - partition 1,2,3 | 4,5
  - elect 1
  - say To 1, 2 and 3, a cut cable looks exactly like a crash of 4 and 5.
  - at 25 say 3 heard no answer, and leads its side. 5 still leads the other.
  - at 30 heal
  - say Healing does not help. Nothing in the algorithm makes either leader look again.
