package check

import (
	"slices"

	"conclave/engine"
)

// path is a run that violates a property.
type path struct {
	model    *model // that numbers its moves
	property engine.Property
	moves    []move
	cycle    []move // repeats for ever after them
	shortest bool
}

// each reads every state of one depth into a reader, and calls a function on it.
func (s *breadth) each(depth int, r *reader, visit func()) error {
	for _, b := range s.layers[depth] {
		for i := range b.count {
			r.row = r.widen(r.row)
			r.read(b, i)
			visit()
		}
		if err := s.meter.check(); err != nil {
			return err
		}
	}
	return nil
}

// trace finds the run to a state backwards, one depth at a time, so that no state need store where it came from.
func (s *breadth) trace(found *finding, depth int) (*path, error) {
	if s.forgot {
		return nil, errForgotten
	}
	r := s.reader()
	moves, target := found.last, found.state
	for depth--; depth >= 0; depth-- {
		var from *finding
		err := s.each(depth, &r, func() {
			if !r.mayPrecede(target) {
				return
			}
			r.look(0)
			for _, mv := range r.moves {
				r.make(mv)
				target = r.widen(target)
				arrives := slices.Equal(r.row, target)
				if r.undo(); arrives {
					from = better(from, r.findingBefore("", mv))
				}
			}
		})
		if err != nil {
			return nil, err
		}
		moves, target = append(moves, from.last...), from.state
	}
	slices.Reverse(moves)
	return &path{model: s.model, property: found.property, moves: moves, shortest: true}, nil
}

// mayPrecede rules out most states as the one before another: a step changes one node, unless it makes the last request.
func (c *cursor) mayPrecede(target row) bool {
	changed, requesting := 0, 0
	for i := range c.nodes {
		n := &c.nodes[i]
		if c.row[i] != target[i] {
			changed++
		}
		if n.locals[target[i]].traits&mayRequest != 0 {
			requesting += 2
		} else if n.locals[c.row[i]].traits&mayRequest != 0 {
			requesting++
		}
	}
	return changed <= 1 || requesting == 1
}
