// Package pane holds the views of a run. Each is a function that draws a Scene into a canvas of any size.
package pane

import (
	"conclave/engine"
	"conclave/engine/causality"
	"conclave/engine/results"
	"conclave/themes"
	"conclave/tui/canvas"
)

// Pane draws the inside of a frame. Scroll is how far the user has moved it from its resting place; a pane treats too
// large a value as the largest.
type Pane func(c canvas.Canvas, s *Scene, scroll int) Extent

// Extent is what a pane reports of its content. The zero value means that it always fits.
type Extent struct {
	Height  int  // in rows; scroll is of use from 0 to Height less the canvas's height
	FromEnd bool // it rests at its end, as a log does, so scrolling up raises scroll
}

// The kinds of click target that panes mark.
const (
	NodeTarget   = "node"   // the value is an engine.ID
	FlightTarget = "flight" // the value is an index into Scene.Flights
	StepTarget   = "step"   // the value is an Event.Step
)

// maxFlights is the most messages that a scene lists.
const maxFlights = 512

// Scene is one moment of a run, as the user sees it. It remembers what it fetches, so make a new one when the cursor
// moves.
type Scene struct {
	Sim   *engine.Sim   // at the cursor
	Last  *engine.Event // the step that led here; nil before the first
	Time  engine.Time   // the displayed time: Sim.Now(), or later while messages glide
	Lag   engine.Time   // how far behind that time the messages are drawn, as they catch up with a step
	Theme *themes.Theme

	// Events returns the steps after the first from, up to and including step to: history[from:to].
	Events func(from, to int) []*engine.Event

	Selected engine.ID      // or engine.Nobody
	Resource int            // the one that panes show where they can show only one
	Flight   *engine.Flight // the selected message, or nil
	Step     int            // the selected event, or 0

	Second    engine.ID // the node whose quorum is compared with the selected one's, if HasSecond
	HasSecond bool

	Results     *results.Log                    // at the cursor
	Vector      func(step int) causality.Vector // nil, or a nil result, if the clock is not known
	ShowVectors bool                            // rather than Lamport's clocks

	Filter  string          // if not empty, the log shows Matches alone
	Matches []*engine.Event // oldest first

	Memory *Memory // keep one from frame to frame; nil is only slower

	step *fetched
}

// Memory holds what is too costly to work out for each frame. The zero value is ready for use.
type Memory struct {
	setup   *engine.Setup
	quorums engine.QuorumProperties
	step    *fetched
}

// fetched is what has been asked of a run at one step. A setup and a count of steps decide all of it, so it serves
// every frame in which messages glide towards the next.
type fetched struct {
	setup *engine.Setup
	steps int

	nodes      map[engine.ID]*engine.NodeView
	flights    []engine.Flight
	inFlight   int
	hasFlights bool
	diagnosis  *engine.Diagnosis
}

func (s *Scene) memory() *Memory {
	if s.Memory == nil {
		s.Memory = new(Memory)
	}
	return s.Memory
}

func (s *Scene) fetched() *fetched {
	if s.step == nil {
		m, setup, steps := s.memory(), s.Sim.Setup(), s.Sim.Steps()
		if m.step == nil || m.step.setup != setup || m.step.steps != steps {
			m.step = &fetched{setup: setup, steps: steps, nodes: map[engine.ID]*engine.NodeView{}}
		}
		s.step = m.step
	}
	return s.step
}

// Algorithm returns the algorithm that runs.
func (s *Scene) Algorithm() *engine.Algorithm { return s.Sim.Setup().Algorithm }

// Now returns the displayed time.
func (s *Scene) Now() engine.Time { return max(s.Time, s.Sim.Now()) }

// flown returns how much of its way a message has come, if it gets there at some time.
func (s *Scene) flown(f *engine.Flight, due engine.Time) float64 {
	return progress(f.Sent, due, s.Now()-s.Lag)
}

// Node returns the view of a node that the run has. Do not change it.
func (s *Scene) Node(id engine.ID) *engine.NodeView {
	nodes := s.fetched().nodes
	view := nodes[id]
	if view == nil {
		view = new(s.Sim.Node(id))
		nodes[id] = view
	}
	return view
}

// Slot returns a node's instance of the algorithm for the scene's resource.
func (s *Scene) Slot(id engine.ID) *engine.SlotView {
	return &s.Node(id).Slots[s.resource()]
}

func (s *Scene) resource() int { return min(max(s.Resource, 0), len(s.Sim.Setup().Resources)-1) }

// Flights returns the first maxFlights messages in their order of arrival, and how many there are in all.
func (s *Scene) Flights() (flights []engine.Flight, total int) {
	f := s.fetched()
	if !f.hasFlights {
		f.flights, f.inFlight = s.Sim.InFlight(maxFlights)
		f.hasFlights = true
	}
	return f.flights, f.inFlight
}

// IsSelected reports whether a message is the selected one.
func (s *Scene) IsSelected(f *engine.Flight) bool {
	return s.Flight != nil && s.Flight.Serial == f.Serial && s.Flight.To == f.To && s.Flight.Repeat == f.Repeat
}

// Diagnosis says why nodes cannot go on, if nothing moves.
func (s *Scene) Diagnosis() *engine.Diagnosis {
	f := s.fetched()
	if f.diagnosis == nil {
		f.diagnosis = new(s.Sim.Diagnose())
	}
	return f.diagnosis
}

// Quorums returns the properties of the run's quorums. With no quorums, all hold.
func (s *Scene) Quorums() engine.QuorumProperties {
	m := s.memory()
	if setup := s.Sim.Setup(); m.setup != setup {
		m.setup, m.quorums = setup, engine.CheckQuorums(setup.Quorums)
	}
	return m.quorums
}

func nodeTarget(id engine.ID) canvas.Target { return canvas.Target{Kind: NodeTarget, Value: int(id)} }
