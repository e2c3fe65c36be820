package check

import (
	"slices"

	"conclave/engine"
)

// fairness finds the fair cycles of a graph.
type fairness []*neglect

// neglect is the part of a graph in which one node waits and never enters.
type neglect struct {
	*graph
	victim    int32 // -1 where no cycle can hold an entry, so that whoever waits will do
	component []id
	fair      map[id]bool // by component
}

func (g *graph) fairness() (f fairness) {
	if !g.forever {
		return fairness{g.neglecting(-1, func(id) bool { return true })}
	}
	for victim := range int32(len(g.nodes)) {
		f = append(f, g.neglecting(victim, func(v id) bool {
			g.load(v)
			return g.localAt(victim).traits&waiting != 0
		}))
	}
	return f
}

func (g *graph) neglecting(victim int32, waits func(vertex id) bool) *neglect {
	n := &neglect{graph: g, victim: victim, fair: map[id]bool{}}
	n.component = components(len(g.vertices), func(from id, i int) id {
		switch edges := g.vertices[from].edges; {
		case i == len(edges) || i == 0 && !waits(from):
			return last
		case n.serves(edges[i]):
			return skip
		default:
			return edges[i].to
		}
	})
	for v := range id(len(g.vertices)) {
		if _, judged := n.fair[n.component[v]]; !judged && n.onCycle(v) && waits(v) {
			n.fair[n.component[v]] = n.tour(v) != nil
		}
	}
	return n
}

func (n *neglect) serves(e edge) bool { return e.entered && e.node == n.victim }

func (n *neglect) stays(from id, e edge) bool {
	return n.component[from] == n.component[e.to] && !n.serves(e)
}

func (n *neglect) onCycle(v id) bool {
	return slices.ContainsFunc(n.vertices[v].edges, func(e edge) bool { return n.stays(v, e) })
}

// tour returns a fair cycle through a vertex, or nil if its component has none. Whatever is ready all the way round
// is ready at the start, so only the duties there need meeting.
func (n *neglect) tour(start id) (tour []edge) {
	at := start
	for _, d := range n.vertices[start].duties {
		meets := func(e edge) bool { return d == duty{e.source, e.input} || !slices.Contains(n.vertices[e.to].duties, d) }
		if slices.ContainsFunc(tour, meets) {
			continue
		}
		way := n.way(at, meets)
		if way == nil {
			return nil
		}
		tour, at = append(tour, way...), way[len(way)-1].to
	}
	// With no duty, the system is at rest and need take no step at all.
	if at != start {
		tour = append(tour, n.way(at, func(e edge) bool { return e.to == start })...)
	}
	return tour
}

// way returns the fewest edges within a component that end in one that passes a test, or nil.
func (n *neglect) way(from id, ends func(edge) bool) []edge {
	type arrival struct {
		edge
		previous int
	}
	arrivals, seen := []arrival{{edge: edge{to: from}}}, map[id]bool{from: true}
	for i := 0; i < len(arrivals); i++ {
		for _, e := range n.vertices[arrivals[i].to].edges {
			switch {
			case !n.stays(from, e):
			case ends(e):
				way := []edge{e}
				for ; i > 0; i = arrivals[i].previous {
					way = append(way, arrivals[i].edge)
				}
				slices.Reverse(way)
				return way
			case !seen[e.to]:
				seen[e.to], arrivals = true, append(arrivals, arrival{e, i})
			}
		}
	}
	return nil
}

func (f fairness) through(v id) int {
	return slices.IndexFunc(f, func(n *neglect) bool { return v != skip && n.fair[n.component[v]] })
}

func (f fairness) passesThrough(v id) bool { return f.through(v) >= 0 }

// cycleFrom returns a fair cycle that passes through a vertex, and what it violates.
func (f fairness) cycleFrom(v id) (cycle []move, property engine.Property) {
	property = engine.Livelock
	for _, e := range f[f.through(v)].tour(v) {
		if cycle = append(cycle, e.move); e.entered {
			property = engine.Starvation
		}
	}
	return cycle, property
}
