// Package ring is the list-collecting election: one message goes round to gather the live ids, and another to name
// the highest.
package ring

import (
	"fmt"
	"slices"

	"conclave/algorithms/internal/demo"
	"conclave/engine"
)

const (
	election engine.Kind = iota
	coordinator
)

const electing = engine.FirstPhase

// Algorithm is the ring election.
var Algorithm = &engine.Algorithm{
	Name: "ring", Title: "Ring election", Nodes: 5,
	Summary: "One lap collects the live ids, and a second names the highest. 2N messages.",
	New:     func() engine.Node { return new(node) },
	Messages: []engine.MessageType{
		election:    {Name: "ELECTION", Role: engine.Asks, Detail: list},
		coordinator: {Name: "COORDINATOR", Role: engine.Announces, Detail: winner},
	},
	Phases:     []string{electing: "electing"},
	Rules:      []*engine.Rule{start, join, conclude, discard, forward, lead, follow},
	Timestamps: engine.IgnoresClocks,
	Demo:       demo.Fitted(demonstrate),
	Bounds:     engine.Bounds{Nodes: 4, Requests: 1},
}

// node needs no state beyond the election state and the coordinator, which the engine keeps. Both messages list the
// nodes that they have visited, and COORDINATOR carries the winner as a request with no time.
type node struct{}

func (n *node) Restart(c *engine.Context) { n.Elect(c) }

func (n *node) Elect(c *engine.Context) {
	c.Rule(start)
	c.Forget()
	c.Become(electing)
	signAndSend(c, election.Message(), nil)
}

func (n *node) Receive(c *engine.Context, m engine.Message) {
	visited := m.Data.Nodes
	switch again := slices.Contains(visited, c.Self()); {
	case m.Kind == election && !again:
		c.Rule(join)
		c.Become(electing)
		signAndSend(c, m, visited)
	case m.Kind == election:
		highest := engine.NewRequest(0, slices.Max(visited))
		c.RuleFor(conclude, highest)
		adopt(c, highest)
		signAndSend(c, coordinator.About(highest), nil)
	case again:
		c.Rule(discard)
	default:
		c.Rule(forward)
		adopt(c, m.About)
		signAndSend(c, m, visited)
	}
}

func adopt(c *engine.Context, winner engine.Request) {
	if winner.Node() == c.Self() {
		c.Rule(lead)
	} else {
		c.RuleFor(follow, winner)
	}
	c.Follow(winner.Node())
}

// signAndSend passes a message on, with this node after those that it has visited.
func signAndSend(c *engine.Context, m engine.Message, visited []engine.ID) {
	m.Data = &engine.Payload{Nodes: slices.Concat(visited, []engine.ID{c.Self()})}
	c.Send(c.NextAlive(), m)
}

func (n *node) Describe(*engine.Context, *engine.View) {}

func winner(m engine.Message) string { return m.About.Node().String() }

// list writes the ids that a message has collected, and leaves out the middle of a long list.
func list(m engine.Message) string {
	const most, ends = 13, 3
	ids := m.Data.Nodes
	if len(ids) <= most {
		return "[" + engine.Join(ids, " ") + "]"
	}
	return fmt.Sprintf("[%s (%d more) %s]", engine.Join(ids[:ends], " "), len(ids)-2*ends, engine.Join(ids[len(ids)-ends:], " "))
}
