package check

import (
	"cmp"
	"slices"

	"conclave/engine"
)

// finding is a violation in a state, or in the step that follows it.
type finding struct {
	property engine.Property
	state    row
	last     []move // the step that ends an election
	rank     uint64
}

// better returns the finding with the shorter run, of two in equally distant states. Either may be nil.
func better(a, b *finding) *finding {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	// Of the properties that can meet here, mutual exclusion is both the gravest and the last in the alphabet.
	if cmp.Or(cmp.Compare(len(a.last), len(b.last)), cmp.Compare(b.property, a.property), cmp.Compare(a.rank, b.rank)) <= 0 {
		return a
	}
	return b
}

// judge returns the violation in the state that was just looked at, or nil. It fails if that takes more than a frozen
// model can do.
func (c *cursor) judge() (found *finding, known bool) {
	switch {
	case c.clash:
		return c.finding(engine.Exclusion), true
	case c.atRest() && c.traits&waiting != 0:
		return c.judgeAtRest(^uint64(0))
	case len(c.setup.Resources) > 1 && c.traits&waiting != 0 && !c.election:
		return c.judgeAtRest(c.stalled())
	case c.election && c.commuting != nil:
		// Another order may end the election a step sooner or later, so every state with none counts.
		if !c.open() && c.conditions().AfterElection() != nil {
			return c.finding(engine.Agreement), true
		}
	case c.election && c.busy <= 1 && c.open():
		return c.judgeEndings()
	}
	return nil, true
}

// judgeAtRest judges some resources, on which nothing is left to happen.
func (c *cursor) judgeAtRest(resources uint64) (found *finding, known bool) {
	if resources == 0 || c.frozen {
		return nil, resources == 0
	}
	defer c.blame(engine.Nobody, func() string { return "while the nodes described themselves" })
	conditions := c.conditions()
	conditions.Busy = ^resources
	if v := conditions.AtRest(); v != nil {
		return c.finding(v.Property), true
	}
	return nil, true
}

// stalled returns a bit for each resource that is waited for, and has no message or timer to move it.
func (c *cursor) stalled() uint64 {
	var wanted, busy uint64
	for i := range c.nodes {
		site := c.nodes[i].shapeOf(c.row[i]).site
		for resource := range site.Slots {
			if !site.Down && site.Unserved(resource) > 0 {
				wanted |= 1 << resource
			}
			if !site.Down && site.Slots[resource].Timers != 0 {
				busy |= 1 << resource
			}
		}
	}
	for _, column := range c.loadedLinks() {
		for _, message := range c.link(column).contents[c.row[column]].messages {
			busy |= 1 << c.inputs[message].resource
		}
	}
	return wanted &^ busy
}

// judgeEndings judges each step that ends the election. A run judges agreement then and only then.
func (c *cursor) judgeEndings() (found *finding, known bool) {
	electing := 0
	for i := range int32(len(c.nodes)) {
		if c.localAt(i).traits&waiting != 0 {
			electing++
		}
	}
	if electing > 1 {
		return nil, true
	}
	every := cursor{model: c.model, row: c.row}
	every.look(0)
	for _, mv := range every.moves {
		known = c.make(mv)
		disagree := known && c.electionOver() && c.conditions().AfterElection() != nil
		if c.undo(); !known {
			return nil, false
		}
		if disagree {
			found = better(found, c.findingBefore(engine.Agreement, mv))
		}
	}
	return found, true
}

func (c *cursor) electionOver() bool {
	for i := range int32(len(c.nodes)) {
		if c.localAt(i).traits&waiting != 0 {
			return false
		}
	}
	return !slices.ContainsFunc(c.row[c.firstLink():], func(content id) bool { return content != 0 })
}

func (c *cursor) finding(property engine.Property) *finding {
	return &finding{property: property, state: slices.Clone(c.row), rank: c.fingerprint(c.row)}
}

func (c *cursor) findingBefore(property engine.Property, last move) *finding {
	f := c.finding(property)
	// Runs are traced backwards. They read best if requests and low nodes come first.
	order := uint64(MaxNodes - 1 - last.node)
	if c.isOptional(last) {
		order += MaxNodes
	}
	f.last, f.rank = []move{last}, order<<56|mix(f.rank, c.moveRank(last))>>8
	return f
}

// moveRank orders the moves of a state in a way that does not depend on the order of discovery.
func (m *model) moveRank(mv move) uint64 {
	return uint64(mv.node)<<56 | uint64(mv.kind)<<52 | m.inputs[mv.input].fingerprint>>12
}

// lookInOrder is look with every move, sorted by rank.
func (c *cursor) lookInOrder() {
	c.look(0)
	slices.SortFunc(c.moves, func(a, b move) int { return cmp.Compare(c.moveRank(a), c.moveRank(b)) })
}

func (c *cursor) conditions() engine.Conditions {
	sites := make([]*engine.Site, len(c.nodes))
	for i := range sites {
		sites[i] = c.nodes[i].shapeOf(c.row[i]).site
	}
	slices.SortFunc(sites, func(a, b *engine.Site) int { return cmp.Compare(a.ID, b.ID) })
	return engine.Conditions{Host: c.host, Sites: sites, Apart: c.apart}
}
