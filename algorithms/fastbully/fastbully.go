// Package fastbully is Lee and Choi's election: the node that starts it collects the answers and nominates the
// winner, so that nobody else needs to start one.
package fastbully

import (
	"conclave/algorithms/bully"
	"conclave/algorithms/internal/demo"
	"conclave/engine"
)

const (
	election engine.Kind = iota
	answer
	nomination
	coordinator
	iAmUp
	view
)

const (
	electing = engine.FirstPhase + iota
	waiting
	answered
	recovering
)

const (
	t2 engine.Timer = iota
	t3
	t4
)

var nominationWait = &engine.Setting{
	Name: "t4", Help: "wait for NOMINATION or COORDINATOR after answering",
	Type: engine.Interval, Default: "auto", Words: []string{"auto"},
}

// Algorithm is Fast Bully, with the repair that the winner tells the higher nodes too.
var Algorithm = define(node{}, engine.Algorithm{
	Title:   "Fast Bully",
	Summary: "One node collects the answers and nominates the highest. About 3N messages.",
	Rules:   rulesWith(announce, follow, outrank, ignoreLower),
	Demo:    demo.Fitted(demonstrate),
	Bounds:  engine.Bounds{Nodes: 3, Requests: 1, Revivals: 1},
})

// AsPublished lacks the repair.
var AsPublished = define(node{published: true}, engine.Algorithm{
	Variant: "as-published", Title: "Fast Bully, as published", Flaw: engine.Agreement,
	Summary: "The winner tells lower nodes only, so a late NOMINATION leaves two leaders.",
	Rules:   rulesWith(announceDown, follow),
	Demo:    demo.Fitted(demonstrateFlaw),
	Bounds:  engine.Bounds{Nodes: 3, Requests: 1, Revivals: 1},
})

func define(fresh node, a engine.Algorithm) *engine.Algorithm {
	a.Name, a.Nodes = "fast-bully", 5
	a.New = func() engine.Node { return new(fresh) }
	a.Messages = []engine.MessageType{
		election:    {Name: "ELECTION", Role: engine.Asks},
		answer:      {Name: "ANSWER", Role: engine.Grants},
		nomination:  {Name: "NOMINATION", Role: engine.Reclaims},
		coordinator: {Name: "COORDINATOR", Role: engine.Announces},
		iAmUp:       {Name: "IAMUP", Role: engine.Asks},
		view:        {Name: "VIEW", Role: engine.Grants},
	}
	a.Phases = []string{electing: "electing", waiting: "waiting", answered: "answered", recovering: "recovering"}
	a.Timers, a.Settings = []string{t2: "t2", t3: "t3", t4: "t4"}, []*engine.Setting{bully.T2, bully.T3, nominationWait}
	a.Leader, a.Timestamps = engine.Highest, engine.IgnoresClocks
	return &a
}

type node struct {
	published bool
	expected  engine.Set // whose ANSWER or VIEW is still to come
	heard     engine.Set // who has sent one; while waiting, the nominee and those still to try
}

func (n *node) Elect(c *engine.Context) {
	if c.Electing() {
		c.Rule(busy)
		return
	}
	c.Rule(suspect)
	n.start(c, c.Leader())
}

// start challenges the higher members, and expects an answer from all but the one that it has given up on.
func (n *node) start(c *engine.Context, gone engine.ID) {
	c.Forget()
	n.become(c, electing, t2, c.Settings().Get(bully.T2).Time)
	for id := range c.Members().All() {
		if id > c.Self() {
			n.expected.Add(id)
			c.Send(id, election.Message())
		}
	}
	if n.expected.Remove(gone); n.expected.Empty() {
		c.Rule(unopposed)
		n.announce(c)
	} else {
		c.Rule(challenge)
	}
}

func (n *node) Receive(c *engine.Context, m engine.Message) {
	switch m.Kind {
	case election:
		n.onElection(c, m.From)
	case answer:
		n.onAnswer(c, m.From)
	case nomination:
		c.Rule(accept)
		n.announce(c)
	case coordinator:
		n.onCoordinator(c, m.From)
	case iAmUp:
		c.Rule(share)
		c.Send(m.From, view.With(engine.Payload{Members: c.Members().Clone()}))
	case view:
		n.onView(c, m.From, m.Data.Members)
	}
}

