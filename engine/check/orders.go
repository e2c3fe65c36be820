package check

import (
	"slices"

	"conclave/engine"
)

// maxOrdered is the most requesters whose every order is worth trying.
const maxOrdered = 7

// orders makes the model tick its clocks on requests only, and returns a starting state for each order of the
// requests' timestamps. Together they stand for whatever the real clocks can do, and more. It returns nil where that
// does not hold.
func (m *model) orders(start row) (starts []row) {
	requesters, fresh := m.requestersOnce(start)
	// A node that restarts without its clock may take a timestamp that it has seen.
	amnesia := !m.recovery && m.budget[revivals] > 0
	if !fresh || amnesia || m.election || m.timestamps != engine.ReadsRequests || len(requesters) > maxOrdered {
		return nil
	}
	m.setup.Settings, _ = m.setup.Settings.Set(engine.ClockSetting.Name, "requests")
	m.host, m.stampsAll, m.ordered = engine.NewHost(m.setup, &m.world), false, true
	permute(requesters, 0, func() {
		state := slices.Clone(start)
		for i := range int32(len(m.nodes)) {
			key := m.nodes[i].locals[start[i]].localKey
			key.clock = uint64(max(slices.Index(requesters, i), 0))
			state[i] = m.local(&m.nodes[i], key)
		}
		starts = append(starts, state)
	})
	return starts
}

// requestersOnce returns the nodes that may request, if none may do so twice and nothing is under way.
func (m *model) requestersOnce(start row) (requesters []int32, fresh bool) {
	for i := range int32(len(m.nodes)) {
		n := &m.nodes[i]
		left, shape := n.locals[start[i]].left, n.shapeOf(start[i])
		if left > 1 || len(shape.requests) > 0 || traitsOf(shape.site, 0)&mayRequest != 0 {
			return nil, false
		}
		if left == 1 {
			requesters = append(requesters, i)
		}
	}
	return requesters, len(m.links) == 0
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
