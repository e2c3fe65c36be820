package pane

import (
	"math/bits"

	"conclave/tui/canvas"
)

// A Braille glyph is a small grid of dots, which is what lets lines slope.
const dotsAcross, dotsDown = 2, 4

var dotBits = [dotsDown][dotsAcross]uint8{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

// dotGrid collects sloping lines. A cell has one colour, so it belongs to the last line through it.
type dotGrid struct {
	width, height int
	cells         []dotCell
}

type dotCell struct {
	dots       uint8
	prominence prominence
	falls      bool
	owner      int32
}

func newDotGrid(width, height int) *dotGrid {
	return &dotGrid{width, height, make([]dotCell, width*height)}
}

func floorDiv(n, by int) int {
	if n < 0 {
		n -= by - 1
	}
	return n / by
}

// line draws from one dot to another to its right. It wipes less prominent lines from the cells that it passes.
func (g *dotGrid) line(from, to canvas.Point, owner int, p prominence) {
	dx, dy := to.X-from.X, to.Y-from.Y
	steps := max(dx, dy, -dy, 1)
	first, last := visibleSteps(from.X, dx, g.width*dotsAcross, steps)
	low, high := visibleSteps(from.Y, dy, g.height*dotsDown, steps)
	const half, point = 1 << 15, 16 // fixed point
	strideX, strideY := dx<<point/steps, dy<<point/steps
	for i := max(first, low); i <= min(last, high); i++ {
		x, y := from.X+(i*strideX+half)>>point, from.Y+(i*strideY+half)>>point
		if x < 0 || y < 0 || x >= g.width*dotsAcross || y >= g.height*dotsDown {
			continue
		}
		cell := &g.cells[y/dotsDown*g.width+x/dotsAcross]
		if p > cell.prominence {
			cell.dots = 0
		}
		*cell = dotCell{cell.dots | dotBits[y%dotsDown][x%dotsAcross], p, dy > 0, int32(owner)}
	}
}

// visibleSteps returns the range of a line's steps in which one of its coordinates may be from 0 to a size.
func visibleSteps(start, change, size, steps int) (first, last int) {
	if change == 0 {
		return 0, steps
	}
	a, b := (-1-start)*steps/change, (size-start)*steps/change
	return max(min(a, b)-1, 0), min(max(a, b)+1, steps)
}

func (g *dotGrid) each(ascii bool, draw func(x, y int, glyph rune, owner int)) {
	for i, cell := range g.cells {
		if cell.dots != 0 {
			draw(i%g.width, i/g.width, cell.glyph(ascii), int(cell.owner))
		}
	}
}

func (g *dotGrid) at(x, y int) dotCell { return g.cells[y*g.width+x] }

func (c dotCell) glyph(ascii bool) rune {
	const emptyBraille = 0x2800
	if !ascii {
		return emptyBraille + rune(c.dots)
	}
	var rows uint8
	for y, row := range dotBits {
		if c.dots&(row[0]|row[1]) != 0 {
			rows |= 1 << y
		}
	}
	switch {
	case bits.OnesCount8(rows) < 3:
		return rune(" `-._"[bits.Len8(rows)])
	case c.falls:
		return '\\'
	}
	return '/'
}
