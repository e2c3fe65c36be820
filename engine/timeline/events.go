package timeline

import (
	"conclave/engine"
	"conclave/engine/causality"
)

const (
	pageSize   = 128
	pageBudget = 1 << 14 // in the units of Weigh: about 16 MB
)

// pages remembers the records of the steps that were last looked at.
type pages struct {
	byNumber map[int]*page
	weight   int
	clock    int
}

type page struct {
	events       [pageSize]record
	weight, used int
}

// Weigh measures a record by the time and memory that it takes. A step with few messages weighs 1.
func Weigh(e *engine.Event) int { return 1 + (len(e.Sent)+len(e.Lost))/4 }

func (p *pages) get(step int) *engine.Event { return p.record(step).Event }

func (p *pages) record(step int) record {
	found := p.byNumber[step/pageSize]
	if found == nil {
		return record{}
	}
	p.clock++
	found.used = p.clock
	return found.events[step%pageSize]
}

func (p *pages) add(e record, budget int) {
	if p.get(e.Step) != nil {
		return
	}
	into := p.byNumber[e.Step/pageSize]
	if into == nil {
		into = &page{used: p.clock + 1}
		p.byNumber[e.Step/pageSize] = into
	}
	into.events[e.Step%pageSize] = e
	into.weight += Weigh(e.Event)
	p.weight += Weigh(e.Event)
	for p.weight > budget && len(p.byNumber) > 2 {
		p.drop(p.stalest())
	}
}

func (p *pages) stalest() (number int) {
	oldest := p.clock + 2
	for n, candidate := range p.byNumber {
		if candidate.used < oldest {
			number, oldest = n, candidate.used
		}
	}
	return number
}

func (p *pages) drop(number int) {
	p.weight -= p.byNumber[number].weight
	delete(p.byNumber, number)
}

// forgetAfter drops the records of later steps.
func (p *pages) forgetAfter(step int) {
	for number, found := range p.byNumber {
		if number > step/pageSize {
			p.drop(number)
		} else if number == step/pageSize {
			clear(found.events[step%pageSize+1:])
		}
	}
}

// Events returns the records of the steps from one to another, both included and counting from 1, as far as they are
// known. Do not change them.
func (t *Timeline) Events(from, to int) []*engine.Event {
	from, to = max(from, 1), min(to, t.branch.known)
	events := make([]*engine.Event, 0, max(to-from+1, 0))
	var replay *run
	for step := from; step <= to; step++ {
		e := t.pages.get(step)
		if e == nil {
			if replay == nil || replay.Steps() < step-pageSize {
				replay = t.restore(max(step/pageSize*pageSize-1, 0))
			}
			if e = t.observeUpTo(replay, step); e == nil {
				break
			}
		}
		events = append(events, e)
	}
	return events
}

// Vector returns a known step's vector clock, or nil if it has none.
func (t *Timeline) Vector(step int) causality.Vector {
	if step < 1 || t.sim.clocks == nil {
		return nil
	}
	t.recall(step)
	return t.pages.record(step).vector
}

// recall returns a known step's record. If that needs a replay, its neighbours come with it.
func (t *Timeline) recall(step int) *engine.Event {
	if first := step / pageSize * pageSize; t.pages.get(step) == nil {
		t.Events(first, first+pageSize-1)
	}
	return t.pages.get(step)
}

func (t *Timeline) observeUpTo(sim *run, step int) *engine.Event {
	for {
		if e := t.observe(sim); e == nil || e.Step >= step {
			return e
		}
	}
}
