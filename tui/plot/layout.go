package plot

import (
	"slices"

	"conclave/themes"
	"conclave/tui/canvas"
)

const (
	narrowest  = 36 // of a panel that shares its row
	gutter     = 3
	linesTall  = 16 // the height that suits a line plot
	violatedBy = '!'
)

// Draw draws plots side by side and in rows, at any size. One legend lies beneath the first row, which may be all that
// is in sight. A plot a few rows tall gives up its labels before its lines.
func Draw(c canvas.Canvas, plots ...*Plot) {
	if len(plots) == 0 {
		return
	}
	legend := legendLines(legendOf(plots), c.W, c.Theme())
	legend = legend[:min(len(legend), max(c.H-4, 0)/2)]
	columns, heights := arrange(plots, c.W)
	legendRows := len(legend)
	if c.H >= linesTall && len(legend) > 0 {
		legendRows++
	}
	w, room, wanted := (c.W-gutter*(columns-1))/columns, c.H-legendRows-len(heights)+1, sum(heights)
	for i, line := range legend {
		c.Spans(0, heights[0]*room/wanted+legendRows-len(legend)+i, line...)
	}
	for i, p := range plots {
		row := i / columns
		top, bottom := sum(heights[:row])*room/wanted, sum(heights[:row+1])*room/wanted
		panel := c.Sub(canvas.Rect{X: i % columns * (w + gutter), Y: top + row + min(row, 1)*legendRows, W: w, H: bottom - top})
		if len(p.Bars) > 0 {
			p.drawBars(panel)
		} else {
			p.drawLines(panel)
		}
	}
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

// Height returns how many rows suit some plots at a width.
func Height(width int, plots ...*Plot) int {
	if len(plots) == 0 {
		return 0
	}
	_, heights := arrange(plots, width)
	height := sum(heights) + len(heights) - 1
	if legend := legendLines(legendOf(plots), width, themes.ASCII); len(legend) > 0 {
		height += 1 + len(legend)
	}
	return height
}

// arrange returns how many plots share a row, and the height that suits each row. Plots come in pairs that are to be
// compared, so no row holds more.
func arrange(plots []*Plot, width int) (columns int, heights []int) {
	needed := narrowest
	for _, p := range plots {
		names, texts := p.barMargins()
		needed = max(needed, names+texts+shortestBars)
	}
	columns = min(max((width+gutter)/(needed+gutter), 1), len(plots), 2)
	for row := range slices.Chunk(plots, columns) {
		tallest := 0
		for _, p := range row {
			if tallest = max(tallest, len(p.Bars)+1); len(p.Bars) == 0 {
				tallest = max(tallest, linesTall)
			}
		}
		heights = append(heights, tallest)
	}
	return columns, heights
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
	return canvas.Span{Text: string(marker(k.ink)), Style: theme.Series(k.ink)}
}

// Inks is how many lines have a marker of their own.
const Inks = 10

// marker carries on where the themes' markers would repeat.
func marker(ink int) rune {
	more := []rune("=+★▼")
	if ink %= Inks; ink >= Inks-len(more) {
		return more[Inks-1-ink]
	}
	return themes.Marker(ink)
}

// arrow is the sign of a value with no bound. In ASCII, ^ is taken by a marker.
func arrow(theme *themes.Theme) rune {
	if theme.ASCII {
		return 'A'
	}
	return '↑'
}
