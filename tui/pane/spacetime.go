package pane

import (
	"fmt"
	"slices"
	"strconv"

	"conclave/engine"
	"conclave/engine/causality"
	"conclave/themes"
	"conclave/tui/canvas"
)

// SpaceTime shows a line for each node, with time running to the right and an arrow for each message. Scroll counts
// steps back from the cursor. If Scene.Step is an event, it shows what came before it, after it and concurrently.
func SpaceTime(c canvas.Canvas, s *Scene, scroll int) Extent {
	reach := min(max(s.Sim.Steps()-1, 0), spaceReach)
	extent := Extent{Height: c.H + reach, FromEnd: true}
	if c.H == 0 {
		return extent
	}
	scroll = min(max(scroll, 0), reach)
	d := diagram{Scene: s, nodes: s.Sim.Nodes()}
	d.gutter = len(slices.Max(d.nodes).String()) + 2
	top, bottom := min(c.H/3, 1), 0
	if c.H >= len(d.nodes)+2 || c.H >= 10 || s.Step > 0 && c.H >= 5 {
		bottom = 1
	}
	d.body = c.Sub(canvas.Rect{X: d.gutter, Y: top, W: c.W - d.gutter, H: c.H - top - bottom})
	history := readHistory(s, scroll)
	d.placeNodes(history)
	d.placeSteps(history, scroll)

	d.drawAxis(c.Sub(canvas.Rect{X: d.gutter, W: d.body.W, H: top}))
	c.Sub(canvas.Rect{W: d.gutter, H: top}).Right(0, "t ", s.Theme.Muted)
	d.drawNames(c.Sub(canvas.Rect{Y: top, W: d.gutter, H: d.body.H}))
	messages := d.messages()
	d.drawLifelines()
	d.drawMessages(messages)
	d.drawEvents()
	d.drawFooter(c.Sub(canvas.Rect{Y: c.H - bottom, W: c.W, H: bottom}))
	return extent
}

// diagram is one frame of the space-time diagram.
type diagram struct {
	*Scene
	spacePlan
	body      canvas.Canvas
	nodes     []engine.ID
	positions map[engine.ID]int
	gutter    int

	firstNode, shown int // the nodes in sight
	top, spacing     int // in rows
	hop, shift       int // in columns
}

// placeNodes spreads the nodes over the height. If they do not fit, the one that matters most is kept in sight.
func (d *diagram) placeNodes(h spaceHistory) {
	const widest = 7
	d.positions = make(map[engine.ID]int, len(d.nodes))
	for i, id := range d.nodes {
		d.positions[id] = i
	}
	d.shown = min(len(d.nodes), d.body.H)
	d.spacing = min(max((d.body.H-1)/max(d.shown-1, 1), 1), widest)
	d.top = (d.body.H - 1 - (d.shown-1)*d.spacing) / 2
	d.hop = max(min(max(3*d.spacing+2, d.body.H*3/4, 12), d.body.W/8), 8)
	focus := d.Selected
	if h.chosen >= 0 {
		focus = h.events[h.chosen].Node
	}
	if at := d.positions[focus]; at >= d.shown {
		d.firstNode = firstRow(len(d.nodes), d.shown, at-d.shown/2)
	}
}

// placeSteps ends the diagram where it is scrolled to, or earlier if that brings the chosen event into sight.
func (d *diagram) placeSteps(h spaceHistory, scroll int) {
	end := max(len(h.events)-scroll, min(len(h.events), 1))
	for {
		d.spacePlan = h.plan(end, d.body.W, d.hop, d.clockText)
		d.shift = min(d.body.W-d.hop-d.xs[len(d.times)], 2)
		if scroll > 0 || h.chosen < 0 || end == h.chosen+1 || d.columns[h.chosen] >= 0 && d.x(h.chosen) > 0 {
			return
		}
		end = h.chosen + 1 + min((end-h.chosen-1)/2, d.body.W)
	}
}

// x returns the column of the step at a position, which is out of sight for one before the window.
func (d *diagram) x(i int) int {
	if i < 0 || d.columns[i] < 0 {
		return min(d.shift, 0) - d.hop
	}
	return d.xs[d.columns[i]] + d.shift
}

// present is the column just after the last step.
func (d *diagram) present() int { return d.xs[len(d.times)] + d.shift }

func (d *diagram) y(id engine.ID) int { return d.top + (d.positions[id]-d.firstNode)*d.spacing }

func (d *diagram) isLive() bool { return d.to == len(d.events) }

func (d *diagram) vector(e *engine.Event) causality.Vector {
	if !d.ShowVectors || d.Vector == nil {
		return nil
	}
	return d.Vector(e.Step)
}

// fitsVectors reports whether vectors are short enough to stand beside every event.
func (d *diagram) fitsVectors() bool { return 2*len(d.nodes)+1 <= d.body.W/5 }

func (d *diagram) clockText(e *engine.Event) string {
	if d.fitsVectors() {
		if v := d.vector(e); v != nil {
			return vectorText(v, len(d.nodes))
		}
	}
	if e.Outcome == engine.Crashed {
		return ""
	}
	return strconv.FormatUint(e.Clock, 10)
}

