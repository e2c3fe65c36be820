package check

import "slices"

// nearby is among how many states a cycle is looked for when a run comes back to one.
const nearby = 1 << 12

// walker plays single runs of a model.
type walker struct {
	cursor
	start   row
	meter   *meter
	taken   []move
	cleared map[uint64]bool // states, clocks aside, that have been tried for a fair cycle in vain
}

// walk plays the moves that a function picks, until it picks none, nothing is left to show or a property is violated.
func (w *walker) walk(choose func(*cursor) (move, bool)) (*path, error) {
	w.set(w.start)
	w.taken = w.taken[:0]
	seen := map[uint64]int{} // after how many steps
	for range w.patience() {
		if err := w.meter.tick(); err != nil {
			return nil, err
		}
		w.look(0)
		if f, _ := w.judge(); f != nil {
			return &path{model: w.model, property: f.property, moves: slices.Concat(w.taken, f.last)}, nil
		}
		state := w.clocksAside()
		switch since, again := seen[state]; {
		case !again:
			seen[state] = len(w.taken)
		case !w.open() && !slices.ContainsFunc(w.moves, w.isOptional):
			return nil, nil
		case !w.cleared[state] && w.allActed(w.taken[since:]):
			if found := w.cycle(); found != nil {
				return found, nil
			}
			w.cleared[state] = true
		}
		mv, more := choose(&w.cursor)
		if !more {
			break
		}
		w.make(mv)
		w.keep()
		w.taken = append(w.taken, mv)
	}
	return nil, nil
}

// allActed reports whether each link and timer that is ready now made one of some moves. A loop in which they did not
// is most likely unfair, and so not worth a search.
func (w *walker) allActed(loop []move) bool {
	return !slices.ContainsFunc(w.duties(), func(d duty) bool {
		return !slices.ContainsFunc(loop, func(mv move) bool { return mv.source == d.source && !w.isOptional(mv) })
	})
}

// patience returns after how many steps a run that goes on is given up.
func (w *walker) patience() int {
	requests := 1
	for i := range w.nodes {
		requests = max(requests, int(w.nodes[i].locals[w.start[i]].left))
	}
	return requests * (200 + 10*len(w.nodes)*len(w.nodes))
}

// clocksAside hashes the state. A clash costs no more than a needless look for a cycle.
func (w *walker) clocksAside() (sum uint64) {
	for i := range int32(len(w.nodes)) {
		sum = mix(sum, pair(w.localAt(i).shape, w.localAt(i).left))
	}
	for column := w.firstLink(); column < len(w.row); column++ {
		if content := w.row[column]; content != 0 {
			for _, message := range w.link(int32(column)).contents[content].messages {
				sum = mix(sum, uint64(w.inputs[message].unstamped))
			}
		}
	}
	return sum
}

// cycle returns the run so far with a fair cycle from its last state, or nil.
func (w *walker) cycle() *path {
	g := newGraph(w.model, nil, nearby)
	root := g.root(w.row)
	// At a limit the walk is about to stop by itself.
	_ = g.close(w.meter)
	w.row = w.widen(w.row)
	fair := g.fairness()
	if !fair.passesThrough(root) {
		return nil
	}
	found := &path{model: w.model, moves: slices.Clone(w.taken)}
	found.cycle, found.property = fair.cycleFrom(root)
	return found
}
