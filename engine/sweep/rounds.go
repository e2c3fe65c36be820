package sweep

import (
	"context"

	"conclave/engine"
)

// chains follows, for each request, the chains of messages about it: a message that a node sends about a request is
// one round later than the latest that it has received about that request.
type chains struct {
	inFlight map[int64]int    // each message's round, by serial
	heard    map[listener]int // the latest round that has reached a node
	longest  map[topic]int
}

type topic struct {
	resource int
	request  engine.Request
}

type listener struct {
	topic
	node engine.ID
}

func (c *chains) see(e *engine.Event) {
	if m := e.Message; e.Received() && m.About != engine.NoRequest {
		at := listener{topic{m.Resource, m.About}, m.To}
		c.heard[at] = max(c.heard[at], c.inFlight[m.Serial])
		delete(c.inFlight, m.Serial)
	}
	for _, m := range e.Sent {
		if about := (topic{m.Resource, m.About}); m.About != engine.NoRequest && !m.Resent {
			round := c.heard[listener{about, m.From}] + 1
			c.inFlight[m.Serial], c.longest[about] = round, max(c.longest[about], round)
		}
	}
}

// measureRounds observes the start of a run, and returns the mean and the greatest length of its finished requests'
// longest chains. Both are 0 if no message names a request.
func measureRounds(ctx context.Context, sim *engine.Sim) (mean float64, most int) {
	c := chains{map[int64]int{}, map[listener]int{}, map[topic]int{}}
	for entries := 0; !seenEnough(sim, entries) && ctx.Err() == nil; {
		e := sim.Observe()
		if e == nil {
			break
		}
		c.see(e)
		entries += len(e.Entered)
	}
	for _, id := range sim.Nodes() {
		for resource, slot := range sim.Site(id).Slots {
			delete(c.longest, topic{resource, slot.Request})
		}
	}
	total := 0
	for _, rounds := range c.longest {
		total, most = total+rounds, max(most, rounds)
	}
	return float64(total) / float64(max(len(c.longest), 1)), most
}

// seenEnough ends the observing, which is far slower than a plain step: after two entries for each node and forty
// more, or sooner where entries take many steps.
func seenEnough(sim *engine.Sim, entries int) bool {
	return entries >= 2*len(sim.Nodes())+40 || entries >= 10 && sim.Steps() >= 4000 || sim.Steps() >= 1_000_000
}
