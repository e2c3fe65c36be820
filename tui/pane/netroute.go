package pane

import (
	"math"

	"conclave/engine"
	"conclave/themes"
	"conclave/tui/canvas"
)

// vector is a place, in cells and their fractions.
type vector struct{ x, y float64 }

// cellAspect is how much higher than wide a cell is.
const cellAspect = 2

func (v vector) minus(o vector) vector { return vector{v.x - o.x, v.y - o.y} }

func (v vector) toward(o vector, share float64) vector {
	return vector{v.x + (o.x-v.x)*share, v.y + (o.y-v.y)*share}
}

// square returns the square of a length as it looks on screen.
func (v vector) square() float64 { return v.x*v.x + v.y*v.y*cellAspect*cellAspect }

func (v vector) cell() (x, y int) { return int(math.Floor(v.x)), int(math.Floor(v.y)) }

func middleOf(r canvas.Rect) vector {
	return vector{float64(r.X) + float64(r.W)/2, float64(r.Y) + float64(r.H)/2}
}

// nearest returns the index of the place that looks closest to another.
func nearest(places []vector, to vector) (index int) {
	least := math.Inf(1)
	for i, place := range places {
		if distance := place.minus(to).square(); distance < least {
			index, least = i, distance
		}
	}
	return index
}

// route is the curve from the middle of one card, at 0, to the middle of another, at 1.
type route struct {
	from, to        canvas.Rect
	start, via, end vector
}

func (l netLayout) route(from, to engine.ID) route {
	r := route{from: l.cards[from], to: l.cards[to]}
	r.start, r.end = middleOf(r.from), middleOf(r.to)
	r.via = r.start.toward(r.end, 0.5).toward(l.hub, l.bend)
	return r
}

func (r route) at(t float64) vector {
	return r.start.toward(r.via, t).toward(r.via.toward(r.end, t), t)
}

// clear returns the stretch of the route that is at least a margin away from both cards, or else its middle.
func (r route) clear(margin vector) (t0, t1 float64) {
	edge := func(card canvas.Rect, within, beyond float64) float64 {
		for range 9 {
			t := (within + beyond) / 2
			d := r.at(t).minus(middleOf(card))
			if math.Abs(d.x) < float64(card.W)/2+margin.x && math.Abs(d.y) < float64(card.H)/2+margin.y {
				within = t
			} else {
				beyond = t
			}
		}
		return beyond
	}
	return edge(r.from, 0, 0.5), edge(r.to, 1, 0.5)
}

// glide returns the middle of a label that has gone a share of the way.
func (r route) glide(share float64, width int) vector {
	t0, t1 := r.clear(vector{float64(width)/2 + 1, 1.5})
	return r.at(t0 + (t1-t0)*share)
}

// arrowhead returns the cell at which the route meets its last card, and a glyph that points into that card.
func (r route) arrowhead() (x, y int, glyph rune) {
	_, t := r.clear(vector{0.3, 0.2})
	switch x, y = r.at(t).cell(); {
	case y < r.to.Y:
		return x, y, '▼'
	case y >= r.to.Y+r.to.H:
		return x, y, '▲'
	case x < r.to.X:
		return x, y, '▶'
	}
	return x, y, '◀'
}

// Braille patterns give each cell two by four dots, enough for smooth curves.
const (
	brailleBlank             = 0x2800
	brailleWide, brailleHigh = 2, 4
)

var brailleDots = [brailleHigh][brailleWide]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

// The gaps between a line's dots.
const (
	routeSolid  = 1
	routeDotted = 3
)

// draw draws the route between its cards.
func (r route) draw(c canvas.Canvas, gap int, style themes.Style) {
	if c.Theme().ASCII && gap == routeDotted {
		gap = 2 * brailleHigh // a full stop stands for a whole cell of dots
	}
	t0, t1 := r.clear(vector{})
	a, b := r.via.minus(r.start), r.end.minus(r.via)
	speed := 2 * max(brailleWide*max(math.Abs(a.x), math.Abs(b.x)), brailleHigh*max(math.Abs(a.y), math.Abs(b.y)), 1)
	lastX, lastY := math.MinInt32, math.MinInt32
	for t := t0; t <= t1; t += 1 / speed {
		at := r.at(t)
		x, y := int(at.x*brailleWide), int(at.y*brailleHigh)
		if max(x-lastX, lastX-x, y-lastY, lastY-y) >= gap {
			routeDot(c, x, y, style)
			lastX, lastY = x, y
		}
	}
}

func isRouteDot(glyph rune) bool { return glyph&^0xff == brailleBlank || glyph == '.' }

func routeDot(c canvas.Canvas, x, y int, style themes.Style) {
	glyph := brailleBlank | brailleDots[y%brailleHigh][x%brailleWide]
	x, y = x/brailleWide, y/brailleHigh
	if old, _ := c.At(x, y); old&^0xff == brailleBlank {
		glyph |= old
	}
	if c.Theme().ASCII {
		glyph = '.'
	}
	c.Set(x, y, glyph, style)
}
