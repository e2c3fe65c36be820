package plot

import (
	"math"
	"slices"

	"conclave/themes"
	"conclave/tui/canvas"
)

// field is the inside of a line plot's axes.
type field struct {
	canvas.Canvas
	x, y   scale
	marked map[canvas.Point]bool
}

func (p *Plot) drawLines(c canvas.Canvas) {
	theme := c.Theme()
	top, bottom := 0, c.H // the field's rows
	if p.Title != "" && c.H >= 3 {
		c.Text(0, 0, p.headingIn(c.W), theme.Strong)
		top++
	}
	below := 0
	if p.X.Label != "" && bottom-top >= 8 {
		below = 3
	} else if bottom-top >= 5 {
		below = 2
	}
	xs, ys := p.extents()
	bottom -= below
	rows := bottom - top
	y := p.fitRows(ys, rows)
	left := 0
	for _, tick := range y.ticks {
		left = max(left, canvas.Width(tickLabel(tick))+1)
	}
	f := field{Canvas: c.Sub(canvas.Rect{X: left + 1, Y: top, W: c.W - left - 1, H: rows}), y: y, marked: map[canvas.Point]bool{}}
	if f.W < 4 || f.H < 1 {
		return
	}
	f.x = p.across(xs, f.W/8)
	c.Fill(canvas.Rect{X: left, Y: top, W: 1, H: rows}, '│', theme.Faint)
	for _, tick := range y.ticks {
		row := top + f.cell(0, tick).Y
		c.Set(left, row, '┤', theme.Faint)
		label := c.Sub(canvas.Rect{Y: row, W: left - 1, H: 1})
		label.Fill(label.Bounds(), ' ', theme.Muted)
		label.Right(0, tickLabel(tick), theme.Muted)
	}
	if below > 0 {
		f.drawXAxis(c.Sub(canvas.Rect{X: left, Y: bottom, W: c.W - left, H: below}), p.footing())
	}
	f.drawSeries(p.Series)
}

// fitRows picks the scale whose ticks are a whole number of rows apart and that spreads the values over the most rows.
func (p *Plot) fitRows(extent [2]float64, rows int) scale {
	best := p.up(extent, (rows-1)/2)
	if best.log || extent[1] <= 0 {
		return best
	}
	best.high = math.Inf(1)
	for steps := min(rows/2, 8); steps >= 3; steps-- { // fewer ticks win only by a clear margin
		s := p.up(extent, steps)
		step := s.ticks[1] - s.ticks[0]
		apart := math.Floor(float64(rows-1) * step / (extent[1] - s.low))
		if s.high = s.low + float64(rows-1)/apart*step; s.high < 0.85*best.high {
			best = s
		}
	}
	if math.IsInf(best.high, 1) {
		return p.up(extent, 2)
	}
	best.ticks = slices.DeleteFunc(best.ticks, func(tick float64) bool { return tick > best.high*(1+1e-9) })
	return best
}

func (f field) drawXAxis(c canvas.Canvas, label string) {
	theme := c.Theme()
	c.Fill(canvas.Rect{W: c.W, H: 1}, '─', theme.Faint)
	c.Set(0, 0, '╰', theme.Faint)
	free := 0
	for _, tick := range f.x.ticks {
		x, text := f.cell(tick, 0).X+1, tickLabel(tick)
		c.Set(x, 0, '┬', theme.Faint)
		if start := min(max(x-len(text)/2, 0), c.W-len(text)); start >= free {
			free = c.Text(start, 1, text, theme.Muted) + 1
		}
	}
	c.Centre(2, label, theme.Muted)
}

// place returns where values lie, in cells. Whole numbers are the middles of cells. A margin on each side leaves room
// for markers that have to step aside.
func (f field) place(x, y float64) (column, row float64) {
	return 1 + f.x.share(x)*float64(f.W-4), (1 - f.y.share(y)) * float64(f.H-1)
}

func (f field) cell(x, y float64) canvas.Point {
	column, row := f.place(x, y)
	return canvas.Point{X: int(math.Round(column)), Y: int(math.Round(row))}
}

