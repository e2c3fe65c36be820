package check

import (
	"errors"

	"conclave/engine"
)

// errUnproved says that the reduced search has met a violation or a possible cycle, or saves too little.
var errUnproved = errors.New("the reduced search cannot give the proof")

// prove tries to show that every property holds, by a search that leaves out the orders that make no difference.
func prove(sim *engine.Sim, meter *meter, o Options) (err error) {
	// A handler may fail in an order of timestamps that the real clocks never give.
	var failed error
	defer func() {
		if failed != nil {
			err = errUnproved
		}
	}()
	defer catch(&failed)
	m, start := newModel(sim, o)
	starts := []row{start}
	// A clock that ticks on every step makes every order matter.
	if m.stampsAll && !m.nodes[0].locals[start[0]].timeless {
		if starts = m.orders(start); starts == nil {
			return errUnproved
		}
	}
	m.renumbers, m.commuting = false, newCommuting(m, meter)
	s := newBreadth(m, meter, o)
	for {
		for _, state := range starts {
			if err := s.runReduced(m.widen(state)); err != nil {
				return err
			}
		}
		if err := m.commuting.settle(); err != nil || !m.commuting.spoilt {
			return err
		}
		m.commuting.restart()
		meter.Progress = Progress{}
	}
}

// runReduced keeps no earlier depth, so its ending proves that there is no cycle.
func (s *breadth) runReduced(start row) error {
	s.remembers, s.layers, s.firstNew, s.store.indexed = false, nil, 0, s.store.indexed[:0]
	if err := s.begin(start); err != nil {
		return err
	}
	for ; s.descend(); s.review() {
		if err := s.expand(); err != nil {
			return err
		}
		if s.finding() != nil || s.dueForCycles() && (!s.pays() || s.model.mayCycle()) {
			return errUnproved
		}
	}
	return nil
}

// pays reports whether enough states have had a single move to make up for the repeated passes.
func (s *breadth) pays() bool {
	narrowed := int64(0)
	for _, w := range s.workers {
		narrowed += w.narrowed
	}
	return s.visited < s.tuning.trial || 2*narrowed >= s.visited
}
