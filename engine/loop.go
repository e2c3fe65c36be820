package engine

import (
	"bytes"
	"fmt"
	"slices"
)

// loopStart is the state at a loop action.
type loopStart struct {
	action  Action
	state   []byte
	entries int64
	events  int
}

// closeLoop judges the lines after a loop action, once they have run.
func (s *Sim) closeLoop() {
	start := s.script.loop
	s.script.loop = nil
	stuck := s.unfinished()
	switch {
	case s.events == start.events:
		s.refuse(start.action, "nothing happens after it")
	case !bytes.Equal(start.state, s.fingerprint()):
		s.refuse(start.action, "the lines after it do not return to the same state")
	case len(stuck) == 0 && !s.election.open:
		s.refuse(start.action, "the lines after it repeat, but nobody is kept waiting")
	case s.ledger.entries > start.entries:
		stuck = slices.DeleteFunc(stuck, func(id ID) bool { return s.stations[id].lastEntry > start.entries })
		if len(stuck) == 0 {
			s.refuse(start.action, "the lines after it repeat, but every waiting node is served")
			return
		}
		s.violate(Violation{Starvation, s.now, stuck, fmt.Sprintf("Others enter for ever, but never %s.", InWords(stuck))})
		s.stop(Repeating)
	default:
		s.violate(Violation{Livelock, s.now, stuck, "The run is back where the loop began, so it can repeat for ever with no progress."})
		s.stop(Repeating)
	}
}
