package canvas

import (
	"slices"
	"strconv"

	"conclave/themes"
)

// Frame is a finished picture. It never changes, so many terminals may be sent the same one.
type Frame struct{ grid grid }

// Freeze returns the whole grid as it is now.
func (c Canvas) Freeze() *Frame {
	g := c.grid
	return &Frame{grid{width: g.width, height: g.height, theme: g.theme, cells: slices.Clone(g.cells), clusters: slices.Clone(g.clusters)}}
}

// Patch returns what turns a terminal that shows an old frame into one that shows this. The old frame may be nil.
func (f *Frame) Patch(old *Frame) []byte {
	const bridged = 4 // so few unchanged cells cost less to write than to jump over
	g := &f.grid
	if old != nil && (old.grid.width != g.width || old.grid.height != g.height || old.grid.theme.ASCII != g.theme.ASCII) {
		old = nil
	}
	var out []byte
	var pen themes.Style
	for y := range g.height {
		row, cursor := y*g.width, -bridged-1
		for x := range g.width {
			if x < cursor || old != nil && g.sameAt(&old.grid, row+x) {
				continue
			}
			first, end := g.character(row, x)
			if first-cursor > bridged {
				out, cursor = appendMove(out, first, y), first
			}
			for _, at := range g.cells[row+cursor : row+end] {
				if at.style != pen {
					out, pen = appendStyle(out, pen, at.style), at.style
				}
				out = g.appendGlyph(out, at.glyph)
			}
			cursor = end
		}
	}
	if pen != (themes.Style{}) {
		out = append(out, "\x1b[m"...)
	}
	return out
}

// character returns the columns of the character that covers a cell of the row that starts at an index.
func (g *grid) character(row, x int) (first, end int) {
	switch {
	case g.cells[row+x].glyph == rightHalf:
		return x - 1, x + 1
	case x+1 < g.width && g.cells[row+x+1].glyph == rightHalf:
		return x, x + 2
	}
	return x, x + 1
}

func (g *grid) sameAt(other *grid, i int) bool {
	a, b := g.cells[i], other.cells[i]
	if a.glyph < 0 && b.glyph < 0 {
		return a.style == b.style && g.clusters[^a.glyph] == other.clusters[^b.glyph]
	}
	return a == b
}

func appendMove(out []byte, x, y int) []byte {
	out = strconv.AppendInt(append(out, "\x1b["...), int64(y+1), 10)
	return append(strconv.AppendInt(append(out, ';'), int64(x+1), 10), 'H')
}
