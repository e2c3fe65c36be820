package engine

// World is what lies outside the node that a Host is running.
type World interface {
	// Now returns the time that an arriving process is marked with.
	Now() Time
	// Send takes a message for another node, with the sender's logical time.
	Send(to ID, m Message, resource int, stamp uint64)
	// StartTimer starts one of the node's timers afresh. The length is AsBefore for one that a crash cut short.
	StartTimer(resource int, t Timer, length Time)
	StopTimer(resource int, t Timer)
	// Entered and Left report one process's time in the critical section.
	Entered(resource int, arrived Time)
	Left(resource int)
	// Became reports a change of election state, or of the coordinator that a follower names.
	Became(from, to State)
	// NextAlive returns the first live node after id in the ring.
	NextAlive(id ID) ID
}

// AsBefore is the length of a timer that starts again with the length that it last had.
const AsBefore Time = -1

// Host runs an algorithm's handlers on sites. Each method is one event at one node: it changes that site and tells
// the world. A Host keeps no state between events.
type Host struct {
	c      Context
	family Family
}

// NewHost returns a host for the nodes of a setup.
func NewHost(setup *Setup, world World) *Host {
	return &Host{Context{setup: setup, settings: setup.Settings, world: world}, setup.Algorithm.Family()}
}

// NewSite returns a node before its Start, knowing the given members.
func (h *Host) NewSite(id ID, members Set) *Site {
	site := &Site{ID: id, Members: members.Clone(), Slots: make([]Slot, len(h.c.setup.Resources)), Leader: Nobody}
	h.wipe(site)
	if h.family == Election {
		if site.Leader = h.c.setup.Leader; site.Leader == id {
			site.State = Leader
		}
	}
	return site
}

// Start is a node's first event.
func (h *Host) Start(site *Site) {
	for resource := range site.Slots {
		c := h.focus(site, resource)
		if node, starts := c.slot.Node.(Starter); starts {
			node.Start(c)
			c.settle()
		}
	}
}

// Deliver hands a live node a message.
func (h *Host) Deliver(site *Site, m Message, resource int, stamp uint64) {
	c := &h.c
	c.site, c.slot, c.resource = site, &site.Slots[resource], resource
	site.Clock = max(site.Clock, stamp)
	c.stamp = 0
	if c.settings.stampsAll {
		site.Clock++
		c.stamp = site.Clock
	}
	if h.family == Election {
		site.Members.Add(m.From)
	}
	if c.received = stamp; c.narrator != nil {
		c.message = m
	}
	c.slot.Node.Receive(c, m)
	c.settle()
}

// Expire makes one of a live node's running timers run out.
func (h *Host) Expire(site *Site, resource int, t Timer) {
	c := h.focus(site, resource)
	c.slot.Timers &^= 1 << t
	switch t {
	case HoldTimer:
		c.world.Left(resource)
		c.carryOn()
	case GroupTimer:
		c.closeGroup()
	default:
		node, timed := c.slot.Node.(Timed)
		if !timed {
			panic("a timer ran out, but the node has no Timeout method")
		}
		node.Timeout(c, t)
		c.settle()
	}
}

// Request gives a live node a new process that wants a resource.
func (h *Host) Request(site *Site, resource int, atomic bool) { h.focus(site, resource).arrive(atomic) }

// Elect tells a live node that its coordinator is gone.
func (h *Host) Elect(site *Site) {
	c := h.focus(site, 0)
	c.slot.Node.(Elector).Elect(c)
	c.settle()
}

// Crash stops a live node. It keeps what is on stable storage, and its timers stop.
func (h *Host) Crash(site *Site) {
	durable := h.c.settings.recovery
	for resource := range site.Slots {
		c := h.focus(site, resource)
		if c.slot.Phase == Inside {
			c.world.Left(resource)
		}
		pending := c.slot.Timers & (1<<MaxTimers - 1)
		c.cancelTimers()
		c.slot.Timers = pending
		c.slot.processes.keepOut()
	}
	if h.family == Election {
		h.c.Follow(Nobody)
	}
	if !durable {
		h.wipe(site)
	}
	site.Down, site.wiped = true, !durable
}

// Restart brings a crashed node back.
func (h *Host) Restart(site *Site) {
	site.Down = false
	switch {
	case h.family == Election:
		h.Join(site)
	case h.c.settings.recovery && !site.wiped:
		for resource := range site.Slots {
			h.focus(site, resource).resumeFromLog()
		}
	default:
		h.wipe(site)
		h.Start(site)
	}
	site.wiped = false
}

// Join is the first event of a node that enters a running election.
func (h *Host) Join(site *Site) {
	h.focus(site, 0).Follow(Nobody)
	h.Start(site)
	c := h.focus(site, 0)
	c.slot.Node.(Elector).Restart(c)
	c.settle()
}

// Describe returns what a node says of itself. The view holds until the site changes.
func (h *Host) Describe(site *Site, resource int) *View {
	c := Context{setup: h.c.setup, settings: h.c.settings, site: site, slot: &site.Slots[resource], resource: resource}
	return c.describe()
}

func (h *Host) wipe(site *Site) {
	site.Clock = h.c.setup.Clocks[site.ID]
	for i := range site.Slots {
		site.Slots[i] = Slot{Node: h.c.setup.Algorithm.New()}
	}
}

// focus points the context at one slot, for an event that brings no message.
func (h *Host) focus(site *Site, resource int) *Context {
	c := &h.c
	c.site, c.slot, c.resource = site, &site.Slots[resource], resource
	c.message, c.received = Message{From: Nobody}, 0
	c.restamp()
	return c
}

func (c *Context) restamp() {
	c.stamp = 0
	if c.settings.stampsAll {
		c.stamp = c.site.Clock
	}
}

// settle handles what the node has sent to itself.
func (c *Context) settle() {
	if len(c.own) > 0 {
		c.handleOwn()
	}
}

// maxOwn is far more messages than a node has reason to send itself in one event.
const maxOwn = 100_000

func (c *Context) handleOwn() {
	for handled := 0; handled != len(c.own); handled++ {
		if handled == maxOwn {
			panic("the node keeps sending messages to itself")
		}
		c.message, c.received = c.own[handled], c.stamp
		c.slot.Node.Receive(c, c.message)
	}
	c.own = c.own[:0]
}
