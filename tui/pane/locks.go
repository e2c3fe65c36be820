package pane

import (
	"conclave/engine"
	"conclave/tui/canvas"
)

// lockItems is the most nodes or requests that one cell lists.
const lockItems = 16

// Locks lists every node's lock and queue or, in an election, its coordinator and timer.
func Locks(c canvas.Canvas, s *Scene, scroll int) Extent {
	if s.Algorithm().Family() == engine.Election {
		return leaderTable(s).draw(c, scroll)
	}
	return lockTable(s).draw(c, scroll)
}

func lockTable(s *Scene) table {
	t, nodes, resources := s.Theme, s.Sim.Nodes(), len(s.Sim.Setup().Resources)
	hasQuorums, answers := s.Algorithm().Quorums != nil, "answers"
	if hasQuorums {
		answers = "quorum"
	}
	return table{
		columns: []column{
			{title: "node", need: 9},
			{title: "resource", need: 8},
			{title: "state", need: 3, least: len("waiting")},
			{title: "request", need: 1, keep: true},
			{title: answers, need: 2, least: 8},
			{title: "token", need: 6},
			{title: "lock", need: 6, least: len("(1,1)")},
			{title: "queue", need: 7, keep: s.Slot(nodes[0]).Arbiter},
		},
		length: len(nodes) * resources,
		row: func(i int) tableRow {
			v := s.Node(nodes[i/resources])
			slot := &v.Slots[i%resources]
			lock := requestLine(slot.Lock, t.Strong)
			if slot.Arbiter && lock == nil {
				lock = lineOf("free", t.Muted)
			}
			return s.nodeRow(v.ID,
				lineOf(s.resourceName(i%resources), t.Text),
				lineOf(slot.States[0], t.State(slot.States[0])),
				requestLine(slot.Request, t.Text),
				spaced(" ", standings(slot, lockItems, t)...),
				s.tokenLine(slot),
				lock,
				spaced(" ", requestItems(slot.Queue, lockItems, t)...))
		},
	}
}

func leaderTable(s *Scene) table {
	t, nodes := s.Theme, s.Sim.Nodes()
	return table{
		columns: []column{
			{title: "node", need: 9},
			{title: "state", need: 7, least: longestState(s.Algorithm())},
			{title: "leader", need: 8},
			{title: "timer", need: 6, keep: len(s.Algorithm().Timers) > 0},
			{title: "answers", need: 1},
		},
		length: len(nodes),
		row: func(i int) tableRow {
			v := s.Node(nodes[i])
			var running line
			if timer, runs := ownTimer(v); runs {
				running = lineOf(timer.Name+" ", t.Text).add(s.timeLeft(timer), t.Warning)
			}
			return s.nodeRow(v.ID, lineOf(v.State, t.State(v.State)), s.leaderLine(v), running,
				spaced(" ", standings(&v.Slots[0], lockItems, t)...))
		},
	}
}

// nodeRow returns a row of a table that starts with a node's id, and selects the node when clicked.
func (s *Scene) nodeRow(id engine.ID, cells ...line) tableRow {
	return tableRow{append([]line{lineOf(id.String(), s.Theme.Strong)}, cells...), nodeTarget(id), id == s.Selected}
}

// longestState returns the width of the longest name of a main state.
func longestState(a *engine.Algorithm) int {
	if a.Family() != engine.Election {
		return len(engine.Waiting.String())
	}
	longest := len(a.StateName(engine.Follower))
	for _, phase := range a.Phases {
		longest = max(longest, canvas.Width(phase))
	}
	return longest
}