func (n *node) onElection(c *engine.Context, from engine.ID) {
	c.Send(from, answer.Message())
	if conducting(c) {
		c.Rule(replyOnly)
		return
	}
	c.Rule(reply)
	n.become(c, answered, t4, nominationTimeout(c))
}

func (n *node) onAnswer(c *engine.Context, from engine.ID) {
	if c.State() != electing {
		c.Rule(late)
	} else if n.hear(c, from) {
		n.choose(c)
	}
}

// hear notes an ANSWER or a VIEW, and reports whether it was the last one expected.
func (n *node) hear(c *engine.Context, from engine.ID) bool {
	n.heard.Add(from)
	if n.expected.Remove(from); !n.expected.Empty() {
		c.Rule(collect)
	}
	return n.expected.Empty()
}

// choose ends the wait for answers.
func (n *node) choose(c *engine.Context) {
	if n.heard.Empty() {
		c.Rule(unanswered)
		n.announce(c)
	} else {
		n.nominate(c, nominate)
	}
}

func (n *node) nominate(c *engine.Context, why *engine.Rule) {
	n.expected.Clear()
	c.RuleFor(why, engine.NewRequest(0, n.heard.Max()))
	c.Become(waiting)
	c.SetTimer(t3, c.Settings().Get(bully.T3).Time)
	c.Send(n.heard.Max(), nomination.Message())
}

func (n *node) announce(c *engine.Context) {
	n.follow(c, c.Self())
	if !n.published {
		c.Rule(announce)
		c.Broadcast(coordinator.Message())
		return
	}
	c.Rule(announceDown)
	c.SendAll(c.Members().Below(c.Self()), coordinator.Message())
}

func (n *node) onCoordinator(c *engine.Context, from engine.ID) {
	switch {
	case from > c.Self():
		c.Rule(follow)
		n.follow(c, from)
	case conducting(c):
		c.Rule(ignoreLower)
	default:
		c.Rule(outrank)
		n.start(c, engine.Nobody)
	}
}

func (n *node) Timeout(c *engine.Context, _ engine.Timer) {
	switch c.State() {
	case electing:
		c.Rule(timeUp)
		n.choose(c)
	case recovering:
		c.Rule(timeUp)
		n.rejoin(c)
	case answered:
		c.Rule(takeOver)
		n.start(c, engine.Nobody)
	default:
		if n.heard.Remove(n.heard.Max()); !n.heard.Empty() {
			n.nominate(c, nominateNext)
			return
		}
		c.Rule(retry)
		n.start(c, engine.Nobody)
	}
}

// conducting reports whether the node is running an election or a recovery of its own.
func conducting(c *engine.Context) bool { return c.Electing() && c.State() != answered }

// nominationTimeout lets the initiator collect its answers and try every higher node before this one.
func nominationTimeout(c *engine.Context) engine.Time {
	s := c.Settings()
	if set := s.Get(nominationWait); set.Word == "" {
		return set.Time
	}
	higher := c.Members().CountAbove(c.Self())
	return s.Get(bully.T2).Time + engine.Time(1+higher)*s.Get(bully.T3).Time
}

func (n *node) become(c *engine.Context, state engine.State, t engine.Timer, length engine.Time) {
	n.forgetReplies()
	c.Become(state)
	c.SetTimer(t, length)
}

func (n *node) follow(c *engine.Context, leader engine.ID) {
	n.forgetReplies()
	c.Follow(leader)
}

func (n *node) forgetReplies() {
	n.expected.Clear()
	n.heard.Clear()
}

func (n *node) Describe(c *engine.Context, v *engine.View) {
	v.Granted, v.WaitsFor = n.heard, n.expected
	if c.State() == waiting && !n.heard.Empty() {
		v.WaitsFor = engine.SetOf(n.heard.Max())
	}
}
