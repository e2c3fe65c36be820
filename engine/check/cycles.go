package check

import (
	"errors"
	"math"
	"slices"

	"conclave/engine"
)

// findCycle returns the run to the nearest state of a fair cycle that keeps somebody waiting, or nil. Until the search
// is complete the model may not know every step of a cycle, so then nil proves nothing.
func (s *breadth) findCycle(complete bool) (*path, error) {
	steps := s.model.recurrence()
	if len(steps.steps) == 0 {
		return nil, nil
	}
	if !s.remembers {
		return nil, errForgotten
	}
	limit := math.MaxInt
	if !complete {
		limit = 4 * int(s.meter.States)
	}
	found, err := s.nearestCycle(newGraph(s.model, steps, limit), len(s.layers))
	if errors.Is(err, errTooLarge) {
		return nil, nil
	}
	if found == nil || complete {
		return found, err
	}
	// A nearer cycle may be made of steps that the model had yet to learn.
	nearer, err := s.nearestCycle(newGraph(s.model, nil, 16*limit), len(found.moves))
	if nearer != nil {
		return nearer, nil
	}
	found.shortest = err == nil
	return found, nil
}

// nearestCycle looks for a fair cycle through any state of the first depths.
func (s *breadth) nearestCycle(g *graph, depths int) (*path, error) {
	r, roots := s.reader(), make([][]id, depths)
	for depth := range roots {
		if err := s.each(depth, &r, func() { roots[depth] = append(roots[depth], g.root(r.row)) }); err != nil {
			return nil, err
		}
	}
	if err := g.close(s.meter); err != nil {
		return nil, err
	}
	fair := g.fairness()
	for depth, vertices := range roots {
		if !slices.ContainsFunc(vertices, fair.passesThrough) {
			continue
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
	return nil, nil
}
