package statechart

import (
	"slices"

	"conclave/tui/canvas"
)

// use is what a cell of a layout holds.
type use uint8

const (
	free    use = iota
	across      // a straight line, which another may cross
	upright     // the same
	solid       // a box, a label, a bend, a head or a crossing
)

// heading is a direction of travel.
type heading uint8

const (
	east heading = iota
	south
	west
	north
)

var strides = [...]canvas.Point{east: {X: 1}, south: {Y: 1}, west: {X: -1}, north: {Y: -1}}

func (h heading) from(p canvas.Point, cells int) canvas.Point {
	return canvas.Point{X: p.X + cells*strides[h].X, Y: p.Y + cells*strides[h].Y}
}

// headingOf returns the way from a cell to its neighbour.
func headingOf(from, to canvas.Point) heading {
	return heading(slices.Index(strides[:], canvas.Point{X: to.X - from.X, Y: to.Y - from.Y}))
}

func (h heading) level() bool { return h == east || h == west }

func (h heading) turned(quarters heading) heading { return (h + quarters) % 4 }

// line returns the use that a straight line in this direction makes of a cell.
func (h heading) line() use {
	if h.level() {
		return across
	}
	return upright
}

// grid is the use of each cell of a layout.
type grid struct {
	width, height int
	group         canvas.Rect // the group's frame
	uses          []use
	sums          []int32 // for each corner, how many cells above and left of it are in use; see recount
}

func newGrid(width, height int, group canvas.Rect) grid {
	return grid{width, height, group, make([]use, width*height), make([]int32, (width+1)*(height+1))}
}

func (g *grid) has(p canvas.Point) bool {
	return p.X >= 0 && p.Y >= 0 && p.X < g.width && p.Y < g.height
}

func (g *grid) at(p canvas.Point) use {
	if !g.has(p) {
		return solid
	}
	return g.uses[p.Y*g.width+p.X]
}

func (g *grid) set(p canvas.Point, u use) { g.uses[p.Y*g.width+p.X] = u }

func (g *grid) fill(r canvas.Rect, u use) {
	for y := r.Y; y < r.Y+r.H; y++ {
		for x := r.X; x < r.X+r.W; x++ {
			g.uses[y*g.width+x] = u
		}
	}
}

func (g *grid) onGroupFrame(p canvas.Point) bool {
	return g.group.Contains(p.X, p.Y) && !g.group.Inset(1, 1).Contains(p.X, p.Y)
}

// frame draws a border that lines may cross, and fills its inside.
func (g *grid) frame(r canvas.Rect, inside use) {
	g.fill(r, solid)
	g.fill(r.Inset(1, 0), across)
	g.fill(r.Inset(0, 1), upright)
	g.fill(r.Inset(1, 1), inside)
}

// recount brings inUse up to date with the cells.
func (g *grid) recount() {
	for y := range g.height {
		above, here, row := g.sums[y*(g.width+1):], g.sums[(y+1)*(g.width+1):], int32(0)
		for x, u := range g.uses[y*g.width : (y+1)*g.width] {
			if u != free {
				row++
			}
			here[x+1] = above[x+1] + row
		}
	}
}

// inUse returns how many cells of a rectangle are not free. If it reaches outside the grid, that is all of them.
func (g *grid) inUse(r canvas.Rect) int {
	if r.X < 0 || r.Y < 0 || r.X+r.W > g.width || r.Y+r.H > g.height {
		return r.W*r.H + 1
	}
	top, bottom := g.sums[r.Y*(g.width+1):], g.sums[(r.Y+r.H)*(g.width+1):]
	return int(bottom[r.X+r.W] - bottom[r.X] - top[r.X+r.W] + top[r.X])
}
