package maekawa

import "conclave/engine"

// laterRules follow those for a REQUEST, wherever locks can be given back.
var laterRules = []*engine.Rule{
	collect, enter, noteFailure, tooLate, keep, yield, swap, leave, passOn, unlock,
	stale, outdated, keepEarly, answered, relock, notTheLock,
}

// The requester's rules.
var (
	ask = &engine.Rule{
		ID: "ask", On: "to request", Code: "send REQUEST to my quorum",
		Says:  "{self} wants to enter, and sends {request} to its quorum: {quorum}.",
		Moves: []engine.Move{{From: "idle", To: "waiting", Label: "request"}},
	}
	collect = &engine.Rule{
		ID: "collect", On: "on LOCKED", Code: "hold the lock; forget any failure there",
		Says: "{self} holds the lock of arbiter {from}, and still waits for {missing}.",
	}
	enter = &engine.Rule{
		ID: "enter", On: "on LOCKED", Code: "if I hold my whole quorum: enter",
		Says:  "{self} holds every lock of its quorum, so it enters the critical section.",
		Moves: []engine.Move{{From: "waiting", To: "inside", Label: "all locked"}},
	}
	noteFailure = &engine.Rule{
		ID: "failed", On: "on FAILED", Code: "note that I have failed there",
		Says: "{self} learns that arbiter {from} serves another first, so it will give way if asked.",
	}
	tooLate = &engine.Rule{
		ID: "too-late", On: "on INQUIRE", Code: "if inside: ignore it",
		Says: "{self} is already inside, so its RELEASE will answer the INQUIRE.",
	}
	keep = &engine.Rule{
		ID: "keep", On: "on INQUIRE", Code: "else, once I have failed anywhere,",
		Says: "{self} has no FAILED standing and may yet win, so it leaves the INQUIRE of arbiter {from} unanswered.",
	}
	yield = &engine.Rule{
		ID: "yield", On: "on INQUIRE", Code: "  RELINQUISH, which is a failure too",
		Says: "{self} cannot enter yet, having failed at {refused}, so it gives arbiter {peer} its lock back.",
	}
	leave = &engine.Rule{
		ID: "leave", On: "to leave", Code: "send RELEASE to my quorum",
		Says:  "{self} leaves, and sends RELEASE to {quorum}.",
		Moves: []engine.Move{{From: "inside", To: "idle", Label: "leave"}},
	}
	stale = &engine.Rule{
		ID:   "stale",
		Says: "{self} is not waiting on {about}, so it ignores the {type}.",
	}
	outdated = &engine.Rule{
		ID:   "outdated",
		Says: "{self} already holds the lock of arbiter {from}, so the FAILED is out of date.",
	}
	keepEarly = &engine.Rule{
		ID:   "keep-early",
		Says: "{self} does not hold the lock of arbiter {from}, so it keeps the INQUIRE until LOCKED comes.",
	}
)

