package pane

import (
	"cmp"
	"slices"

	"conclave/engine"
	"conclave/themes"
	"conclave/tui/canvas"
)

// lockItems is the most nodes or requests that one cell lists.
const lockItems = 16

// Locks lists every node's lock and queue or, in an election, its coordinator and timer.
func Locks(c canvas.Canvas, s *Scene, scroll int) Extent { return nodeTable(s).draw(c, scroll) }

// BusiestLocks is Locks for a place that does not scroll: where not all nodes fit, the calmest are left out.
func BusiestLocks(c canvas.Canvas, s *Scene, _ int) Extent {
	whole, nodes := nodeTable(s), s.Sim.Nodes()
	room, each := c.H-2, whole.length/len(nodes) // less the header and the count of the rest
	if whole.length < c.H || room < 1 {
		return whole.draw(c, 0)
	}
	rows, stirs := make([]int, whole.length), make([]int, whole.length)
	for i := range rows {
		if rows[i], stirs[i] = i, 2*stir(s.Node(nodes[i/each]), i%each); nodes[i/each] == s.Selected {
			stirs[i]++ // first among its equals
		}
	}
	slices.SortStableFunc(rows, func(i, j int) int { return cmp.Compare(stirs[j], stirs[i]) })
	slices.Sort(rows[:room])
	table{whole.columns, room, func(i int) tableRow { return whole.row(rows[i]) }}.draw(c, 0)
	c.Spans(0, c.H-1, moreItems(whole.length-room, s.Theme)...)
	return Extent{}
}

// stir ranks how much there is to see of a node and one of its resources.
func stir(v *engine.NodeView, resource int) int {
	switch slot := &v.Slots[resource]; {
	case cardStandsOut(v) || v.Down || slot.Token:
		return 4
	case stateGlyph(slot.States[0]) == themes.Busy:
		return 3
	case len(slot.Queue) > 0:
		return 2
	case slot.Lock != engine.NoRequest:
		return 1
	}
	return 0
}

func nodeTable(s *Scene) table {
	if s.Algorithm().Family() == engine.Election {
		return leaderTable(s)
	}
	return lockTable(s)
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
