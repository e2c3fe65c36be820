package check

import (
	"math"
	"slices"

	"conclave/engine"
)

// maxNearer is among how many states a cycle nearer than one already found is looked for.
const maxNearer = 1 << 20

// findCycle returns the run to the nearest state of a fair cycle that keeps somebody waiting, or nil. Until the search
// is complete it takes only a share of the time, and the model may not know every step, so then nil proves nothing.
func (s *breadth) findCycle(complete bool) (*path, error) {
	steps := s.model.fairRecurrence()
	if len(steps.steps) == 0 {
		return nil, nil
	}
	if s.forgot {
		return nil, errForgotten
	}
	if complete {
		return s.nearestCycle(newGraph(s.model, steps, math.MaxInt), len(s.layers))
	}
	found, err := s.nearestCycle(newGraph(s.model, steps, 2*firstCycleSearch+int(s.visited/32)), len(s.layers))
	if found == nil {
		return nil, err
	}
	every := newGraph(s.model, nil, maxNearer)
	nearer, err := s.nearestCycle(every, len(found.moves))
	if nearer != nil {
		found = nearer
	}
	found.shortest = err == nil && !every.isFull()
	return found, nil
}

// nearestCycle looks for a fair cycle through any state of the first depths.
func (s *breadth) nearestCycle(g *graph, depths int) (*path, error) {
	r, roots := s.reader(), make([][]id, depths)
	// Each depth's roots are followed at once, so that a graph that fills up holds whole cycles.
	for depth := 0; depth < depths && !g.isFull(); depth++ {
		if err := s.each(depth, &r, func() {
			if root := g.root(r.row); root != skip {
				roots[depth] = append(roots[depth], root)
			}
		}); err != nil {
			return nil, err
		}
		if err := g.close(s.meter); err != nil {
			return nil, err
		}
	}
	fair := g.fairness()
	depth := slices.IndexFunc(roots, func(vertices []id) bool { return slices.ContainsFunc(vertices, fair.passesThrough) })
	if depth < 0 {
		return nil, nil
	}
	var start *finding
	if err := s.each(depth, &r, func() {
		if fair.passesThrough(g.root(r.row)) {
			start = better(start, r.finding(engine.Livelock))
		}
	}); err != nil {
		return nil, err
	}
	found, err := s.trace(start, depth)
	if err == nil {
		found.cycle, found.property = fair.cycleFrom(g.root(start.state))
	}
	return found, err
}
