// Package statechart derives an algorithm's statechart from its rules, and lays it out as boxes and arrows.
//
// The chart is in Harel's notation. One frame holds every state but down, with a region for each set of states that
// arrows connect. An arrow from the frame leaves any state, and an arrow to it returns to the state that was left.
// States with moves in common may have a smaller frame, from which those moves start.
package statechart

import (
	"slices"

	"conclave/engine"
)

// Any stands for the frame at one end of an arrow.
const Any = ""

// The labels of the arrows that every chart has.
const (
	crashLabel   = "crash"
	restartLabel = "restart"
)

// Chart is the states of an algorithm's node and the arrows between them.
type Chart struct {
	Regions [][]string // the main one first; down is in none
	Group   []string   // main states that have a frame of their own, if any
	Arrows  []Arrow    // at most one from one state to another
}

// Arrow is every way from one state to another. One that returns to its state is written inside the state's box.
type Arrow struct {
	From, To string
	Labels   []string
}

// New derives the chart of an algorithm.
func New(a *engine.Algorithm) *Chart {
	main, moves := mainStates(a), declaredMoves(a)
	c := &Chart{Regions: regions(main, moves)}
	for _, m := range moves {
		if c.leavesAny(m, moves) {
			m.From = Any
		}
		c.add(m)
	}
	c.add(engine.Move{From: Any, To: engine.DownState, Label: crashLabel})
	if !slices.ContainsFunc(moves, func(m engine.Move) bool { return m.From == engine.DownState }) {
		c.add(engine.Move{From: engine.DownState, To: Any, Label: restartLabel})
	}
	return c
}

// mainStates returns the states that the engine knows a node to have, whatever its rules declare.
func mainStates(a *engine.Algorithm) []string {
	if a.Family() == engine.MutualExclusion {
		return []string{engine.Idle.String(), engine.Waiting.String(), engine.Inside.String()}
	}
	states := []string{a.StateName(engine.Follower), a.StateName(engine.Leader)}
	return append(states, a.Phases[min(int(engine.FirstPhase), len(a.Phases)):]...)
}

// declaredMoves returns the rules' moves, and any step of a request's round that they leave out.
func declaredMoves(a *engine.Algorithm) (moves []engine.Move) {
	for _, rule := range a.Rules {
		moves = append(moves, rule.Moves...)
	}
	moves = slices.DeleteFunc(moves, func(m engine.Move) bool { return m.From == Any || m.To == Any || m.To == engine.DownState })
	if a.Family() == engine.MutualExclusion {
		round := mainStates(a)
		for i, label := range []string{"request", "enter", "leave"} {
			from, to := round[i], round[(i+1)%len(round)]
			if !slices.ContainsFunc(moves, func(m engine.Move) bool { return m.From == from && m.To == to }) {
				moves = append(moves, engine.Move{From: from, To: to, Label: label})
			}
		}
	}
	return moves
}

func regions(main []string, moves []engine.Move) [][]string {
	all := [][]string{main}
	place := func(state string) int {
		if state == engine.DownState {
			return 0
		}
		if regionOf(all, state) < 0 {
			all = append(all, []string{state})
		}
		return regionOf(all, state)
	}
	for _, m := range moves {
		if from, to := place(m.From), place(m.To); from != to {
			first, second := min(from, to), max(from, to)
			all[first] = append(all[first], all[second]...)
			all = slices.Delete(all, second, second+1)
		}
	}
	return all
}

func regionOf(regions [][]string, state string) int {
	return slices.IndexFunc(regions, func(states []string) bool { return slices.Contains(states, state) })
}

// RegionOf returns the position of a state's region, or -1. Down and the frame count as the main region's.
func (c *Chart) RegionOf(state string) int {
	if state == engine.DownState || isFrame(state) {
		return 0
	}
	return regionOf(c.Regions, state)
}

// leavesAny reports whether every other state of the region has the same move, so that one arrow can stand for all.
func (c *Chart) leavesAny(m engine.Move, moves []engine.Move) bool {
	if m.From == engine.DownState {
		return false
	}
	const fewest = 3 // states: with two, the frame would stand for just one
	region := c.Regions[c.RegionOf(m.To)]
	return len(region) >= fewest && !slices.ContainsFunc(region, func(from string) bool {
		return from != m.To && !slices.Contains(moves, engine.Move{From: from, To: m.To, Label: m.Label})
	})
}

func (c *Chart) add(m engine.Move) {
	i := c.Find(m.From, m.To)
	if i < 0 {
		i, c.Arrows = len(c.Arrows), append(c.Arrows, Arrow{From: m.From, To: m.To})
	}
	if a := &c.Arrows[i]; !slices.Contains(a.Labels, m.Label) {
		a.Labels = append(a.Labels, m.Label)
	}
}

// Find returns the position of the arrow from one state to another, or -1.
func (c *Chart) Find(from, to string) int {
	return slices.IndexFunc(c.Arrows, func(a Arrow) bool { return a.From == from && a.To == to })
}

// Loops returns the labels of the moves that lead from a state back to it.
func (c *Chart) Loops(state string) []string {
	if i := c.Find(state, state); i >= 0 {
		return c.Arrows[i].Labels
	}
	return nil
}

// Ways returns the labels of every move from one state to another, those that leave any state included.
func (c *Chart) Ways(from, to string) (labels []string) {
	for _, a := range c.Arrows {
		if a.To == to && c.starts(a, from) {
			labels = append(labels, a.Labels...)
		}
	}
	return labels
}
