package bully

import "conclave/engine"

var (
	suspect = &engine.Rule{
		ID: "suspect", On: "when the coordinator seems gone", Code: "start, unless in an election",
		Says: "{self} decides that a new coordinator is needed.",
	}
	restart = &engine.Rule{
		ID: "restart", On: "on a restart", Code: "start",
		Says: "{self} knows of no coordinator, so it starts an election.",
	}
	highest = &engine.Rule{
		ID: "highest", On: "to start", Code: "if no member is higher: announce; else",
		Says: "It knows of no higher node, so it wins at once.",
		Moves: []engine.Move{
			{From: "follower", To: "leader", Label: "highest"}, {From: engine.DownState, To: "leader", Label: "highest"},
		},
	}
	challenge = &engine.Rule{
		ID: "challenge", On: "to start", Code: "send ELECTION to all higher members\nbe electing for t2",
		Says: "It sends ELECTION to {missing}, since any higher node that is alive should lead instead.",
		Moves: []engine.Move{
			{From: "follower", To: "electing", Label: "start"}, {From: "leader", To: "electing", Label: "start"},
			{From: engine.DownState, To: "electing", Label: "restart"},
		},
	}
	waitAnyway = &engine.Rule{
		ID: "wait-anyway", On: "to start", Code: "  even if no member is higher",
		Says:  "It knows of no higher node that could answer, yet it waits out t2.",
		Moves: challenge.Moves,
	}
	reply = &engine.Rule{
		ID: "answer", On: "on ELECTION", Code: "send ANSWER\nstart, unless in an election",
		Says: "{self} outranks {from}, so it answers and takes the election over.",
	}
	standBy = &engine.Rule{
		ID: "stand-by", On: "electing", Code: "on ANSWER: be waiting for t3",
		Says:  "{from} is higher and alive, so {self} cannot win, and waits for COORDINATOR.",
		Moves: []engine.Move{{From: "electing", To: "waiting", Label: "ANSWER"}},
	}
	unanswered = &engine.Rule{
		ID: "unanswered", On: "electing", Code: "when t2 runs out: announce",
		Says:  "No higher node has answered within t2, so {self} wins.",
		Moves: []engine.Move{{From: "electing", To: "leader", Label: "t2"}},
	}
	retry = &engine.Rule{
		ID: "retry", On: "waiting", Code: "when t3 runs out: start",
		Says:  "No COORDINATOR has come within t3, so {self} starts again.",
		Moves: []engine.Move{{From: "waiting", To: "electing", Label: "t3"}},
	}
	announce = &engine.Rule{
		ID: "announce", On: "to announce", Code: "lead; send COORDINATOR to all lower",
		Says: "It leads, and sends COORDINATOR to every lower node.",
	}
	follow = &engine.Rule{
		ID: "follow", On: "on COORDINATOR", Code: "follow the sender",
		Says: "{from} has announced itself, so {self} follows it.",
		Moves: []engine.Move{
			{From: "electing", To: "follower", Label: "COORDINATOR"}, {From: "waiting", To: "follower", Label: "COORDINATOR"},
			{From: "leader", To: "follower", Label: "COORDINATOR"},
		},
	}
	busy = &engine.Rule{
		ID:   "busy",
		Says: "{self} is already in an election, so it starts no other.",
	}
	needless = &engine.Rule{
		ID:   "needless",
		Says: "{self} is no longer waiting for an ANSWER, so that of {from} changes nothing.",
	}
)
