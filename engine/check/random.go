package check

import (
	"errors"
	"math/rand/v2"
	"slices"

	"conclave/engine"
)

var errSampled = errors.New("random runs prove nothing about the others")

const (
	// sampleMemory is how many bytes a sampling model may take before a fresh one replaces it.
	sampleMemory = 256 << 20
	// nearby is among how many states a cycle is looked for when a run comes back to one.
	nearby = 1 << 12
)

// sample plays random runs until one violates a property, and shrinks that.
func sample(sim *engine.Sim, bounds engine.Bounds, meter *meter, runs int) (*model, *path, error) {
	var w *walker
	for ; meter.Runs < runs; meter.Runs++ {
		if w == nil || w.size() > min(sampleMemory, meter.limit/4) {
			m, start := newModel(sim, bounds)
			w = &walker{cursor: cursor{model: m}, start: start, meter: meter, cleared: map[uint64]bool{}}
		}
		dice := newDice(sim.Setup().Seed, meter.Runs, len(w.nodes))
		found, err := w.walk(dice.choose)
		if err != nil {
			return nil, nil, err
		}
		meter.States, meter.Transitions = meter.States+int64(len(w.taken))+1, meter.Transitions+int64(len(w.taken))
		if found != nil {
			meter.Runs++
			return w.model, w.shrink(found), nil
		}
	}
	return nil, nil, errSampled
}

// size estimates the bytes that the model holds.
func (m *model) size() (bytes int64) {
	for i := range m.nodes {
		bytes += int64(600*len(m.nodes[i].shapes) + 300*m.nodes[i].steps.count)
	}
	return bytes
}

// dice choose the moves of one run. Each run has its own slow and fast sources, because even chances seldom let one
// message wait for long.
type dice struct {
	*rand.Rand
	salt      uint64
	spread    uint64  // the fastest source is up to 2 to this power times as fast as the slowest
	eagerness float64 // of requests
	rashness  float64 // of faults
	weights   []float64
}

func newDice(seed uint64, run, nodes int) *dice {
	r := rand.New(rand.NewPCG(seed, uint64(run)))
	return &dice{
		Rand: r, salt: r.Uint64(), spread: 3 * r.Uint64N(4),
		eagerness: float64(int(1)<<r.IntN(6)) / 4, rashness: 1 / float64(nodes<<r.IntN(6)),
	}
}

func (d *dice) choose(c *cursor) (mv move, more bool) {
	if len(c.moves) == 0 {
		return move{}, false
	}
	total := 0.0
	d.weights = d.weights[:0]
	for _, mv := range c.moves {
		total += d.weight(c, mv)
		d.weights = append(d.weights, total)
	}
	i, _ := slices.BinarySearch(d.weights, d.Float64()*total)
	return c.moves[i], true
}

// weight returns a power of 2, or one times rashness, so that sums round alike on every machine.
func (d *dice) weight(c *cursor, mv move) float64 {
	speed := 1 / float64(int(1)<<(mix(d.salt, uint64(mv.source))>>32%(d.spread+1)))
	switch {
	case mv.kind > timedOut:
		return float64(speed * d.rashness)
	case c.isOptional(mv):
		return float64(speed * d.eagerness)
	default:
		return speed
	}
}

// isOptional reports whether a move comes from outside, so that a run need never make it.
func (m *model) isOptional(mv move) bool {
	verb := m.inputs[mv.input].verb
	return mv.kind > timedOut || verb == engine.DoRequest || verb == engine.DoElect
}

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
			return &path{property: f.property, moves: slices.Concat(w.taken, f.last)}, nil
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
	found := &path{moves: slices.Clone(w.taken)}
	found.cycle, found.property = fair.cycleFrom(root)
	return found
}
