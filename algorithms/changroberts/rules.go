package changroberts

import "conclave/engine"

var (
	joins = []engine.Move{{From: "follower", To: "electing", Label: "take part"}, {From: "leader", To: "electing", Label: "take part"}}
	leads = []engine.Move{{From: "electing", To: "leader", Label: "own id"}, {From: "follower", To: "leader", Label: "own id"}}
)

var (
	start = &engine.Rule{
		ID: "start", On: "to start, also on a restart", Code: "be electing; send ELECTION(my id)",
		Says:  "{self} starts an election, and sends its own id round the ring.",
		Moves: append([]engine.Move{{From: engine.DownState, To: "electing", Label: "restart"}}, joins...),
	}
	forward = &engine.Rule{
		ID: "forward", On: "on ELECTION(id)", Code: "if id is higher: be electing; pass it on",
		Says:  "{data} is higher than {self}, so {self} passes it on.",
		Moves: joins,
	}
	replace = &engine.Rule{
		ID: "replace", On: "on ELECTION(id)", Code: "if it is lower: start,",
		Says:  "{self} is higher than {data}, so it sends its own id instead.",
		Moves: joins,
	}
	discard = &engine.Rule{
		ID: "discard", On: "on ELECTION(id)", Code: "  or discard it, if already electing",
		Says: "{self} has already sent an id higher than {data}, so it discards this one.",
	}
	win = &engine.Rule{
		ID: "win", On: "on ELECTION(id)", Code: "if it is mine: lead; send ELECTED(id)",
		Says:  "The id of {self} has been all the way round, so none is higher: it leads, and sends ELECTED.",
		Moves: leads,
	}
	follow = &engine.Rule{
		ID: "follow", On: "on ELECTED(id)", Code: "if it is another's: follow; pass it on",
		Says:  "{self} learns that {data} has won, follows it, and passes the news on.",
		Moves: []engine.Move{{From: "electing", To: "follower", Label: "ELECTED"}, {From: "leader", To: "follower", Label: "ELECTED"}},
	}
	finish = &engine.Rule{
		ID: "finish", On: "on ELECTED(id)", Code: "if it is mine: lead; stop",
		Says:  "The ELECTED of {self} has been all the way round, so it goes no further.",
		Moves: leads,
	}
	stranded = &engine.Rule{
		ID:   "stranded",
		Says: "But no other node is alive, so the message ends here.",
	}
)
