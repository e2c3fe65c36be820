package engine

import (
	"fmt"
	"slices"
	"strings"
)

// Event is the record of one step.
type Event struct {
	Step int // counting from 1
	Time Time

	// What caused it. An action that delivers, drops or repeats a message, or fires a timer, sets two of these.
	Action  *Action
	Message *Flight
	Timer   string

	Node     ID // where it happened, or Nobody
	Resource int
	Outcome  Outcome
	Clock    uint64   // the node's logical clock afterwards
	Before   []string // the node's state in each region of its chart, the main one first
	After    []string

	Note    string   // the engine's own sentence
	Firings []Firing // the rules that fired, in order
	Notice  *Notice  // an action changed nothing

	Sent          []Flight
	Lost          []Flight
	Requested     bool // a new process arrived
	Entered       []Entry
	Left          []string // the resources whose critical section a process left
	ElectionBegan bool
	Election      *ElectionRecord // the one that this step ended
	Violations    []Violation
}

// Outcome is what became of a step's cause.
type Outcome uint8

// The outcomes.
const (
	Handled   Outcome = iota
	Lost              // the message never reached a handler
	Held              // it waits at a paused node or behind a gap, and will come again as another step
	Discarded         // it was a repeat
	Repeated          // the network copied it; both are still in flight
	Crashed
	Restarted
)

func (o Outcome) String() string {
	return [...]string{"handled", "lost", "held", "discarded", "repeated", "crashed", "restarted"}[o]
}

// Flight is a message between two nodes.
type Flight struct {
	Serial    int64 // names it from its sending to its arrival; copies share it
	From, To  ID
	Type      string
	Role      Role
	Detail    string // its content in words: "(1,2)"
	About     Request
	Resource  int
	Stamp     uint64
	Sent, Due Time
	Resent    bool
	Repeat    bool
	Arrived   bool // it has reached its receiver, and waits there
}

// Label returns the type and the content: "REQUEST (1,2)".
func (f Flight) Label() string { return strings.TrimSpace(f.Type + " " + f.Detail) }

// Caption returns the text of a say action, or "".
func (e *Event) Caption() string {
	if e.Action != nil && e.Action.IsCaption() {
		return e.Action.Text
	}
	return ""
}

// Received reports whether a node took the step's message in.
func (e *Event) Received() bool { return e.Message != nil && e.Outcome == Handled }

// Headline says in a few words what caused the step: "4 <- 1 REQUEST (1,1)", "2 timer hold", "kill 3".
func (e *Event) Headline() string {
	switch {
	case e.Message != nil && (e.Action == nil || e.Action.Verb == DoDeliver):
		return e.Message.To.String() + " <- " + e.Message.From.String() + " " + e.Message.Label()
	case e.Timer != "":
		return fmt.Sprintf("%v timer %s", e.Node, e.Timer)
	case e.Action.IsCaption():
		return string(DoSay)
	default:
		untimed := *e.Action
		untimed.Timed = false
		return untimed.String()
	}
}

// Narration says in sentences why the step did what it did. It leaves out a caption and violations.
func (e *Event) Narration() string {
	sentences := []string{e.Note}
	for _, firing := range e.Firings {
		sentences = append(sentences, firing.Text)
	}
	if e.Notice != nil {
		sentences = append(sentences, fmt.Sprintf("%q changes nothing: %s.", e.Notice.Action.Verb, e.Notice.Reason))
	}
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
}

// Observe takes one step and returns its record, or nil when the run is over.
func (s *Sim) Observe() *Event {
	e := &Event{Node: Nobody}
	s.seen, s.host.c.narrator = e, func(f Firing) { e.Firings = append(e.Firings, f) }
	defer func() { s.seen, s.host.c.narrator = nil, nil }()
	defer s.catch()
	before := s.Steps()
	stalledBefore := s.stalled()
	if s.advance(1); s.Steps() == before {
		return nil
	}
	e.Step, e.Time = s.Steps(), s.now
	if e.Node != Nobody {
		st := s.stations[e.Node]
		e.Clock, e.After = st.Clock, s.states(st, e.Resource)
	}
	if s.stalled()&^stalledBefore != 0 {
		if v := s.standstill(); v != nil {
			e.Violations = append(e.Violations, *v)
		}
	}
	return e
}

// note gives the step being observed its outcome and a sentence, in which %v stands for a node if one is given.
func (s *Sim) note(outcome Outcome, sentence string, node ID) {
	if s.seen == nil {
		return
	}
	if node != Nobody {
		sentence = fmt.Sprintf(sentence, node)
	}
	s.seen.Outcome, s.seen.Note = outcome, sentence
}

func (s *Sim) seeNode(st *station, resource int) {
	s.seen.Node, s.seen.Resource, s.seen.Before = st.ID, resource, s.states(st, resource)
}

func (s *Sim) seeMessage(p *pending) {
	s.seeNode(s.stations[p.to], int(p.resource))
	s.seen.Message = new(s.flight(p))
}

func (s *Sim) seeTimer(st *station, resource int, t Timer) {
	s.seeNode(st, resource)
	s.seen.Timer = s.setup.Algorithm.TimerName(t)
}

func (s *Sim) flight(p *pending) Flight {
	m := p.message()
	kind := s.setup.Algorithm.MessageType(m.Kind)
	return Flight{
		Serial: p.serial, From: m.From, To: ID(p.to), Type: kind.Name, Role: kind.Role,
		Detail: s.setup.Algorithm.detail(m), About: m.About, Resource: int(p.resource), Stamp: p.stamp,
		Sent: p.since, Due: p.due,
		Resent: p.flags&resent != 0, Repeat: p.flags&repeated != 0, Arrived: p.flags&arrived != 0,
	}
}
