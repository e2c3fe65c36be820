package pane

import (
	"strconv"
	"strings"

	"conclave/engine"
	"conclave/themes"
	"conclave/tui/canvas"
)

// line is a row of text in several styles.
type line []canvas.Span

func lineOf(text string, style themes.Style) line { return line{{Text: text, Style: style}} }

func (l line) add(text string, style themes.Style) line {
	return append(l, canvas.Span{Text: text, Style: style})
}

func (l line) width() int { return canvas.SpansWidth(l...) }

// spaced joins items with a gap between them, leaving out the empty ones.
func spaced(gap string, items ...line) (joined line) {
	for _, item := range items {
		if len(joined) > 0 && len(item) > 0 {
			joined = joined.add(gap, themes.Style{})
		}
		joined = append(joined, item...)
	}
	return joined
}

// flowed sets items in rows of some width, with a gap between neighbours.
func flowed(items []line, gap string, width int) (rows []line) {
	start, used := 0, 0
	for i, item := range items {
		if i > start && used+item.width() > width {
			rows, start, used = append(rows, spaced(gap, items[start:i]...)), i, 0
		}
		used += item.width() + len(gap)
	}
	if start < len(items) {
		rows = append(rows, spaced(gap, items[start:]...))
	}
	return rows
}

// firstRows returns up to some rows, with a sign if there are more.
func firstRows(rows []line, most int, t *themes.Theme) []line {
	if len(rows) > most {
		if rows = rows[:most]; most > 0 {
			rows[most-1] = rows[most-1].add(" "+themes.Ellipsis, t.Muted)
		}
	}
	return rows
}

// scrollbarWidth is what scrolled takes from rows that do not all fit.
const scrollbarWidth = 2

// firstRow returns the first of some rows that shows in a window.
func firstRow(height, window, scroll int) int { return max(min(scroll, height-window), 0) }

// scrolled draws the rows that are in sight, and a scrollbar if there are more.
func scrolled(c canvas.Canvas, height, scroll int, draw func(row canvas.Canvas, i int)) Extent {
	first, rows := firstRow(height, c.H, scroll), c
	if height > c.H {
		rows = c.Sub(canvas.Rect{W: c.W - scrollbarWidth, H: c.H})
		scrollbar(c, first, c.H, height)
	}
	for y := range min(c.H, height) {
		draw(rows.Row(y), first+y)
	}
	return Extent{Height: height}
}

// scrollbar draws in the last column which part of some items is shown, with an arrow at each end that hides more.
func scrollbar(c canvas.Canvas, first, shown, total int) {
	t, x := c.Theme(), c.W-1
	c.Fill(canvas.Rect{X: x, W: 1, H: c.H}, '│', t.Faint)
	thumb := max(c.H*shown/total, 1)
	c.Fill(canvas.Rect{X: x, Y: (c.H - thumb) * first / max(total-shown, 1), W: 1, H: thumb}, '┃', t.Muted)
	if first > 0 {
		c.Text(x, 0, themes.Above, t.Accent)
	}
	if first+shown < total {
		c.Text(x, c.H-1, themes.Below, t.Accent)
	}
}

// placeholder says why a pane has nothing to show.
func placeholder(c canvas.Canvas, text string) Extent {
	c.Paragraph(0, 0, text, c.Theme().Muted)
	return Extent{}
}

// seconds writes a time to the hundredth.
func seconds(t engine.Time) string { return strconv.FormatFloat(t.Seconds(), 'f', 2, 64) }

// progress returns how much of a span of time has passed, from 0 to 1.
func progress(since, due, now engine.Time) float64 {
	if now >= due {
		return 1
	}
	return float64(max(now-since, 0)) / float64(max(due-since, 1))
}

// bar returns a gauge of some width, filled to a share from 0 to 1.
func bar(share float64, width int, style themes.Style, t *themes.Theme) line {
	full := int(share*float64(width) + 0.5)
	return lineOf(strings.Repeat(themes.Full, full), style).add(strings.Repeat(themes.Empty, width-full), t.Faint)
}
