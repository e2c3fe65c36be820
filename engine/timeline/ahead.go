package timeline

import "conclave/engine"

// frontier is a run that stands where Event last read new steps, so that reading on needs no replay.
type frontier struct {
	*run
	setup *engine.Setup // the whole branch that it is on
}

// Now returns the time at the cursor.
func (t *Timeline) Now() engine.Time { return t.sim.Now() }

// Event returns the record of any step of the branch without moving the cursor, or nil if the run has no such step.
func (t *Timeline) Event(step int) *engine.Event {
	if b, f := t.branch, &t.frontier; step > b.known && !b.complete {
		if f.setup != b.whole || f.Steps() > b.known || f.Steps() < b.known-t.stride() {
			*f = frontier{t.restore(b.known), b.whole}
		}
		t.observeUpTo(f.run, step)
	}
	if step < 1 || step > t.branch.known {
		return nil
	}
	return t.recall(step)
}

// CanApply returns why an action would change nothing at the cursor, or nil.
func (t *Timeline) CanApply(a engine.Action) error { return t.sim.CanApply(a) }
