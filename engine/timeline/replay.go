package timeline

import (
	"fmt"
	"hash/maphash"
	"math"

	"conclave/engine"
)

// observe takes one step of the branch on a run, and files its record.
func (t *Timeline) observe(sim *run) *engine.Event {
	b := t.branch
	if t.spent() && sim.Steps() >= b.known {
		return nil
	}
	if a := b.actionAfter(sim.Steps()); a != nil {
		t.reinsert(sim, *a)
	}
	var e *engine.Event
	if _, more := sim.NextTime(); more { // past the end, Observe would use up what is left of the script
		e = sim.Observe()
	}
	if e == nil {
		if sim.Steps() < b.known {
			t.diverge(sim.Steps()+1, "which no longer happens")
		} else {
			b.complete = true
		}
		return nil
	}
	t.reschedule(sim)
	if e.Step > b.known {
		b.record(e)
		t.chargeEvent(e)
		_, more := sim.NextTime()
		b.complete = !more
	} else if seen, kept := b.digests.get(e.Step); kept && seen != digest(b.seed, e) {
		t.diverge(e.Step, fmt.Sprintf("on node %v (%s)", e.Node, e.Headline()))
	}
	t.pages.add(sim.follow(e), t.share(pageBudget))
	return e
}

// reschedule gives a run the actions that were set, at its present step, for a later time.
func (t *Timeline) reschedule(sim *run) {
	for _, edit := range t.branch.editsAt(sim.Steps()) {
		if edit.later {
			t.reinsert(sim, edit.action)
		}
	}
}

func (t *Timeline) reinsert(sim *run, a engine.Action) {
	if err := sim.Insert(a); err != nil {
		t.diverge(sim.Steps()+1, fmt.Sprintf("where %q no longer applies (%v)", a, err))
	}
}

// restore returns a run of its own at a known step.
func (t *Timeline) restore(step int) *run {
	trip := t.tripTo(step)
	trip.Go(math.MaxInt)
	if trip.sim.Steps() < step {
		t.observeUpTo(trip.sim, step)
	}
	return trip.sim
}

func (t *Timeline) start() *run {
	sim := newRun(t.branch.root)
	t.reschedule(sim)
	return sim
}

func (t *Timeline) diverge(step int, where string) {
	if t.diverged == nil {
		t.diverged = fmt.Errorf("%s is not deterministic: a replay differs at event %d, %s. A handler may depend only on its node, its context and its input",
			t.branch.root.Algorithm.FullName(), step, where)
	}
}

// digests tells the latest steps of a branch from others that a replay might take in their place.
type digests struct {
	skipped int // steps before the first digest
	recent  []uint32
}

const keptDigests = 1 << 14

func (d *digests) add(sum uint32) {
	if len(d.recent) == 2*keptDigests {
		d.skipped, d.recent = d.skipped+keptDigests, append(d.recent[:0], d.recent[keptDigests:]...)
	}
	d.recent = append(d.recent, sum)
}

func (d *digests) get(step int) (sum uint32, kept bool) {
	if i := step - 1 - d.skipped; i >= 0 && i < len(d.recent) {
		return d.recent[i], true
	}
	return 0, false
}

// upTo returns a copy that ends at a step.
func (d *digests) upTo(step int) digests {
	if step <= d.skipped {
		return digests{skipped: step}
	}
	return digests{d.skipped, append([]uint32(nil), d.recent[:step-d.skipped]...)}
}

func digest(seed maphash.Seed, e *engine.Event) uint32 {
	var h maphash.Hash
	h.SetSeed(seed)
	maphash.WriteComparable(&h, [...]int64{int64(e.Time), int64(e.Node), int64(e.Clock), int64(len(e.Entered))})
	for _, state := range e.After {
		h.WriteString(state)
	}
	for _, firing := range e.Firings {
		h.WriteString(firing.Text)
	}
	for _, f := range e.Sent {
		maphash.WriteComparable(&h, [...]int64{int64(f.To), int64(f.Due)})
		h.WriteString(f.Type)
		h.WriteString(f.Detail)
	}
	return uint32(h.Sum64())
}
