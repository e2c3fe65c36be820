// Package suzukikasami is Suzuki and Kasami's mutual exclusion: ask everyone for the token, which carries the queue.
package suzukikasami

import (
	"fmt"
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

type node struct {
	requested tally // RN: the number of each node's latest request
	holds     bool

	// The token's contents, empty while it is elsewhere.
	served tally // LN: the number of each node's latest entry
	queue  queue.Of[engine.ID]
}

func (n *node) Start(c *engine.Context) { n.holds = c.Self() == c.FirstLeader() }

func (n *node) Request(c *engine.Context) {
	if n.holds {
		c.Rule(useOwn)
		c.Enter()
		return
	}
	number := n.requested.of(c.Self()) + 1
	n.requested.set(c.Self(), number)
	c.Rule(ask)
	c.Broadcast(request.With(engine.Payload{Numbers: []int{number}}))
}

func (n *node) Receive(c *engine.Context, m engine.Message) {
	if m.Kind == token {
		n.onToken(c, m.Data)
		return
	}
	n.requested.set(m.From, max(n.requested.of(m.From), m.Data.Numbers[0]))
	c.Rule(note)
	switch {
	case !n.holds:
	case !n.unserved(m.From):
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
	n.served.unpack(contents)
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
	n.served.set(c.Self(), n.requested.of(c.Self()))
	c.Rule(leave)
	n.serveNext(c)
}

func (n *node) serveNext(c *engine.Context) {
	queued, before := engine.SetOf(n.queue...), len(n.queue)
	for _, entry := range n.requested {
		if !queued.Has(entry.node) && n.unserved(entry.node) {
			n.queue.Push(entry.node)
		}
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

func (n *node) unserved(id engine.ID) bool { return n.requested.of(id) == n.served.of(id)+1 }

func (n *node) sendToken(c *engine.Context, to engine.ID) {
	contents := n.served.pack()
	contents.Nodes = slices.Clone(n.queue)
	n.holds, n.served, n.queue = false, n.served[:0], n.queue[:0]
	c.Send(to, token.With(contents))
}

func (n *node) Describe(c *engine.Context, v *engine.View) {
	v.Token, v.Regions = n.holds, []string{"no token"}
	v.Field("RN", n.requested.list(c.Members()))
	if n.holds {
		v.Regions[0] = "has token"
		v.Field("LN", n.served.list(c.Members()))
	}
	for _, id := range n.queue {
		v.Queue = append(v.Queue, engine.NewRequest(0, id))
	}
}

func requestDetail(m engine.Message) string { return fmt.Sprintf("#%d", m.Data.Numbers[0]) }

func tokenDetail(m engine.Message) string {
	if len(m.Data.Nodes) == 0 {
		return ""
	}
	return "then " + engine.InWords(m.Data.Nodes)
}
