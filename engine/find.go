package engine

import (
	"cmp"
	"fmt"
	"slices"
)

// resourceNamed returns the position of a resource, or -1 for no name.
func (s *Sim) resourceNamed(name string) int {
	return slices.IndexFunc(s.setup.Resources, func(r Resource) bool { return name != "" && r.Name == name })
}

// findTimer returns the timer that a fire or release action means. With no name, that is the protocol's next one.
func (s *Sim) findTimer(st *station, a Action) (ref, error) {
	name, only, found := a.Name, s.resourceNamed(a.Resource), ref(0)
	if a.Verb == DoRelease {
		name = engineTimers[HoldTimer]
	}
	for resource := range st.timers {
		for t, r := range st.timers[resource].running {
			if r == 0 || only >= 0 && resource != only || s.queue.store[r].flags&parked != 0 {
				continue
			}
			wanted := name == s.setup.Algorithm.TimerName(Timer(t)) || name == "" && Timer(t) <= suspectTimer
			if wanted && (found == 0 || s.queue.key(r).before(s.queue.key(found))) {
				found = r
			}
		}
	}
	switch {
	case found != 0:
		return found, nil
	case a.Verb == DoRelease:
		return 0, fmt.Errorf("%v is not in the critical section", st.ID)
	case name == "":
		return 0, fmt.Errorf("%v has no timer running", st.ID)
	default:
		return 0, fmt.Errorf("%v has no %s timer running", st.ID, name)
	}
}

// onLink returns the messages in flight on a link, oldest first.
func (s *Sim) onLink(from, to ID) []ref {
	var found []ref
	for r := range s.queue.all() {
		if p := &s.queue.store[r]; p.flags&isTimer == 0 && ID(p.from) == from && ID(p.to) == to {
			found = append(found, r)
		}
	}
	slices.SortFunc(found, func(a, b ref) int {
		p, q := &s.queue.store[a], &s.queue.store[b]
		return cmp.Or(cmp.Compare(p.serial, q.serial), cmp.Compare(p.flags&repeated, q.flags&repeated))
	})
	return found
}

func (s *Sim) typeName(r ref) string {
	return s.setup.Algorithm.MessageType(Kind(s.queue.store[r].kind)).Name
}

// findMessage returns the message that a deliver, drop or duplicate action means.
func (s *Sim) findMessage(a Action) (ref, error) {
	link, skip := s.onLink(a.Node, a.To), a.Skip
	for i, r := range link {
		if a.Name != "" && a.Name != s.typeName(r) {
			continue
		}
		if skip--; skip >= 0 {
			continue
		}
		if i > 0 && a.Verb == DoDeliver && s.Settings().fifo {
			return 0, fmt.Errorf("the link is FIFO, and an older %s is ahead on it", s.typeName(link[0]))
		}
		return r, nil
	}
	return 0, fmt.Errorf("no such %s is in flight from %v to %v", cmp.Or(a.Name, "message"), a.Node, a.To)
}

// ActionOn returns the deliver, drop or duplicate action that picks out one of the messages in flight.
func (s *Sim) ActionOn(verb Verb, f Flight) Action {
	a := Action{Verb: verb, Node: f.From, To: f.To, Link: true, Name: f.Type}
	for _, r := range s.onLink(f.From, f.To) {
		if s.queue.store[r].serial == f.Serial {
			break
		}
		if s.typeName(r) == f.Type {
			a.Skip++
		}
	}
	return a
}
