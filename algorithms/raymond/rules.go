package raymond

import "conclave/engine"

var (
	want = &engine.Rule{
		ID: "want", On: "to request", Code: "queue myself",
		Says:  "{self} wants to enter, and joins its own queue.",
		Moves: []engine.Move{{From: "idle", To: "waiting", Label: "request"}},
	}
	enqueue = &engine.Rule{
		ID: "enqueue", On: "on REQUEST", Code: "queue the sender",
		Says: "{self} queues {from}, whose side of the tree wants the token.",
	}
	receive = &engine.Rule{
		ID: "receive", On: "on TOKEN", Code: "holder = me",
		Says:  "{self} gets the token that it asked for.",
		Moves: []engine.Move{{From: "asked", To: "has token", Label: "TOKEN"}},
	}
	leave = &engine.Rule{
		ID: "leave", On: "to leave", Code: "stop using the token",
		Says:  "{self} leaves the critical section.",
		Moves: []engine.Move{{From: "inside", To: "idle", Label: "leave"}},
	}
	enter = &engine.Rule{
		ID: "enter", On: "then, with the token and not inside", Code: "if I head the queue: pop it, enter",
		Says:  "The token is here and {self} heads its own queue, so it enters the critical section.",
		Moves: []engine.Move{{From: "waiting", To: "inside", Label: "my turn"}},
	}
	passOn = &engine.Rule{
		ID: "pass-on", On: "then, with the token and not inside", Code: "if a neighbour does: pop it,\n  send it TOKEN, make it the holder",
		Says:  "Its queue starts with {head}, so it sends the token there, and now points to {head}.",
		Moves: []engine.Move{{From: "has token", To: "no token", Label: "send TOKEN"}},
	}
	ask = &engine.Rule{
		ID: "ask", On: "then, without it, if any is queued", Code: "if not asked yet: REQUEST to the holder",
		Says:  "The token lies towards {toward}, so {self} asks there on behalf of its queue.",
		Moves: []engine.Move{{From: "no token", To: "asked", Label: "send REQUEST"}},
	}
	askedAlready = &engine.Rule{
		ID: "asked-already", On: "then, without it, if any is queued", Code: "else send nothing",
		Says: "It has already asked {toward}, and one REQUEST serves its whole queue.",
	}
	unasked = &engine.Rule{
		ID:    "unasked",
		Says:  "{self} gets a token that it does not remember asking for.",
		Moves: []engine.Move{{From: "no token", To: "has token", Label: "stray TOKEN"}},
	}
	keep = &engine.Rule{
		ID:   "keep",
		Says: "Its queue is empty, so it keeps the token.",
	}
)
