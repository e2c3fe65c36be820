package statechart

import (
	"cmp"
	"slices"

	"conclave/engine"
	"conclave/tui/canvas"
)

// What makes an arrow harder to follow. A cell is about twice as tall as it is wide.
const (
	levelCost    = 1
	uprightCost  = 2
	hugCost      = 3 // for each cell run alongside something else
	bendCost     = 10
	kinkCost     = 6 // for a bend straight after another, or after the border
	crossingCost = 40
	frameCost    = 12 // for crossing the group's frame
	crampedCost  = 8  // at most, for what touches a label
	askewCost    = 6  // a label that is not centred on an upright line
)

// router draws a layout's arrows one by one, each round what is there already.
type router struct {
	grid
	layout   *Layout
	search   *search
	bundles  []bundle
	handicap int
}

// port is a cell of a border or a trunk, and the way that an arrow leaves it or has come from it.
type port struct {
	border canvas.Point
	away   heading
	cost   int
}

func newRouter(l *Layout, s *search, handicap int) *router {
	l.Routes = make([]Route, len(l.Arrows))
	return &router{newGrid(l.W, l.H, l.GroupFrame), l, s, l.bundles(), handicap}
}

// redraw makes the grid show the layout as it is.
func (r *router) redraw() {
	l := r.layout
	clear(r.uses)
	r.frame(l.Frame, solid)
	for _, area := range l.Areas {
		r.fill(area, free)
	}
	r.frame(l.GroupFrame, free)
	for _, box := range l.Boxes {
		r.fill(box.Rect, solid)
	}
	for _, route := range l.Routes {
		r.occupy(route.Cells[:route.Own])
	}
	for _, route := range l.Routes {
		r.fill(route.Label, solid)
	}
}

// area returns where an arrow may run.
func (r *router) area(a Arrow) canvas.Rect {
	if a.From == engine.DownState || a.To == engine.DownState {
		return canvas.Rect{W: r.width, H: r.height}
	}
	return r.layout.Areas[r.layout.RegionOf(a.To)]
}

// labelSize includes a space on each side.
func (a Arrow) labelSize() canvas.Rect { return canvas.Rect{W: widest(a.Labels) + 2, H: len(a.Labels)} }

// ownWay returns the cells of an arrow's best way with a label of its own, or nil.
func (r *router) ownWay(arrow int) (cells []canvas.Point, cost int) {
	a := r.layout.Arrows[arrow]
	return r.search.run(&r.grid, r.area(a), r.ports(a, a.From), r.ports(a, a.To), a.labelSize())
}

// lay gives an arrow its own way. A trunk keeps its label near its head, so that others can join before it.
func (r *router) lay(arrow int, cells []canvas.Point, trunk bool) bool {
	r.occupy(cells)
	label, found := r.placeLabel(cells, r.layout.Arrows[arrow].labelSize(), trunk)
	r.fill(label, solid)
	r.layout.Routes[arrow] = Route{cells, label, len(cells)}
	return found
}

// join returns an arrow's best route into one of some others, before its label. It has no cells if there is none.
func (r *router) join(arrow int, others []int) (route Route, cost int) {
	a, routes := r.layout.Arrows[arrow], r.layout.Routes
	var junctions []port
	trunks := map[canvas.Point]Route{}
	for _, other := range others {
		trunk := routes[other]
		for i := 1; i < trunk.Own && !trunk.Label.Contains(trunk.Cells[i].X, trunk.Cells[i].Y); i++ {
			cell := trunk.Cells[i]
			bends := i+1 < len(trunk.Cells) && headingOf(trunk.Cells[i-1], cell) != headingOf(cell, trunk.Cells[i+1])
			for way := range heading(len(strides)) {
				if i > 1 && (bends || r.at(cell) == way.turned(1).line()) && r.at(way.from(cell, 1)) == free {
					junctions, trunks[cell] = append(junctions, port{cell, way, 0}), Route{Cells: trunk.Cells[i:], Label: trunk.Label}
				}
			}
		}
	}
	cells, cost := r.search.run(&r.grid, r.area(a), r.ports(a, a.From), junctions, canvas.Rect{})
	if cells == nil {
		return Route{}, 0
	}
	last, before := cells[len(cells)-1], cells[len(cells)-2]
	trunk := trunks[headingOf(before, last).from(last, 1)]
	return Route{slices.Concat(cells, trunk.Cells), trunk.Label, len(cells) + 1}, cost
}

// ports returns the free ports at one end of an arrow: those of a box, or of the frame's inside or outside.
func (r *router) ports(a Arrow, end string) (ports []port) {
	box, area := r.layout.box(end), r.area(a)
	inward := end == Any && a.From != engine.DownState && a.To != engine.DownState ||
		end == AnyOfGroup && slices.Contains(r.layout.Group, a.To)
	add := func(x, y int, away heading, offCentre int) {
		p := port{canvas.Point{X: x, Y: y}, away, offCentre}
		if isFrame(end) {
			if p.cost = 0; r.at(p.border) != away.turned(1).line() {
				return
			}
			if inward {
				p.away = away.turned(2)
			}
		}
		next := p.away.from(p.border, 1)
		crosses := r.onGroupFrame(next) && r.at(next) == away.turned(1).line()
		if area.Contains(next.X, next.Y) && (r.at(next) == free || crosses && end == Any && end == a.From) {
			ports = append(ports, p)
		}
	}
	best := centre(box)
	// Two arrows between the same states keep to either side of the middle.
	if back := r.layout.Find(a.To, a.From); back >= 0 && a.From != Any && a.To != Any {
		side := cmp.Compare(r.layout.Find(a.From, a.To), back)
		best.X, best.Y = best.X+2*side, best.Y+side
	}
	for x := box.X + 2; x < box.X+box.W-2; x++ {
		add(x, box.Y, north, abs(x-best.X)*3/2)
		add(x, box.Y+box.H-1, south, abs(x-best.X)*3/2)
	}
	corner := min(box.H-1, 1)
	for y := box.Y + corner; y < box.Y+box.H-corner; y++ {
		add(box.X, y, west, 3*abs(y-best.Y))
		add(box.X+box.W-1, y, east, 3*abs(y-best.Y))
	}
	return ports
}

func (r *router) occupy(cells []canvas.Point) {
	for i, cell := range cells {
		u := solid
		if i > 0 && i < len(cells)-1 && r.at(cell) == free {
			if way := headingOf(cells[i-1], cell); way == headingOf(cell, cells[i+1]) {
				u = way.line()
			}
		}
		r.set(cell, u)
	}
}
