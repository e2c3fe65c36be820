package timeline

import (
	"math"
	"math/bits"
	"slices"
	"sort"
)

const (
	maxCheckpoints   = 256
	minCheckpoints   = 3
	checkpointBudget = 64 << 20 // bytes
)

// checkpoints holds copies of the branch's run, in order of step.
type checkpoints []*run

// stride is the fewest steps between two checkpoints. It grows with the cost of making one.
func (t *Timeline) stride() int {
	const least, bytesPerStep = 32, 16 << 10 // copying that much takes about as long as a step
	return max(least, 1<<bits.Len(uint(t.footprint()/bytesPerStep)))
}

// keep makes a checkpoint, and thins out those that matter least to a cursor near some step.
func (t *Timeline) keep(sim *run, near int) {
	i := t.checkpoints.countUpTo(sim.Steps())
	if i > 0 && t.checkpoints[i-1].Steps() == sim.Steps() {
		return
	}
	t.checkpoints = slices.Insert(t.checkpoints, i, sim.clone())
	room := min(max(t.share(checkpointBudget)/t.footprint(), minCheckpoints), maxCheckpoints)
	for len(t.checkpoints) > room {
		spare := t.checkpoints.leastMissed(near)
		t.checkpoints = slices.Delete(t.checkpoints, spare, spare+1)
	}
}

// footprint estimates the bytes of one checkpoint: the nodes, which may each know something of every other, and the
// most messages that have been in flight.
func (t *Timeline) footprint() int {
	const perRun, perSlot, perPair, perMessage = 16 << 10, 1024, 2, 96
	nodes := len(t.sim.Nodes())
	return perRun + nodes*len(t.branch.root.Resources)*(perSlot+perPair*nodes) + perMessage*t.branch.mostInFlight
}

func (c checkpoints) countUpTo(step int) int {
	return sort.Search(len(c), func(i int) bool { return c[i].Steps() > step })
}

// stepBefore returns the step of the last checkpoint at or before a step, or 0.
func (c checkpoints) stepBefore(step int) int {
	if i := c.countUpTo(step); i > 0 {
		return c[i-1].Steps()
	}
	return 0
}

// before returns a copy of the last checkpoint at or before a step, or nil.
func (c checkpoints) before(step int) *run {
	if i := c.countUpTo(step); i > 0 {
		return c[i-1].clone()
	}
	return nil
}

// leastMissed returns the checkpoint whose loss leaves the smallest gap for its distance from a step.
func (c checkpoints) leastMissed(near int) (position int) {
	least, previous := math.Inf(1), 0
	for i, sim := range c[:len(c)-1] {
		gap, distance := c[i+1].Steps()-previous, math.Abs(float64(sim.Steps()-near))
		if loss := float64(gap) / (distance + 1); loss < least {
			least, position = loss, i
		}
		previous = sim.Steps()
	}
	return position
}

// upTo drops the checkpoints after a step.
func (c checkpoints) upTo(step int) checkpoints { return slices.Delete(c, c.countUpTo(step), len(c)) }
