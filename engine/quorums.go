package engine

import (
	"maps"
	"slices"
)

// QuorumProperties says which of Maekawa's four properties a system of quorums has. Only the first is needed for
// mutual exclusion; the others make it fair and cheap.
type QuorumProperties struct {
	Intersection        bool `json:"intersection"`         // any two quorums meet
	EqualEffort         bool `json:"equal_effort"`         // all have one size
	EqualResponsibility bool `json:"equal_responsibility"` // each node is in equally many
	SelfInclusion       bool `json:"self_inclusion"`       // a node is in its own

	// Disjoint is the first two nodes whose quorums do not meet, if Intersection is false.
	Disjoint [2]ID `json:"-"`
}

// CheckQuorums checks each node's quorum. It takes milliseconds at a thousand nodes, so keep the answer.
func CheckQuorums(quorums map[ID]Set) QuorumProperties {
	p := QuorumProperties{Intersection: true, EqualEffort: true, EqualResponsibility: true, SelfInclusion: true}
	nodes := slices.Sorted(maps.Keys(quorums))
	all, serves := SetOf(nodes...), map[ID]Set{}
	for _, id := range nodes {
		for member := range quorums[id].All() {
			served := serves[member]
			served.Add(id)
			serves[member] = served
		}
	}
	for _, id := range nodes {
		p.EqualEffort = p.EqualEffort && quorums[id].Len() == quorums[nodes[0]].Len()
		p.EqualResponsibility = p.EqualResponsibility && serves[id].Len() == serves[nodes[0]].Len()
		p.SelfInclusion = p.SelfInclusion && quorums[id].Has(id)
		met := SetOf(id)
		for member := range quorums[id].All() {
			met.AddAll(serves[member])
		}
		if missed := all.Minus(met); p.Intersection && !missed.Empty() {
			p.Intersection, p.Disjoint = false, [2]ID{id, missed.IDs()[0]}
		}
	}
	return p
}
