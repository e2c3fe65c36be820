package pane

import (
	"cmp"
	"slices"

	"conclave/engine"
	"conclave/tui/canvas"
)

// Timers lists the running timers, the next to expire first.
func Timers(c canvas.Canvas, s *Scene, scroll int) Extent {
	type nodeTimer struct {
		node *engine.NodeView
		*engine.TimerView
	}
	var timers []nodeTimer
	for _, id := range s.Sim.Nodes() {
		v := s.Node(id)
		for i := range v.Timers {
			timers = append(timers, nodeTimer{v, &v.Timers[i]})
		}
	}
	if len(timers) == 0 {
		return placeholder(c, "No timer is running.")
	}
	slices.SortStableFunc(timers, func(a, b nodeTimer) int { return cmp.Compare(a.Due, b.Due) })
	t := s.Theme
	return table{
		columns: []column{
			{title: "node", need: 9}, {title: "timer", need: 8}, {title: "resource", need: 4},
			{title: "left", need: 7, right: true, least: 5}, {need: 2}, {title: "due", need: 1, right: true}, {need: 3},
		},
		length: len(timers),
		row: func(i int) tableRow {
			timer := timers[i]
			var note line
			if timer.node.Paused {
				note = lineOf("paused", t.Paused)
			}
			return s.nodeRow(timer.node.ID, lineOf(timer.Name, t.Text), lineOf(s.resourceName(timer.Resource), t.Text),
				lineOf(s.timeLeft(*timer.TimerView), t.Strong), s.timerBar(*timer.TimerView, 10),
				lineOf(seconds(timer.Due), t.Muted), note)
		},
	}.draw(c, scroll)
}
