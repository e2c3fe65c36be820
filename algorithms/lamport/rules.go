package lamport

import "conclave/engine"

var (
	ask = &engine.Rule{
		ID: "ask", On: "to request", Code: "queue my request\nsend REQUEST to all others",
		Says:  "{self} wants to enter, so it queues {request} and tells everyone.",
		Moves: []engine.Move{{From: "idle", To: "waiting", Label: "request"}},
	}
	enqueue = &engine.Rule{
		ID: "enqueue", On: "on REQUEST r", Code: "queue r by age, and send REPLY",
		Says: "{self} queues {about} and replies at once, as it always does; {head} is first in its queue.",
	}
	unqueue = &engine.Rule{
		ID: "unqueue", On: "on RELEASE r", Code: "take r out of the queue",
		Says: "{from} has left, so {self} takes {about} out of its queue.",
	}
	needless = &engine.Rule{
		ID:   "needless",
		Says: "{self} has already heard from {from}, so the REPLY tells it nothing new.",
	}
	stale = &engine.Rule{
		ID:   "stale",
		Says: "{self} is not waiting on {about}, so it ignores the REPLY.",
	}
	replied = &engine.Rule{
		ID: "replied", On: "on any message, while waiting", Code: "if it is my REPLY: the sender is heard",
		Says: "{from} has replied, so {self} expects no older request from it.",
	}
	later = &engine.Rule{
		ID: "later", On: "on any message, while waiting", Code: "if it is later than my request: the same",
		Says: "The {type} is stamped later than {request}, so {self} expects no older request from {from}.",
	}
	behind = &engine.Rule{
		ID: "behind", On: "once all others are heard", Code: "if an older request is queued: wait",
		Says: "{self} has heard from everyone, but must wait: {head} is ahead of {request}.",
	}
	enter = &engine.Rule{
		ID: "enter", On: "once all others are heard", Code: "else enter",
		Says:  "{request} heads the queue and everyone has been heard, so {self} enters the critical section.",
		Moves: []engine.Move{{From: "waiting", To: "inside", Label: "heard, first"}},
	}
	leave = &engine.Rule{
		ID: "leave", On: "to leave", Code: "take my request out of the queue\nsend RELEASE to all others",
		Says:  "{self} leaves, and tells everyone to take {request} out of their queues.",
		Moves: []engine.Move{{From: "inside", To: "idle", Label: "leave"}},
	}
)
