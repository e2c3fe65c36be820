package pane

import (
	"slices"

	"conclave/engine"
	"conclave/engine/causality"
	"conclave/themes"
	"conclave/tui/canvas"
)

// lifeline is what a node's line shows between two of its events.
type lifeline struct {
	absent, down, paused bool
	inside               int // resources
	state                string
}

func (d *diagram) lifelineNow(id engine.ID) lifeline {
	v := d.Node(id)
	l := lifeline{down: v.Down, paused: v.Paused, state: d.Slot(id).States[0]}
	for resource := range v.Slots {
		if d.Sim.Site(id).Inside(resource) {
			l.inside++
		}
	}
	return l
}

// before undoes the step at a position. The present is known exactly, so lines are worked out backwards from it.
func (d *diagram) before(l lifeline, i int) lifeline {
	e := d.events[i]
	l.inside += len(e.Left) - len(e.Entered)
	if len(e.Before) > 0 && (e.Resource == d.resource() || e.Outcome == engine.Crashed) {
		l.state = e.Before[0]
	}
	switch {
	case e.Outcome == engine.Crashed:
		l.down, l.paused = false, wasPaused(d.events[:i], e.Node)
	case e.Outcome == engine.Restarted:
		l.down = true
	case e.Action == nil:
	case e.Action.Verb == engine.DoPause, e.Action.Verb == engine.DoResume:
		l.paused = e.Action.Verb == engine.DoResume
	case e.Action.Verb == engine.DoJoin:
		l.absent = true
	}
	return l
}

// wasPaused reports whether a node's latest event was its pausing: a paused node has no other.
func wasPaused(events []*engine.Event, id engine.ID) bool {
	for _, e := range slices.Backward(events) {
		if e.Node == id && causality.Happens(e) {
			return e.Action != nil && e.Action.Verb == engine.DoPause
		}
	}
	return false
}

// look returns how a line is drawn. Its ASCII forms are its own, because they must all differ.
func (l lifeline) look(t *themes.Theme) (glyph rune, style themes.Style) {
	either := func(glyph, ascii rune) rune {
		if t.ASCII {
			return ascii
		}
		return glyph
	}
	switch {
	case l.absent:
		return ' ', t.Faint
	case l.down:
		return either('░', '.'), t.Down
	case l.inside > 0:
		return either('█', '#'), t.Good
	case l.paused:
		return either('▒', ':'), t.Paused
	}
	switch l.state {
	case engine.Idle.String(), engine.Inside.String(), engine.DownState, "follower":
		return '─', t.Faint
	case "leader":
		return either('═', '='), t.Leader
	}
	return either('╌', '~'), t.Waiting
}

func (d *diagram) drawLifelines() {
	lines, ends := make([]lifeline, d.shown), slices.Repeat([]int{d.body.W}, d.shown)
	stretch := func(row, start int) {
		glyph, style := lines[row].look(d.Theme)
		y, present := d.top+row*d.spacing, d.present()
		d.body.Fill(canvas.Rect{X: start, Y: y, W: min(ends[row], present+d.hop) - start, H: 1}, glyph, style)
		if ends[row] > present+d.hop && !d.Theme.ASCII {
			d.body.Fill(canvas.Rect{X: present + d.hop, Y: y, W: d.body.W, H: 1}, '·', d.Theme.Faint)
		}
		ends[row] = start
	}
	for row := range lines {
		lines[row] = d.lifelineNow(d.nodes[d.firstNode+row])
	}
	for i := len(d.events) - 1; i >= d.from; i-- {
		e := d.events[i]
		if row := d.positions[e.Node] - d.firstNode; causality.Happens(e) && row >= 0 && row < d.shown && ends[row] > 0 {
			if i < d.to {
				stretch(row, d.x(i))
			}
			lines[row] = d.before(lines[row], i)
		}
	}
	for row := range lines {
		stretch(row, min(ends[row], 0))
	}
}

func (d *diagram) lifelineLegend() (items []line) {
	key := func(l lifeline, meaning string) {
		glyph, style := l.look(d.Theme)
		items = append(items, lineOf(string([]rune{glyph, glyph, ' '}), style).add(meaning, d.Theme.Muted))
	}
	if d.Algorithm().Family() == engine.Election {
		key(lifeline{state: "leader"}, "leads")
		key(lifeline{state: "electing"}, "in an election")
	} else {
		key(lifeline{inside: 1}, "inside")
		key(lifeline{state: "waiting"}, "waiting")
	}
	key(lifeline{down: true}, "down")
	key(lifeline{paused: true}, "paused")
	return items
}
