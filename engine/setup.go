package engine

import "slices"

// MaxResources is the most resources in one run.
const MaxResources = 64

// Setup is everything that decides a run. The engine trusts it and never changes it; package scenario checks what
// users write.
type Setup struct {
	Title     string
	Algorithm *Algorithm
	Nodes     []ID // in ring order
	Seed      uint64
	Until     Time // Never if the run has no end time
	Settings  *Settings
	Clocks    map[ID]uint64 // starting logical clocks
	Quorums   map[ID]Set    // for an algorithm with Quorums
	Leader    ID            // the starting coordinator or token holder, or Nobody
	Tree      map[ID]ID     // child to parent, for an algorithm with Tree
	Resources []Resource    // at least one
	Script    []Action
	Lesson    *Lesson // nil unless the scenario is one
}

// Resource is a row of the name server's table. A run that names no resources has one with no name.
type Resource struct {
	Name string
	Home ID
}

// NewSetup returns the default setup of an algorithm on some nodes, with no script.
func NewSetup(a *Algorithm, nodes []ID) *Setup {
	s := &Setup{
		Algorithm: a, Nodes: nodes, Seed: 1, Until: Never, Settings: a.Defaults(),
		Leader: Nobody, Resources: []Resource{{Home: Nobody}},
	}
	if a.Leader != nil {
		s.Leader = a.Leader(nodes)
	}
	if a.Quorums != nil {
		s.Quorums = make(map[ID]Set, len(nodes))
		for i, positions := range a.Quorums(len(nodes)) {
			var quorum Set
			for _, position := range positions {
				quorum.Add(nodes[position])
			}
			s.Quorums[nodes[i]] = quorum
		}
	}
	if a.Tree {
		s.Tree = make(map[ID]ID, len(nodes))
		for k := 2; k <= len(nodes); k++ {
			s.Tree[nodes[k-1]] = nodes[k/2-1]
		}
	}
	return s
}

// Numbered returns the ids 1 to n.
func Numbered(n int) []ID {
	ids := make([]ID, n)
	for i := range ids {
		ids[i] = ID(i + 1)
	}
	return ids
}

// WithScript returns a copy of the setup that has another script.
func (s *Setup) WithScript(script []Action) *Setup {
	changed := *s
	changed.Script = slices.Clip(script)
	return &changed
}
