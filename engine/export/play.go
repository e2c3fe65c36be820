package export

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"conclave/engine"
	"conclave/engine/scenario"
)

// Play takes a run to its end and hands each step's record to see. It stops at an error of see or of the algorithm, or
// when ctx is done.
func Play(ctx context.Context, sim *engine.Sim, see func(*engine.Event) error) error {
	for e := sim.Observe(); e != nil; e = sim.Observe() {
		if err := cmp.Or(see(e), ctx.Err()); err != nil {
			return err
		}
	}
	return sim.Err()
}

// Broadcasts describes some messages, with those that differ only in their receiver together:
// "REQUEST (1,1) to 2 and 3".
func Broadcasts(flights []engine.Flight) (texts []string) {
	for len(flights) > 0 {
		first := flights[0]
		n := slices.IndexFunc(flights, func(f engine.Flight) bool {
			return f.Type != first.Type || f.Detail != first.Detail || f.Resent != first.Resent
		})
		if n < 0 {
			n = len(flights)
		}
		receivers := make([]engine.ID, n)
		for i := range receivers {
			receivers[i] = flights[i].To
		}
		text := first.Label() + " to " + engine.InWords(receivers)
		if first.Resent {
			text += " again"
		}
		texts, flights = append(texts, text), flights[n:]
	}
	return texts
}

// Milestones says who left or entered the critical section in a step, and whether an election began or ended.
func Milestones(e *engine.Event) (texts []string) {
	for _, resource := range e.Left {
		texts = append(texts, fmt.Sprintf("%v leaves %s", e.Node, cmp.Or(resource, criticalSection)))
	}
	for _, entry := range e.Entered {
		texts = append(texts, fmt.Sprintf("%v enters %s, after waiting %v s",
			entry.Node, cmp.Or(entry.Resource, criticalSection), entry.Entered-entry.Requested))
	}
	if e.ElectionBegan {
		texts = append(texts, "an election begins")
	}
	if record := e.Election; record != nil {
		texts = append(texts, fmt.Sprintf("the election ends after %v s and %s: %v leads",
			record.End-record.Start, Count(record.Messages, "message", "messages"), Leader(record.Leader)))
	}
	return texts
}

const criticalSection = "the critical section"

// Leader returns the node that a result names as a leader, or Nobody.
func Leader(id *engine.ID) engine.ID {
	if id == nil {
		return engine.Nobody
	}
	return *id
}

// Count writes a number with its noun: "1 entry", "2 entries".
func Count[N int | int64](n N, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// Describe names a run in one line: "maekawa, 7 nodes, seed 1, hold=2".
func Describe(setup *engine.Setup) string {
	parts := []string{setup.Algorithm.FullName(), Count(len(setup.Nodes), "node", "nodes"), fmt.Sprint("seed ", setup.Seed)}
	for _, setting := range scenario.ChangedSettings(setup) {
		parts = append(parts, strings.Replace(setting, ": ", "=", 1))
	}
	return strings.Join(parts, ", ")
}
