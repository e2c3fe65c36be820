package statechart

import (
	"cmp"
	"slices"
	"sync"

	"conclave/engine"
	"conclave/tui/canvas"
)

// A chart with more states or arrows than these is not laid out: nobody could read it.
const (
	MaxStates = 16
	maxArrows = 48
)

// No chart gains from more room than this.
const maxWidth, maxHeight = 180, 46

// Layout is a chart set out on a grid of cells. Nothing in it overlaps, except that lines may cross.
type Layout struct {
	*Chart // with a group, if that suits the size

	W, H              int
	Frame, GroupFrame canvas.Rect
	Titles            []Title
	Areas             []canvas.Rect // of the regions, with a line's room between them
	Boxes             []Box
	Routes            []Route // for each of the chart's arrows; empty for a loop

	// Tangled says that the arrows bend and cross so often that a list of the states would be easier to read.
	Tangled bool
}

// Title is words in a frame's top edge.
type Title struct {
	Text string
	canvas.Point
}

const frameTitle, groupTitle = " any live state ", " any of these "

// Box is a state's place. Where rows are scarce, down's is one row tall.
type Box struct {
	State string
	canvas.Rect
}

// Route is an arrow's place.
type Route struct {
	Cells []canvas.Point // from the border that it leaves to its head, which is next to the border that it reaches
	Label canvas.Rect    // it lies on the line, with a row for each label

	// Own is how many of the cells are its own. Arrows with the same end and labels may run together from there on.
	Own int
}

// Planner lays one chart out at any size, and remembers the sizes that it has been asked for. It is safe for
// concurrent use.
type Planner struct {
	*Chart

	planned sync.Once
	plans   []plan

	mutex     sync.Mutex // never held during a search, so that no screen waits for another's size
	layouts   map[canvas.Point]*Layout
	wanted    []canvas.Point // by Prepare
	preparing bool
}

var planners sync.Map // of *engine.Algorithm to *Planner

// Of returns the planner of an algorithm's chart.
func Of(a *engine.Algorithm) *Planner {
	p, known := planners.Load(a)
	if !known {
		p, _ = planners.LoadOrStore(a, &Planner{Chart: New(a)})
	}
	return p.(*Planner)
}

// Layout returns the best layout found within a width and height, or nil if there is none. Do not change it.
func (p *Planner) Layout(width, height int) *Layout {
	const remembered = 512 // a class has many sizes of window
	size := canvas.Point{X: min(width, maxWidth), Y: min(height, maxHeight)}
	p.mutex.Lock()
	l, known := p.layouts[size]
	p.mutex.Unlock()
	if known {
		return l
	}
	l = p.search(size.X, size.Y)
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.layouts == nil || len(p.layouts) >= remembered {
		p.layouts = map[canvas.Point]*Layout{}
	}
	p.layouts[size] = l
	return l
}

// search routes the most promising plans that fit, polishes the best few, and keeps the one whose arrows cost least.
func (p *Planner) search(width, height int) *Layout {
	const most, enough, finalists = 20, 8, 3 // plans tried, routed and polished
	if len(slices.Concat(p.Regions...)) > MaxStates || len(p.Arrows) > maxArrows {
		return nil
	}
	var routed []*router
	scratch, drafts := new(search), p.drafts(width, height)
	for _, d := range drafts[:min(most, len(drafts))] {
		if r := newRouter(d.Layout, scratch, d.handicap); r.routeAll() {
			if routed = append(routed, r); len(routed) == enough {
				break
			}
		}
	}
	if len(routed) == 0 {
		return nil
	}
	byCost := func(a, b *router) int { return cmp.Compare(a.cost(), b.cost()) }
	slices.SortStableFunc(routed, byCost)
	routed = routed[:min(finalists, len(routed))]
	for _, r := range routed {
		r.polish()
	}
	return slices.MinFunc(routed, byCost).finish()
}

// draft is a plan that fits, with its boxes placed and no arrows yet.
type draft struct {
	*Layout
	handicap, promise int
}

// drafts returns the plans that fit a size, the most promising first.
func (p *Planner) drafts(width, height int) (drafts []draft) {
	p.planned.Do(func() {
		p.plans = p.allPlans()
		if grouped := p.grouped(); grouped != nil {
			p.plans = append(p.plans, grouped.allPlans()...)
		}
	})
	for _, plan := range p.plans {
		if l, squeeze := plan.setOut(width, height); l != nil {
			handicap := plan.awkwardness() + squeeze
			drafts = append(drafts, draft{l, handicap, handicap + plan.seatings[0].cost})
		}
	}
	slices.SortStableFunc(drafts, func(a, b draft) int { return cmp.Compare(a.promise, b.promise) })
	return drafts
}

// allPlans returns the plans worth trying.
func (c *Chart) allPlans() (plans []plan) {
	const seatingsEach = 3
	states := len(c.Regions[0])
	for _, main := range latticesFor(states) {
		for rank, seats := range c.seater(0, main).best(seatingsEach) {
			seats.cost += 30 * rank // the best of another shape is worth more than a near copy
			for _, stacked := range []bool{false, true}[:min(len(c.Regions), 2)] {
				p := c.planAround(main, seats, stacked)
				plans = append(plans, p)
				p.downBeside = true
				plans = append(plans, p)
			}
		}
	}
	return slices.DeleteFunc(plans, func(p plan) bool { return p.seatings[0].cost >= trespass })
}

// latticesFor returns the lattices that seat some states with no column or row to spare, and a roomier one for many.
func latticesFor(states int) (all []lattice) {
	const most = 4
	for rows := 1; rows <= min(states, most); rows++ {
		columns := (states + rows - 1) / rows
		if columns <= most+1 && columns*(rows-1) < states {
			all = append(all, lattice{columns, rows})
		}
	}
	if states == 5 || states == 6 {
		all = append(all, lattice{3, 3})
	}
	return all
}

// planAround gives the other regions lattices that match the main one's along the side that they share.
func (c *Chart) planAround(main lattice, seats seating, stacked bool) plan {
	p := plan{chart: c, lattices: []lattice{main}, seatings: []seating{seats}, stacked: stacked}
	for i, states := range c.Regions[1:] {
		n := len(states)
		rows := min(main.rows, n)
		l := lattice{(n + rows - 1) / rows, rows}
		if columns := min(main.columns, n); stacked {
			l = lattice{columns, (n + columns - 1) / columns}
		}
		p.lattices, p.seatings = append(p.lattices, l), append(p.seatings, c.seater(i+1, l).best(1)[0])
	}
	return p
}

// awkwardness is what counts against a plan, whatever its arrows are like: a screen is wider than it is tall.
func (p plan) awkwardness() (cost int) {
	if main := p.lattices[0]; main.rows > main.columns {
		cost += 40
	}
	if p.downBeside {
		cost += 40
	}
	if p.stacked {
		cost += 20
	}
	return cost
}

func (l *Layout) box(state string) canvas.Rect {
	if i := slices.IndexFunc(l.Boxes, func(b Box) bool { return b.State == state }); i >= 0 {
		return l.Boxes[i].Rect
	}
	if state == AnyOfGroup {
		return l.GroupFrame
	}
	return l.Frame
}

func centre(r canvas.Rect) canvas.Point { return canvas.Point{X: r.X + r.W/2, Y: r.Y + (r.H-1)/2} }
