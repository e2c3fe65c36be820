package check

import (
	"math"
	"slices"

	"conclave/engine"
)

const (
	// Once a cycle is known, a nearer one is looked for from so many states, and among so many.
	maxNearerRoots = 1 << 18
	maxNearer      = 1 << 16
	// A search that has met a possible cycle plays this many random runs, and one more for every so many states.
	firstProbes    = 256
	statesPerProbe = 2048
)

// finalCycle returns the run to the nearest state of a fair cycle that keeps somebody waiting, or nil. The search must
// have visited every state.
func (s *breadth) finalCycle() (*path, error) {
	steps := s.model.fairRecurrence()
	switch {
	case len(steps.steps) == 0:
		return nil, nil
	case s.forgot:
		return nil, errForgotten
	default:
		return s.nearestCycle(newGraph(s.model, steps, math.MaxInt), len(s.layers))
	}
}

// probe looks for any fair cycle while the search goes on, because clocks that tick round one give it no end.
func (s *breadth) probe(runs *sampler) (*path, error) {
	if !s.model.mayCycle() {
		return nil, nil
	}
	// Without the earlier depths, the search would go round even an unfair cycle for ever.
	s.cameBack = true
	if len(s.model.fairRecurrence().steps) == 0 {
		return nil, nil
	}
	for {
		found, err := runs.next(firstProbes + int(s.visited/statesPerProbe))
		if found == nil {
			return nil, err
		}
		if found.cycle != nil {
			return runs.shrink(found), nil
		}
	}
}

// shorten returns the run to the nearest fair cycle, or the one known if looking takes too much.
func (s *breadth) shorten(known *path) *path {
	if s.forgot || s.visited > maxNearerRoots {
		return known
	}
	// The model may not know every step of a nearer cycle yet, so no step is ruled out.
	g := newGraph(s.model, nil, maxNearer)
	nearest, _ := s.nearestCycle(g, min(len(s.layers), len(known.moves)+1))
	if nearest == nil {
		return known
	}
	nearest.shortest = !g.isFull()
	return nearest
}

// nearestCycle looks for a fair cycle through any state of the first depths.
func (s *breadth) nearestCycle(g *graph, depths int) (*path, error) {
	r, roots := s.reader(), make([][]id, depths)
	for depth := range roots {
		if err := s.each(depth, &r, func() {
			if root := g.root(r.row); root != skip {
				roots[depth] = append(roots[depth], root)
			}
		}); err != nil {
			return nil, err
		}
	}
	if err := g.close(s.meter); err != nil {
		return nil, err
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
