package statechart

import (
	"cmp"
	"slices"

	"conclave/engine"
)

// bundle is the arrows that have the same end and labels, shortest first. They may share a trunk, and its label.
type bundle struct {
	arrows []int
	cost   int
}

// bundles returns a layout's bundles, in the order in which to route them.
func (l *Layout) bundles() (all []bundle) {
	var arrows []int
	for i, a := range l.Arrows {
		if a.From != a.To {
			arrows = append(arrows, i)
		}
	}
	slices.SortStableFunc(arrows, func(i, j int) int { return cmp.Compare(l.span(l.Arrows[i]), l.span(l.Arrows[j])) })
	for _, arrow := range arrows {
		if i := slices.IndexFunc(all, func(b bundle) bool { return alike(l.Arrows[b.arrows[0]], l.Arrows[arrow]) }); i >= 0 {
			all[i].arrows = append(all[i].arrows, arrow)
		} else {
			all = append(all, bundle{arrows: []int{arrow}})
		}
	}
	return all
}

func alike(a, b Arrow) bool {
	return a.To == b.To && !isFrame(a.From) && !isFrame(b.From) && slices.Equal(a.Labels, b.Labels)
}

// span is roughly how hard an arrow is to draw straight. Those that can be go first.
func (l *Layout) span(a Arrow) int {
	const bent = 1000
	from, to := centre(l.box(a.From)), centre(l.box(a.To))
	switch {
	case a.To == engine.DownState || a.To == Any:
		return 2 * bent
	case isFrame(a.From):
		return 0
	case from.X != to.X && from.Y != to.Y:
		return bent + distance(from, to)
	}
	return abs(from.X-to.X) + 3*abs(from.Y-to.Y)
}

// routeAll routes every bundle. One that finds no way goes first in the next try.
func (r *router) routeAll() bool {
	const tries = 3
	for range tries {
		clear(r.layout.Routes)
		r.redraw()
		stuck := 0
		for stuck < len(r.bundles) && r.routeBundle(&r.bundles[stuck]) {
			stuck++
		}
		if stuck == 0 || stuck == len(r.bundles) {
			return stuck > 0
		}
		r.bundles = slices.Concat(r.bundles[stuck:stuck+1], r.bundles[:stuck], r.bundles[stuck+1:])
	}
	return false
}

func (r *router) routeBundle(b *bundle) bool {
	b.cost = 0
	for i, arrow := range b.arrows {
		const labelCost = 12 // what sharing one saves
		r.recount()
		joined, joinCost := r.join(arrow, b.arrows[:i])
		cells, cost := r.ownWay(arrow)
		switch {
		case joined.Cells != nil && (cells == nil || joinCost <= cost+labelCost):
			r.layout.Routes[arrow], b.cost = joined, b.cost+joinCost
			r.occupy(joined.Cells[:joined.Own])
		case cells != nil && r.lay(arrow, cells, len(b.arrows) > i+1):
			b.cost += cost + labelCost
		default:
			return false
		}
	}
	return true
}

// polish takes each bundle up and routes it again, now that it can see all the others.
func (r *router) polish() {
	const rounds = 2
	for round := range rounds {
		for i := range r.bundles {
			b, kept := r.bundles[i], slices.Clone(r.layout.Routes)
			for _, arrow := range b.arrows {
				r.layout.Routes[arrow] = Route{}
			}
			r.redraw()
			if r.routeBundle(&b) && (round == 0 || b.cost <= r.bundles[i].cost) {
				r.bundles[i] = b
			} else {
				r.layout.Routes = kept
			}
		}
	}
}

func (r *router) cost() int {
	cost := r.handicap
	for _, b := range r.bundles {
		cost += b.cost
	}
	return cost
}
