package plot

import (
	"conclave/themes"
	"conclave/tui/canvas"
)

const (
	narrowest  = 36 // of a panel that shares its row
	gutter     = 3
	linesTall  = 16 // the height that suits a line plot
	violatedBy = '!'
)

// Draw draws plots side by side and in rows, with one legend beneath, at any size. A plot a few rows tall gives up its
// labels before its lines.
func Draw(c canvas.Canvas, plots ...*Plot) {
	if len(plots) == 0 {
		return
	}
	legend := legendLines(legendOf(plots), c.W, c.Theme())
	legend = legend[:min(len(legend), max(c.H-4, 0)/2)]
	for i, line := range legend {
		c.Spans(0, c.H-len(legend)+i, line...)
	}
	columns, rows := arrange(plots, c.W)
	gaps := rows - 1
	if c.H >= linesTall && len(legend) > 0 {
		gaps++
	}
	w, h := (c.W-gutter*(columns-1))/columns, (c.H-len(legend)-gaps)/rows
	for i, p := range plots {
		panel := c.Sub(canvas.Rect{X: i % columns * (w + gutter), Y: i / columns * (h + 1), W: w, H: h})
		if len(p.Bars) > 0 {
			p.drawBars(panel)
		} else {
			p.drawLines(panel)
		}
	}
}

// Height returns how many rows suit some plots at a width.
func Height(width int, plots ...*Plot) int {
	if len(plots) == 0 {
		return 0
	}
	tallest := 0
	for _, p := range plots {
		if len(p.Bars) > 0 {
			tallest = max(tallest, len(p.Bars)+1)
		} else {
			tallest = max(tallest, linesTall)
		}
	}
	_, rows := arrange(plots, width)
	height := rows*(tallest+1) - 1
	if legend := legendLines(legendOf(plots), width, themes.ASCII); len(legend) > 0 {
		height += 1 + len(legend)
	}
	return height
}

// SideBySide returns how many of some plots share a row at a width.
func SideBySide(width int, plots ...*Plot) int {
	needed := narrowest
	for _, p := range plots {
		if names, texts := p.barMargins(); len(p.Bars) > 0 {
			needed = max(needed, names+texts+shortestBars)
		}
	}
	return min(max((width+gutter)/(needed+gutter), 1), len(plots), 3)
}

func arrange(plots []*Plot, width int) (columns, rows int) {
	columns = SideBySide(width, plots...)
	rows = (len(plots) + columns - 1) / columns
	return (len(plots) + rows - 1) / rows, rows
}

func legendLines(keys []key, width int, theme *themes.Theme) (lines [][]canvas.Span) {
	for _, k := range keys {
		entry := []canvas.Span{k.glyph(theme), {Text: " " + k.name}}
		last := len(lines) - 1
		if last < 0 || canvas.SpansWidth(lines[last]...)+gutter+canvas.SpansWidth(entry...) > width {
			lines = append(lines, entry)
		} else {
			lines[last] = append(append(lines[last], canvas.Span{Text: "   "}), entry...)
		}
	}
	return lines
}

func (k key) glyph(theme *themes.Theme) canvas.Span {
	switch {
	case k.sign == arrowSign:
		return canvas.Span{Text: string(arrow(theme)), Style: theme.Muted}
	case k.sign == flagSign:
		return canvas.Span{Text: string(violatedBy), Style: theme.Bad}
	case k.sign == dashSign && theme.ASCII:
		return canvas.Span{Text: "- -", Style: theme.Muted}
	case k.sign == dashSign:
		return canvas.Span{Text: "⠒ ⠒", Style: theme.Muted}
	}
	return canvas.Span{Text: string(themes.Marker(k.ink)), Style: theme.Series(k.ink)}
}

// arrow is the sign of a value with no bound. In ASCII, ^ is taken by a marker.
func arrow(theme *themes.Theme) rune {
	if theme.ASCII {
		return 'A'
	}
	return '↑'
}
