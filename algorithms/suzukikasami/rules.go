package suzukikasami

import "conclave/engine"

var (
	arrives = engine.Move{From: "no token", To: "has token", Label: "TOKEN"}
	departs = engine.Move{From: "has token", To: "no token", Label: "send TOKEN"}
)

var (
	useOwn = &engine.Rule{
		ID: "use-own", On: "to request", Code: "with the token: enter",
		Says:  "{self} wants to enter and has the token, so it enters with no message.",
		Moves: []engine.Move{{From: "idle", To: "inside", Label: "has token"}},
	}
	ask = &engine.Rule{
		ID: "ask", On: "to request", Code: "else add 1 to RN[me],\nand send it to all in a REQUEST",
		Says:  "{self} wants to enter and cannot know who has the token, so it numbers its request and asks everyone.",
		Moves: []engine.Move{{From: "idle", To: "waiting", Label: "request"}},
	}
	note = &engine.Rule{
		ID: "note", On: "on REQUEST #n from j", Code: "RN[j] = max(RN[j], n)",
		Says: "{self} notes request {data} of {from}, for whenever it has the token to give.",
	}
	hand = &engine.Rule{
		ID: "hand", On: "on REQUEST #n from j", Code: "if idle holder, and RN[j] = LN[j]+1:\n  send TOKEN to j",
		Says:  "It has the token and no use for it, so it sends it to {from}.",
		Moves: []engine.Move{departs},
	}
	enter = &engine.Rule{
		ID: "enter", On: "on TOKEN", Code: "enter",
		Says:  "{self} has the token that it asked for, so it enters the critical section.",
		Moves: []engine.Move{{From: "waiting", To: "inside", Label: "TOKEN"}, arrives},
	}
	leave = &engine.Rule{
		ID: "leave", On: "to leave", Code: "LN[me] = RN[me]",
		Says:  "{self} leaves, and records in the token that it has been served.",
		Moves: []engine.Move{{From: "inside", To: "idle", Label: "leave"}},
	}
	enqueue = &engine.Rule{
		ID: "enqueue", On: "to leave", Code: "queue each new j with RN[j] = LN[j]+1",
		Says: "It adds the unserved requests that it knows of, so the token's queue is {queue}.",
	}
	passOn = &engine.Rule{
		ID: "pass-on", On: "to leave", Code: "if any is queued: send TOKEN to the head",
		Says:  "The token goes to {head}, the head of its queue.",
		Moves: []engine.Move{departs},
	}
	keep = &engine.Rule{
		ID: "keep", On: "to leave", Code: "else keep the token",
		Says: "It knows of no unserved request, so it keeps the token.",
	}
	busy = &engine.Rule{
		ID:   "busy",
		Says: "It is inside, so {from} must wait.",
	}
	served = &engine.Rule{
		ID:   "served",
		Says: "The token's LN shows that this is not the next request of {from} to serve, so the token stays.",
	}
	unasked = &engine.Rule{
		ID:    "unasked",
		Says:  "{self} gets a token that it is not waiting for.",
		Moves: []engine.Move{arrives},
	}
)
