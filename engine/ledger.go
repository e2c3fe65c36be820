package engine

import (
	"slices"
)

// ledger keeps the counts that a Result is made from.
type ledger struct {
	sent                   []int64 // by Kind
	retransmissions, polls int64

	entries, elections, electionMessages int64
	waited, electionTime                 float64 // in ticks; a long overloaded run outgrows an int64

	detailed     bool
	entryList    []Entry
	electionList []ElectionRecord
}

func (l ledger) clone() ledger {
	l.sent, l.entryList, l.electionList = slices.Clone(l.sent), slices.Clone(l.entryList), slices.Clip(l.electionList)
	return l
}

func (l *ledger) total() (total int64) {
	for _, n := range l.sent {
		total += n
	}
	return total
}

// KeepDetail makes the Result list every entry and election. Call it before the first step.
func (s *Sim) KeepDetail() { s.ledger.detailed = true }

func (s *Sim) recordEntry(st *station, resource int, arrived Time) {
	l := &s.ledger
	l.entries++
	l.waited += float64(s.now - arrived)
	st.lastEntry = l.entries
	entry := Entry{Node: st.ID, Resource: s.setup.Resources[resource].Name, Requested: arrived, Entered: s.now}
	if l.detailed {
		st.entries[resource] = len(l.entryList)
		l.entryList = append(l.entryList, entry)
		s.limitDetail()
	}
	if s.seen != nil {
		s.seen.Entered = append(s.seen.Entered, entry)
	}
}

func (s *Sim) recordLeaving(st *station, resource int) {
	if s.ledger.detailed {
		s.ledger.entryList[st.entries[resource]].Left = new(s.now)
	}
	if s.seen != nil {
		s.seen.Left = append(s.seen.Left, s.setup.Resources[resource].Name)
	}
}

func (s *Sim) recordElection(record ElectionRecord) {
	l := &s.ledger
	l.elections++
	l.electionTime += float64(record.End - record.Start)
	l.electionMessages += record.Messages
	if l.detailed {
		l.electionList = append(l.electionList, record)
		s.limitDetail()
	}
	if s.seen != nil {
		s.seen.Election = new(record)
	}
}
