package engine

// GroupRules are the rules that the engine follows for an algorithm with Grouping, which lists them among its own so
// that they show in its pseudocode.
var GroupRules = []*Rule{ruleAtomic, ruleJoinsGroup, ruleStartsGroup, ruleFillsGroup, ruleGroupTimeout, ruleNextInGroup}

var (
	ruleAtomic = &Rule{
		ID: "atomic", On: "on a new process", Code: "if atomic: it is a ready group of one",
		Says: "An atomic process cannot wait for a group, so it is ready by itself.",
	}
	ruleJoinsGroup = &Rule{
		ID: "joins-group", On: "on a new process", Code: "else join the group that waits,",
		Says: "The process joins the group that waits on {self}.",
	}
	ruleStartsGroup = &Rule{
		ID: "starts-group", On: "on a new process", Code: "  or start one, and its timer T",
		Says: "The process starts a group on {self}, which waits for others to join it.",
	}
	ruleFillsGroup = &Rule{
		ID: "fills-group", On: "a group is ready, and requests", Code: "when it has G processes,",
		Says: "The process fills the group on {self}, so the group is ready.",
	}
	ruleGroupTimeout = &Rule{
		ID: "group-timeout", On: "a group is ready, and requests", Code: "or when T runs out",
		Says: "The group on {self} has waited long enough, and is ready as it is.",
	}
	ruleNextInGroup = &Rule{
		ID: "next-in-group", On: "when a process leaves", Code: "the next of its group enters, if any",
		Says: "The next process of the group on {self} enters, with no message.",
	}
	ruleWaitsItsTurn = &Rule{ID: "waits-its-turn", Says: "{self} already has a request out, so the new process waits its turn."}
)
