package engine

import "slices"

func (s *Sim) startTimer(st *station, resource int, t Timer, length Time) {
	s.stopTimer(st, resource, t)
	r, p := s.queue.allocate()
	*p = pending{
		due: s.now + min(length, Never), since: s.now, serial: s.nextSerial(),
		to: uint16(st.ID), kind: uint8(t), resource: uint8(resource), flags: isTimer,
	}
	s.queue.addRanked(r, rankTimer+s.serial)
	st.timers[resource].running[t] = r
}

// keepTimer starts one of the engine's node-wide timers, unless it runs already.
func (s *Sim) keepTimer(st *station, t Timer, length Time) {
	if !st.runs(t) {
		s.startTimer(st, 0, t, length)
	}
}

func (st *station) runs(t Timer) bool { return st.timers[0].running[t] != 0 }

func (s *Sim) stopTimer(st *station, resource int, t Timer) {
	r := st.timers[resource].running[t]
	if r == 0 {
		return
	}
	st.timers[resource].running[t] = 0
	if s.queue.store[r].flags&parked != 0 {
		st.parked = slices.DeleteFunc(st.parked, func(other ref) bool { return other == r })
	} else {
		s.queue.remove(r)
	}
	s.queue.release(r)
}

// expire runs a timer that has left the queue.
func (s *Sim) expire(r ref) {
	p := &s.queue.store[r]
	st, resource, t := s.visit(ID(p.to)), int(p.resource), Timer(p.kind)
	if s.seen != nil {
		s.seeTimer(st, resource, t)
	}
	// A crash comes from outside, so a pause does not put it off.
	if st.paused && t != crashTimer {
		s.park(r, st)
		return
	}
	st.timers[resource].running[t] = 0
	s.queue.release(r)
	s.doing = activity{what: expiring, code: uint8(t)}
	switch {
	case t.background():
		s.runBackground(st, t)
	case t == retransmitTimer:
		s.retransmit(st)
	default:
		if t != GroupTimer || st.Slots[resource].Phase == Idle {
			s.watch.lastActive = s.now
		}
		s.host.Expire(&st.Site, resource, t)
	}
	if use := &s.watch.resources[resource]; (t < MaxTimers || t == retransmitTimer) && use.tire() {
		s.judgeEffort(use)
	}
}