func (d *diagram) drawAxis(c canvas.Canvas) {
	free := 0
	for column, time := range d.times {
		text, x := axisTime(time), d.xs[column]+d.shift
		if x >= free && x+len(text) <= c.W && (free == 0 || d.times[column-1] != time) {
			free = c.Text(x, 0, text, d.Theme.Muted) + 2
		}
	}
	for i := d.from; i < d.to; i++ {
		if e := d.events[i]; isGlobal(e) && d.x(i) >= 0 {
			d.body.Fill(canvas.Rect{X: d.x(i), W: 1, H: d.body.H}, '╎', d.Theme.Warning)
			c.Text(d.x(i)-1, 0, " "+globalCaption(e)+" ", d.Theme.Warning)
		}
	}
	if later := len(d.events) - d.to; later > 0 {
		c.Right(0, fmt.Sprintf(" %d later →", later), d.Theme.Accent)
	}
}

func (d *diagram) drawNames(c canvas.Canvas) {
	for i, id := range d.nodes[d.firstNode:][:d.shown] {
		row, style := c.Row(d.y(id)), d.Theme.Strong
		if id == d.Selected {
			style = d.Theme.Accent.Solid()
		}
		row.Right(0, " "+id.String()+" ", style)
		row.Mark(row.Bounds(), nodeTarget(id))
		if i == 0 && d.firstNode > 0 {
			row.Text(0, 0, themes.Above, d.Theme.Accent)
		} else if i == d.shown-1 && d.firstNode+d.shown < len(d.nodes) {
			row.Text(0, 0, themes.Below, d.Theme.Accent)
		}
	}
}

func (d *diagram) relationLook(r causality.Relation) (glyph string, style themes.Style) {
	t := d.Theme
	switch r {
	case causality.Before:
		return "◀", t.Series(0).Bold()
	case causality.Chosen:
		return "◆", t.Strong.Solid()
	case causality.After:
		return "▶", t.Series(1).Bold()
	default:
		return "○", t.Muted
	}
}

func (d *diagram) eventLook(i int) (glyph string, style themes.Style) {
	t, e := d.Theme, d.events[i]
	switch {
	case d.relations != nil:
		return d.relationLook(d.relations[i])
	case e.Outcome == engine.Crashed:
		glyph, style = themes.Crash, t.Bad
	case len(e.Violations) > 0:
		glyph, style = "!", t.Bad.Solid()
	case e.Timer != "":
		glyph, style = "◇", t.Text
	default:
		glyph, style = "●", t.Text
	}
	if e.Step == d.Sim.Steps() && len(e.Violations) == 0 {
		style = t.Accent.Solid()
	}
	return glyph, style
}

func (d *diagram) drawEvents() {
	for i := d.from; i < d.to; i++ {
		e, x := d.events[i], d.x(i)
		if x < 0 || !causality.Happens(e) {
			continue
		}
		glyph, style := d.eventLook(i)
		y := d.y(e.Node)
		end := d.body.Text(d.body.Text(x, y, glyph, style), y, d.clocks[i], style)
		d.body.Mark(canvas.Rect{X: x - 1, Y: y, W: end - x + 2, H: 1}, canvas.Target{Kind: StepTarget, Value: e.Step})
	}
}

// drawFooter writes as much of the legend as fits.
func (d *diagram) drawFooter(c canvas.Canvas) {
	t := d.Theme
	var items []line
	if d.relations == nil {
		items = append(d.clockLegend(), d.lifelineLegend()...)
		items = append(items, lineOf("◇ ", t.Text).add("timer", t.Muted), lineOf(themes.Crash+" ", t.Bad).add("lost", t.Muted))
	} else {
		key := func(r causality.Relation, text string) line {
			glyph, style := d.relationLook(r)
			return lineOf(glyph, style).add(" "+text, t.Text)
		}
		items = []line{
			key(causality.Before, "before"), key(causality.After, "after"), key(causality.Concurrent, "concurrent"),
			key(causality.Chosen, d.headline(d.events[d.chosen])),
		}
		items = append(items, d.clockLegend()...)
	}
	c.Spans(0, 0, flowed(items, "  ", c.W)[0]...)
}

// clockLegend says which clocks are shown. A vector too long for the lines is written here, for one event.
func (d *diagram) clockLegend() []line {
	t, i := d.Theme, d.chosen
	if i < 0 {
		for i = d.to - 1; i >= 0 && !causality.Happens(d.events[i]); {
			i--
		}
	}
	switch {
	case !d.ShowVectors:
		return []line{lineOf("Lamport clocks", t.Muted)}
	case i >= 0 && d.vector(d.events[i]) == nil:
		return []line{lineOf("Lamport clocks: too many nodes for vectors", t.Warning)}
	case i < 0 || d.fitsVectors():
		return []line{lineOf("vector clocks", t.Muted)}
	}
	e := d.events[i]
	return []line{lineOf("vector at "+e.Node.String()+" ", t.Muted).add(vectorText(d.vector(e), len(d.nodes)), t.Strong)}
}
