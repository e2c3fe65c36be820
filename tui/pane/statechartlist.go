package pane

import (
	"slices"
	"strings"

	"conclave/engine"
	"conclave/tui/canvas"
	"conclave/tui/statechart"
)

// The list's columns: the move just taken runs down the left, and the ways out of a lit state down the right.
const (
	chartGutter   = 3
	chartWaysMore = len(" <-  -+") // beside a way's label
)

// rows returns the list's rows: each region's states, with an empty row between regions if there is room.
func (v chartView) rows(height int) []string {
	regions := slices.Clone(v.Regions)
	regions[0] = append(slices.Clip(regions[0]), engine.DownState)
	rows := slices.Concat(regions...)
	if len(rows)+len(regions)-1 > height {
		return rows
	}
	rows = regions[0]
	for _, states := range regions[1:] {
		rows = slices.Concat(rows, []string{statechart.Any}, states)
	}
	return rows
}

func (v chartView) nameWidth() (width int) {
	for _, state := range v.rows(0) {
		width = max(width, canvas.Width(state)+2)
	}
	return width
}

// drawList draws the chart's compact form.
func (v chartView) drawList(c canvas.Canvas) {
	rows := v.rows(c.H)
	if c.H <= 2 {
		v.drawLine(c)
		return
	}
	if 2*len(rows)+1 <= c.H {
		rows = strings.Split(strings.Join(rows, "\n\n"), "\n")
	}
	if c.H > len(rows) {
		v.drawMoves(c, min(len(rows)+1, c.H-1))
	}
	top := firstRow(len(rows), c.H, slices.Index(rows, v.states[0])-c.H/2)
	list := c.Sub(canvas.Rect{Y: -top, W: c.W, H: len(rows)})
	for y, state := range rows {
		if v.isLit(state) {
			v.drawWays(list, rows, y)
		}
	}
	for y, state := range rows {
		if v.isLit(state) {
			list.Text(chartGutter, y, " "+strings.ToUpper(state)+" ", v.litStyle(state).Solid())
		} else {
			list.Text(chartGutter+1, y, state, v.theme.Text)
		}
	}
	v.drawTaken(list, rows)
}

// drawMoves writes the moves just taken from a row down, or only their labels if that is too long.
func (v chartView) drawMoves(c canvas.Canvas, y int) {
	moves := v.movesLine()
	if moves.width() <= c.W {
		c.Spans(0, y, moves...)
		return
	}
	var labels []string
	for _, m := range v.taken {
		labels = append(labels, m.Label)
	}
	c.Paragraph(0, y, "━▶ "+strings.Join(labels, ", "), v.theme.Accent)
}

// drawLine is the form for one or two rows.
func (v chartView) drawLine(c canvas.Canvas) {
	var lit []line
	for _, state := range v.states {
		lit = append(lit, lineOf(" "+strings.ToUpper(state)+" ", v.litStyle(state).Solid()))
	}
	c.Spans(0, 0, spaced(" ", lit...)...)
	v.drawMoves(c, 1)
}

func (v chartView) drawTaken(c canvas.Canvas, rows []string) {
	style := v.theme.Accent
	for _, m := range v.taken {
		from, to := slices.Index(rows, m.From), slices.Index(rows, m.To)
		switch {
		case to < 0:
		case from == to:
			c.Text(1, to, statechart.LoopSign, style)
		case from < 0 || m.From == statechart.Any:
			c.Text(0, to, "━▶", style)
		default:
			c.Path(canvas.Heavy, style, canvas.Point{X: 1, Y: from}, canvas.Point{Y: from}, canvas.Point{Y: to}, canvas.Point{X: 1, Y: to})
			c.Set(1, to, '▶', style)
		}
	}
}

// drawWays draws an arrow from the lit state on a row to each state that it can move to.
func (v chartView) drawWays(c canvas.Canvas, rows []string, from int) {
	const shortest = 6 // of a label worth showing
	t, left := v.theme, chartGutter+v.nameWidth()
	room := c.W - left - chartWaysMore
	if room < shortest {
		return
	}
	labels, width := make([]string, len(rows)), 0
	for y, state := range rows {
		if state != statechart.Any && y != from {
			labels[y] = canvas.Cut(strings.Join(v.Ways(rows[from], state), " / "), room)
			width = max(width, canvas.Width(labels[y]))
		}
	}
	tail, bus := chartGutter+canvas.Width(rows[from])+2, left+width+chartWaysMore-2
	for y, label := range labels {
		if label != "" {
			c.Path(canvas.Round, t.Faint, canvas.Point{X: tail, Y: from}, canvas.Point{X: bus, Y: y}, canvas.Point{X: left, Y: y})
			c.Set(left, y, '◀', t.Muted)
			c.Text(left+2, y, " "+label+" ", t.Muted)
		}
	}
}
