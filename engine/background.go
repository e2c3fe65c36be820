package engine

// startBackground makes a node's load, fault and poll timers run if their settings and the node's state call for
// them, and stops them if not.
func (s *Sim) startBackground(st *station) {
	settings := s.Settings()
	s.keepRandom(st, arrivalTimer, &st.load, settings.arrival, true)
	s.keepRandom(st, thinkTimer, &st.load, settings.think, !st.Down && (st.runs(thinkTimer) || st.isIdle()))
	s.keepRandom(st, crashTimer, &st.faults, settings.mttf, !st.Down)
	s.keepRandom(st, repairTimer, &st.faults, settings.mttr, st.Down)
	s.keepPolling(st)
}

// keepRandom runs a timer of random length while it is wanted and its mean is set.
func (s *Sim) keepRandom(st *station, t Timer, chance *stream, mean Time, wanted bool) {
	if mean == 0 || !wanted {
		s.stopTimer(st, 0, t)
	} else if !st.runs(t) {
		s.startTimer(st, 0, t, max(chance.exponential(mean), 1))
	}
}

func (st *station) isIdle() bool {
	for resource := range st.Slots {
		if st.Slots[resource].Phase != Idle || st.Unserved(resource) > 0 {
			return false
		}
	}
	return true
}

func (s *Sim) keepPolling(st *station) {
	s.keepRandom(st, pollTimer, &st.polls, s.Settings().poll, !st.Down && st.State == Follower)
}

// backgroundSettings gives the setting that each random timer is drawn from.
var backgroundSettings = map[*Setting]Timer{
	ArrivalSetting: arrivalTimer, ThinkSetting: thinkTimer, MTTFSetting: crashTimer, MTTRSetting: repairTimer,
	PollSetting: pollTimer,
}

func (s *Sim) runBackground(st *station, t Timer) {
	switch t {
	case crashTimer:
		s.keepDeadlock()
		s.kill(st)
	case repairTimer:
		s.revive(st)
	case pollTimer:
		s.poll(st)
	case suspectTimer:
		s.note(Handled, "%v has had no answer to its poll, and gives its coordinator up.", st.ID)
		s.elect(st)
	default:
		s.newProcess(st, t)
	}
}

func (s *Sim) newProcess(st *station, t Timer) {
	resource := 0
	if len(st.Slots) > 1 {
		resource = int(st.load.below(int64(len(st.Slots))))
	}
	if t == arrivalTimer {
		s.keepRandom(st, t, &st.load, s.Settings().arrival, true)
	}
	if st.Down {
		s.note(Handled, "A new process finds %v down, and is lost.", st.ID)
		return
	}
	s.request(st, resource, false)
	s.limitWaiting()
}

func (s *Sim) poll(st *station) {
	s.keepPolling(st)
	if st.Leader == Nobody {
		s.note(Handled, "%v knows of no coordinator to poll.", st.ID)
		s.elect(st)
		return
	}
	s.note(Handled, "%v asks whether its coordinator is still there.", st.ID)
	s.sendPoll(st, st.Leader, pollKind)
	s.keepTimer(st, suspectTimer, s.Settings().suspect)
}

func (s *Sim) sendPoll(from *station, to ID, kind Kind) {
	s.ledger.polls++
	s.post(to, Message{Kind: kind, From: from.ID}, 0, 0)
}

func (s *Sim) receivePoll(st *station, m Message) {
	st.Members.Add(m.From)
	switch {
	case m.Kind == aliveKind && m.From == st.Leader:
		s.note(Handled, "%v hears that its coordinator is still there.", st.ID)
		s.stopTimer(st, 0, suspectTimer)
	case m.Kind == aliveKind:
		s.note(Handled, "%v no longer follows the sender, and ignores the answer.", st.ID)
	case st.State == Follower:
		s.note(Handled, "%v is a follower itself, so it does not answer.", st.ID)
	default:
		s.note(Handled, "%v answers that it is there.", st.ID)
		s.sendPoll(st, m.From, aliveKind)
	}
}
