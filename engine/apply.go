package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// CanApply returns why an action would change nothing now, or nil if it applies. An action for a later time is
// judged when that comes.
func (s *Sim) CanApply(a Action) error {
	if s.stopped != Running {
		return fmt.Errorf("the run has ended: %v", s.stopped)
	}
	if a.Timed && a.At > s.now {
		return nil
	}
	switch a.Verb {
	case DoSay, DoStep, DoLoop, DoSet, DoPartition:
		return nil
	case DoHeal:
		return refuseIf(!s.network.partitioned, "there is no partition to heal")
	case DoJoin:
		return cmp.Or(
			refuseIf(s.Has(a.Node), "%v is already in the group", a.Node),
			refuseIf(len(s.ring) == MaxNodes, fmt.Sprintf("a run has at most %d nodes", MaxNodes)))
	default:
		if err := cmp.Or(
			refuseIf(!s.Has(a.Node), "%v has not joined", a.Node),
			refuseIf(a.Link && !s.Has(a.To), "%v has not joined", a.To)); err != nil {
			return err
		}
		return s.canApplyTo(s.stations[a.Node], a)
	}
}

func (s *Sim) canApplyTo(st *station, a Action) error {
	down, paused := refuseIf(st.Down, "%v is down", st.ID), refuseIf(st.paused, "%v is paused", st.ID)
	switch a.Verb {
	case DoKill:
		return refuseIf(st.Down, "%v is already down", st.ID)
	case DoRevive:
		return refuseIf(!st.Down, "%v is not down", st.ID)
	case DoPause:
		return cmp.Or(down, refuseIf(st.paused, "%v is already paused", st.ID))
	case DoResume:
		return refuseIf(!st.paused, "%v is not paused", st.ID)
	case DoRequest, DoElect:
		return cmp.Or(down, paused)
	case DoRelease, DoFire:
		_, err := s.findTimer(st, a)
		return cmp.Or(paused, err)
	case DoDeliver, DoDrop, DoDuplicate:
		_, err := s.findMessage(a)
		return err
	default:
		return nil
	}
}

func refuseIf(refused bool, reason string, nodes ...ID) error {
	switch {
	case !refused:
		return nil
	case len(nodes) == 0:
		return errors.New(reason)
	default:
		return fmt.Errorf(reason, nodes[0])
	}
}

// apply carries out an action that CanApply accepts.
func (s *Sim) apply(a *Action) {
	s.network.troubled = s.network.troubled || a.Verb != DoRequest
	switch a.Verb {
	case DoSet:
		s.change(a.Setting, a.Value)
	case DoPartition:
		s.note(Handled, "The network splits: messages that cross between its sides are lost.", Nobody)
		s.divide(a.Sides)
	case DoHeal:
		s.note(Handled, "The network is whole again.", Nobody)
		s.divide(nil)
	case DoJoin:
		s.join(a.Node)
	case DoDeliver, DoDrop, DoDuplicate:
		s.applyToMessage(a)
	default:
		s.applyToNode(s.visit(a.Node), a)
	}
}

func (s *Sim) applyToNode(st *station, a *Action) {
	if s.seen != nil {
		s.seeNode(st, 0)
	}
	switch a.Verb {
	case DoRequest:
		s.request(st, max(s.resourceNamed(a.Resource), 0), a.Atomic)
	case DoElect:
		s.elect(st)
	case DoKill:
		s.kill(st)
	case DoRevive:
		s.revive(st)
	case DoPause:
		s.note(Handled, "%v freezes. Its messages and timers will wait.", st.ID)
		st.paused = true
	case DoResume:
		s.note(Handled, "%v goes on, first with what has been waiting.", st.ID)
		s.resume(st)
	case DoDelay:
		s.slow(st, a)
	default:
		r, _ := s.findTimer(st, *a)
		s.queue.remove(r)
		s.expire(r)
	}
}

func (s *Sim) slow(st *station, a *Action) {
	s.network.slowed = true
	s.retune()
	which := fmt.Sprintf("to and from %v", st.ID)
	if a.Link {
		which = fmt.Sprintf("from %v to %v", st.ID, a.To)
		s.slowLink(Link{st.ID, a.To}, a.Length)
	} else {
		st.extra = a.Length
	}
	if a.Length == 0 {
		s.note(Handled, "Messages "+which+" take the usual time again.", Nobody)
	} else {
		s.note(Handled, fmt.Sprintf("From now on, messages %s take %v s longer.", which, a.Length), Nobody)
	}
}

func (s *Sim) applyToMessage(a *Action) {
	r, _ := s.findMessage(*a)
	p := &s.queue.store[r]
	if s.seen != nil {
		s.seeMessage(p)
	}
	if a.Verb == DoDuplicate {
		if s.Settings().recovery {
			s.track(p, func(e *backlogEntry) { e.copies++ })
		}
		repeat := *p
		repeat.flags |= repeated
		s.launch(repeat, s.queue.key(r).rank)
		s.note(Repeated, "The network makes a second copy of the message to %v.", a.To)
		return
	}
	s.queue.remove(r)
	s.network.forgetArrivals()
	if a.Verb == DoDrop {
		s.lose(r, "The message to %v is lost.")
	} else {
		s.arrive(r, p)
	}
}

func (s *Sim) request(st *station, resource int, atomic bool) {
	if s.seen != nil {
		s.seeNode(st, resource)
		s.seen.Requested = true
	}
	use := &s.watch.resources[resource]
	if use.unserved++; use.unserved == 1 {
		use.patience = s.watch.patience
	}
	s.host.Request(&st.Site, resource, atomic)
}

func (s *Sim) elect(st *station) {
	s.watch.forgiveEffort()
	s.host.Elect(&st.Site)
}

func (s *Sim) change(setting *Setting, value Value) {
	s.note(Handled, fmt.Sprintf("From now on, %s is %v.", setting.Name, value), Nobody)
	before := s.Settings()
	s.host.c.settings = before.With(setting, value)
	s.retune()
	if before.recovery && !s.Settings().recovery {
		s.removeRecovery()
	}
	if t, random := backgroundSettings[setting]; random {
		for _, id := range s.ring {
			s.stopTimer(s.stations[id], 0, t)
			s.startBackground(s.stations[id])
		}
	}
}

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
