// Package suzukikasami is Suzuki and Kasami's mutual exclusion: ask everyone for the token, which carries the queue.
package suzukikasami

import (
	"slices"

	"conclave/algorithms/internal/demo"
	"conclave/algorithms/internal/queue"
	"conclave/engine"
)

const (
	request engine.Kind = iota
	token
)

// Algorithm is Suzuki and Kasami's.
var Algorithm = &engine.Algorithm{
	Name: "suzuki-kasami", Title: "Suzuki-Kasami", Nodes: 5,
	Summary: "Ask everyone for the token, which carries the queue. N messages, or none.",
	New:     func() engine.Node { return new(node) },
	Messages: []engine.MessageType{
		request: {Name: "REQUEST", Role: engine.Asks, Detail: requestDetail},
		token:   {Name: "TOKEN", Role: engine.Token, Detail: tokenDetail},
	},
	Rules:      []*engine.Rule{useOwn, ask, note, hand, enter, leave, enqueue, passOn, keep, busy, served, unasked},
	Leader:     engine.First,
	Timestamps: engine.IgnoresClocks,
	Demo:       demo.Fitted(demonstrate),
	Bounds:     engine.Bounds{Nodes: 3, Requests: 2},
}

// node keeps RN and LN in id order.
type node struct {
	requested []int32 // RN: the number of each node's latest request
	holds     bool

	// The token's contents, empty while it is elsewhere.
	served []int // LN: the number of each node's latest entry
	queue  queue.Of[engine.ID]
}

func (n *node) Start(c *engine.Context) {
	n.requested = make([]int32, len(c.Nodes()))
	if n.holds = c.Self() == c.FirstLeader(); n.holds {
		n.served = make([]int, len(c.Nodes()))
	}
}

func (n *node) Request(c *engine.Context) {
	if n.holds {
		c.Rule(useOwn)
		c.Enter()
		return
	}
	me := c.Members().Rank(c.Self())
	n.requested[me]++
	c.Rule(ask)
	c.Broadcast(request.With(engine.Payload{Numbers: []int{int(n.requested[me])}}))
}

func (n *node) Receive(c *engine.Context, m engine.Message) {
	if m.Kind == token {
		n.onToken(c, m.Data)
		return
	}
	j := c.Members().Rank(m.From)
	n.requested[j] = max(n.requested[j], int32(m.Data.Numbers[0]))
	c.Rule(note)
	switch {
	case !n.holds:
	case !n.unserved(j):
		c.Rule(served)
	case c.Inside():
		c.Rule(busy)
	default:
		c.Rule(hand)
		n.sendToken(c, m.From)
	}
}

func (n *node) onToken(c *engine.Context, contents *engine.Payload) {
	n.holds = true
	n.served = append(n.served[:0], contents.Numbers...)
	n.queue = append(n.queue[:0], contents.Nodes...)
	if c.Waiting() {
		c.Rule(enter)
		c.Enter()
		return
	}
	c.Rule(unasked)
	if !c.Inside() {
		n.serveNext(c)
	}
}

func (n *node) Release(c *engine.Context) {
	me := c.Members().Rank(c.Self())
	n.served[me] = int(n.requested[me])
	c.Rule(leave)
	n.serveNext(c)
}

func (n *node) serveNext(c *engine.Context) {
	queued, before := engine.SetOf(n.queue...), len(n.queue)
	j := 0
	for id := range c.Members().All() {
		if n.unserved(j) && !queued.Has(id) {
			n.queue.Push(id)
		}
		j++
	}
	if len(n.queue) > before {
		c.Rule(enqueue)
	}
	if len(n.queue) == 0 {
		c.Rule(keep)
		return
	}
	c.Rule(passOn)
	n.sendToken(c, n.queue.Pop())
}

func (n *node) unserved(j int) bool { return int(n.requested[j]) == n.served[j]+1 }

func (n *node) sendToken(c *engine.Context, to engine.ID) {
	contents := engine.Payload{Numbers: slices.Clone(n.served), Nodes: slices.Clone(n.queue)}
	n.holds, n.served, n.queue = false, n.served[:0], n.queue[:0]
	c.Send(to, token.With(contents))
}

func (n *node) Describe(_ *engine.Context, v *engine.View) {
	v.Token, v.Regions = n.holds, []string{"no token"}
	v.Field("RN", inWords(n.requested))
	if n.holds {
		v.Regions[0] = "has token"
		v.Field("LN", inWords(n.served))
	}
	for _, id := range n.queue {
		v.Queue = append(v.Queue, engine.NewRequest(0, id))
	}
}
