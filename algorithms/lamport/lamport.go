// Package lamport is Lamport's mutual exclusion: every node keeps a copy of one queue, ordered by timestamps.
package lamport

import (
	"conclave/algorithms/internal/demo"
	"conclave/algorithms/internal/queue"
	"conclave/engine"
)

const (
	request engine.Kind = iota
	reply
	release
)

// Algorithm is Lamport's.
var Algorithm = &engine.Algorithm{
	Name: "lamport", Title: "Lamport", Nodes: 3,
	Summary: "Every node keeps the same queue, ordered by timestamps. 3(N-1) messages.",
	New:     func() engine.Node { return new(node) },
	Messages: []engine.MessageType{
		request: {Name: "REQUEST", Role: engine.Asks},
		reply:   {Name: "REPLY", Role: engine.Grants},
		release: {Name: "RELEASE", Role: engine.Announces},
	},
	Rules:      []*engine.Rule{ask, enqueue, unqueue, needless, stale, replied, later, behind, enter, leave},
	Timestamps: engine.ReadsStamps,
	Demo:       demo.Fitted(demonstrate),
	Bounds:     engine.Bounds{Nodes: 3, Requests: 1},
}

type node struct {
	queue   queue.Of[engine.Request]
	unheard engine.Set // those who may still have an older request on its way
}

func (n *node) Request(c *engine.Context) {
	n.queue.Insert(c.Request())
	n.unheard.AddAll(c.Members())
	n.unheard.Remove(c.Self())
	c.Rule(ask)
	c.Broadcast(request.About(c.Request()))
	n.enterIfFirst(c)
}

func (n *node) Receive(c *engine.Context, m engine.Message) {
	switch m.Kind {
	case request:
		n.queue.Insert(m.About)
		c.Rule(enqueue)
		c.Send(m.From, reply.About(m.About))
	case release:
		n.queue.Remove(m.About)
		c.Rule(unqueue)
	}
	n.hear(c, m)
	if c.Waiting() {
		n.enterIfFirst(c)
	}
}

// hear notes a message that shows that its sender has no older request on its way.
func (n *node) hear(c *engine.Context, m engine.Message) {
	awaited := n.unheard.Has(m.From)
	switch {
	case awaited && m.Kind == reply && m.About == c.Request():
		n.unheard.Remove(m.From)
		c.Rule(replied)
	case awaited && engine.NewRequest(c.Stamp(), m.From) > c.Request():
		n.unheard.Remove(m.From)
		c.Rule(later)
	case m.Kind == reply && m.About == c.Request():
		c.Rule(needless)
	case m.Kind == reply:
		c.Rule(stale)
	}
}

func (n *node) enterIfFirst(c *engine.Context) {
	switch {
	case !n.unheard.Empty():
	case len(n.queue) > 0 && n.queue[0] < c.Request():
		c.Rule(behind)
	default:
		c.Rule(enter)
		c.Enter()
	}
}

func (n *node) Release(c *engine.Context) {
	n.queue.Remove(c.Request())
	c.Rule(leave)
	c.Broadcast(release.About(c.Request()))
}

func (n *node) Describe(c *engine.Context, v *engine.View) {
	v.Queue = n.queue
	if c.Request() != engine.NoRequest {
		v.Granted = c.Others().Minus(n.unheard)
	}
	if c.Waiting() {
		v.WaitsFor = n.unheard.Clone()
		for _, r := range n.queue {
			if r < c.Request() {
				v.WaitsFor.Add(r.Node())
			}
		}
	}
}
