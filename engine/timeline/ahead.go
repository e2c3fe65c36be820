package timeline

import "conclave/engine"

// Now returns the time at the cursor.
func (t *Timeline) Now() engine.Time { return t.sim.Now() }

// Event returns the record of any step of the branch without moving the cursor, or nil if the run has no such step.
// If the step is not known yet, the run is played a little way past it, so that reading on is cheap.
func (t *Timeline) Event(step int) *engine.Event {
	const beyond = 64 // in the units of weigh
	if step > t.branch.known && !t.branch.complete {
		ahead := t.restore(t.branch.known)
		e := t.observeUpTo(ahead, step)
		for spent := 0; e != nil && spent < beyond; e = t.observe(ahead) {
			spent += weigh(e)
		}
	}
	if step < 1 || step > t.branch.known {
		return nil
	}
	return t.recall(step)
}

// CanApply returns why an action would change nothing at the cursor, or nil.
func (t *Timeline) CanApply(a engine.Action) error { return t.sim.CanApply(a) }
