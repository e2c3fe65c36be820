package engine

import "fmt"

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
