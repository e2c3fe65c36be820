package engine

import "fmt"

// HandlerError is a panic in an algorithm's code.
type HandlerError struct {
	Algorithm string
	Node      ID
	Event     string // "step 12, at time 3, on REQUEST from 2"
	Cause     string
}

func (e *HandlerError) Error() string {
	return fmt.Sprintf("%s failed on node %v (%s): %s", e.Algorithm, e.Node, e.Event, e.Cause)
}

// NotDeterministic is the Cause for a handler that did two different things in the same state.
const NotDeterministic = "it is not deterministic: run twice on the same state, it did two different things. " +
	"A handler may depend only on its node, its context and its input"

// activity is the step in progress, kept cheaply in case its handler fails.
type activity struct {
	what activityKind
	code uint8 // a Kind or a Timer
	from ID
}

type activityKind uint8

const (
	starting activityKind = iota
	acting
	receiving
	expiring
)

// catch, deferred, turns a handler's panic into the end of the run.
func (s *Sim) catch() {
	cause := recover()
	if cause == nil {
		return
	}
	a := s.setup.Algorithm
	failure := &HandlerError{Algorithm: a.FullName(), Node: Nobody, Event: "at its start", Cause: fmt.Sprint(cause)}
	if s.current != nil {
		failure.Node = s.current.ID
	}
	when := fmt.Sprintf("step %d, at time %v, on ", s.Steps(), s.now)
	switch s.doing.what {
	case acting:
		failure.Event = when + fmt.Sprintf("%q", s.setup.Script[s.script.next-1])
	case receiving:
		failure.Event = when + fmt.Sprintf("%s from %v", a.MessageType(Kind(s.doing.code)).Name, s.doing.from)
	case expiring:
		failure.Event = when + "the timer " + a.TimerName(Timer(s.doing.code))
	case starting:
	}
	s.err = failure
	s.stop(Failed)
}
