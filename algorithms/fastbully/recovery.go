package fastbully

import (
	"conclave/algorithms/bully"
	"conclave/engine"
)

// Restart asks who is there, where Bully would start an election.
func (n *node) Restart(c *engine.Context) {
	n.become(c, recovering, t2, c.Settings().Get(bully.T2).Time)
	c.Rule(restart)
	if n.greet(c, c.Others()); n.expected.Empty() {
		n.rejoin(c)
	}
}

func (n *node) greet(c *engine.Context, nodes engine.Set) {
	n.expected.AddAll(nodes)
	c.SendAll(nodes, iAmUp.Message())
}

func (n *node) onView(c *engine.Context, from engine.ID, members engine.Set) {
	strangers := members.Minus(c.Members())
	c.Learn(strangers)
	if c.State() != recovering {
		c.Rule(lateView)
		return
	}
	if !strangers.Empty() {
		c.Rule(discover)
		n.greet(c, strangers)
	}
	if n.hear(c, from) {
		n.rejoin(c)
	}
}

// rejoin ends the wait for views.
func (n *node) rejoin(c *engine.Context) {
	if highest := n.heard.Max(); highest > c.Self() {
		c.RuleFor(submit, engine.NewRequest(0, highest))
		n.follow(c, highest)
	} else {
		c.Rule(reclaim)
		n.announce(c)
	}
}
