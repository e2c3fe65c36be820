// Package raymond is Raymond's mutual exclusion: the nodes form a tree, and each knows only which neighbour lies
// towards the token.
package raymond

import (
	"conclave/algorithms/internal/demo"
	"conclave/algorithms/internal/queue"
	"conclave/engine"
)

const (
	request engine.Kind = iota
	token
)

// Algorithm is Raymond's.
var Algorithm = &engine.Algorithm{
	Name: "raymond", Title: "Raymond", Nodes: 5,
	Summary: "Requests follow a tree's pointers to the token. About 2 log N messages.",
	New:     func() engine.Node { return new(node) },
	Messages: []engine.MessageType{
		request: {Name: "REQUEST", Role: engine.Asks},
		token:   {Name: "TOKEN", Role: engine.Token},
	},
	Rules:      []*engine.Rule{want, enqueue, receive, leave, enter, passOn, ask, askedAlready, keep, unasked},
	Leader:     engine.First,
	Tree:       true,
	Timestamps: engine.IgnoresClocks,
	Demo:       demo.Fitted(demonstrate),
	Bounds:     engine.Bounds{Nodes: 5, Requests: 1},
}

type node struct {
	holder engine.ID // the neighbour towards the token, or this node if it has it
	asked  bool
	queue  queue.Of[engine.ID] // neighbours, and this node
}

// Start points down the tree if the first holder is below this node, and otherwise up.
func (n *node) Start(c *engine.Context) {
	n.holder = c.Parent(c.Self())
	for id := c.FirstLeader(); id != engine.Nobody; id = c.Parent(id) {
		if id == c.Self() || c.Parent(id) == c.Self() {
			n.holder = id
			return
		}
	}
}

func (n *node) Request(c *engine.Context) {
	n.queue.Push(c.Self())
	c.Rule(want)
	n.serve(c)
}

func (n *node) Receive(c *engine.Context, m engine.Message) {
	switch {
	case m.Kind == request:
		n.queue.Push(m.From)
		c.Rule(enqueue)
	case n.asked:
		n.holder, n.asked = c.Self(), false
		c.Rule(receive)
	default:
		n.holder = c.Self()
		c.Rule(unasked)
	}
	n.serve(c)
}

func (n *node) Release(c *engine.Context) {
	c.Rule(leave)
	n.serve(c)
}

// serve follows every event.
func (n *node) serve(c *engine.Context) {
	if n.holder == c.Self() && !c.Inside() {
		n.useToken(c)
	}
	switch {
	case n.holder == c.Self() || n.holder == engine.Nobody || len(n.queue) == 0:
	case n.asked:
		c.Rule(askedAlready)
	default:
		c.Rule(ask)
		n.asked = true
		c.Send(n.holder, request.Message())
	}
}

func (n *node) useToken(c *engine.Context) {
	switch {
	case len(n.queue) == 0:
		c.Rule(keep)
	case n.queue[0] == c.Self():
		c.Rule(enter)
		n.queue.Pop()
		c.Enter()
	default:
		c.Rule(passOn)
		n.holder = n.queue.Pop()
		c.Send(n.holder, token.Message())
	}
}

// Describe leaves WaitsFor empty: the neighbour only relays, and the node cannot tell who holds it up.
func (n *node) Describe(c *engine.Context, v *engine.View) {
	v.Token = n.holder == c.Self()
	if !v.Token && n.holder != engine.Nobody {
		v.Toward = engine.SetOf(n.holder)
	}
	switch {
	case v.Token:
		v.Regions = []string{"has token"}
	case n.asked:
		v.Regions = []string{"asked"}
	default:
		v.Regions = []string{"no token"}
	}
	for _, id := range n.queue {
		v.Queue = append(v.Queue, engine.NewRequest(0, id))
	}
}
