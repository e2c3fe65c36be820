package engine

import (
	"fmt"
)

// forgiveEffort starts the count towards a livelock afresh, after something from outside.
func (w *watch) forgiveEffort() {
	for i := range w.resources {
		w.resources[i].patience = w.patience
	}
}

// tire counts one of the algorithm's own events towards a livelock, and reports whether patience has run out.
func (r *resourceWatch) tire() bool {
	r.patience--
	return r.patience <= 0
}

func (s *Sim) judgeEffort(use *resourceWatch) {
	use.patience = s.watch.patience
	if !s.election.open && (use.unserved == 0 || use.inside > 0) {
		return
	}
	crash, hindrance := s.faults()
	// An election should end in spite of a crash, unless a restart is still to come.
	excused := hindrance != "" || crash != "" && (s.host.family != Election || !s.scriptDone() || s.Settings().mttr > 0)
	// With no delay, time can stand still, and then the end of the fault never comes.
	frozen := s.now < use.excusedBefore
	if use.excusedBefore = s.now + 1; !excused || frozen {
		what := "no waiting node has entered"
		if s.election.open {
			what = "the election has not ended"
		}
		s.violate(Violation{Livelock, s.now, s.unfinished(), fmt.Sprintf("%d events have passed, and %s.", s.watch.patience, what)})
		s.stop(Repeating)
	} else if s.scriptDone() && s.setup.Until == Never && !s.Settings().Endless() {
		s.stop(Hindered)
	}
}
