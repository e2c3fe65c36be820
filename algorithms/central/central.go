// Package central is mutual exclusion by one server, which grants in the order of arrival.
package central

import (
	"conclave/algorithms/internal/demo"
	"conclave/algorithms/internal/queue"
	"conclave/engine"
)

const (
	request engine.Kind = iota
	grant
	release
)

// Algorithm is the central server.
var Algorithm = &engine.Algorithm{
	Name: "central", Title: "Central server", Nodes: 3,
	Summary: "One server grants in the order of arrival. 3 messages, and one point of failure.",
	New:     func() engine.Node { return new(node) },
	Messages: []engine.MessageType{
		request: {Name: "REQUEST", Role: engine.Asks},
		grant:   {Name: "GRANT", Role: engine.Grants},
		release: {Name: "RELEASE", Role: engine.Announces},
	},
	Rules:      []*engine.Rule{ask, admit, enqueue, enter, leave, passOn, unlock, noServer, stale, notTheLock},
	Leader:     engine.Highest,
	Timestamps: engine.ReadsRequests,
	Demo:       demo.Fitted(demonstrate),
	Bounds:     engine.Bounds{Nodes: 3, Requests: 1, Crashes: 1, Revivals: 1, Drops: 1},
}

// node is a client, and at the leader also the server. Only the server has anything to remember.
type node struct {
	lock  engine.Request
	queue queue.Of[engine.Request]
}

func (n *node) Request(c *engine.Context) {
	if c.FirstLeader() == engine.Nobody {
		c.Rule(noServer)
		return
	}
	c.RuleFor(ask, engine.NewRequest(0, c.FirstLeader()))
	c.Send(c.FirstLeader(), request.About(c.Request()))
}

func (n *node) Receive(c *engine.Context, m engine.Message) {
	switch {
	case m.Kind == request:
		n.onRequest(c, m.About)
	case m.Kind == release:
		n.onRelease(c, m.About)
	case c.WaitingOn(m.About):
		c.Rule(enter)
		c.Enter()
	default:
		c.Rule(stale)
	}
}

func (n *node) onRequest(c *engine.Context, r engine.Request) {
	if n.lock == engine.NoRequest {
		c.Rule(admit)
		n.lockFor(c, r)
	} else {
		c.RuleFor(enqueue, n.lock)
		n.queue.Push(r)
	}
}

func (n *node) onRelease(c *engine.Context, r engine.Request) {
	switch {
	case r != n.lock:
		c.Rule(notTheLock)
	case len(n.queue) > 0:
		c.RuleFor(passOn, n.queue[0])
		n.lockFor(c, n.queue.Pop())
	default:
		c.Rule(unlock)
		n.lock = engine.NoRequest
	}
}

func (n *node) lockFor(c *engine.Context, r engine.Request) {
	n.lock = r
	c.Send(r.Node(), grant.About(r))
}

func (n *node) Release(c *engine.Context) {
	c.Rule(leave)
	c.Send(c.FirstLeader(), release.About(c.Request()))
}

func (n *node) Describe(c *engine.Context, v *engine.View) {
	server := c.FirstLeader()
	if server == engine.Nobody {
		return
	}
	v.Quorum = engine.SetOf(server)
	if c.Waiting() {
		v.WaitsFor = v.Quorum
	} else if c.Inside() {
		v.Granted = v.Quorum
	}
	if server == c.Self() {
		v.Arbiter, v.Lock, v.Queue, v.Regions = true, n.lock, n.queue, []string{"free"}
		if n.lock != engine.NoRequest {
			v.Regions[0] = "locked"
		}
	}
}
