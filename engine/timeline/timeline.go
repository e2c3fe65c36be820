// Package timeline is a cursor over a run: it steps forward and back, jumps, and branches when the past is changed.
//
// Nothing that can be replayed is kept for good. A few checkpoints, dense near the cursor and sparse far from it, make
// a step back cheap at any length of run; past events are replayed a page at a time.
package timeline

import (
	"cmp"

	"conclave/engine"
	"conclave/engine/results"
)

// Timeline is a run with its branches, and a cursor in one of them. It is not safe for concurrent use.
type Timeline struct {
	branches []*Branch
	branch   *Branch
	made     int // branches so far, dropped ones included

	sim  *run          // at the cursor
	last *engine.Event // the step that led to it

	frontier    frontier
	checkpoints checkpoints
	pages       pages
	diverged    error
	left        *Allowance // nil unless it is a copy
}

// New returns a timeline with its cursor before the run's first step.
func New(setup *engine.Setup) *Timeline {
	t := &Timeline{}
	t.Load(setup, "as written")
	return t
}

// Sim returns the run at the cursor. Do not change it, and do not keep it once the cursor moves.
func (t *Timeline) Sim() *engine.Sim { return t.sim.Sim }

// Results returns the log of entries or elections up to the cursor, on the same terms as Sim.
func (t *Timeline) Results() *results.Log { return t.sim.results }

// Position returns how many steps lie before the cursor.
func (t *Timeline) Position() int { return t.sim.Steps() }

// Last returns the step that led to the cursor, or nil at the start.
func (t *Timeline) Last() *engine.Event { return t.last }

// Length returns how many steps of the branch are known, and whether those are all.
func (t *Timeline) Length() (steps int, complete bool) { return t.branch.Length() }

// Setup returns what replays the whole branch, with the actions that lie after the cursor.
func (t *Timeline) Setup() *engine.Setup { return t.branch.whole }

// Err returns the failure of a handler at the cursor, or the first replay that differed from what had been seen.
func (t *Timeline) Err() error { return cmp.Or(t.diverged, t.sim.Err()) }

// NextTime returns the time of the step after the cursor, and false if there is none.
func (t *Timeline) NextTime() (engine.Time, bool) {
	if a := t.branch.actionAfter(t.Position()); a != nil {
		return max(a.At, t.sim.Now()), true
	}
	return t.sim.NextTime()
}

// Step moves the cursor one step forward and returns the step's record, or nil at the end of the run.
func (t *Timeline) Step() *engine.Event {
	e := t.observe(t.sim)
	if e != nil {
		t.last, t.branch.visited = e, max(t.branch.visited, e.Step)
		if e.Step%t.stride() == 0 {
			t.keep(t.sim, e.Step)
		}
	}
	return e
}

// Seek moves the cursor to just after a step, or as near as the run allows. Steps that are not known yet are run one
// by one, so a caller that must stay responsive asks for few of those at a time.
func (t *Timeline) Seek(step int) {
	step = max(step, 0)
	known := min(step, t.branch.known)
	if known < t.Position() || known > t.Position()+t.stride() {
		t.sim, t.last = t.restore(max(known-1, 0)), nil
	}
	for t.Position() < step {
		if t.Step() == nil {
			return
		}
	}
}

// scout runs a little way past the cursor, so that a short run's length and marks are known from its start.
func (t *Timeline) scout() {
	const most = 600 // in the units of Weigh
	if t.sim.Settings().Endless() && t.branch.whole.Until == engine.Never {
		return
	}
	ahead := t.sim.clone()
	for spent := 0; spent < most; {
		e := t.observe(ahead)
		if e == nil {
			return
		}
		spent += Weigh(e)
	}
}
