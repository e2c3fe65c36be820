package check

import (
	"cmp"
	"slices"

	"conclave/engine"
)

// commuting finds the steps that can be taken first with no loss: whatever else their node might handle before them,
// the other order ends in the same local state with the same messages sent. A search then needs no other move.
//
// What a node might handle is itself learnt from the search, so a claim that has been used may later break. The search
// then starts again without it. docs/checking.md has the argument.
type commuting struct {
	model *model
	meter *meter
	nodes []claims
	todo  []swap
	// spoilt says that a claim has broken after the search relied on it.
	spoilt bool
}

// claims is what is known of one node's steps.
type claims struct {
	byStep   memo[*claim]
	into     map[id][]*claim  // by the local state that their step leads to
	possible map[id][]stepKey // the steps that some run may take, by the local state that they start from
}

// claim says that a step commutes with every other that its node may take while it waits.
type claim struct {
	key          stepKey
	node         int32
	depth        int32 // how many steps it supposes to have come first
	broken, used bool
	needed       []*claim // by these
}

// swap is an input that may follow a claim's step, and so might also come before it.
type swap struct {
	claim *claim
	input id
}

func newCommuting(m *model, meter *meter) *commuting {
	c := &commuting{model: m, meter: meter, nodes: make([]claims, len(m.nodes))}
	for i := range c.nodes {
		c.nodes[i] = claims{into: map[id][]*claim{}, possible: map[id][]stepKey{}}
	}
	return c
}

// restart forgets which claims have been relied on.
func (c *commuting) restart() {
	c.spoilt = false
	for i := range c.nodes {
		for _, e := range c.nodes[i].byStep.entries {
			if e.key != 0 {
				e.value.used = false
			}
		}
	}
}

// goesFirst reports whether a search may take a step and no other. It fails if a frozen model does not know.
func (c *commuting) goesFirst(node int32, key stepKey) (first, known bool) {
	if cl := c.nodes[node].byStep.get(key.word()); cl != nil && ((*cl).broken || (*cl).used) {
		return !(*cl).broken, true
	}
	if c.model.frozen {
		return false, false
	}
	cl := c.claim(node, key, 0)
	// At a limit the search is about to stop by itself.
	cl.used = c.settle() == nil && !cl.broken
	return cl.used, true
}

// allow notes that some run may take a step.
func (c *commuting) allow(node int32, key stepKey, s *step) {
	if s.possible {
		return
	}
	s.possible = true
	n := &c.nodes[node]
	n.possible[key.local] = append(n.possible[key.local], key)
	for _, cl := range n.into[key.local] {
		c.consider(cl, key)
	}
}

// consider queues a step that follows a claim's, unless it cannot come first.
func (c *commuting) consider(cl *claim, next stepKey) {
	m := c.model
	mine, other := &m.inputs[cl.key.input], &m.inputs[next.input]
	switch {
	case cl.broken, next.input == cl.key.input, next.nextAlive != cl.key.nextAlive:
	case !other.isMessage() && !slices.Contains(m.nodes[cl.node].locals[cl.key.local].prompt(), next.input):
	case m.fifo && mine.isMessage() && other.isMessage() && mine.message.From == other.message.From:
	default:
		c.todo = append(c.todo, swap{cl, next.input})
	}
}

// claim returns the claim about a step, first making it if there is none.
func (c *commuting) claim(node int32, key stepKey, depth int32) *claim {
	n := &c.nodes[node]
	if known := n.byStep.get(key.word()); known != nil {
		return *known
	}
	cl := *n.byStep.put(key.word(), &claim{key: key, node: node, depth: depth})
	s := c.try(node, key)
	// Inputs that no run brings together can make a node's state grow without end.
	tooDeep := int(depth) > 8+4*len(c.nodes)
	if cl.broken = tooDeep || s == nil || c.disables(node, key, s); cl.broken {
		return cl
	}
	c.allow(node, key, s)
	n.into[s.to] = append(n.into[s.to], cl)
	for _, next := range n.possible[s.to] {
		c.consider(cl, next)
	}
	return cl
}

