package statechart

import (
	"slices"

	"conclave/engine"
	"conclave/tui/canvas"
)

// What makes an arrow harder to follow. A cell is about twice as tall as it is wide.
const (
	levelCost    = 1
	uprightCost  = 2
	hugCost      = 2 // for each cell run alongside something else
	bendCost     = 8
	crossingCost = 30
	askewCost    = 6 // a label that is not centred on an upright line
)

// router draws a layout's arrows one by one, each round what is there already.
type router struct {
	grid
	chart  *Chart
	layout *Layout
	cost   int
	search search
}

// port is a cell of a border, and the way that an arrow leaves or reaches it.
type port struct {
	border canvas.Point
	away   heading
	cost   int
}

func newRouter(c *Chart, l *Layout) *router {
	r := &router{grid: newGrid(l.W, l.H), chart: c, layout: l}
	l.Routes = make([]Route, len(c.Arrows))
	r.fill(l.Frame, solid)
	r.fill(l.Frame.Inset(1, 0), across)
	r.fill(l.Frame.Inset(0, 1), upright)
	r.fill(l.Frame.Inset(1, 1), solid)
	for _, region := range l.Regions {
		r.fill(region, free)
	}
	for _, box := range l.Boxes {
		r.fill(box.Rect, solid)
	}
	r.fill(l.Title(), lettered)
	return r
}

// route finds one arrow its way and its label a place, and reports whether it could.
func (r *router) route(arrow int) bool {
	a := r.chart.Arrows[arrow]
	area := canvas.Rect{W: r.width, H: r.height}
	inside := a.From != engine.DownState && a.To != engine.DownState
	if inside {
		area = r.layout.Regions[r.chart.RegionOf(a.To)]
	}
	r.recount()
	label := canvas.Point{X: widest(a.Labels) + 2, Y: len(a.Labels)}
	cells, cost := r.search.run(&r.grid, area, r.ports(a.From, area, inside), r.ports(a.To, area, inside), label)
	if cells == nil {
		return false
	}
	r.cost += cost
	route := &r.layout.Routes[arrow]
	route.Cells, route.Label = cells, canvas.Rect{W: label.X, H: label.Y}
	r.occupy(cells)
	return r.placeLabel(route)
}

// ports returns the free ports of a state's box, or of the frame's inside or outside.
func (r *router) ports(state string, area canvas.Rect, inside bool) (ports []port) {
	box := r.layout.box(state)
	middle := centre(box)
	add := func(x, y int, away heading, offCentre int) {
		p := port{canvas.Point{X: x, Y: y}, away, offCentre}
		if state == Any {
			if p.cost = 0; r.at(p.border) != away.turned(1).line() {
				return
			}
			if inside {
				p.away = away.turned(2)
			}
		}
		if next := p.away.from(p.border, 1); area.Contains(next.X, next.Y) && r.at(next) == free {
			ports = append(ports, p)
		}
	}
	for x := box.X + 2; x < box.X+box.W-2; x++ {
		add(x, box.Y, north, abs(x-middle.X)*3/2)
		add(x, box.Y+box.H-1, south, abs(x-middle.X)*3/2)
	}
	for y := box.Y + 1; y < box.Y+box.H-1; y++ {
		add(box.X, y, west, y-box.Y-1)
		add(box.X+box.W-1, y, east, y-box.Y-1)
	}
	return ports
}

func (r *router) occupy(cells []canvas.Point) {
	for i, cell := range cells {
		u := solid
		if i > 0 && i < len(cells)-1 && r.at(cell) == free {
			u = lineThrough(cells[i-1], cells[i+1])
		}
		r.set(cell, u)
	}
}

// lineThrough returns the use of the cell between two others of a route.
func lineThrough(before, after canvas.Point) use {
	switch {
	case before.Y == after.Y:
		return across
	case before.X == after.X:
		return upright
	}
	return solid
}

// placeLabel puts a route's label on a straight stretch where it hides nothing else, as near its middle as can be.
func (r *router) placeLabel(route *Route) bool {
	r.recount()
	best, lowest, cells := canvas.Rect{}, 0, route.Cells
	size := canvas.Point{X: route.Label.W, Y: route.Label.H}
	for start, end := 1, 1; start < len(cells)-1; start = max(end, start+1) {
		line := r.at(cells[start])
		for end = start; end < len(cells)-1 && line != solid && r.at(cells[end]) == line; {
			end++
		}
		for i := start; i < end; i++ {
			way := heading(slices.Index(strides[:], canvas.Point{X: cells[i+1].X - cells[i].X, Y: cells[i+1].Y - cells[i].Y}))
			spots, count, length := labelSpots(cells[i], way, size)
			for j, spot := range spots[:count] {
				cost := abs(2*i+length-start-end) + askewCost*min(j, 1) + r.inUse(spot.Inset(-1, -1)) - length
				if i+length <= end && r.inUse(spot) == length && (best.Empty() || cost < lowest) {
					best, lowest = spot, cost
				}
			}
		}
	}
	route.Label = best
	r.fill(best, lettered)
	return !best.Empty()
}

// centreLabels places each label again, now that all the lines are known.
func (r *router) centreLabels() {
	for i := range r.layout.Routes {
		route := &r.layout.Routes[i]
		r.fill(route.Label, free)
		for j, cell := range route.Cells {
			if route.Label.Contains(cell.X, cell.Y) {
				r.set(cell, lineThrough(route.Cells[j-1], route.Cells[j+1]))
			}
		}
		r.placeLabel(route)
	}
}

// labelSpots returns the places for a label that starts at a cell of a line, the best first, and how many of the
// line's cells it covers. The size includes a space on each side.
func labelSpots(at canvas.Point, way heading, size canvas.Point) (spots [3]canvas.Rect, count, length int) {
	spot := func(left, up int) canvas.Rect { return canvas.Rect{X: at.X - left, Y: at.Y - up, W: size.X, H: size.Y} }
	back := canvas.Point{}
	if way == west {
		back.X = size.X - 1
	} else if way == north {
		back.Y = size.Y - 1
	}
	if way.level() {
		return [3]canvas.Rect{spot(back.X, 0), spot(back.X, size.Y-1)}, min(size.Y, 2), size.X
	}
	return [3]canvas.Rect{spot(size.X/2, back.Y), spot(1, back.Y), spot(size.X-2, back.Y)}, 3, size.Y
}
