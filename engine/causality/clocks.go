// Package causality works out which steps of a run happened before which, in Lamport's sense, from their records alone.
//
// A node's events go on across its crashes. A message links the step that sent it to the step that handled it: time
// spent held at a paused node or behind a gap makes no event, and a message that is sent again starts from the step
// that sent it again.
package causality

import (
	"maps"
	"slices"

	"conclave/engine"
)

// Happens reports whether a step is an event of its node. What befalls a message on its way is not, nor is a timer
// that waits at a paused node, a change of delay, or an action that changed nothing.
func Happens(e *engine.Event) bool {
	switch {
	case e.Node == engine.Nobody || e.Notice != nil || e.Outcome == engine.Held:
		return false
	case e.Message != nil:
		return e.Received()
	default:
		return e.Action == nil || e.Action.Verb != engine.DoDelay
	}
}

// Vector is a vector clock: for each node, in ring order, how many of its events are known. Nodes that joined later
// may be missing from its end. A Vector is never changed once it is made.
type Vector []uint32

// At returns the count of the node at a position of the ring.
func (v Vector) At(position int) uint32 {
	if position < len(v) {
		return v[position]
	}
	return 0
}

// Before reports whether the event with this clock happened before the event with the other.
func (v Vector) Before(other Vector) bool {
	less := false
	for i := range max(len(v), len(other)) {
		if v.At(i) > other.At(i) {
			return false
		}
		less = less || v.At(i) < other.At(i)
	}
	return less
}

// Clocks follows a run from its first step and gives each event its vector clock. It keeps one vector for each node,
// and one for each step that still has a message in flight.
type Clocks struct {
	nodes     []engine.ID
	positions map[engine.ID]int // shared between clones, so replaced rather than changed
	latest    []Vector
	paused    engine.Set
	flights   map[int64]flight // by serial
}

type flight struct {
	sent      Vector
	copies    int
	behindGap bool
}

// New returns the clocks of a run that starts with some nodes, in ring order.
func New(nodes []engine.ID) *Clocks {
	c := &Clocks{positions: map[engine.ID]int{}, flights: map[int64]flight{}}
	for _, id := range nodes {
		c.add(id)
	}
	return c
}

func (c *Clocks) add(id engine.ID) {
	c.positions[id] = len(c.nodes)
	c.nodes, c.latest = append(c.nodes, id), append(c.latest, nil)
}

// Clone returns clocks that go on by themselves. The vectors are shared, so it is cheap.
func (c *Clocks) Clone() *Clocks {
	return &Clocks{slices.Clip(c.nodes), c.positions, slices.Clone(c.latest), c.paused.Clone(), maps.Clone(c.flights)}
}

// Nodes returns the node that each position of a Vector stands for. Do not change the result.
func (c *Clocks) Nodes() []engine.ID { return c.nodes }

// Of returns the clock of a node's latest event, or nil if it has had none.
func (c *Clocks) Of(id engine.ID) Vector {
	if position, known := c.positions[id]; known {
		return c.latest[position]
	}
	return nil
}

// Follow takes in the run's next step and returns its clock, or nil if it is no event of a node (see Happens).
func (c *Clocks) Follow(e *engine.Event) Vector {
	var now Vector
	if Happens(e) {
		now = c.tick(e)
		c.followPause(e)
	}
	if e.Message != nil {
		c.followMessage(e)
	}
	for _, lost := range e.Lost {
		c.count(lost.Serial, -1)
	}
	for _, sent := range e.Sent {
		c.flights[sent.Serial] = flight{sent: now, copies: c.flights[sent.Serial].copies + 1}
	}
	return now
}

func (c *Clocks) tick(e *engine.Event) Vector {
	if _, known := c.positions[e.Node]; !known {
		c.positions = maps.Clone(c.positions)
		c.add(e.Node)
	}
	position, now := c.positions[e.Node], make(Vector, len(c.nodes))
	copy(now, c.latest[position])
	if e.Received() {
		for i, count := range c.flights[e.Message.Serial].sent {
			now[i] = max(now[i], count)
		}
	}
	now[position]++
	c.latest[position] = now
	return now
}

func (c *Clocks) followPause(e *engine.Event) {
	switch {
	case e.Action != nil && e.Action.Verb == engine.DoPause:
		c.paused.Add(e.Node)
	case e.Action != nil && e.Action.Verb == engine.DoResume, e.Outcome == engine.Crashed:
		c.paused.Remove(e.Node)
	}
}

func (c *Clocks) followMessage(e *engine.Event) {
	serial := e.Message.Serial
	switch {
	case e.Outcome == engine.Handled, e.Outcome == engine.Discarded:
		c.count(serial, -1)
	case e.Outcome == engine.Repeated:
		c.count(serial, +1)
	case e.Outcome == engine.Held && !c.paused.Has(e.Node):
		// However many copies reach a gap, only one comes out of it.
		f := c.flights[serial]
		if f.behindGap && f.copies > 1 {
			f.copies--
		}
		f.behindGap = true
		c.flights[serial] = f
	}
}

func (c *Clocks) count(serial int64, change int) {
	f := c.flights[serial]
	if f.copies += change; f.copies > 0 {
		c.flights[serial] = f
	} else {
		delete(c.flights, serial)
	}
}
