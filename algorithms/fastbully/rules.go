package fastbully

import (
	"slices"

	"conclave/engine"
)

// rulesWith returns the rules around those that send and receive COORDINATOR.
func rulesWith(announcing ...*engine.Rule) []*engine.Rule {
	return slices.Concat(
		[]*engine.Rule{challenge, unopposed, reply, takeOver, unanswered, nominate, nominateNext, retry, accept},
		announcing,
		[]*engine.Rule{restart, discover, submit, reclaim, share, suspect, busy, replyOnly, collect, timeUp, late, lateView},
	)
}

// moves returns arrows with one label from several states to one.
func moves(label, to string, from ...string) (arrows []engine.Move) {
	for _, state := range from {
		arrows = append(arrows, engine.Move{From: state, To: to, Label: label})
	}
	return arrows
}

// The election.
var (
	challenge = &engine.Rule{
		ID: "challenge", On: "to start", Code: "ELECTION to all higher; electing for t2",
		Says:  "It sends ELECTION to every higher node, and expects an answer from {missing}.",
		Moves: moves("start", "electing", "follower", "leader", "answered"),
	}
	unopposed = &engine.Rule{
		ID: "unopposed", On: "to start", Code: "if no answer is expected: announce",
		Says:  "It expects no higher node to answer, so it wins at once.",
		Moves: moves("highest", "leader", "follower", "answered"),
	}
	reply = &engine.Rule{
		ID: "answer", On: "on ELECTION", Code: "ANSWER; unless busy, answered for t4",
		Says:  "{self} answers, and leaves the election to {from} instead of starting its own.",
		Moves: moves("ELECTION", "answered", "follower", "leader"),
	}
	takeOver = &engine.Rule{
		ID: "take-over", On: "on ELECTION", Code: "if t4 runs out: start",
		Says: "Nothing has followed its answer within t4, so {self} starts an election itself.",
	}
	unanswered = &engine.Rule{
		ID: "unanswered", On: "electing, on the last ANSWER or t2", Code: "if none answered: announce",
		Says:  "No higher node has answered, so it wins.",
		Moves: moves("no ANSWER", "leader", "electing"),
	}
	nominate = &engine.Rule{
		ID: "nominate", On: "electing, on the last ANSWER or t2", Code: "else nominate the highest; wait for t3",
		Says:  "{peer} is the highest that answered, so {self} nominates it.",
		Moves: moves("nominate", "waiting", "electing"),
	}
	nominateNext = &engine.Rule{
		ID: "nominate-next", On: "electing, on the last ANSWER or t2", Code: "if t3 runs out: nominate the next,",
		Says:  "Its nominee has not announced within t3, so {self} nominates the next highest, {peer}.",
		Moves: moves("t3: next", "waiting", "waiting"),
	}
	retry = &engine.Rule{
		ID: "retry", On: "electing, on the last ANSWER or t2", Code: "  or start, with none left",
		Says:  "No nominee has announced and none is left, so {self} starts again.",
		Moves: moves("t3: no more", "electing", "waiting"),
	}
	accept = &engine.Rule{
		ID: "accept", On: "on NOMINATION", Code: "announce",
		Says:  "{self} has been nominated by {from}, so it wins.",
		Moves: moves("NOMINATION", "leader", "answered", "follower", "electing", "waiting", "recovering"),
	}
	announce = &engine.Rule{
		ID: "announce", On: "to announce", Code: "lead; send COORDINATOR to all others",
		Says: "It leads, and sends COORDINATOR to every other node, so that a higher one can object.",
	}
	announceDown = &engine.Rule{
		ID: "announce", On: "to announce", Code: "lead; send COORDINATOR to all lower",
		Says: "It leads, and sends COORDINATOR to the lower nodes only.",
	}
	follow = &engine.Rule{
		ID: "follow", On: "on COORDINATOR", Code: "from a higher id: follow it",
		Says:  "{from} is higher and has announced itself, so {self} follows it.",
		Moves: moves("COORDINATOR", "follower", "answered", "waiting", "electing", "recovering", "leader"),
	}
	outrank = &engine.Rule{
		ID: "outrank", On: "on COORDINATOR", Code: "from a lower id: start, unless busy",
		Says: "{from} claims to lead, but {self} is higher, so it starts an election.",
	}
)

// A restart.
var (
	restart = &engine.Rule{
		ID: "restart", On: "on a restart", Code: "IAMUP to all; recovering for t2",
		Says:  "Instead of starting an election, {self} sends IAMUP to learn who is alive.",
		Moves: moves("restart", "recovering", engine.DownState),
	}
	discover = &engine.Rule{
		ID: "discover", On: "on a restart", Code: "IAMUP to each new member in a VIEW",
		Says: "The VIEW of {from} shows that the group has grown, so {self} sends IAMUP to each newcomer too.",
	}
	submit = &engine.Rule{
		ID: "submit", On: "on a restart", Code: "on the last VIEW or t2: follow the top,",
		Says:  "{peer} is the highest that sent a VIEW, so {self} follows it.",
		Moves: moves("higher VIEW", "follower", "recovering"),
	}
	reclaim = &engine.Rule{
		ID: "reclaim", On: "on a restart", Code: "  or announce, if none is higher",
		Says:  "No higher node has sent a VIEW, so {self} wins.",
		Moves: moves("highest", "leader", "recovering"),
	}
	share = &engine.Rule{
		ID: "share", On: "on IAMUP", Code: "send VIEW, my list of members",
		Says: "{self} learns that {from} is up, and answers with its list of members.",
	}
)

// What the pseudocode leaves out.
var (
	suspect     = &engine.Rule{ID: "suspect", Says: "{self} decides that a new coordinator is needed."}
	busy        = &engine.Rule{ID: "busy", Says: "{self} is already in an election, so it starts no other."}
	replyOnly   = &engine.Rule{ID: "answer-only", Says: "{self} answers {from}, and goes on with what it has started itself."}
	collect     = &engine.Rule{ID: "collect", Says: "{self} has the {type} of {from}, and still waits for {missing}."}
	timeUp      = &engine.Rule{ID: "time-up", Says: "{self} has waited t2 for {missing}, and goes on with what it has."}
	late        = &engine.Rule{ID: "late", Says: "{self} is no longer collecting answers, so that of {from} changes nothing."}
	lateView    = &engine.Rule{ID: "late-view", Says: "{self} is no longer recovering, so it only notes the members in the VIEW."}
	ignoreLower = &engine.Rule{ID: "ignore-lower", Says: "{from} claims to lead, but {self} is higher and is already settling who does."}
)
