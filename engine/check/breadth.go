package check

import (
	"cmp"
	"errors"
	"math"
	"runtime"
	"sync/atomic"

	"conclave/engine"
)

// firstCycleSearch is after how many states cycles are first looked for. A state space need not be finite, so that
// cannot wait for the end.
const firstCycleSearch = 1 << 12

// tuning says at what sizes a search changes its ways. Tests reach each way with small instances by changing it.
type tuning struct {
	forgetAfter     int64 // states that a search keeps before it tries to do without the earlier depths
	trial           int64 // states that the reduced search may visit before it must pay; with 0 it is left out
	scoutAfter      int64 // states after which random runs look ahead
	patience        int64 // states after which a run that they have found may have to do; with 0 it never does
	blocksPerWorker int   // of one depth
}

var defaultTuning = tuning{forgetAfter: 1 << 18, trial: 1 << 14, scoutAfter: 1 << 16, patience: 1 << 19, blocksPerWorker: 16}

// errForgotten says that a search needs the depths that it has let go.
var errForgotten = errors.New("the earlier states are needed after all")

// breadth visits every state, one depth after another, so the first violation that it meets is the nearest.
//
// In many algorithms each state has one depth only. Then no earlier depth need be kept: a search without them visits
// the same states, and by ending proves that there is no cycle. A large search lets them go until a state comes again.
type breadth struct {
	model   *model
	meter   *meter
	tuning  tuning
	layout  layout
	store   store
	workers []*worker

	layers    [][]*block // by depth, up to the one being expanded
	remembers bool       // it keeps the depths that it expands
	forgot    bool       // it has let some go
	sampled   map[uint64]bool
	cameBack  bool // some state may have more than one depth

	visited, visitedAtCycles int64
	visitedBefore            int64 // the depth being expanded

	queue     []*block
	claimed   atomic.Int64
	firstNew  int // where the next depth's blocks begin among those indexed
	overshoot int // blocks that the workers may take after the store is full

	pause   atomic.Bool // a worker needs the model to learn
	settled atomic.Bool // a violation is known, so the rest of this depth is only judged
}

// exhaust returns the shortest run to a violation, or nil if there is none.
func exhaust(sim *engine.Sim, meter *meter, o Options) (*path, error) {
	m, start := newModel(sim, o)
	found, err := newBreadth(m, meter, o).run(start, newSampler(sim, o, meter))
	if !errors.Is(err, errForgotten) {
		return found, err
	}
	again := newBreadth(m, meter, o)
	again.tuning.forgetAfter = math.MaxInt64
	return again.run(m.widen(start), newSampler(sim, o, meter))
}

func newBreadth(m *model, meter *meter, o Options) *breadth {
	s := &breadth{model: m, meter: meter, tuning: cmp.Or(o.tuning, defaultTuning), remembers: true, sampled: map[uint64]bool{}}
	for range cmp.Or(o.Workers, runtime.GOMAXPROCS(0)) {
		s.workers = append(s.workers, &worker{reader: s.reader(), search: s})
	}
	meter.Progress, meter.stopped = Progress{}, nil
	return s
}

func (s *breadth) reader() reader {
	r := reader{cursor: cursor{model: s.model}, layout: &s.layout}
	r.refit()
	return r
}

func (s *breadth) begin(start row) error {
	if err := s.fit(); err != nil {
		return err
	}
	s.store.reindex(1, 0)
	key := s.layout.pack(start)
	s.store.add(key, hash(key), 0, s.store.take(0, true))
	return nil
}

func (s *breadth) run(start row, runs *sampler) (*path, error) {
	var cycle, spare *path
	err := s.begin(start)
	for err == nil && s.descend() {
		if err = s.expand(); err != nil {
			break
		}
		if found := s.finding(); found != nil {
			s.meter.untraced = found.property
			return s.trace(found, len(s.layers)-1)
		}
		if s.review(); cycle == nil && s.dueForCycles() {
			cycle, err = s.probe(runs)
		}
		if spare == nil && err == nil && s.visited > s.tuning.scoutAfter {
			spare, err = s.scout(runs)
		}
		if cycle != nil && (len(s.layers) > len(cycle.moves) || s.visited > maxNearerRoots) {
			return s.shorten(cycle), nil
		}
		if spare != nil && cycle == nil && s.outOfReach(len(spare.moves)) {
			return spare, nil
		}
		s.remembers = s.remembers || s.cameBack
	}
	switch {
	case err != nil:
		return cmp.Or(cycle, spare), err
	case s.cameBack:
		return s.finalCycle()
	default:
		return nil, nil
	}
}

// scout gives random runs a small share of a long search. What they find is the answer if the search must stop before
// it has the shortest run.
func (s *breadth) scout(runs *sampler) (found *path, err error) {
	const statesPerStep = 256
	for found == nil && err == nil && runs.tally.States < s.visited/statesPerStep {
		found, err = runs.next(runs.tally.Runs + 1)
	}
	if found == nil {
		return nil, err
	}
	s.meter.Known = found.property
	return runs.shrink(found), nil
}

// outOfReach reports whether a long search, growing as it does now, would have far too many states at some depth.
func (s *breadth) outOfReach(depth int) bool {
	const tooMany = 1 << 30
	growth := float64(s.visited) / float64(s.visitedBefore)
	return s.tuning.patience > 0 && s.visited > s.tuning.patience &&
		float64(s.visited)*math.Pow(growth, float64(depth+1-len(s.layers))) > tooMany
}

func (s *breadth) dueForCycles() bool {
	due := s.visited >= max(firstCycleSearch, 4*s.visitedAtCycles)
	if due {
		s.visitedAtCycles = s.visited
	}
	return due
}

// descend makes the newest states the ones to expand, and reports whether there are any.
func (s *breadth) descend() bool {
	layer, states := s.store.indexed[s.firstNew:], int64(0)
	for _, b := range layer {
		states += int64(b.count)
	}
	if states == 0 {
		return false
	}
	s.queue = append(s.queue[:0], layer...)
	s.claimed.Store(0)
	s.meter.States, s.meter.Depth = s.meter.States+states, max(s.meter.Depth, len(s.layers))
	s.visitedBefore, s.visited = s.visited, s.visited+states
	if s.remembers && !s.cameBack && s.visited > s.tuning.forgetAfter {
		s.forget()
	}
	if !s.remembers {
		layer, s.store.indexed, s.store.room = nil, s.store.indexed[:0], 0
	}
	s.layers, s.firstNew = append(s.layers, layer), len(s.store.indexed)
	return true
}

func (s *breadth) forget() {
	s.remembers, s.forgot = false, true
	for _, layer := range s.layers {
		s.store.spare = append(s.store.spare, layer...)
	}
	clear(s.layers)
}

func (s *breadth) finding() (found *finding) {
	for _, w := range s.workers {
		found = better(found, w.found)
	}
	return found
}

// review ends a depth, and notes any sign that a state has more than one.
func (s *breadth) review() {
	for _, w := range s.workers {
		s.cameBack = s.cameBack || w.cameBack
		for _, h := range w.samples {
			s.cameBack = s.cameBack || s.sampled[h]
			if !s.cameBack {
				s.sampled[h] = true
			}
		}
		w.out, w.samples = nil, w.samples[:0]
	}
}
