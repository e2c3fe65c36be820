package statechart

import (
	"slices"

	"conclave/engine"
)

// Taken returns the moves that a step made at its node, region by region and in order. A change of state that no rule
// declares is a move too, with no label.
func (c *Chart) Taken(e *engine.Event) (moves []engine.Move) {
	if len(e.Before) == 0 || len(e.After) == 0 {
		return nil
	}
	if e.Outcome == engine.Crashed {
		return []engine.Move{{From: e.Before[0], To: engine.DownState, Label: crashLabel}}
	}
	for i, after := range e.After[:min(len(e.Before), len(e.After))] {
		walk, found := longestWalk(e.Before[i], after, e.Firings)
		if !found {
			walk = []engine.Move{c.direct(e.Before[i], after)}
		}
		moves = append(moves, walk...)
	}
	return moves
}

// longestWalk finds the way from one state to another that takes a move of as many of the fired rules as it can. A
// rule may fire without making any of its moves, and a node may pass through several states in one step.
func longestWalk(from, to string, firings []engine.Firing) (walk []engine.Move, found bool) {
	walks := map[string][]engine.Move{from: nil}
	for _, firing := range firings {
		var longer [][]engine.Move
		for _, m := range firing.Rule.Moves {
			if walk, reached := walks[m.From]; reached {
				longer = append(longer, append(slices.Clip(walk), m))
			}
		}
		for _, walk := range longer {
			if end := walk[len(walk)-1].To; len(walk) > len(walks[end]) {
				walks[end] = walk
			}
		}
	}
	walk, found = walks[to]
	return walk, found
}

func (c *Chart) direct(from, to string) engine.Move {
	m := engine.Move{From: from, To: to}
	if ways := c.Ways(from, to); len(ways) == 1 {
		m.Label = ways[0]
	} else if from == engine.DownState {
		m.Label = restartLabel
	}
	return m
}

// Mark is one label of one arrow, by their positions.
type Mark struct{ Arrow, Label int }

// Marks returns where the chart shows some moves.
func (c *Chart) Marks(moves []engine.Move) (marks []Mark) {
	for _, m := range moves {
		for _, arrow := range []int{c.Find(m.From, m.To), c.Find(AnyOfGroup, m.To), c.Find(Any, m.To), c.Find(m.From, Any)} {
			if arrow < 0 || !c.starts(c.Arrows[arrow], m.From) {
				continue
			}
			if label := slices.Index(c.Arrows[arrow].Labels, m.Label); label >= 0 {
				marks = append(marks, Mark{arrow, label})
				break
			}
		}
	}
	return marks
}

// starts reports whether an arrow leaves a state, by itself or as one of a frame's.
func (c *Chart) starts(a Arrow, state string) bool {
	return a.From == state || a.From == Any && state != engine.DownState && c.RegionOf(state) == c.RegionOf(a.To) ||
		a.From == AnyOfGroup && slices.Contains(c.Group, state)
}

// Leaves reports whether an arrow leaves any of some states.
func (c *Chart) Leaves(arrow int, states []string) bool {
	return slices.ContainsFunc(states, func(state string) bool { return c.starts(c.Arrows[arrow], state) })
}
