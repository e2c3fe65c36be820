package engine

import (
	"cmp"
	"fmt"
	"slices"
)

func (s *Sim) conditions() Conditions {
	c := Conditions{
		Host:   &s.host,
		Paused: func(id ID) bool { return s.Has(id) && s.stations[id].paused },
		Apart:  func(a, b ID) bool { return s.Has(a) && s.Has(b) && s.stations[a].side != s.stations[b].side },
	}
	for _, st := range s.stations {
		if st != nil {
			c.Sites = append(c.Sites, &st.Site)
		}
	}
	return c
}

// Quiet reports whether the algorithm has nothing under way, apart from what waits at a paused node.
func (s *Sim) Quiet() bool {
	for r := range s.queue.all() {
		if p := &s.queue.store[r]; !p.background() && s.mayMove(p) != 0 {
			return false
		}
	}
	return s.err == nil
}

// stalled returns a bit for each resource that is waited for while nothing is left that could move it. An election
// counts as the first resource.
func (s *Sim) stalled() (resources uint64) {
	if !s.scriptDone() || s.err != nil {
		return 0
	}
	for i, use := range s.watch.resources {
		if use.unserved > 0 || s.election.open {
			resources |= 1 << i
		}
	}
	for r := range s.queue.all() {
		if resources &^= s.mayMove(&s.queue.store[r]); resources == 0 {
			break
		}
	}
	return resources
}

// mayMove returns a bit for each resource on which a pending event could make a node act. A new process at a node that
// already waits only joins its queue, and a chance crash is no way out of a deadlock.
func (s *Sim) mayMove(p *pending) uint64 {
	const all = ^uint64(0)
	st, own := s.stations[p.to], uint64(1)<<p.resource
	if p.flags&isTimer == 0 || s.host.family == Election {
		return own
	}
	switch t := Timer(p.kind); {
	case t == crashTimer, t == arrivalTimer && st.Down:
		return 0
	case t == retransmitTimer:
		return all
	case t == GroupTimer:
		return own & st.notWaiting()
	case t.background():
		return st.notWaiting()
	default:
		return own
	}
}

func (st *station) notWaiting() (resources uint64) {
	for i := range st.Slots {
		if st.Slots[i].Phase != Waiting {
			resources |= 1 << i
		}
	}
	return resources
}

// standstill judges what has stalled. The verdict is not stored, because an action that the user adds may set the run
// going again.
func (s *Sim) standstill() *Violation {
	stalled := s.stalled()
	if stalled == 0 || s.watch.times[Deadlock] > 0 {
		return nil
	}
	c := s.conditions()
	c.Busy = ^stalled
	v := c.AtRest()
	if v != nil {
		v.Time = s.watch.lastActive
	}
	return v
}

// keepDeadlock stores a deadlock that a chance crash is about to disturb.
func (s *Sim) keepDeadlock() {
	if v := s.standstill(); v != nil && v.Property == Deadlock {
		s.watch.record(*v)
	}
}

// Diagnose says why nodes cannot go on, or have not noticed that their coordinator is gone. It is empty while the
// algorithm has something under way.
func (s *Sim) Diagnose() (d Diagnosis) {
	switch {
	case s.stopped == Hindered:
		crash, hindrance := s.faults()
		for _, id := range s.unfinished() {
			d.Blocked = append(d.Blocked, Block{id, fmt.Sprintf("%v gets no further while %s", id, cmp.Or(hindrance, crash))})
		}
	case !s.Quiet():
	case s.host.family == MutualExclusion:
		d = s.conditions().Diagnose()
	default:
		d.Blocked = s.conditions().unaware()
		if paused := s.nodesWhere(s.holdsUpElection); len(paused) > 0 && len(d.Blocked) == 0 {
			d.Blocked = []Block{{paused[0], fmt.Sprintf("the election cannot end while %v is paused", paused[0])}}
		}
	}
	return d
}

func (s *Sim) holdsUpElection(st *station) bool {
	return slices.ContainsFunc(st.parked, func(r ref) bool { return !s.queue.store[r].background() })
}
