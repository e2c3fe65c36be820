package ring

import "conclave/engine"

var joins = []engine.Move{{From: "follower", To: "electing", Label: "take part"}, {From: "leader", To: "electing", Label: "take part"}}

var (
	start = &engine.Rule{
		ID: "start", On: "to start, also on a restart", Code: "be electing; send ELECTION([me])",
		Says:  "{self} starts an election, with a list that holds only itself.",
		Moves: append([]engine.Move{{From: engine.DownState, To: "electing", Label: "restart"}}, joins...),
	}
	join = &engine.Rule{
		ID: "join", On: "on ELECTION(list)", Code: "if I am not in the list: be electing,\n  add myself and pass it on",
		Says:  "{self} is not in the list yet, so it adds itself and passes it on.",
		Moves: joins,
	}
	conclude = &engine.Rule{
		ID: "conclude", On: "on ELECTION(list)", Code: "else adopt the list's highest id,\n  and send COORDINATOR(id)",
		Says: "The list has come back to {self}. Its highest id is {peer}, so {self} sends that round in COORDINATOR.",
	}
	discard = &engine.Rule{
		ID: "discard", On: "on COORDINATOR(id)", Code: "if it has been here: discard it",
		Says: "This COORDINATOR has been all the way round, so {self} discards it.",
	}
	forward = &engine.Rule{
		ID: "forward", On: "on COORDINATOR(id)", Code: "else adopt id, and pass it on",
		Says: "{self} learns that {data} has won, and passes the news on.",
	}
	lead = &engine.Rule{
		ID: "lead", On: "to adopt id", Code: "if it is mine: lead",
		Says:  "That is its own id, so it leads.",
		Moves: []engine.Move{{From: "electing", To: "leader", Label: "own id wins"}, {From: "follower", To: "leader", Label: "own id wins"}},
	}
	follow = &engine.Rule{
		ID: "follow", On: "to adopt id", Code: "else follow it",
		Says:  "It follows {peer}.",
		Moves: []engine.Move{{From: "electing", To: "follower", Label: "another wins"}, {From: "leader", To: "follower", Label: "another wins"}},
	}
)
