// Package ricartagrawala is Ricart and Agrawala's mutual exclusion: ask everyone, and put off the answer to a younger
// request.
package ricartagrawala

import (
	"slices"

	"conclave/algorithms/internal/demo"
	"conclave/engine"
)

const (
	request engine.Kind = iota
	reply
)

// Algorithm is Ricart and Agrawala's.
var Algorithm = &engine.Algorithm{
	Name: "ricart-agrawala", Title: "Ricart-Agrawala", Nodes: 3,
	Summary: "Ask everyone; a node puts off its reply to a younger request. 2(N-1) messages.",
	New:     func() engine.Node { return new(node) },
	Messages: []engine.MessageType{
		request: {Name: "REQUEST", Role: engine.Asks},
		reply:   {Name: "REPLY", Role: engine.Grants},
	},
	Rules:      []*engine.Rule{ask, deferInside, deferOlder, agree, stale, collect, enter, leave, repay},
	Timestamps: engine.ReadsRequests,
	Demo:       demo.Fitted(demonstrate),
	Bounds:     engine.Bounds{Nodes: 3, Requests: 1},
}

type node struct {
	missing  engine.Set
	deferred deferrals
}

func (n *node) Request(c *engine.Context) {
	n.missing.AddAll(c.Members())
	n.missing.Remove(c.Self())
	c.Rule(ask)
	c.Broadcast(request.About(c.Request()))
	n.enterIfAllReplied(c)
}

func (n *node) Receive(c *engine.Context, m engine.Message) {
	switch {
	case m.Kind == reply:
		n.onReply(c, m)
	case c.Inside():
		c.Rule(deferInside)
		n.deferred.add(m.About, c.Members())
	case c.Waiting() && c.Request() < m.About:
		c.Rule(deferOlder)
		n.deferred.add(m.About, c.Members())
	default:
		c.Rule(agree)
		c.Send(m.From, reply.About(m.About))
	}
}

func (n *node) onReply(c *engine.Context, m engine.Message) {
	if !c.WaitingOn(m.About) {
		c.Rule(stale)
		return
	}
	if n.missing.Remove(m.From); !n.missing.Empty() {
		c.Rule(collect)
	}
	n.enterIfAllReplied(c)
}

func (n *node) enterIfAllReplied(c *engine.Context) {
	if n.missing.Empty() {
		c.Rule(enter)
		c.Enter()
	}
}

func (n *node) Release(c *engine.Context) {
	c.Rule(leave)
	if !n.deferred.nodes.Empty() {
		c.Rule(repay)
	}
	for r := range n.deferred.all() {
		c.Send(r.Node(), reply.About(r))
	}
	n.deferred.clear()
}

func (n *node) Describe(c *engine.Context, v *engine.View) {
	v.WaitsFor = n.missing
	if c.Request() != engine.NoRequest {
		v.Granted = c.Others().Minus(n.missing)
	}
	v.Queue = slices.Sorted(n.deferred.all())
}
