package tui

import (
	"conclave/engine"
	"conclave/tui/pane"
)

// view is one of the tabs that a pane can show.
type view struct {
	command    Command
	tab        string
	draw       pane.Pane
	home       slot
	large      bool // on a small screen it takes the network's place
	edgeToEdge bool // it needs no margin inside its frame
	width      int  // the columns that it would like at the side
	suits      func(*engine.Setup) bool
}

// allViews returns the views in the order of their tabs. A pane rests on the first of its own.
func allViews() []view {
	hasQuorums := func(s *engine.Setup) bool { return s.Quorums != nil }
	return []view{
		{command: ShowNetwork, tab: "Network", draw: pane.Network, edgeToEdge: true, home: mainSlot},
		{command: ShowNode, tab: "Node", draw: pane.Node, home: nodeSlot},
		{command: ShowLog, tab: "Log", draw: pane.Log, home: logSlot},
		{command: ShowSpaceTime, tab: "Space-time", draw: pane.SpaceTime, edgeToEdge: true, home: logSlot, large: true},
		{command: ShowLocks, tab: "Locks", draw: pane.Locks, home: tableSlot},
		{command: ShowTimers, tab: "Timers", draw: pane.Timers, home: tableSlot},
		{command: ShowCode, tab: "Code", draw: pane.Pseudocode, home: nodeSlot, width: 54},
		{command: ShowChart, tab: "Chart", draw: pane.Statechart, edgeToEdge: true, home: nodeSlot, large: true, width: 64},
		{command: ShowStorage, tab: "Storage", draw: pane.Internals, home: nodeSlot, large: true, width: 64},
		{command: ShowFlights, tab: "In flight", draw: pane.InFlight, home: trafficSlot},
		{command: ShowCosts, tab: "Costs", draw: pane.Counts, home: trafficSlot},
		{command: ShowResults, tab: "Results", draw: pane.Results, home: logSlot, large: true},
		{command: ShowQuorums, tab: "Quorums", draw: pane.Quorums, home: mainSlot, suits: hasQuorums},
		{command: ShowWall, tab: "All charts", draw: pane.Wall, edgeToEdge: true, home: mainSlot},
	}
}

func (v *view) fits(setup *engine.Setup) bool { return v.suits == nil || v.suits(setup) }

func (m *Model) tabName(v *viewState) string {
	switch {
	case v.command == ShowNode:
		return "Node " + m.node.String()
	case v.command == ShowLocks && m.algorithm().Family() == engine.Election:
		return "Leaders"
	case v.command == ShowLog && m.filter.text != "":
		return "Log /" + m.filter.text
	}
	return v.tab
}

// scene returns what the panes draw. It is made anew only when the run or the cursor has changed, so that what it has
// fetched serves every frame until then.
func (m *Model) scene() *pane.Scene {
	sim := m.line.Sim()
	if at := m.moment(); m.seen == nil || m.seenAt != at {
		m.seenAt, m.seen = at, &pane.Scene{
			Sim: sim, Last: m.line.Last(), Results: m.line.Results(), Vector: m.line.Vector, Memory: &m.memory, Resource: m.resource,
			Events: func(from, to int) []*engine.Event { return m.line.Events(from+1, to) },
		}
	}
	s := m.seen
	s.Time, s.Lag, s.Theme, s.ShowVectors = m.shownTime(), m.glide.lag(), m.theme, m.vectors
	s.Selected, s.Second, s.HasSecond = m.node, m.previous, m.previous != engine.Nobody
	s.Flight, s.Step = m.flight, m.event
	if r := m.round(); r != nil && !r.revealed && m.flight == nil {
		s.Flight = r.Message
	}
	s.Filter, s.Matches = m.filter.text, m.filter.matchesIn(m.line)
	return s
}

// moment tells one scene from another.
type moment struct {
	sim            *engine.Sim
	setup          *engine.Setup
	step, resource int
}

func (m *Model) moment() moment {
	sim := m.line.Sim()
	return moment{sim, sim.Setup(), sim.Steps(), m.resource}
}
