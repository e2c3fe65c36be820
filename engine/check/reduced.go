package check

import (
	"errors"
	"slices"

	"conclave/engine"
)

// errUnproved says that the reduced search has met a violation or a possible cycle, or saves too little.
var errUnproved = errors.New("the reduced search cannot give the proof")

// maxOrdered is the most requesters whose every order is worth trying.
const maxOrdered = 7

// prove tries to show that every property holds, by a search that leaves out the orders that make no difference.
func prove(sim *engine.Sim, meter *meter, o Options) error {
	m, start := newModel(sim, o.Bounds)
	starts := []row{start}
	// A clock that ticks on every step makes every order matter.
	if m.stampsAll && slices.ContainsFunc(m.everyNode(), func(i int32) bool { return !m.nodes[i].locals[start[i]].timeless }) {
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

// orders makes the model tick its clocks on requests only, and returns a starting state for each order of the
// requests' timestamps. Together they stand for whatever the real clocks can do, and more. It returns nil where that
// does not hold.
func (m *model) orders(start row) (starts []row) {
	var requesters []int32
	for _, i := range m.everyNode() {
		n := &m.nodes[i]
		left := n.locals[start[i]].left
		if left > 1 || len(n.shapeOf(start[i]).requests) > 0 || traitsOf(n.shapeOf(start[i]).site, 0)&mayRequest != 0 {
			return nil
		}
		if left == 1 {
			requesters = append(requesters, i)
		}
	}
	if m.election || m.setup.Algorithm.Timestamps != engine.ReadsRequests || len(m.links) > 0 || len(requesters) > maxOrdered ||
		!m.recovery && m.budget[revivals] > 0 {
		return nil
	}
	m.setup.Settings, _ = m.setup.Settings.Set(engine.ClockSetting.Name, "requests")
	m.host, m.stampsAll, m.ordered = engine.NewHost(m.setup, &m.world), false, true
	permute(requesters, 0, func() {
		state := slices.Clone(start)
		for _, i := range m.everyNode() {
			key := m.nodes[i].locals[start[i]].localKey
			key.clock = uint64(max(slices.Index(requesters, i), 0))
			state[i] = m.local(&m.nodes[i], key)
		}
		starts = append(starts, state)
	})
	return starts
}

// permute calls a function on every order of a list's items from one position on.
func permute(items []int32, from int, visit func()) {
	if from == len(items) {
		visit()
	}
	for i := from; i < len(items); i++ {
		items[from], items[i] = items[i], items[from]
		permute(items, from+1, visit)
		items[from], items[i] = items[i], items[from]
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
