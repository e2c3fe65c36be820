package timeline

import (
	"conclave/engine"
	"conclave/engine/causality"
	"conclave/engine/results"
)

// maxVectorNodes is the most nodes that a run may start with and have vector clocks.
const maxVectorNodes = 64

// run is a simulation with what has followed it from its first step.
type run struct {
	*engine.Sim
	clocks  *causality.Clocks // nil if there are too many nodes
	results *results.Log
}

// record is what is remembered of a step.
type record struct {
	*engine.Event
	vector causality.Vector
}

func newRun(setup *engine.Setup) *run {
	r := &run{Sim: engine.NewSim(setup), results: results.New()}
	if len(setup.Nodes) <= maxVectorNodes {
		r.clocks = causality.New(setup.Nodes)
	}
	return r
}

func (r *run) clone() *run {
	c := &run{Sim: r.Clone(), results: r.results.Clone()}
	if r.clocks != nil {
		c.clocks = r.clocks.Clone()
	}
	return c
}

// follow takes in the step that the simulation has just taken.
func (r *run) follow(e *engine.Event) record {
	r.results.Follow(e)
	if r.clocks == nil {
		return record{Event: e}
	}
	return record{e, r.clocks.Follow(e)}
}
