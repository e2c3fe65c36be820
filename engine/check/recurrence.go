package check

import (
	"maps"
	"slices"
)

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
	part  id // the strongly connected part of its node's states that it lies in
}

// maxSuppositions bounds the work of fairRecurrence's last stage, as parts times steps.
const maxSuppositions = 1 << 19

// mayCycle reports whether the steps learnt so far could make a cycle, fair or not.
func (m *model) mayCycle() bool { return len(m.prune(m.candidates(), -1, false)) > 0 }

// fairRecurrence returns those of the steps learnt so far that could be on a fair cycle.
func (m *model) fairRecurrence() *recurrence {
	candidates := m.prune(m.candidates(), -1, true)
	for before := -1; len(candidates) != before; candidates = m.prune(candidates, -1, true) {
		before = len(candidates)
		parts := map[id]int32{}
		for _, c := range candidates {
			parts[c.part] = c.node
		}
		if len(parts)*len(candidates) <= maxSuppositions {
			for _, part := range slices.Sorted(maps.Keys(parts)) {
				candidates = m.suppose(candidates, parts[part], part)
			}
		}
	}
	return &recurrence{edgesOf(candidates), m.sentBy(candidates)}
}

// suppose keeps of one part's steps those that remain if their node stays in that part, as it must on any one cycle.
func (m *model) suppose(candidates []candidate, node int32, part id) []candidate {
	elsewhere := func(c candidate) bool { return c.node == node && c.part != part }
	remain := edgesOf(m.prune(slices.DeleteFunc(slices.Clone(candidates), elsewhere), node, true))
	return slices.DeleteFunc(candidates, func(c candidate) bool { return c.part == part && !remain[c.localEdge] })
}

func edgesOf(candidates []candidate) map[localEdge]bool {
	edges := map[localEdge]bool{}
	for _, c := range candidates {
		edges[c.localEdge] = true
	}
	return edges
}

func (m *model) sentBy(candidates []candidate) map[id]bool {
	sent := map[id]bool{}
	for _, c := range candidates {
		for _, s := range c.sends {
			sent[m.inputs[s.message].unstamped] = true
		}
	}
	return sent
}

func (m *model) candidates() (candidates []candidate) {
	for i := range m.nodes {
		n := &m.nodes[i]
		for _, e := range n.steps.entries {
			if key := stepKeyOf(e.key - 1); e.key != 0 && !e.value.oneWay {
				edge := localEdge{int32(i), n.locals[key.local].shape, m.inputs[key.input].unstamped}
				candidates = append(candidates, candidate{localEdge: edge, to: n.locals[e.value.to].shape, sends: e.value.sends})
			}
		}
	}
	return candidates
}

// prune drops steps until all that are left support each other. One node may be known to be alive.
func (m *model) prune(candidates []candidate, alive int32, fair bool) []candidate {
	for before := -1; len(candidates) != before; {
		before = len(candidates)
		if candidates = m.returning(m.balanced(candidates, alive)); fair {
			candidates = m.punctual(candidates)
		}
	}
	return candidates
}

// balanced keeps the steps that take only what some step sends, and send only what some step takes or may be lost.
func (m *model) balanced(candidates []candidate, alive int32) []candidate {
	sent, taken := m.sentBy(candidates), map[id]bool{}
	for _, c := range candidates {
		taken[c.input] = true
	}
	pilesUp := func(s send) bool {
		l := m.link(s.column)
		return !taken[m.inputs[s.message].unstamped] && !l.cut && (!m.loses || l.to == alive)
	}
	return slices.DeleteFunc(candidates, func(c candidate) bool {
		return m.inputs[c.input].isMessage() && !sent[c.input] || slices.ContainsFunc(c.sends, pilesUp)
	})
}

// returning keeps the steps after which their node can come back, and sets their parts.
func (m *model) returning(candidates []candidate) []candidate {
	vertices := numbering[uint64]{}
	var edges [][]id
	vertex := func(node int32, shape id) id {
		number, fresh := vertices.number(pair(node, shape))
		if fresh {
			edges = append(edges, nil)
		}
		return number
	}
	for _, c := range candidates {
		from, to := vertex(c.node, c.shape), vertex(c.node, c.to)
		edges[from] = append(edges[from], to)
	}
	part := components(len(edges), func(from id, i int) id {
		if i == len(edges[from]) {
			return last
		}
		return edges[from][i]
	})
	kept := candidates[:0]
	for _, c := range candidates {
		if c.part = part[vertex(c.node, c.shape)]; c.part == part[vertex(c.node, c.to)] {
			kept = append(kept, c)
		}
	}
	return kept
}

// punctual drops the parts in which some timer always runs and never fires.
func (m *model) punctual(candidates []candidate) []candidate {
	neglected := map[id]uint16{} // by part, of the first resource's timers
	for _, c := range candidates {
		timers := m.nodes[c.node].shapes[c.shape].site.Slots[0].Timers
		if in := &m.inputs[c.input]; in.isTimer() && in.resource == 0 {
			timers &^= 1 << in.timer
		}
		if others, seen := neglected[c.part]; seen {
			timers &= others
		}
		neglected[c.part] = timers
	}
	return slices.DeleteFunc(candidates, func(c candidate) bool { return neglected[c.part] != 0 })
}

// allows reports whether a move of a cursor's state could be on a cycle. Nil allows all but faults.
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
