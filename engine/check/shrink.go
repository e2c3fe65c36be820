package check

import "slices"

// shrink returns a shorter run that violates the same property, if leaving steps out gives one. It stops early, with
// the best so far, at the check's limits.
func (w *walker) shrink(best *path) *path {
	try := func(moves []move) bool {
		found := w.imitate(moves, best)
		shorter := found != nil && found.property == best.property && len(found.moves) < len(best.moves)
		if shorter {
			best = found
		}
		return shorter
	}
	for shrunk := true; shrunk; {
		shrunk = false
		for i := len(best.moves) - 1; i >= 0 && w.meter.check() == nil; i-- {
			if i < len(best.moves) && w.isOptional(best.moves[i]) && try(slices.Delete(slices.Clone(best.moves), i, i+1)) {
				shrunk = true
			}
		}
		for size := len(best.moves) / 2; size > 0; size /= 2 {
			for end := len(best.moves); end >= size && w.meter.check() == nil; end = min(end-size, len(best.moves)) {
				shrunk = try(slices.Delete(slices.Clone(best.moves), end-size, end)) || shrunk
			}
		}
	}
	return best
}

// imitate plays those of some moves that still apply, then lets what is under way go on for as long as could still
// beat a run.
func (w *walker) imitate(moves []move, toBeat *path) *path {
	found, _ := w.walk(func(c *cursor) (move, bool) {
		if len(w.taken) >= len(toBeat.moves)-1 {
			return move{}, false
		}
		for ; len(moves) > 0; moves = moves[1:] {
			if mv, applies := c.moveLike(moves[0]); applies {
				moves = moves[1:]
				return mv, true
			}
		}
		if toBeat.cycle != nil {
			return move{}, false
		}
		i := slices.IndexFunc(c.moves, func(mv move) bool { return !c.isOptional(mv) })
		if i < 0 {
			return move{}, false
		}
		return c.moves[i], true
	})
	if found == nil && toBeat.cycle != nil {
		return w.cycle()
	}
	return found
}

// moveLike returns the move that does what another did in a run with other timestamps.
func (c *cursor) moveLike(model move) (like move, found bool) {
	want := &c.inputs[model.input]
	for _, mv := range c.moves {
		if mv.source != model.source || mv.kind != model.kind {
			continue
		}
		if mv.input == model.input {
			return mv, true
		}
		if in := &c.inputs[mv.input]; !found && in.isMessage() && in.message.Kind == want.message.Kind && in.resource == want.resource {
			like, found = mv, true
		}
	}
	return like, found
}
