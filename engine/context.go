package engine

import "slices"

// Context is a handler's only way to learn about its node and to act. It is valid until the handler returns.
type Context struct {
	setup    *Setup
	settings *Settings
	world    World
	narrator func(Firing) // nil when nobody looks

	site     *Site
	slot     *Slot
	resource int
	message  Message   // the one being handled
	received uint64    // its stamp
	stamp    uint64    // what the messages sent now carry
	own      []Message // sent to this node itself, and not yet handled
}

// Self returns the node's id.
func (c *Context) Self() ID { return c.site.ID }

// Nodes returns the nodes that the run started with, in ring order. Do not change the result.
func (c *Context) Nodes() []ID { return c.setup.Nodes }

// Members returns the nodes that this one knows of, itself included. Do not change the result.
func (c *Context) Members() Set { return c.site.Members }

// Others returns a new set of all members but this node.
func (c *Context) Others() Set {
	others := c.site.Members.Clone()
	others.Remove(c.site.ID)
	return others
}

// Quorum returns the node's quorum. Do not change the result.
func (c *Context) Quorum() Set { return c.setup.Quorums[c.site.ID] }

// Successor returns the next node of the ring, alive or not.
func (c *Context) Successor() ID {
	ring := c.setup.Nodes
	return ring[(slices.Index(ring, c.site.ID)+1)%len(ring)]
}

// Parent returns a node's parent in the tree, or Nobody for the root.
func (c *Context) Parent(id ID) ID {
	if parent, found := c.setup.Tree[id]; found {
		return parent
	}
	return Nobody
}

// FirstLeader returns the coordinator, server or token holder that the run started with, or Nobody.
func (c *Context) FirstLeader() ID { return c.setup.Leader }

// Settings returns the settings in force.
func (c *Context) Settings() *Settings { return c.settings }

// Clock returns the node's logical clock.
func (c *Context) Clock() uint64 {
	c.needStamps()
	return c.site.Clock
}

// Stamp returns the logical time on the message being handled, or 0 if it has none.
func (c *Context) Stamp() uint64 {
	c.needStamps()
	return c.received
}

func (c *Context) needStamps() {
	if c.setup.Algorithm.Timestamps != ReadsStamps {
		panic("a handler read the logical clock, but the algorithm's Timestamps says that none does")
	}
}

// Send sends a message. One to the node itself is handled as soon as this handler ends, and is not counted.
func (c *Context) Send(to ID, m Message) {
	if m.From = c.site.ID; to == m.From {
		c.own = append(c.own, m)
	} else {
		c.world.Send(to, m, c.resource, c.stamp)
	}
}

// SendAll sends a message to each node of a set, in ascending order.
func (c *Context) SendAll(to Set, m Message) {
	for id := range to.All() {
		c.Send(id, m)
	}
}

// Broadcast sends a message to all other members, in ascending order.
func (c *Context) Broadcast(m Message) {
	m.From = c.site.ID
	for id := range c.site.Members.All() {
		if id != m.From {
			c.world.Send(id, m, c.resource, c.stamp)
		}
	}
}

// SetTimer starts a timer, or starts it again. When it runs out, the node's Timeout is called.
func (c *Context) SetTimer(t Timer, length Time) {
	c.slot.Timers |= 1 << t
	c.world.StartTimer(c.resource, t, max(length, 0))
}

// CancelTimer stops a timer, if it runs.
func (c *Context) CancelTimer(t Timer) {
	if c.slot.Timers&(1<<t) != 0 {
		c.slot.Timers &^= 1 << t
		c.world.StopTimer(c.resource, t)
	}
}

// Rule reports the rule that the handler is following. Call it while the node still holds what the narration names.
func (c *Context) Rule(rule *Rule) { c.RuleFor(rule, NoRequest) }

// RuleFor is Rule for a narration that names one more request, as {subject}, or its node, as {peer}.
func (c *Context) RuleFor(rule *Rule, subject Request) {
	if c.narrator != nil {
		c.report(rule, subject)
	}
}

func (c *Context) report(rule *Rule, subject Request) { c.narrator(c.narrate(rule, subject)) }

// Request returns the node's request that is out, or NoRequest. Mutual exclusion only.
func (c *Context) Request() Request { return c.slot.Request }

// Waiting reports whether the node has a request out and has not entered. Mutual exclusion only.
func (c *Context) Waiting() bool { return c.slot.Phase == Waiting }

// WaitingOn reports whether r is the request that the node waits on. Mutual exclusion only.
func (c *Context) WaitingOn(r Request) bool { return c.slot.Phase == Waiting && c.slot.Request == r }

// Inside reports whether the node is in the critical section. Mutual exclusion only.
func (c *Context) Inside() bool { return c.slot.Phase == Inside }

// Enter lets the waiting request into the critical section. Release is called when it is done there.
func (c *Context) Enter() {
	if c.slot.Phase != Waiting {
		panic("Enter was called with no request waiting")
	}
	c.slot.Phase = Inside
	c.admit()
}

// State returns the node's state. Elections only.
func (c *Context) State() State { return c.site.State }

// Electing reports whether the node is in one of the algorithm's own states. Elections only.
func (c *Context) Electing() bool { return c.site.State >= FirstPhase }

// Leader returns the coordinator that the node believes in, or Nobody. Elections only.
func (c *Context) Leader() ID { return c.site.Leader }

// Become enters one of the algorithm's own states. A timer belongs to the state that set it, so all are cancelled.
func (c *Context) Become(state State) {
	c.cancelTimers()
	from := c.site.State
	c.site.State = state
	c.world.Became(from, state)
}

// Follow names the coordinator, which makes this node its follower or, if it names itself, the leader.
func (c *Context) Follow(leader ID) {
	c.site.Leader = leader
	if leader == c.site.ID {
		c.Become(Leader)
	} else {
		c.Become(Follower)
	}
}

// Forget drops the node's belief in a coordinator. Elections only.
func (c *Context) Forget() { c.site.Leader = Nobody }

// Learn adds nodes to the members. The sender of a message is added without it. Elections only.
func (c *Context) Learn(nodes Set) { c.site.Members.AddAll(nodes) }

// NextAlive returns the next live node of the ring: this one, if no other is alive. Elections only.
func (c *Context) NextAlive() ID { return c.world.NextAlive(c.site.ID) }

func (c *Context) cancelTimers() {
	for t := Timer(0); c.slot.Timers != 0; t++ {
		c.CancelTimer(t)
	}
}
