package engine

import "fmt"

// The limits that keep a run within a laptop's memory. A run that passes one fails, and says which.
var (
	maxWaiting = 20_000_000 // processes that wait at once
	maxDetail  = 2_000_000  // entries or elections that a Result lists
)

// exceed ends the run at one of its limits.
func (s *Sim) exceed(limit int, what, remedy string) {
	s.err = fmt.Errorf("at time %v more than %d %s, which is the limit: %s", s.now, limit, what, remedy)
	s.stop(Failed)
}

func (s *Sim) limitWaiting() {
	waiting := 0
	for i := range s.watch.resources {
		waiting += s.watch.resources[i].unserved
	}
	if waiting > maxWaiting {
		s.exceed(maxWaiting, "processes wait", "end the run sooner, or lighten the load")
	}
}

func (s *Sim) limitDetail() {
	if len(s.ledger.entryList)+len(s.ledger.electionList) > maxDetail {
		s.exceed(maxDetail, "entries or elections are listed", "end the run sooner, or ask for no detail")
	}
}
