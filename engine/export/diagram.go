package export

import (
	"errors"
	"fmt"
	"slices"

	"conclave/engine"
	"conclave/engine/causality"
)

// maxDiagramItems is the most events and messages in a space-time diagram. Far fewer fit on a slide.
const maxDiagramItems = 20_000

// ErrTooLong is the refusal of a run that has more.
var ErrTooLong = errors.New("the run is too long for one diagram")

// diagram is a run as a space-time diagram, in columns and lanes rather than lengths. A column is a moment; a moment
// takes several if its events must be told apart.
type diagram struct {
	times   []engine.Time // of each column
	lanes   []*lane
	arrows  []*arrow
	remarks []remark

	byNode map[engine.ID]*lane
	flying map[sending]*arrow
	floor  int // the first column that the next event may take
	items  int
}

type lane struct {
	node   engine.ID
	row    int
	spans  []span
	dots   []dot
	latest int // the last column in use
}

// span is a state that lasts from a column to the next span.
type span struct {
	from  int
	state laneState
}

type laneState uint8

const (
	resting laneState = iota
	waiting
	inside
	electing
	leading
	paused
	down
)

// dot is an event.
type dot struct {
	column  int
	label   string
	crashed bool
}

type arrow struct {
	engine.Flight
	from, to int // columns; from is outside for one that was sent before the first step
	fate     fate
}

const outside = -1

type fate uint8

const (
	flying fate = iota
	received
	lost
	discarded
)

// remark is something about the whole run at a column: a caption, a change of conditions or a violation.
type remark struct {
	column    int
	text      string
	violation bool
}

func newDiagram(r *run) (*diagram, error) {
	d := &diagram{byNode: map[engine.ID]*lane{}, flying: map[sending]*arrow{}}
	for _, id := range r.start.Nodes() {
		d.addLane(id, span{outside, stateOf(r.start, id)})
	}
	flights, _ := r.start.InFlight(maxDiagramItems)
	d.launch(flights, outside)
	err := r.each(func(e *engine.Event) error {
		d.follow(e, r.Sim)
		if d.items += 1 + len(e.Sent); d.items > maxDiagramItems {
			return fmt.Errorf("%w, which holds %d events and messages and is full at step %d", ErrTooLong, maxDiagramItems, e.Step)
		}
		return nil
	})
	return d, err
}

func (d *diagram) addLane(id engine.ID, first span) {
	d.byNode[id] = &lane{node: id, row: len(d.lanes), spans: []span{first}, latest: outside}
	d.lanes = append(d.lanes, d.byNode[id])
}

func (d *diagram) follow(e *engine.Event, sim *engine.Sim) {
	if len(d.times) == 0 || d.times[len(d.times)-1] != e.Time {
		d.floor, d.times = len(d.times), append(d.times, e.Time)
	}
	column := d.floor
	if causality.Happens(e) || e.Outcome == engine.Discarded {
		column = d.place(e, sim)
	}
	if e.Received() {
		d.land(*e.Message, column, received)
	} else if e.Outcome == engine.Discarded {
		d.land(*e.Message, column, discarded)
	}
	for _, f := range e.Lost {
		d.land(f, column, lost)
	}
	d.launch(e.Sent, column)
	if text := e.Caption() + condition(e); text != "" {
		d.remarks = append(d.remarks, remark{len(d.times) - 1, text, false})
		d.floor = len(d.times) - 1
	}
	for _, v := range e.Violations {
		d.remarks = append(d.remarks, remark{column, fmt.Sprintf("Violation (%s): %s", v.Property, v.Text), true})
	}
}

// place gives an event the first column of its moment that comes after all that caused it.
func (d *diagram) place(e *engine.Event, sim *engine.Sim) int {
	if d.byNode[e.Node] == nil {
		d.addLane(e.Node, span{d.floor, resting})
	}
	l := d.byNode[e.Node]
	column := max(d.floor, l.latest+1)
	if e.Message != nil && d.flying[sendingOf(*e.Message)] != nil {
		column = max(column, d.flying[sendingOf(*e.Message)].from+1)
	}
	if column == len(d.times) {
		d.times = append(d.times, e.Time)
	}
	l.latest, l.dots = column, append(l.dots, dot{column, deed(e), e.Outcome == engine.Crashed})
	if len(e.Left) > 0 {
		// Whoever enters next must not seem to overlap with this one, and it may be this node again.
		l.spans, d.floor = append(l.spans, span{column, resting}), column
	}
	if state := stateOf(sim, e.Node); state != l.spans[len(l.spans)-1].state {
		l.spans = append(l.spans, span{column, state})
	}
	return column
}

func (d *diagram) launch(flights []engine.Flight, column int) {
	for _, f := range flights {
		a := &arrow{Flight: f, from: column}
		d.flying[sendingOf(f)], d.arrows = a, append(d.arrows, a)
	}
}

// land ends a message's arrow. A further copy of the message gets another arrow from the same event.
func (d *diagram) land(f engine.Flight, column int, end fate) {
	a := d.flying[sendingOf(f)]
	if a == nil {
		d.launch([]engine.Flight{f}, outside)
		a = d.flying[sendingOf(f)]
	} else if a.fate != flying {
		a = new(*a)
		d.arrows = append(d.arrows, a)
	}
	a.to, a.fate = max(column, a.from), end
}

func stateOf(sim *engine.Sim, id engine.ID) laneState {
	site, view := sim.Site(id), sim.Node(id)
	switch {
	case site.Down:
		return down
	case slices.ContainsFunc(view.Slots, func(s engine.SlotView) bool { return s.Phase == engine.Inside }):
		return inside
	case view.Paused:
		return paused
	case site.Leads():
		return leading
	case site.Electing():
		return electing
	}
	for resource := range site.Slots {
		if site.Unserved(resource) > 0 {
			return waiting
		}
	}
	return resting
}
