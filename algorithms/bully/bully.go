// Package bully is Garcia-Molina's election: challenge every higher node, and lead if none answers.
package bully

import (
	"math"

	"conclave/algorithms/internal/demo"
	"conclave/engine"
)

const (
	election engine.Kind = iota
	answer
	coordinator
)

const (
	electing = engine.FirstPhase + iota
	waiting
)

const (
	t2 engine.Timer = iota
	t3
)

// The time-outs, which Fast Bully has too.
var (
	T2 = &engine.Setting{Name: "t2", Help: "wait for the other nodes' answers", Type: engine.Interval, Default: "20"}
	T3 = &engine.Setting{Name: "t3", Help: "wait for COORDINATOR", Type: engine.Interval, Default: "30"}
)

// Algorithm is Bully, in which the highest member announces at once.
var Algorithm = define(node{}, engine.Algorithm{
	Title:   "Bully",
	Summary: "Challenge every higher node, and lead if none answers. About N² messages.",
	Rules:   []*engine.Rule{suspect, restart, highest, challenge, reply, standBy, unanswered, retry, announce, follow, busy, needless},
})

// AlwaysWait is the reading that gives the times in Lee and Choi's paper.
var AlwaysWait = define(node{alwaysWaits: true}, engine.Algorithm{
	Variant: "always-wait", Title: "Bully, always waiting",
	Summary: "Even the highest node waits out t2 before it announces: correct, but slow.",
	Rules:   []*engine.Rule{suspect, restart, challenge, waitAnyway, reply, standBy, unanswered, retry, announce, follow, busy, needless},
})

func define(fresh node, a engine.Algorithm) *engine.Algorithm {
	a.Name, a.Nodes = "bully", 5
	a.New = func() engine.Node { return new(fresh) }
	a.Messages = []engine.MessageType{
		election:    {Name: "ELECTION", Role: engine.Asks},
		answer:      {Name: "ANSWER", Role: engine.Grants},
		coordinator: {Name: "COORDINATOR", Role: engine.Announces},
	}
	a.Phases = []string{electing: "electing", waiting: "waiting"}
	a.Timers, a.Settings = []string{t2: "t2", t3: "t3"}, []*engine.Setting{T2, T3}
	a.Leader, a.Timestamps = engine.Highest, engine.IgnoresClocks
	a.Patience = patience
	a.Demo = demo.Fitted(demonstrate(fresh.alwaysWaits))
	a.Bounds = engine.Bounds{Nodes: 4, Requests: 1}
	return &a
}

// patience allows for the cascade under uneven delays: each late ELECTION sets a finished node off again, and a healthy
// election takes about a million events at n=50, growing with nearly the fifth power of n.
func patience(n int) int {
	size := float64(n)
	return int(min(1000+50*size*size+math.Pow(size, 5)/4, math.MaxInt/2))
}

// node needs no state beyond the election state and the coordinator, which the engine keeps.
type node struct {
	alwaysWaits bool
}

func (n *node) Elect(c *engine.Context) {
	if c.Electing() {
		c.Rule(busy)
		return
	}
	c.Rule(suspect)
	n.start(c)
}

func (n *node) Restart(c *engine.Context) {
	c.Rule(restart)
	n.start(c)
}

func (n *node) start(c *engine.Context) {
	c.Forget()
	top := c.Members().Max() == c.Self()
	if top && !n.alwaysWaits {
		c.Rule(highest)
		n.announce(c)
		return
	}
	c.Become(electing)
	c.SetTimer(t2, c.Settings().Get(T2).Time)
	if top {
		c.Rule(waitAnyway)
		return
	}
	c.Rule(challenge)
	for id := range c.Members().All() {
		if id > c.Self() {
			c.Send(id, election.Message())
		}
	}
}

func (n *node) Receive(c *engine.Context, m engine.Message) {
	switch {
	case m.Kind == election:
		c.Rule(reply)
		c.Send(m.From, answer.Message())
		if !c.Electing() {
			n.start(c)
		}
	case m.Kind == coordinator:
		c.Rule(follow)
		c.Follow(m.From)
	case c.State() == electing:
		c.Rule(standBy)
		c.Become(waiting)
		c.SetTimer(t3, c.Settings().Get(T3).Time)
	default:
		c.Rule(needless)
	}
}

func (n *node) Timeout(c *engine.Context, t engine.Timer) {
	if t == t2 {
		c.Rule(unanswered)
		n.announce(c)
	} else {
		c.Rule(retry)
		n.start(c)
	}
}

func (n *node) announce(c *engine.Context) {
	c.Rule(announce)
	c.Follow(c.Self())
	for id := range c.Members().All() {
		if id < c.Self() {
			c.Send(id, coordinator.Message())
		}
	}
}

func (n *node) Describe(c *engine.Context, v *engine.View) {
	if c.Electing() {
		v.WaitsFor = c.Members().Above(c.Self())
	}
}
