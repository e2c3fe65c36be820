package pane

import (
	"slices"
	"strings"

	"conclave/engine"
	"conclave/themes"
	"conclave/tui/canvas"
	"conclave/tui/statechart"
)

// Statechart shows the selected node's chart, with its states lit and the moves of the last step marked. Where boxes
// and arrows do not fit, it lists the states.
func Statechart(c canvas.Canvas, s *Scene, _ int) Extent {
	if !s.Sim.Has(s.Selected) {
		return placeholder(c, "Select a node to see its statechart.")
	}
	v := newChartView(s, s.Selected)
	l := chartLayout(s, c.W, c.H)
	if l == nil {
		if v.drawList(c); c.H >= len(v.rows(0))+5 {
			c.Text(1, c.H-1, "Zoomed, or in a larger window, this is a diagram.", s.Theme.Muted)
		}
		return Extent{}
	}
	if l.H+2 <= c.H {
		moves := v.movesLine()
		top := (c.H - l.H - 2) / 2
		c.Spans(max((c.W-moves.width())/2, 0), top+l.H+1, moves...)
		c = c.Sub(canvas.Rect{Y: top, W: c.W, H: l.H})
	}
	v.draw(c, l)
	return Extent{}
}

// chartLayout returns nil if a list would serve better. A zoomed pane gets boxes and arrows whenever they fit.
func chartLayout(s *Scene, width, height int) *statechart.Layout {
	const zoomed = 72
	if l := statechart.Of(s.Algorithm()).Layout(width, height); l != nil && (width >= zoomed || !l.Tangled) {
		return l
	}
	return nil
}

// chartView is one node's chart at one moment.
type chartView struct {
	*statechart.Chart
	theme  *themes.Theme
	states []string // the lit ones
	taken  []engine.Move
	marks  []statechart.Mark
}

func newChartView(s *Scene, id engine.ID) chartView {
	v := chartView{Chart: statechart.Of(s.Algorithm()).Chart, theme: s.Theme, states: s.Slot(id).States}
	down := s.Node(id).Down
	if down {
		v.states = v.states[:1]
	}
	if e := s.Last; e != nil && e.Node == id {
		if fault := e.Outcome == engine.Crashed || e.Outcome == engine.Restarted; fault || e.Resource == s.resource() {
			v.taken = v.Taken(e)
		}
		// A crash or a restart befalls every resource, but the step records only the first one's states.
		if e.Resource != s.resource() && len(v.taken) > 0 {
			v.taken = []engine.Move{{From: engine.DownState, To: v.states[0], Label: v.taken[0].Label}}
			if down {
				v.taken[0].From = statechart.Any
			}
		}
	}
	return v
}

func (v chartView) isLit(state string) bool { return slices.Contains(v.states, state) }

func (v chartView) wasLeft(state string) bool {
	return slices.ContainsFunc(v.taken, func(m engine.Move) bool { return m.From == state })
}

func (v chartView) isTaken(arrow int) bool {
	return slices.ContainsFunc(v.marks, func(m statechart.Mark) bool { return m.Arrow == arrow })
}

// litStyle is the style of a current state. Those that are drab elsewhere on the screen must stand out here.
func (v chartView) litStyle(state string) themes.Style {
	if style := v.theme.State(state); v.RegionOf(state) == 0 && style != v.theme.Idle {
		return style.Bold()
	}
	return v.theme.Strong
}

func (v chartView) labelStyle(arrow, label int) themes.Style {
	if slices.Contains(v.marks, statechart.Mark{Arrow: arrow, Label: label}) {
		return v.theme.Accent.Solid()
	}
	if v.Leaves(arrow, v.states) {
		return v.theme.Text
	}
	return v.theme.Muted
}

// movesLine writes out the moves just taken: "idle ━ request ▶ waiting".
func (v chartView) movesLine() (l line) {
	t := v.theme
	for i, m := range v.taken {
		if i == 0 || v.taken[i-1].To != m.From {
			l = spaced("    ", l, lineOf(m.From, t.Text))
		}
		l = l.add(strings.Replace(" ━ "+m.Label+" ━▶ ", "━  ", "", 1), t.Accent).add(m.To, t.Text)
	}
	return l
}

