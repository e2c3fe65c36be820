package tui

import (
	"slices"

	"conclave/themes"
	"conclave/tui/canvas"
)

// piece is a part of a line that can be left out.
type piece struct {
	spans  []canvas.Span
	rank   int // the highest goes first
	right  bool
	joined bool // to the next, with no gap; they go together
	click  func()
}

func (p piece) gap() int {
	if p.joined {
		return 0
	}
	return 2
}

func words(text string, style themes.Style) []canvas.Span {
	return []canvas.Span{{Text: text, Style: style}}
}

// drawPieces draws the pieces that fit on a row, each against its own side.
func (m *Model) drawPieces(c canvas.Canvas, pieces []piece) {
	width := func(pieces []piece) (cells int) {
		for _, p := range pieces {
			cells += canvas.SpansWidth(p.spans...) + p.gap()
		}
		return cells
	}
	for len(pieces) > 1 && width(pieces) > c.W {
		spare := 0
		for i, p := range pieces {
			if p.rank >= pieces[spare].rank {
				spare = i
			}
		}
		first := spare
		if first > 0 && pieces[first-1].joined {
			first--
		}
		pieces = slices.Delete(pieces, first, spare+1)
	}
	x := 1
	for i, p := range pieces {
		if p.right {
			x = max(x, c.W-width(pieces[i:])+1)
		}
		after := c.Spans(x, 0, p.spans...)
		if p.click != nil {
			m.button(c, canvas.Rect{X: x, W: after - x, H: 1}, p.click)
		}
		x = after + p.gap()
	}
}
