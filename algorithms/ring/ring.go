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

// node needs no state beyond the election state and the coordinator, which the engine keeps. Both messages carry
// the set of nodes that they have visited, and COORDINATOR carries the winner as a request with no time.
type node struct{}

func (n *node) Restart(c *engine.Context) { n.Elect(c) }

func (n *node) Elect(c *engine.Context) {
	c.Rule(start)
	c.Forget()
	c.Become(electing)
	signAndSend(c, election.Message())
}

func (n *node) Receive(c *engine.Context, m engine.Message) {
	visited := m.Data.Members
	switch again := visited.Has(c.Self()); {
	case m.Kind == election && !again:
		c.Rule(join)
		c.Become(electing)
		signAndSend(c, m)
	case m.Kind == election:
		highest := engine.NewRequest(0, visited.Max())
		c.RuleFor(conclude, highest)
		adopt(c, highest)
		signAndSend(c, coordinator.About(highest))
	case again:
		c.Rule(discard)
	default:
		c.Rule(forward)
		adopt(c, m.About)
		signAndSend(c, m)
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

// The order of ELECTION's list is only for show, so a long list keeps just its ends in order, and a hop stays cheap.
const longestInFull, ends = 13, 3

// signAndSend passes a message on, with this node added to those that it has visited.
func signAndSend(c *engine.Context, m engine.Message) {
	var signed engine.Payload
	if m.Data != nil {
		signed.Members, signed.Nodes = m.Data.Members.Clone(), m.Data.Nodes
	}
	signed.Members.Add(c.Self())
	if order := signed.Nodes; m.Kind == election && len(order) < longestInFull {
		signed.Nodes = append(slices.Clip(order), c.Self())
	} else if m.Kind == election {
		signed.Nodes = slices.Concat(order[:ends], order[ends+1:], []engine.ID{c.Self()})
	}
	m.Data = &signed
	c.Send(c.NextAlive(), m)
}

func (n *node) Describe(*engine.Context, *engine.View) {}

func winner(m engine.Message) string { return m.About.Node().String() }

func list(m engine.Message) string {
	order, length := m.Data.Nodes, m.Data.Members.Len()
	if length <= longestInFull {
		return "[" + engine.Join(order, " ") + "]"
	}
	return fmt.Sprintf("[%s (%d more) %s]", engine.Join(order[:ends], " "), length-2*ends, engine.Join(order[len(order)-ends:], " "))
}