// draw draws a layout in the middle of a canvas.
func (v chartView) draw(c canvas.Canvas, l *statechart.Layout) {
	c = c.Sub(canvas.Rect{X: (c.W - l.W) / 2, Y: (c.H - l.H) / 2, W: l.W, H: l.H})
	v.Chart, v.marks = l.Chart, l.Marks(v.taken)
	v.drawFrame(c, l)
	for _, box := range l.Boxes {
		v.drawBox(c, box)
	}
	for _, taken := range []bool{false, true} {
		for arrow, route := range l.Routes {
			if len(route.Cells) > 0 && v.isTaken(arrow) == taken {
				v.drawArrow(c, arrow, route)
			}
		}
	}
}

func (v chartView) drawFrame(c canvas.Canvas, l *statechart.Layout) {
	t := v.theme
	c.Box(l.Frame, canvas.Round, t.Faint)
	c.Box(l.GroupFrame, canvas.Round, t.Faint)
	for _, title := range l.Titles {
		c.Text(title.X, title.Y, title.Text, t.Muted.With(themes.Italic))
	}
	for _, region := range l.Areas[1:] {
		if region.X > l.Areas[0].X {
			c.Fill(canvas.Rect{X: region.X - 1, Y: region.Y, W: 1, H: region.H}, '╎', t.Faint)
		} else {
			c.Fill(canvas.Rect{X: region.X, Y: region.Y - 1, W: region.W, H: 1}, '╌', t.Faint)
		}
	}
}

func (v chartView) drawBox(c canvas.Canvas, box statechart.Box) {
	t := v.theme
	stroke, border, name := canvas.Round, t.Muted, t.Text
	if v.isLit(box.State) {
		stroke, border, name = canvas.Heavy, v.litStyle(box.State), v.litStyle(box.State).Solid()
	} else if v.wasLeft(box.State) {
		border = t.Accent
	}
	inside := c.Box(box.Rect, stroke, border)
	if box.H == 1 {
		c.Text(box.X, box.Y, "("+strings.Repeat(" ", box.W-2)+")", border)
		inside = c.Sub(box.Inset(1, 0))
	}
	loops := v.Find(box.State, box.State)
	y := (inside.H - 1 - len(v.Loops(box.State))) / 2
	inside.Fill(canvas.Rect{Y: y, W: inside.W, H: 1}, ' ', name)
	if v.isLit(box.State) {
		inside.Centre(y, strings.ToUpper(box.State), name)
	} else {
		inside.Centre(y, box.State, name)
	}
	for i, label := range v.Loops(box.State) {
		inside.Text(1, y+1+i, statechart.LoopSign+label, v.labelStyle(loops, i))
	}
}

// chartHeads holds the arrowhead for each stride.
var chartHeads = map[canvas.Point]rune{{X: 1}: '▶', {X: -1}: '◀', {Y: 1}: '▼', {Y: -1}: '▲'}

func (v chartView) drawArrow(c canvas.Canvas, arrow int, route statechart.Route) {
	stroke, style, cells := canvas.Round, v.theme.Muted, route.Cells
	if v.isTaken(arrow) {
		stroke, style = canvas.Heavy, v.theme.Accent
	}
	tail, head, neck := cells[0], cells[len(cells)-1], cells[len(cells)-2]
	border, borderStyle := c.At(tail.X, tail.Y)
	c.Path(stroke, style, cells...)
	c.Set(tail.X, tail.Y, chartTee(border, stroke, canvas.Point{X: cells[1].X - tail.X, Y: cells[1].Y - tail.Y}), borderStyle)
	c.Set(head.X, head.Y, chartHeads[canvas.Point{X: head.X - neck.X, Y: head.Y - neck.Y}], style)
	for i, label := range v.Arrows[arrow].Labels {
		row := c.Sub(route.Label).Row(i)
		row.Fill(row.Bounds(), ' ', v.labelStyle(arrow, i))
		row.Centre(0, label, v.labelStyle(arrow, i))
	}
}

var chartTees = map[canvas.Point]string{{X: 1}: "├┝┠┣", {X: -1}: "┤┥┨┫", {Y: 1}: "┬┰┯┳", {Y: -1}: "┴┸┷┻"}

// chartTee returns the junction at which a line leaves a border, each in its own weight.
func chartTee(border rune, stroke canvas.Stroke, stride canvas.Point) rune {
	if !strings.ContainsRune("─│━┃", border) {
		return border
	}
	weights := 0
	if stroke == canvas.Heavy {
		weights++
	}
	if border == '━' || border == '┃' {
		weights += 2
	}
	return []rune(chartTees[stride])[weights]
}