// disables reports whether a step takes away something else that its node could have done.
func (c *commuting) disables(node int32, key stepKey, s *step) bool {
	locals := c.model.nodes[node].locals
	return slices.ContainsFunc(locals[key.local].prompt(), func(in id) bool {
		return in != key.input && !slices.Contains(locals[s.to].prompt(), in)
	})
}

// try returns a step, or nil if its handler fails: perhaps no run takes it. The result is good until the next call.
func (c *commuting) try(node int32, key stepKey) *step {
	n := &c.model.nodes[node]
	if s := n.steps.get(key.word()); s != nil {
		return s
	}
	var failed error
	defer catch(&failed)
	return c.model.learn(n, key)
}

// settle tests every swap that is queued, and those that follow from them.
func (c *commuting) settle() error {
	for len(c.todo) > 0 {
		if err := c.meter.tick(); err != nil {
			return err
		}
		next := c.todo[len(c.todo)-1]
		c.todo = c.todo[:len(c.todo)-1]
		if !next.claim.broken && !c.swaps(next.claim, next.input) {
			c.refute(next.claim)
		}
	}
	return nil
}

// swaps reports whether a claim's step and another input do the same in both orders, and the claim still stands after
// the other.
func (c *commuting) swaps(cl *claim, other id) bool {
	end, sends, fine := c.both(cl, cl.key.input, other)
	otherEnd, otherSends, otherFine := c.both(cl, other, cl.key.input)
	if !fine || !otherFine || end != otherEnd || !slices.Equal(sends, otherSends) {
		return false
	}
	key := stepKey{cl.key.local, other, cl.key.nextAlive}
	s := c.try(cl.node, key)
	c.allow(cl.node, key, s)
	later := c.claim(cl.node, stepKey{s.to, cl.key.input, key.nextAlive}, cl.depth+1)
	later.needed = append(later.needed, cl)
	return !later.broken
}

// both returns what two inputs do to a claim's node, one after the other, or false if that cannot be.
func (c *commuting) both(cl *claim, first, second id) (end id, sends []send, fine bool) {
	m := c.model
	end = cl.key.local
	for _, in := range []id{first, second} {
		if !m.inputs[in].isMessage() && !slices.Contains(m.nodes[cl.node].locals[end].prompt(), in) {
			return 0, nil, false
		}
		s := c.try(cl.node, stepKey{end, in, cl.key.nextAlive})
		if s == nil {
			return 0, nil, false
		}
		end, sends = s.to, append(sends, s.sends...)
	}
	slices.SortStableFunc(sends, func(a, b send) int {
		if m.fifo {
			return cmp.Compare(a.column, b.column)
		}
		return cmp.Compare(a.message, b.message)
	})
	return end, sends, true
}

func (c *commuting) refute(cl *claim) {
	for broken := []*claim{cl}; len(broken) > 0; {
		cl, broken = broken[len(broken)-1], broken[:len(broken)-1]
		if !cl.broken {
			cl.broken, c.spoilt = true, c.spoilt || cl.used
			broken, cl.needed = append(broken, cl.needed...), nil
		}
	}
}

// narrow looks for one move that may go first, and then drops the others. It fails if a frozen model does not know.
func (c *cursor) narrow() (narrowed, known bool) {
	if c.allows(crashes) || c.allows(drops) || c.allows(revivals) && c.traits&down != 0 {
		return false, true
	}
	for _, mv := range c.moves {
		// Leaving cannot go first: it could hide that two were inside.
		if in := &c.inputs[mv.input]; !mv.isLocal() || c.isOptional(mv) || in.isTimer() && in.timer == engine.HoldTimer {
			continue
		}
		first, known := mv.kind == lost, true
		if !first {
			first, known = c.commuting.goesFirst(mv.node, c.stepKey(mv))
		}
		if first {
			c.moves = append(c.moves[:0], mv)
		}
		if first || !known {
			return first, known
		}
	}
	return false, true
}
