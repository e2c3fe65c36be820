package statechart

import (
	"slices"

	"conclave/tui/canvas"
)

// placeLabel finds a label a straight stretch of some cells where it hides nothing else: as near the stretch's
// middle as can be, or as late.
func (r *router) placeLabel(cells []canvas.Point, label canvas.Rect, late bool) (best canvas.Rect, found bool) {
	r.recount()
	var lowest, end int
	for start := 1; start < len(cells)-1; start = max(end, start+1) {
		line := r.at(cells[start])
		for end = start; end < len(cells)-1 && line != solid && r.at(cells[end]) == line; {
			end++
		}
		for i := start; i < end; i++ {
			spots, count, length := labelSpots(cells[i], headingOf(cells[i], cells[i+1]), label)
			for j, spot := range spots[:count] {
				if i+length > end || r.inUse(spot) != length {
					continue
				}
				cost := abs(2*i+length-start-end) + askewCost*min(j, 1) + 2*(r.inUse(spot.Inset(-1, -1))-length)
				if late {
					cost = cost/4 + 2*(len(cells)-i-length)
				}
				if !found || cost < lowest {
					best, lowest, found = spot, cost, true
				}
			}
		}
	}
	return best, found
}

// labelSpots returns the places for a label that starts at a cell of a line, the best first, and how many of the
// line's cells it covers.
func labelSpots(at canvas.Point, way heading, size canvas.Rect) (spots [3]canvas.Rect, count, length int) {
	spot := func(left, up int) canvas.Rect { return canvas.Rect{X: at.X - left, Y: at.Y - up, W: size.W, H: size.H} }
	back := canvas.Point{}
	switch way {
	case west:
		back.X = size.W - 1
	case north:
		back.Y = size.H - 1
	}
	if way.level() {
		return [3]canvas.Rect{spot(back.X, 0), spot(back.X, size.H-1)}, min(size.H, 2), size.W
	}
	return [3]canvas.Rect{spot(size.W/2, back.Y), spot(1, back.Y), spot(size.W-2, back.Y)}, 3, size.H
}

// finish centres each label on the stretch that all its arrows share, and returns the layout.
func (r *router) finish() *Layout {
	routes := r.layout.Routes
	for _, b := range r.bundles {
		for _, arrow := range b.arrows {
			label := routes[arrow].Label
			sharers := slices.DeleteFunc(slices.Clone(b.arrows), func(other int) bool { return routes[other].Label != label })
			shared := routes[arrow].Cells
			for _, other := range sharers {
				shared = commonEnd(shared, routes[other].Cells)
				routes[other].Label.W = 0
			}
			r.redraw()
			if centred, found := r.placeLabel(shared, label, false); found {
				label = centred
			}
			for _, other := range sharers {
				routes[other].Label = label
			}
		}
	}
	r.redraw()
	r.layout.Tangled = r.tangled()
	r.layout.Titles = []Title{r.title(r.layout.Frame, frameTitle), r.title(r.layout.GroupFrame, groupTitle)}
	return r.layout
}

func (r *router) tangled() bool {
	const crossing, tolerated = 3, 12 // in bends
	bends, visited := 0, map[canvas.Point]bool{}
	for _, route := range r.layout.Routes {
		for i := 1; i < route.Own-1; i++ {
			cell := route.Cells[i]
			if visited[cell] {
				bends += crossing
			} else if headingOf(route.Cells[i-1], cell) != headingOf(cell, route.Cells[i+1]) {
				bends++
			}
			visited[cell] = true
		}
	}
	return bends > tolerated
}

// title finds a text the first stretch of a frame's top edge that no arrow touches. With none, the text is left out.
func (r *router) title(frame canvas.Rect, text string) Title {
	start := frame.X + 2
	for x := start; x < frame.X+frame.W-1; x++ {
		if r.at(canvas.Point{X: x, Y: frame.Y}) != across {
			start = x + 2
		} else if x-start == len(text) {
			return Title{text, canvas.Point{X: start, Y: frame.Y}}
		}
	}
	return Title{}
}

func commonEnd[T comparable](a, b []T) []T {
	n := 0
	for n < min(len(a), len(b)) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return a[len(a)-n:]
}
