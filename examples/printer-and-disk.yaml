title: Three processes share one request
algorithm: sqrtn-g
nodes: 7
set: {g: 3, group-timeout: 10}
resources: {printer: 1, disk: 2}
script:
  - request 3 printer
  - at 0.5 request 3 printer
  - say Two processes on 3 want the printer. Nothing is sent until the group is full.
  - at 1 request 3 printer
  - request 5 disk atomic
  - say The third fills the group. An atomic request, like 5's for the disk, never waits for company.
  - at 3.5 say 3 and 5 are both inside. That is no violation, since each resource has its own locks.
  - at 7.5 say The printer's three entries cost 6 messages in all, as many as the disk's one.
