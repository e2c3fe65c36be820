package timeline

// Trip is a replay towards a step, done a little at a time while the cursor stays where it is. It leaves checkpoints
// on the way, each halving what remains, so that a Seek to the step is quick once it has arrived. It is of no use after
// the branch has changed.
type Trip struct {
	line       *Timeline
	sim        *run
	from, step int
	stop       int // where the next checkpoint is due
}

// Approach returns the trip to a step, or nil if a Seek there is quick already.
func (t *Timeline) Approach(step int) *Trip {
	if t.branch.complete {
		step = min(step, t.branch.known)
	}
	nearest := t.checkpoints.stepBefore(step - 1)
	if t.Position() <= step {
		nearest = max(nearest, t.Position())
	}
	if step-nearest <= 2*t.stride() {
		return nil
	}
	return t.tripTo(step - 1)
}

func (t *Timeline) tripTo(step int) *Trip {
	sim := t.checkpoints.before(step)
	if sim == nil {
		sim = t.start()
	}
	return &Trip{t, sim, sim.Steps(), step, sim.Steps()}
}

// Done returns how much of the way lies behind, from 0 to 1.
func (p *Trip) Done() float64 { return float64(p.sim.Steps()-p.from) / float64(max(p.step-p.from, 1)) }

// Go replays for some work, of which a step with few messages is 1, and reports whether the trip has arrived.
func (p *Trip) Go(work int) bool {
	t := p.line
	for work > 0 {
		if p.sim.Steps() == p.stop {
			strides := (p.step - p.stop) / t.stride()
			if strides <= 0 {
				return true
			}
			p.stop += (strides + 1) / 2 * t.stride()
		}
		switch e := t.observe(p.sim); {
		case e != nil:
			if work -= Weigh(e); e.Step == p.stop {
				t.keep(p.sim, p.step)
			}
		case p.step >= t.branch.known: // the run ends short of the step, so its end is the place to be near
			*p = *t.tripTo(t.branch.known - 1)
		default:
			return true
		}
	}
	return false
}
