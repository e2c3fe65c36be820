package pane

import (
	"math"

	"conclave/tui/canvas"
)

// board knows which cells are free, so that no label lands on a card or on another label.
type board struct {
	width, height int
	runs          []int32 // for each cell, how many free cells start there
	free          int
}

func newBoard(width, height int) *board {
	b := &board{width, height, make([]int32, width*height), width * height}
	for y := range height {
		for x := range width {
			b.runs[y*width+x] = int32(width - x)
		}
	}
	return b
}

func (b *board) take(r canvas.Rect) {
	r = r.Intersect(canvas.Rect{W: b.width, H: b.height})
	for y := r.Y; y < r.Y+r.H && r.W > 0; y++ {
		row := b.runs[y*b.width:]
		for x := r.X; x < r.X+r.W; x++ {
			b.free -= int(min(row[x], 1))
			row[x] = 0
		}
		for x := r.X - 1; x >= 0 && row[x] > 0; x-- {
			row[x] = int32(r.X - x)
		}
	}
}

func (b *board) isFree(x, y, width int) bool {
	return x >= 0 && x < b.width && y >= 0 && y < b.height && int(b.runs[y*b.width+x]) >= width
}

// claim takes the free stretch of a row whose middle is nearest to a place, if there is one within reach. It keeps
// two cells free beside a label, so that neighbours do not read as one.
func (b *board) claim(width int, near vector, reach float64) (canvas.Rect, bool) {
	x0, y0 := vector{near.x - float64(width)/2 + 0.5, near.y}.cell()
	var best canvas.Rect
	least := reach * reach
	for i := 0; ; i++ {
		dy := (i + 1) / 2 * (i%2*2 - 1) // 0, 1, -1, 2, ...
		rise := float64(dy * dy * cellAspect * cellAspect)
		if rise >= least {
			break
		}
		for dx := 0; float64(dx*dx)+rise < least; dx++ {
			for _, x := range [...]int{x0 - dx, x0 + dx} {
				if b.isFree(x, y0+dy, width) {
					best, least = canvas.Rect{X: x, Y: y0 + dy, W: width, H: 1}, float64(dx*dx)+rise
				}
			}
		}
	}
	b.take(best.Inset(-min(max(best.W-1, 0), 2), 0))
	return best, !best.Empty()
}

// anywhere is a reach that covers the whole board.
func (b *board) anywhere() float64 { return math.Hypot(float64(b.width), float64(b.height*cellAspect)) }
