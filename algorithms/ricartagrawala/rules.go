package ricartagrawala

import "conclave/engine"

var (
	ask = &engine.Rule{
		ID: "ask", On: "to request", Code: "send REQUEST to all others",
		Says:  "{self} wants to enter, and asks everyone with the timestamp {request}.",
		Moves: []engine.Move{{From: "idle", To: "waiting", Label: "request"}},
	}
	deferInside = &engine.Rule{
		ID: "defer-inside", On: "on REQUEST r", Code: "if inside: defer r",
		Says: "{self} is inside, so it puts off its reply to {about}.",
	}
	deferOlder = &engine.Rule{
		ID: "defer-older", On: "on REQUEST r", Code: "else if I wait and am older: defer r",
		Says: "{self} waits with {request}, which is older than {about}, so it puts off its reply.",
	}
	agree = &engine.Rule{
		ID: "reply", On: "on REQUEST r", Code: "else send REPLY",
		Says: "{self} has no request older than {about}, so it sends REPLY.",
	}
	stale = &engine.Rule{
		ID:   "stale",
		Says: "{self} is not waiting on {about}, so it ignores the REPLY.",
	}
	collect = &engine.Rule{
		ID: "collect", On: "on REPLY", Code: "note that the sender has replied",
		Says: "{self} has the reply of {from}, and still waits for {missing}.",
	}
	enter = &engine.Rule{
		ID: "enter", On: "on REPLY", Code: "if all others have replied: enter",
		Says:  "No reply is missing, so {self} enters the critical section.",
		Moves: []engine.Move{{From: "waiting", To: "inside", Label: "all replied"}},
	}
	leave = &engine.Rule{
		ID: "leave", On: "to leave", Code: "withdraw my request",
		Says:  "{self} leaves the critical section.",
		Moves: []engine.Move{{From: "inside", To: "idle", Label: "leave"}},
	}
	repay = &engine.Rule{
		ID: "repay", On: "to leave", Code: "send REPLY to each deferred request",
		Says: "It can now send the REPLY that it owes to {queue}.",
	}
)
