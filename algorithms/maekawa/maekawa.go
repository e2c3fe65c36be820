// Package maekawa is Maekawa's mutual exclusion, in which a node needs the locks of its quorum only, and Koo's √N/G,
// which runs the same protocol for a group of processes. They differ only in how an arbiter treats a request that
// finds it locked.
package maekawa

import (
	"slices"

	"conclave/algorithms/internal/demo"
	"conclave/algorithms/quorum"
	"conclave/engine"
)

const (
	request engine.Kind = iota
	locked
	release
	failed
	inquire
	relinquish
)

var messages = []engine.MessageType{
	request:    {Name: "REQUEST", Role: engine.Asks},
	locked:     {Name: "LOCKED", Role: engine.Grants},
	release:    {Name: "RELEASE", Role: engine.Announces},
	failed:     {Name: "FAILED", Role: engine.Refuses},
	inquire:    {Name: "INQUIRE", Role: engine.Reclaims},
	relinquish: {Name: "RELINQUISH", Role: engine.Reclaims},
}

// Algorithm is Maekawa's, with the repair that tells an overtaken request.
var Algorithm = define(policy{}, engine.Algorithm{
	Name: "maekawa", Title: "Maekawa", Messages: messages,
	Summary: "Lock a quorum of about √N nodes; any two quorums meet. 3(K-1) messages.",
	Rules:   rulesWith(refuse, reclaim, overtake),
	Demo:    demo.Fitted(demonstrate),
	Bounds:  engine.Bounds{Nodes: 7, Requests: 1, Requesters: []engine.ID{1, 2, 3, 4}},
})

// AsPublished lacks the repair.
var AsPublished = define(policy{published: true}, engine.Algorithm{
	Name: "maekawa", Variant: "as-published", Title: "Maekawa, as published", Messages: messages, Flaw: engine.Deadlock,
	Summary: "A request that is overtaken in a queue is never told, and can deadlock.",
	Rules:   rulesWith(refuse, reclaim, overtakeSilently),
	Demo:    demo.Fitted(demonstrateOvertaking),
	Bounds:  engine.Bounds{Nodes: 7, Requests: 1, Requesters: []engine.ID{1, 2, 3, 4}},
})

// NoInquire is the first version that textbooks show: nobody ever gives a lock back.
var NoInquire = define(policy{silent: true}, engine.Algorithm{
	Name: "maekawa", Variant: "no-inquire", Title: "Maekawa without INQUIRE", Messages: messages[:failed], Flaw: engine.Deadlock,
	Summary: "Nobody gives a lock back, so requests that hold one each can deadlock.",
	Rules:   []*engine.Rule{ask, grant, enqueue, collect, enter, leave, passOn, unlock, stale, notTheLock},
	Demo:    demo.Fitted(demonstrateCycle),
	Bounds:  engine.Bounds{Nodes: 3, Requests: 1},
})

// define adds what the whole family has in common.
func define(p policy, a engine.Algorithm) *engine.Algorithm {
	a.New = func() engine.Node { return &node{arbiter: arbiter{policy: p}} }
	a.Nodes, a.Quorums, a.Timestamps = 7, quorum.For, engine.ReadsRequests
	return &a
}

// rulesWith returns Maekawa's rules around those for a request that finds the arbiter locked.
func rulesWith(contention ...*engine.Rule) []*engine.Rule {
	return slices.Concat([]*engine.Rule{ask, grant}, contention, laterRules)
}

// node plays two parts that share nothing, and talk by messages even to each other.
type node struct {
	requester
	arbiter
}

func (n *node) Receive(c *engine.Context, m engine.Message) {
	switch m.Kind {
	case request:
		n.onRequest(c, m.About)
	case release, relinquish:
		n.onReturn(c, m)
	default:
		n.onVerdict(c, m)
	}
}

func (n *node) Describe(c *engine.Context, v *engine.View) {
	n.requester.describe(c, v)
	n.arbiter.describe(v)
}
