package tokenring

import "conclave/engine"

var (
	launch = &engine.Rule{
		ID: "launch", On: "first holder, at the start", Code: "send TOKEN to the next node",
		Says: "{self} starts with the token and has no use for it, so it passes it to {peer}.",
	}
	wait = &engine.Rule{
		ID: "wait", On: "to request", Code: "without the token: wait for it",
		Says:  "{self} wants to enter. It sends nothing, and waits for the token to come round.",
		Moves: []engine.Move{{From: "idle", To: "waiting", Label: "request"}},
	}
	useOwn = &engine.Rule{
		ID: "use-own", On: "to request", Code: "with it: enter",
		Says:  "{self} wants to enter and has the token, so it enters at once.",
		Moves: []engine.Move{{From: "idle", To: "inside", Label: "has token"}},
	}
	enter = &engine.Rule{
		ID: "enter", On: "on TOKEN", Code: "if waiting: keep it, and enter",
		Says:  "{self} has been waiting for the token, so it keeps it and enters the critical section.",
		Moves: []engine.Move{{From: "waiting", To: "inside", Label: "TOKEN"}},
	}
	forward = &engine.Rule{
		ID: "forward", On: "on TOKEN", Code: "else send it to the next node",
		Says: "{self} is not waiting, so it passes the token to {peer}.",
	}
	leave = &engine.Rule{
		ID: "leave", On: "to leave", Code: "send TOKEN to the next node",
		Says:  "{self} leaves and passes the token to {peer}: one entry for each visit keeps the ring fair.",
		Moves: []engine.Move{{From: "inside", To: "idle", Label: "leave"}},
	}
	leaveAlone = &engine.Rule{
		ID:    "leave-alone",
		Says:  "{self} leaves. It is the whole ring, so it keeps the token.",
		Moves: leave.Moves,
	}
)
