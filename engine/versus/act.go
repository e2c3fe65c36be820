package versus

import (
	"cmp"
	"fmt"

	"conclave/engine"
	"conclave/engine/timeline"
)

// CanApply returns nil if an action applies to either side now, and otherwise why it does not.
func (r *Race) CanApply(a engine.Action) error {
	var reason error
	for _, line := range r.Sides {
		if own, known := translate(a, line.Setup().Algorithm); known {
			err := line.Sim().CanApply(own)
			if err == nil {
				return nil
			}
			reason = cmp.Or(reason, err)
		}
	}
	return cmp.Or(reason, fmt.Errorf("%q suits neither side", a))
}

// ActAt takes an action on both sides in one stride, at a moment between the cursor and the next stride. It replaces
// what the user did later. A side that cannot take it gets a caption that says so.
func (r *Race) ActAt(a engine.Action, moment engine.Time) error {
	if err := r.CanApply(a); err != nil {
		return err
	}
	if moment = max(moment, r.Now()); a.At <= moment {
		a = untimed(a)
	}
	r.cut()
	var next stride
	for side, line := range r.Sides {
		own, known := translate(a, line.Setup().Algorithm)
		if !known || line.Sim().CanApply(own) != nil {
			own = engine.Action{Verb: engine.DoSay, Timed: a.Timed, At: a.At, Text: fmt.Sprintf("%q does not apply here.", untimed(a))}
		}
		before := line.Position()
		if actAt(line, own, moment) == nil && line.Position() > before { // a run that has stopped takes nothing
			next.marks |= timeline.MarkOf(line.Last())
		}
		next.steps[side] = int32(line.Position())
	}
	if next.steps != r.path[r.position].steps {
		r.add(next)
		r.position++
	}
	r.scout()
	return nil
}

// cut forgets the strides after the cursor.
func (r *Race) cut() {
	block := r.position / blockSize
	tail := r.path[block*blockSize : r.position+1]
	r.path, r.blocks, r.complete = r.path[:block*blockSize], r.blocks[:block], false
	for _, s := range tail {
		r.add(s)
	}
}

// actAt acts on one side. A restless side that had stopped for want of work first makes up for the time since.
func actAt(line *timeline.Timeline, a engine.Action, moment engine.Time) error {
	if !wakes(line, a, moment) {
		return line.ActAt(a, moment)
	}
	// The caption is a step to go back to, before which the action is not in the script.
	err := line.Act(engine.Action{Verb: engine.DoSay, Text: "This side had come to rest, and catches up with the clock."})
	later := a.Timed
	if !later {
		a.Timed, a.At = true, moment
	}
	if err = cmp.Or(err, line.Act(a)); err != nil {
		return err
	}
	for next, more := line.NextTime(); more && next < moment; next, more = line.NextTime() {
		line.Step()
	}
	if !later {
		line.Step()
	}
	return nil
}

// wakes reports whether the prospect of an action would set a side going before the action's moment.
func wakes(line *timeline.Timeline, a engine.Action, moment engine.Time) bool {
	if !line.Setup().Algorithm.Restless || moment <= line.Now() {
		return false
	}
	trial := line.Sim().Clone()
	a.Timed, a.At = true, max(a.At, moment)
	if trial.Insert(a) != nil {
		return false
	}
	next, more := trial.NextTime()
	return more && next < moment
}