// The arbiter's rules.
var (
	grant = &engine.Rule{
		ID: "grant", On: "arbiter, on REQUEST r", Code: "if free: lock for r, send LOCKED",
		Says:  "Arbiter {self} is free, so it locks for {about}.",
		Moves: []engine.Move{{From: "free", To: "locked", Label: "REQUEST"}},
	}
	enqueue = &engine.Rule{
		ID: "enqueue", On: "arbiter, on REQUEST r", Code: "else queue r, and say nothing",
		Says: "Arbiter {self} is locked for {lock}, so {about} waits in its queue.",
	}
	refuse = &engine.Rule{
		ID: "refuse", On: "arbiter, on REQUEST r", Code: "else queue r; if not the oldest: FAILED",
		Says: "Arbiter {self} is locked and serves the older {subject} first, so it queues {about} and sends FAILED.",
	}
	reclaim = &engine.Rule{
		ID: "inquire", On: "arbiter, on REQUEST r", Code: "else INQUIRE of the lock's owner, once,",
		Says:  "Arbiter {self} is locked for {lock}, but {about} is older, so it queues it and asks {peer} for the lock back.",
		Moves: []engine.Move{{From: "locked", To: "inquiring", Label: "older waits"}},
	}
	overtake = &engine.Rule{
		ID: "overtake", On: "arbiter, on REQUEST r", Code: "  and FAILED to the head that r overtakes",
		Says: "{about} overtakes {head} in the queue of arbiter {self}, so {head} is now sent FAILED.",
	}
	overtakeSilently = &engine.Rule{
		ID: "overtake", On: "arbiter, on REQUEST r", Code: "  and nothing to the head that r overtakes",
		Says: "{about} overtakes {head} in the queue of arbiter {self}, and nobody tells {head} that it has failed.",
	}
	swap = &engine.Rule{
		ID: "swap", On: "arbiter, on RELINQUISH r", Code: "lock for the head, send LOCKED; queue r",
		Says:  "Arbiter {self} has its lock back, so it locks for {head} and queues {about}.",
		Moves: []engine.Move{{From: "inquiring", To: "locked", Label: "RELINQUISH"}},
	}
	relock = &engine.Rule{
		ID:    "relock",
		Says:  "Arbiter {self} has its lock back, but no other request waits, so it locks for {about} again.",
		Moves: swap.Moves,
	}
	passOn = &engine.Rule{
		ID: "pass-on", On: "arbiter, on RELEASE", Code: "if any waits: lock for the head, LOCKED",
		Says:  "Arbiter {self} is released, and locks for {head}, the oldest in its queue.",
		Moves: []engine.Move{{From: "locked", To: "locked", Label: "RELEASE"}},
	}
	unlock = &engine.Rule{
		ID: "unlock", On: "arbiter, on RELEASE", Code: "else become free",
		Says:  "Arbiter {self} is released and its queue is empty, so it is free.",
		Moves: []engine.Move{{From: "locked", To: "free", Label: "RELEASE"}},
	}
	answered = &engine.Rule{
		ID:    "answered",
		Says:  "That RELEASE was the answer to its INQUIRE.",
		Moves: []engine.Move{{From: "inquiring", To: "locked", Label: "RELEASE"}},
	}
	notTheLock = &engine.Rule{
		ID:   "not-the-lock",
		Says: "Arbiter {self} is not locked for {about}, so it ignores the {type}.",
	}
)

// The rules in which √N/G's arbiter differs.
var (
	refuseAny = &engine.Rule{
		ID: "refuse", On: "arbiter, on REQUEST r", Code: "else queue r and send FAILED",
		Says: "Arbiter {self} is locked for {lock}, so it queues {about} and sends FAILED, whatever its age.",
	}
	expire = &engine.Rule{
		ID: "expire", On: "arbiter, once a lock has timed out", Code: "wait until an older request is queued,",
		Says:  "The lock of arbiter {self} has timed out, but nothing older than {lock} is queued, so it does not ask for it back.",
		Moves: []engine.Move{{From: "locked", To: "overdue", Label: "time-out"}},
	}
	reclaimOverdue = &engine.Rule{
		ID: "inquire", On: "arbiter, once a lock has timed out", Code: "  then INQUIRE of the lock's owner",
		Says: "The lock of arbiter {self} has timed out and {head} is older than {lock}, so it asks {peer} for it back.",
		Moves: []engine.Move{
			{From: "locked", To: "inquiring", Label: "older waits"}, {From: "overdue", To: "inquiring", Label: "older waits"},
		},
	}
	reclaimBlindly = &engine.Rule{
		ID: "inquire", On: "arbiter, once a lock has timed out", Code: "INQUIRE of the owner, whatever its age",
		Says:  "The lock of arbiter {self} has timed out, so it asks {peer} for it back, however old {lock} is.",
		Moves: []engine.Move{{From: "locked", To: "inquiring", Label: "time-out"}},
	}
	neverAsked = &engine.Rule{
		ID:    "never-asked",
		Says:  "The lock came back late, but with no need for an INQUIRE.",
		Moves: []engine.Move{{From: "overdue", To: "locked", Label: "RELEASE"}, {From: "overdue", To: "free", Label: "RELEASE"}},
	}
	askedInVain = &engine.Rule{
		ID:    "asked-in-vain",
		Says:  "Its INQUIRE was on nobody's behalf.",
		Moves: []engine.Move{{From: "inquiring", To: "free", Label: "RELEASE"}},
	}
)
