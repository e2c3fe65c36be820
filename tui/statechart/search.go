package statechart

import (
	"slices"

	"conclave/tui/canvas"
)

// search is an A* search for an arrow's cheapest route. Passing through the label is one of its moves, so a route
// always has room for it.
type search struct {
	grid       *grid
	area, goal canvas.Rect
	label      canvas.Rect // its size; empty for an arrow that shares a label

	costs    []int32 // by walker; 0 is not reached, so all are one too high
	previous []int32 // by walker; the complement of a port's position at the start
	buckets  [][]int32
	ends     []int16 // by cell and heading, one more than the cost of ending there
}

// walker is a cell just entered, the heading that it was entered in, and whether the label lies behind.
type walker struct {
	at       canvas.Point
	way      heading
	labelled bool
}

func (s *search) index(w walker) int32 {
	i := int32(w.at.Y*s.grid.width+w.at.X)<<3 | int32(w.way)<<1
	if w.labelled {
		i++
	}
	return i
}

func (s *search) walker(i int32) walker {
	cell := int(i >> 3)
	return walker{canvas.Point{X: cell % s.grid.width, Y: cell / s.grid.width}, heading(i >> 1 & 3), i&1 == 1}
}

// run returns the cells of the best route from one of some ports to one of some others, or nil.
func (s *search) run(g *grid, area canvas.Rect, from, to []port, label canvas.Rect) (cells []canvas.Point, cost int) {
	if len(to) == 0 {
		return nil, 0
	}
	s.prepare(g, area, to, label)
	for i, p := range from {
		s.reach(walker{p.away.from(p.border, 1), p.away, label.Empty()}, p.cost+1, ^int32(i))
	}
	best := int32(-1)
	for estimate := 0; estimate < len(s.buckets) && (best < 0 || estimate < cost); estimate++ {
		for j := 0; j < len(s.buckets[estimate]); j++ { //nolint:intrange // the bucket grows meanwhile
			i := s.buckets[estimate][j]
			w, spent := s.walker(i), int(s.costs[i])
			if spent+s.remaining(w) != estimate {
				continue
			}
			if end := int(s.ends[i>>1]); end > 0 && w.labelled && (best < 0 || spent+end < cost) {
				best, cost = i, spent+end
			}
			s.expand(w, spent, i)
		}
	}
	if best < 0 {
		return nil, 0
	}
	return s.trace(best, from), cost
}

func (s *search) prepare(g *grid, area canvas.Rect, to []port, label canvas.Rect) {
	if len(s.costs) < 8*len(g.uses) {
		s.costs, s.previous, s.ends = make([]int32, 8*len(g.uses)), make([]int32, 8*len(g.uses)), make([]int16, 4*len(g.uses))
	}
	s.grid, s.area, s.label = g, area, label
	clear(s.costs[:8*len(g.uses)])
	clear(s.ends[:4*len(g.uses)])
	for i := range s.buckets {
		s.buckets[i] = s.buckets[i][:0]
	}
	low, high := canvas.Point{X: g.width, Y: g.height}, canvas.Point{}
	for _, p := range to {
		head := p.away.from(p.border, 1)
		s.ends[s.index(walker{at: head, way: p.away.turned(2)})>>1] = int16(p.cost + 1)
		low, high = canvas.Point{X: min(low.X, head.X), Y: min(low.Y, head.Y)}, canvas.Point{X: max(high.X, head.X), Y: max(high.Y, head.Y)}
	}
	s.goal = canvas.Rect{X: low.X, Y: low.Y, W: high.X - low.X, H: high.Y - low.Y}
}

// remaining is the least that the rest of a route can cost.
func (s *search) remaining(w walker) int {
	ahead := [...]int{
		east: s.goal.X - w.at.X, south: s.goal.Y - w.at.Y,
		west: w.at.X - s.goal.X - s.goal.W, north: w.at.Y - s.goal.Y - s.goal.H,
	}
	cost := levelCost*max(ahead[east], ahead[west], 0) + uprightCost*max(ahead[south], ahead[north], 0)
	if max(ahead[w.way.turned(1)], ahead[w.way.turned(2)], ahead[w.way.turned(3)]) > 0 {
		cost += bendCost
	}
	return cost
}

func (s *search) expand(w walker, spent int, i int32) {
	s.advance(w, 1, spent, i)
	if s.grid.at(w.at) == free {
		bent := spent + bendCost
		if before := s.previous[i]; before < 0 || before>>1&3 != i>>1&3 {
			bent += kinkCost
		}
		s.advance(walker{w.at, w.way.turned(1), w.labelled}, 1, bent, i)
		s.advance(walker{w.at, w.way.turned(3), w.labelled}, 1, bent, i)
	}
	if w.labelled {
		return
	}
	spots, count, length := labelSpots(w.at, w.way, s.label)
	for j, spot := range spots[:count] {
		if s.grid.inUse(spot) == 0 {
			s.advance(walker{w.at, w.way, true}, length, spent+askewCost*min(j, 1)+min(s.grid.inUse(spot.Inset(-1, -1)), crampedCost), i)
			return
		}
	}
}

func (s *search) advance(w walker, cells, spent int, from int32) {
	w.at = w.way.from(w.at, cells)
	if !s.area.Contains(w.at.X, w.at.Y) {
		return
	}
	switch s.grid.at(w.at) {
	case free:
		spent += max(s.hug(w.way.turned(1).from(w.at, 1)), s.hug(w.way.turned(3).from(w.at, 1)))
	case w.way.turned(1).line():
		if spent += crossingCost; s.grid.onGroupFrame(w.at) {
			spent += frameCost - crossingCost
		}
	default:
		return
	}
	if w.way.level() {
		s.reach(w, spent+cells*levelCost, from)
	} else {
		s.reach(w, spent+cells*uprightCost, from)
	}
}

// hug is the cost of running next to a cell. The frame is easily told from an arrow, so it costs little.
func (s *search) hug(beside canvas.Point) int {
	switch {
	case !s.area.Contains(beside.X, beside.Y):
		return 1
	case s.grid.at(beside) != free:
		return hugCost
	}
	return 0
}

func (s *search) reach(w walker, spent int, from int32) {
	i := s.index(w)
	if known := int(s.costs[i]); known != 0 && known <= spent {
		return
	}
	s.costs[i], s.previous[i] = int32(spent), from
	estimate := spent + s.remaining(w)
	for len(s.buckets) <= estimate {
		s.buckets = append(s.buckets, nil)
	}
	s.buckets[estimate] = append(s.buckets[estimate], i)
}

// trace returns the cells of the route that ends at a walker, or nil if it runs over itself.
func (s *search) trace(i int32, from []port) (cells []canvas.Point) {
	for i >= 0 {
		w := s.walker(i)
		var stop canvas.Point
		if i = s.previous[i]; i < 0 {
			stop = from[^i].border
		} else {
			stop = s.walker(i).at
		}
		for at := w.at; at != stop; at = w.way.from(at, -1) {
			if slices.Contains(cells, at) {
				return nil
			}
			cells = append(cells, at)
		}
	}
	cells = append(cells, from[^i].border)
	slices.Reverse(cells)
	return cells
}
