package sweep

import (
	"context"

	"conclave/engine"
)

// outcome is what one run came to.
type outcome struct {
	whole      sample
	slices     []sample
	mostRounds int
	overloaded bool
	failures   []Failure
}

// batch is how many steps a run takes between looks at the clock and at its context.
const batch = 1 << 12

// play makes one run of a point, and tells advanced what share of it is done. It returns nil if ctx ends first.
func (p *Plan) play(ctx context.Context, at *point, nth int, advanced func(share float64)) *outcome {
	setup := *at.setup
	setup.Seed += uint64(nth)
	sim, o := engine.NewSim(&setup), &outcome{}
	var rounds float64
	if p.spec.Rounds && setup.Algorithm.Family() == engine.MutualExclusion {
		rounds, o.mostRounds = measureRounds(ctx, sim)
	}
	var before sample
	endSlice := func() {
		if o.whole = sampleOf(sim.Stats()); p.spec.Slices > 0 {
			o.slices, before = append(o.slices, o.whole.since(before)), o.whole
		}
	}
	for sim.Advance(batch) == batch && ctx.Err() == nil {
		share := float64(sim.Now()) / float64(setup.Until)
		if int(share*float64(p.spec.Slices)) > len(o.slices) {
			endSlice()
		}
		advanced(share)
	}
	if ctx.Err() != nil {
		return nil
	}
	endSlice()
	if o.mostRounds > 0 {
		o.whole[Rounds] = rounds
	}
	o.failures = at.failuresOf(sim)
	o.overloaded = len(o.failures) == 0 && isOverloaded(sim, o.whole[Entries])
	return o
}

// isOverloaded reports whether processes have arrived faster than they were served. The queues of a stable run stay
// short however long it is; those of an overloaded run hold a fixed share of all arrivals.
func isOverloaded(sim *engine.Sim, entries float64) bool {
	const share, eachNode, inAll = 0.02, 5, 100
	backlog := 0
	for _, id := range sim.Nodes() {
		site := sim.Site(id)
		for resource := range site.Slots {
			backlog += site.Unserved(resource)
		}
	}
	return backlog > eachNode*len(sim.Nodes())+inAll && float64(backlog) > share*entries
}
