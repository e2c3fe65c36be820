// Package tokenring is mutual exclusion by a token that goes round the ring for ever.
package tokenring

import (
	"conclave/algorithms/internal/demo"
	"conclave/engine"
)

const (
	token     engine.Kind  = 0
	passTimer engine.Timer = 0
)

// Algorithm is the token ring.
var Algorithm = &engine.Algorithm{
	Name: "token-ring", Title: "Token ring", Nodes: 5,
	Summary:    "One token goes round the ring, and only its holder may enter.",
	New:        func() engine.Node { return new(node) },
	Messages:   []engine.MessageType{token: {Name: "TOKEN", Role: engine.Token}},
	Timers:     []string{passTimer: "pass"},
	Rules:      []*engine.Rule{launch, wait, useOwn, enter, forward, leave, leaveAlone},
	Leader:     engine.First,
	Restless:   true,
	Timestamps: engine.IgnoresClocks,
	Demo:       demo.Fitted(demonstrate),
	Bounds:     engine.Bounds{Nodes: 5, Requests: 2},
}

type node struct {
	next  engine.ID
	holds bool
}

// Start gives the first holder the token. It passes it by a timer, so that a request at time 0 still finds it there.
func (n *node) Start(c *engine.Context) {
	n.next, n.holds = c.Successor(), c.Self() == c.FirstLeader()
	if n.holds && n.next != c.Self() {
		c.SetTimer(passTimer, 0)
	}
}

func (n *node) Timeout(c *engine.Context, _ engine.Timer) {
	n.holds = false
	n.pass(c, launch)
}

func (n *node) Request(c *engine.Context) {
	if !n.holds {
		c.Rule(wait)
		return
	}
	c.Rule(useOwn)
	c.CancelTimer(passTimer)
	c.Enter()
}

func (n *node) Receive(c *engine.Context, _ engine.Message) {
	if !c.Waiting() {
		n.pass(c, forward)
		return
	}
	n.holds = true
	c.Rule(enter)
	c.Enter()
}

func (n *node) Release(c *engine.Context) {
	if n.next == c.Self() {
		c.Rule(leaveAlone)
		return
	}
	n.holds = false
	n.pass(c, leave)
}

func (n *node) pass(c *engine.Context, why *engine.Rule) {
	c.RuleFor(why, engine.NewRequest(0, n.next))
	c.Send(n.next, token.Message())
}

func (n *node) Describe(_ *engine.Context, v *engine.View) { v.Token = n.holds }
