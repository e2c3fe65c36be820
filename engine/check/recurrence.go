package check

import "slices"

// recurrence is the steps that could be on a cycle, clocks aside. On a cycle each node comes back to its own state, and
// as many of each message are sent as arrive. For most algorithms that leaves no step, and so proves that there is no
// cycle without a look at any state of the system.
type recurrence struct {
	steps map[localEdge]bool
	sent  map[id]bool
}

// localEdge is an input to a node in some state, clocks aside.
type localEdge struct {
	node         int32
	shape, input id
}

type candidate struct {
	localEdge
	to    id
	sends []send
}

// recurrence narrows down the steps that the model has learnt so far.
func (m *model) recurrence() *recurrence {
	var candidates []candidate
	for i := range m.nodes {
		n := &m.nodes[i]
		for _, e := range n.steps.entries {
			if key := stepKeyOf(e.key - 1); e.key != 0 && !e.value.oneWay {
				edge := localEdge{int32(i), n.locals[key.local].shape, m.inputs[key.input].unstamped}
				candidates = append(candidates, candidate{edge, n.locals[e.value.to].shape, e.value.sends})
			}
		}
	}
	r := &recurrence{steps: map[localEdge]bool{}}
	for before := -1; len(candidates) != before; {
		before = len(candidates)
		candidates, r.sent = m.balanced(m.returning(candidates))
	}
	for _, c := range candidates {
		r.steps[c.localEdge] = true
	}
	return r
}

// returning keeps the steps after which their node can come back.
func (m *model) returning(candidates []candidate) []candidate {
	first := make([]id, len(m.nodes)+1)
	for i := range m.nodes {
		first[i+1] = first[i] + id(len(m.nodes[i].shapes))
	}
	edges := make([][]id, first[len(m.nodes)])
	for _, c := range candidates {
		edges[first[c.node]+c.shape] = append(edges[first[c.node]+c.shape], first[c.node]+c.to)
	}
	component := components(len(edges), func(from id, i int) id {
		if i == len(edges[from]) {
			return last
		}
		return edges[from][i]
	})
	return slices.DeleteFunc(candidates, func(c candidate) bool {
		return component[first[c.node]+c.shape] != component[first[c.node]+c.to]
	})
}

// balanced keeps the steps that take only what some step sends, and send only what some step takes or may be lost.
func (m *model) balanced(candidates []candidate) (kept []candidate, sent map[id]bool) {
	sent, taken := map[id]bool{}, map[id]bool{}
	for _, c := range candidates {
		taken[c.input] = true
		for _, s := range c.sends {
			sent[m.inputs[s.message].unstamped] = true
		}
	}
	pilesUp := func(s send) bool { return !m.loses && !taken[m.inputs[s.message].unstamped] }
	return slices.DeleteFunc(candidates, func(c candidate) bool {
		return m.inputs[c.input].isMessage() && !sent[c.input] || slices.ContainsFunc(c.sends, pilesUp)
	}), sent
}

// allows reports whether a move of a cursor's state could be on a cycle. Nil allows every move.
func (r *recurrence) allows(c *cursor, mv move) bool {
	switch in := c.inputs[mv.input].unstamped; {
	case mv.kind > timedOut:
		return false
	case r == nil:
		return true
	case mv.kind == lost:
		return r.sent[in]
	default:
		return r.steps[localEdge{mv.node, c.localAt(mv.node).shape, in}]
	}
}
