package central

import "conclave/engine"

var (
	ask = &engine.Rule{
		ID: "ask", On: "to request", Code: "send REQUEST to the server",
		Says:  "{self} wants to enter, and asks the server, {peer}.",
		Moves: []engine.Move{{From: "idle", To: "waiting", Label: "request"}},
	}
	admit = &engine.Rule{
		ID: "grant", On: "server, on REQUEST r", Code: "if free: lock for r, send GRANT",
		Says:  "The resource is free, so the server grants it to {from}.",
		Moves: []engine.Move{{From: "free", To: "locked", Label: "REQUEST"}},
	}
	enqueue = &engine.Rule{
		ID: "enqueue", On: "server, on REQUEST r", Code: "else put r at the back of the queue",
		Says: "The server has granted the resource to {peer}, so {from} goes to the back of the queue.",
	}
	enter = &engine.Rule{
		ID: "enter", On: "on GRANT", Code: "enter",
		Says:  "{self} has the server's GRANT, so it enters the critical section.",
		Moves: []engine.Move{{From: "waiting", To: "inside", Label: "GRANT"}},
	}
	leave = &engine.Rule{
		ID: "leave", On: "to leave", Code: "send RELEASE to the server",
		Says:  "{self} leaves, and tells the server.",
		Moves: []engine.Move{{From: "inside", To: "idle", Label: "leave"}},
	}
	passOn = &engine.Rule{
		ID: "pass-on", On: "server, on RELEASE", Code: "if any waits: lock for the head, GRANT",
		Says:  "The server grants the resource to {peer}, which has been longest in its queue.",
		Moves: []engine.Move{{From: "locked", To: "locked", Label: "RELEASE"}},
	}
	unlock = &engine.Rule{
		ID: "unlock", On: "server, on RELEASE", Code: "else become free",
		Says:  "The server's queue is empty, so the resource is free.",
		Moves: []engine.Move{{From: "locked", To: "free", Label: "RELEASE"}},
	}
	noServer = &engine.Rule{
		ID:    "no-server",
		Says:  "{self} wants to enter, but there is no server to ask.",
		Moves: ask.Moves,
	}
	stale = &engine.Rule{
		ID:   "stale",
		Says: "{self} is not waiting on {about}, so it ignores the GRANT.",
	}
	notTheLock = &engine.Rule{
		ID:   "not-the-lock",
		Says: "The server is not locked for {about}, so it ignores the RELEASE.",
	}
)
