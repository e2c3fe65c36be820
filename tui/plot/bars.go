package plot

import (
	"math"
	"strings"

	"conclave/themes"
	"conclave/tui/canvas"
)

const shortestBars = 14

// barMargins returns the widths of the names before the bars and of the values after them.
func (p *Plot) barMargins() (names, texts int) {
	for _, b := range p.Bars {
		names, texts = max(names, canvas.Width(b.Name)+1), max(texts, canvas.Width(b.text())+1)
	}
	return names, texts
}

func (p *Plot) drawBars(c canvas.Canvas) {
	theme := c.Theme()
	c.Text(0, 0, p.Title, theme.Strong)
	names, texts := p.barMargins()
	names = min(names, c.W/2)
	room := float64(max(c.W-names-texts, c.W/5)) / p.longestBar()
	for i, b := range p.Bars {
		y := i + 1
		if y == c.H-1 && i < len(p.Bars)-1 {
			c.Text(0, y, themes.Ellipsis, theme.Muted)
			return
		}
		ink, words := theme.Series(b.Ink), theme.Text
		if b.Reference {
			words = theme.Muted
		}
		c.Sub(canvas.Rect{Y: y, W: names - 1, H: 1}).Right(0, b.Name, words)
		x := names
		if !b.Unbounded && b.Value > 0 {
			x = c.Text(x, y, b.body(b.Value*room, theme), ink) + 1
		}
		c.Text(x, y, b.text(), words)
	}
}

func (b Bar) body(cells float64, theme *themes.Theme) string {
	glyph := "▆"
	if b.Reference && theme.ASCII {
		glyph = "-"
	} else if b.Reference {
		glyph = "░"
	}
	return strings.Repeat(glyph, max(int(math.Round(cells)), 1))
}
