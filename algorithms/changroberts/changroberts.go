// Package changroberts is Chang and Roberts's election: ids go round a ring, and only the highest gets all the way.
package changroberts

import (
	"conclave/algorithms/internal/demo"
	"conclave/engine"
)

const (
	election engine.Kind = iota
	elected
)

const electing = engine.FirstPhase

// Algorithm is Chang and Roberts's.
var Algorithm = &engine.Algorithm{
	Name: "chang-roberts", Title: "Chang-Roberts", Nodes: 5,
	Summary: "Ids go round the ring, and only the highest comes back. 2N to 3N-1 messages.",
	New:     func() engine.Node { return new(node) },
	Messages: []engine.MessageType{
		election: {Name: "ELECTION", Role: engine.Asks, Detail: candidate},
		elected:  {Name: "ELECTED", Role: engine.Announces, Detail: candidate},
	},
	Phases:     []string{electing: "electing"},
	Rules:      []*engine.Rule{start, forward, replace, discard, win, follow, finish, stranded},
	Timestamps: engine.IgnoresClocks,
	Demo:       demo.Fitted(demonstrate),
	Bounds:     engine.Bounds{Nodes: 5, Requests: 1},
}

// node needs no state beyond the election state and the coordinator, which the engine keeps. A message carries its id
// as a request with no time.
type node struct{}

func candidate(m engine.Message) string { return m.About.Node().String() }

func (n *node) Elect(c *engine.Context)   { n.stand(c, start) }
func (n *node) Restart(c *engine.Context) { n.stand(c, start) }

func (n *node) stand(c *engine.Context, why *engine.Rule) {
	c.Rule(why)
	c.Forget()
	c.Become(electing)
	c.Send(c.NextAlive(), election.About(engine.NewRequest(0, c.Self())))
}

func (n *node) Receive(c *engine.Context, m engine.Message) {
	switch id := m.About.Node(); {
	case m.Kind == elected && id == c.Self():
		c.Rule(finish)
		c.Follow(id)
	case m.Kind == elected:
		c.Rule(follow)
		c.Follow(id)
		n.passOn(c, m)
	case id == c.Self():
		c.Rule(win)
		c.Follow(id)
		c.Send(c.NextAlive(), elected.About(m.About))
	case id > c.Self():
		c.Rule(forward)
		c.Become(electing)
		n.passOn(c, m)
	case c.Electing():
		c.Rule(discard)
	default:
		n.stand(c, replace)
	}
}

// passOn sends another node's id onwards. The last node alive would only get it back at once, for ever.
func (n *node) passOn(c *engine.Context, m engine.Message) {
	if next := c.NextAlive(); next != c.Self() {
		c.Send(next, m)
	} else {
		c.Rule(stranded)
	}
}

func (n *node) Describe(*engine.Context, *engine.View) {}
