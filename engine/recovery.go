package engine

import (
	"cmp"
	"iter"
	"slices"
)

// backlog is the recovery layer's record of one link: the messages on it that were lost, repeated or held back and
// have not been handled yet, oldest first. A healthy link has none, so it costs nothing.
type backlog struct {
	to      ID
	entries []backlogEntry
	missing int // how many entries need to be sent again
}

type backlogEntry struct {
	message  pending
	copies   int  // in flight
	heldBack bool // it has arrived, and waits for an older one
}

func (e *backlogEntry) isMissing() bool { return e.copies == 0 && !e.heldBack }

func cloneBacklog(links []backlog) []backlog {
	links = slices.Clone(links)
	for i := range links {
		links[i].entries = slices.Clone(links[i].entries)
	}
	return links
}

// backlogEntries yields every entry of every link.
func (s *Sim) backlogEntries() iter.Seq[*backlogEntry] {
	return func(yield func(*backlogEntry) bool) {
		for _, id := range s.ring {
			for _, link := range s.stations[id].backlog {
				for i := range link.entries {
					if !yield(&link.entries[i]) {
						return
					}
				}
			}
		}
	}
}

func (st *station) findBacklog(to ID) (position int, found bool) {
	return slices.BinarySearchFunc(st.backlog, to, func(b backlog, to ID) int { return cmp.Compare(b.to, to) })
}

func (b *backlog) find(serial int64) (position int, found bool) {
	return slices.BinarySearchFunc(b.entries, serial, func(e backlogEntry, serial int64) int {
		return cmp.Compare(e.message.serial, serial)
	})
}

// track changes the entry of a message in flight, first making one if it has none. It does nothing for a copy of a
// message that has been handled.
func (s *Sim) track(p *pending, change func(*backlogEntry)) {
	from, fresh := s.stations[p.from], p.flags&tracked == 0
	i, found := from.findBacklog(ID(p.to))
	if !found {
		if !fresh {
			return
		}
		from.backlog = slices.Insert(from.backlog, i, backlog{to: ID(p.to)})
	}
	link := &from.backlog[i]
	j, found := link.find(p.serial)
	if !found {
		if !fresh {
			return
		}
		link.entries = slices.Insert(link.entries, j, backlogEntry{message: *p, copies: 1})
	} else if fresh {
		link.entries[j].copies++
	}
	p.flags |= tracked
	change(&link.entries[j])
	if link.entries[j].isMissing() {
		link.missing++
	}
}

// markMissing notes the loss of one copy of a message.
func (s *Sim) markMissing(p pending) {
	if !s.Settings().recovery {
		return
	}
	from, missing := s.stations[p.from], false
	s.track(&p, func(e *backlogEntry) {
		e.copies--
		missing = e.isMissing()
	})
	if missing && s.reaches(from, s.stations[p.to]) {
		s.keepTimer(from, retransmitTimer, s.Settings().retransmit)
	}
}

// acceptInOrder reports whether an arriving message is handled now. It discards a repeat, and holds back one that
// follows a gap.
func (s *Sim) acceptInOrder(r ref, from *station) bool {
	p := &s.queue.store[r]
	i, troubled := from.findBacklog(ID(p.to))
	j, known := 0, false
	if troubled {
		j, known = from.backlog[i].find(p.serial)
	}
	switch {
	case p.flags&tracked != 0 && !known:
		s.note(Discarded, "%v has had this message before, and discards the repeat.", ID(s.retire(r).to))
		return false
	case j > 0 && s.Settings().fifo:
		s.track(p, func(e *backlogEntry) { e.copies, e.heldBack = e.copies-1, true })
		s.note(Held, "An older message on this link is missing, so %v holds this one back.", ID(s.retire(r).to))
		return false
	case known:
		s.settleEntry(from, i, j)
	}
	return true
}

// settleEntry forgets a handled message, and lets in the one that was held back behind it.
func (s *Sim) settleEntry(from *station, i, j int) {
	link := &from.backlog[i]
	if j == 0 {
		link.entries = link.entries[1:]
	} else {
		link.entries = slices.Delete(link.entries, j, j+1)
	}
	if len(link.entries) == 0 {
		from.backlog = slices.Delete(from.backlog, i, i+1)
	} else if next := &link.entries[0]; next.heldBack {
		s.letIn(next)
	}
}

func (s *Sim) letIn(e *backlogEntry) {
	e.copies, e.heldBack = e.copies+1, false
	p := e.message
	p.due, p.flags = s.now, tracked|arrived
	s.launch(p, rankResumedMessage+s.nextSerial())
}

// reviewRetransmissions runs each node's retransmit timer exactly while it has something to resend to a node in reach.
func (s *Sim) reviewRetransmissions() {
	for _, id := range s.ring {
		st := s.stations[id]
		if slices.ContainsFunc(st.backlog, func(b backlog) bool { return b.missing > 0 && s.reaches(st, s.stations[b.to]) }) {
			s.keepTimer(st, retransmitTimer, s.Settings().retransmit)
		} else {
			s.stopTimer(st, 0, retransmitTimer)
		}
	}
}

// retransmit sends again all of a node's missing messages whose receivers are in reach.
func (s *Sim) retransmit(from *station) {
	s.note(Handled, "%v sends again what its log shows as unacknowledged.", from.ID)
	for i := range from.backlog {
		link := &from.backlog[i]
		if link.missing == 0 || !s.reaches(from, s.stations[link.to]) {
			continue
		}
		link.missing = 0
		for j := range link.entries {
			if e := &link.entries[j]; e.isMissing() {
				e.copies++
				s.resend(e.message)
			}
		}
	}
}

// resend posts a message again. It keeps its serial, but takes its turn in the queue as a new one.
func (s *Sim) resend(old pending) {
	r := s.post(ID(old.to), old.message(), int(old.resource), old.stamp)
	s.queue.remove(r)
	p := &s.queue.store[r]
	rank := rankMessage + p.serial
	p.serial, p.flags = old.serial, tracked|resent
	s.queue.addRanked(r, rank)
	s.network.inFlight++
	s.ledger.retransmissions++
	if s.seen != nil {
		s.seen.Sent[len(s.seen.Sent)-1] = s.flight(p)
	}
}

// removeRecovery takes the layer away in the middle of a run: what is lost stays lost, and nothing is held back.
func (s *Sim) removeRecovery() {
	for e := range s.backlogEntries() {
		if e.heldBack {
			s.letIn(e)
		}
	}
	for _, id := range s.ring {
		s.stations[id].backlog = nil
	}
	for i := range s.queue.store {
		s.queue.store[i].flags &^= tracked
	}
	s.reviewRetransmissions()
}
