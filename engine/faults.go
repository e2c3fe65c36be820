package engine

func (s *Sim) kill(st *station) {
	for resource := range st.Slots {
		s.watch.resources[resource].unserved -= st.Unserved(resource)
	}
	s.host.Crash(&st.Site)
	s.stopTimer(st, 0, suspectTimer)
	held := st.parked
	st.parked, st.paused = nil, false
	for _, r := range held {
		if p := &s.queue.store[r]; p.flags&isTimer != 0 {
			st.timers[p.resource].running[p.kind] = 0
			s.queue.release(r)
		} else {
			p.flags &^= parked
			s.lose(r, "")
		}
	}
	s.afterFault(st)
	switch {
	case s.host.family == Election:
		s.note(Crashed, "%v crashes, and forgets all but the list of members.", st.ID)
	case s.Settings().recovery:
		s.note(Crashed, "%v crashes. Only its log on stable storage survives.", st.ID)
	default:
		s.note(Crashed, "%v crashes. It keeps no log, so it forgets everything.", st.ID)
	}
}

func (s *Sim) revive(st *station) {
	if st.wiped {
		s.note(Restarted, "%v restarts with no memory of what it was doing.", st.ID)
	} else {
		s.note(Restarted, "%v restarts, and goes on from its log.", st.ID)
	}
	if s.Settings().recovery {
		for resource := range st.Slots {
			s.watch.resources[resource].unserved += st.Unserved(resource)
		}
	}
	s.host.Restart(&st.Site)
	s.afterFault(st)
}

func (s *Sim) afterFault(st *station) {
	s.watch.lastActive = s.now
	s.startBackground(st)
	if s.Settings().recovery {
		s.reviewRetransmissions()
	}
	s.watch.forgiveEffort()
}

func (s *Sim) join(id ID) {
	members := SetOf(s.ring...)
	members.Add(id)
	s.current = s.addStation(id, members)
	if s.seen != nil {
		s.seeNode(s.current, 0)
		s.seen.Before = []string{DownState}
	}
	s.note(Handled, "%v joins the group.", id)
	s.host.Join(&s.current.Site)
	s.startBackground(s.current)
}

func (s *Sim) resume(st *station) {
	for _, r := range st.parked {
		p := &s.queue.store[r]
		p.due = s.now
		p.flags &^= parked
		rank := rankResumedMessage
		if p.flags&isTimer != 0 {
			rank = rankResumedTimer
		}
		s.queue.addRanked(r, rank+s.nextSerial())
	}
	st.parked, st.paused = nil, false
}

// divide puts the nodes on the given sides. With none, it heals the network.
func (s *Sim) divide(sides [][]ID) {
	for _, id := range s.ring {
		s.stations[id].side = 0
	}
	for i, side := range sides {
		for _, id := range side {
			if s.Has(id) {
				s.stations[id].side = i + 1
			}
		}
	}
	s.network.partitioned = len(sides) > 0
	s.reviewRetransmissions()
}

func (s *Sim) slowLink(link Link, extra Time) {
	if s.network.links == nil {
		s.network.links = map[Link]Time{}
	}
	if s.network.links[link] = extra; extra == 0 {
		delete(s.network.links, link)
	}
}

// faults names a crash that is in force, and something else that holds messages up. Each is "" if there is none.
func (s *Sim) faults() (crash, hindrance string) {
	if down := s.nodesWhere(func(st *station) bool { return st.Down }); len(down) > 0 {
		crash = down[0].String() + " is down"
	}
	switch paused := s.nodesWhere(func(st *station) bool { return st.paused }); {
	case s.Settings().loss > 0:
		hindrance = "the network loses messages"
	case s.network.partitioned:
		hindrance = "the network is split"
	case len(paused) > 0:
		hindrance = paused[0].String() + " is paused"
	}
	return crash, hindrance
}
