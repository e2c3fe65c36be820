package versus

import "conclave/engine/timeline"

// Trip makes a far position quick to reach, a little at a time, while the cursor stays where it is. It is of no use
// after an action.
type Trip struct {
	race    *Race
	goal    func() int       // the position, which may prove to be later as more of the race is known
	replays []*timeline.Trip // of the sides, to the known stride that is nearest to the goal
	from    int              // how many strides were known at the start
}

// Approach returns the trip to a position.
func (r *Race) Approach(position int) *Trip { return r.tripTo(func() int { return position }) }

// ApproachStep returns the trip to the position at which a side has taken a step.
func (r *Race) ApproachStep(side, step int) *Trip {
	return r.tripTo(func() int {
		last := len(r.path) - 1
		known, complete := r.Sides[side].Length()
		if complete {
			step = min(step, known)
		}
		if missing := step - int(r.path[last].steps[side]); missing > 0 {
			return last + missing
		}
		return r.PositionOf(side, step)
	})
}

func (r *Race) tripTo(goal func() int) *Trip {
	p := &Trip{race: r, goal: goal, from: len(r.path)}
	p.aim()
	return p
}

func (p *Trip) aim() {
	r := p.race
	for side, step := range r.path[min(max(p.goal(), 0), len(r.path)-1)].steps {
		if replay := r.Sides[side].Approach(int(step)); replay != nil {
			p.replays = append(p.replays, replay)
		}
	}
}

func (p *Trip) planned() bool { return p.race.complete || p.goal() < len(p.race.path) }

// Go does some work, in the units of a timeline's trip, and reports whether the trip has arrived.
func (p *Trip) Go(work int) bool {
	for {
		for ; len(p.replays) > 0; p.replays = p.replays[1:] {
			if !p.replays[0].Go(work / 2) {
				return false
			}
		}
		if p.planned() {
			return true
		}
		for left := work; !p.planned(); left -= p.race.extend() {
			if left <= 0 {
				return false
			}
		}
		p.aim()
	}
}

// Done returns how much of the way lies behind, from 0 to 1. New strides are run twice: to plan them, and to be there.
func (p *Trip) Done() float64 {
	replayed := 2.0 - float64(len(p.replays))
	for _, replay := range p.replays {
		replayed += replay.Done()
	}
	switch fresh := len(p.race.path) - p.from; {
	case !p.planned():
		return float64(fresh) / float64(p.goal()+1-p.from) / 2
	case fresh > 0:
		return 0.5 + replayed/4
	}
	return replayed / 2
}