func (f field) drawSeries(all []Series) {
	theme := f.Theme()
	for _, reference := range []bool{true, false} {
		for _, s := range all {
			if (s.Style == Reference) == reference {
				f.drawLine(s)
			}
		}
	}
	for _, s := range all {
		for i, at := range s.Points {
			repeated := i > 0 && !at.Violated && !at.Unbounded && f.cell(at.X, at.Y) == f.cell(s.Points[i-1].X, s.Points[i-1].Y)
			if s.Style == Marked && !repeated || s.Style == Plain && i == len(s.Points)-1 {
				f.drawMarker(at, marker(s.Ink), theme.Series(s.Ink))
			}
		}
	}
	for _, s := range all {
		last := canvas.Point{X: -f.W}
		for _, at := range s.Points {
			cell := f.cell(at.X, at.Y)
			if crowded := max(cell.X-last.X, last.X-cell.X) < 3 && max(cell.Y-last.Y, last.Y-cell.Y) < 2; !crowded {
				f.drawLabel(at, theme.Series(s.Ink))
				last = cell
			}
		}
	}
}

func (f field) drawLine(s Series) {
	style := f.Theme().Series(s.Ink)
	if s.Style == Reference {
		style = f.Theme().Muted
	}
	for i, at := range s.Points {
		if at.Unbounded {
			continue
		}
		if high, low := f.cell(at.X, at.Y+at.Error), f.cell(at.X, at.Y-at.Error); low.Y-high.Y >= 2 {
			f.Fill(canvas.Rect{X: high.X, Y: high.Y, W: 1, H: low.Y - high.Y + 1}, '│', style)
		}
		if i > 0 && !s.Points[i-1].Unbounded {
			f.drawSegment(s.Points[i-1], at, s.Style == Reference, style)
		}
	}
}

func (f field) drawSegment(from, to Point, dashed bool, style themes.Style) {
	x0, y0 := f.place(from.X, from.Y)
	x1, y1 := f.place(to.X, to.Y)
	ascii := f.Theme().ASCII
	across, down := 2.0, 4.0 // dots in a cell
	if ascii {
		across, down = 1, 1
	}
	dots := max(math.Ceil(math.Abs(x1-x0)*across), math.Ceil(math.Abs(y1-y0)*down), 1)
	for i := range int(dots) + 1 {
		x, y := x0+(x1-x0)*float64(i)/dots+0.5, y0+(y1-y0)*float64(i)/dots+0.5
		switch {
		case dashed && i/int(across)%2 == 1:
		case ascii && dashed:
			f.Set(int(x), int(y), '-', style)
		case ascii:
			f.Set(int(x), int(y), rune("'.."[int(y*3)%3]), style)
		default:
			f.dot(int(x*across), int(y*down), style)
		}
	}
}

// dot adds one dot to a cell's Braille pattern.
func (f field) dot(x, y int, style themes.Style) {
	const blank = 0x2800
	bits := [4][2]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}
	pattern, _ := f.At(x/2, y/4)
	if pattern&^0xff != blank {
		pattern = blank
	}
	f.Set(x/2, y/4, pattern|bits[y%4][x%2], style)
}

func (f field) drawMarker(at Point, glyph rune, style themes.Style) {
	cell := f.cell(at.X, at.Y)
	if at.Unbounded {
		cell.Y, glyph = 0, arrow(f.Theme())
	}
	f.mark(cell, glyph, style)
	if at.Violated {
		f.mark(cell, violatedBy, f.Theme().Bad)
	}
}

// mark draws a glyph in a cell, or beside it if a marker is there, so that equal values hide nothing.
func (f field) mark(cell canvas.Point, glyph rune, style themes.Style) {
	for _, aside := range []int{0, 1, -1, 2} {
		if at := (canvas.Point{X: cell.X + aside, Y: cell.Y}); !f.marked[at] {
			f.marked[at] = true
			f.Set(at.X, at.Y, glyph, style)
			return
		}
	}
}

func (f field) drawLabel(at Point, style themes.Style) {
	if at.Label == "" {
		return
	}
	cell, width := f.cell(at.X, at.Y), canvas.Width(at.Label)
	for _, spot := range []canvas.Point{{X: cell.X - width/2, Y: cell.Y - 1}, {X: cell.X - width/2, Y: cell.Y + 1}, {X: cell.X + 2, Y: cell.Y}} {
		free := spot.X >= 0 && spot.X+width <= f.W && spot.Y >= 0 && spot.Y < f.H
		for x := spot.X - 1; x <= spot.X+width; x++ {
			free = free && !f.marked[canvas.Point{X: x, Y: spot.Y}]
		}
		if free {
			f.Text(spot.X, spot.Y, at.Label, style)
			for x := range width {
				f.marked[canvas.Point{X: spot.X + x, Y: spot.Y}] = true
			}
			return
		}
	}
}
