package pane

import (
	"strings"

	"conclave/engine"
)

// Headline says what caused a step. A message reads as it does everywhere on the screen: REQUEST (1,2) 2→6.
func Headline(e *engine.Event) string {
	if f := e.Message; f != nil && (e.Action == nil || e.Action.Verb == engine.DoDeliver) {
		return f.Label() + " " + f.From.String() + arrow + f.To.String()
	}
	return e.Headline()
}

const arrow = "→"

// arrow is two cells wide in ASCII, where 1>2 would read as a comparison.
func (s *Scene) arrow() string {
	if s.Theme.ASCII {
		return "->"
	}
	return arrow
}

func (s *Scene) headline(e *engine.Event) string {
	return strings.Replace(Headline(e), arrow, s.arrow(), 1)
}

// link names the ends of a message's way, the sender first.
func (s *Scene) link(from, to engine.ID) string { return from.String() + s.arrow() + to.String() }

// idRun is ids in a row that have something in common.
type idRun struct{ first, last engine.ID }

func (r idRun) String() string {
	if r.first == r.last {
		return r.first.String()
	}
	return r.first.String() + "–" + r.last.String()
}

// idRuns shortens a long list of ids, by joining three or more that follow each other and are alike.
func idRuns(ids []engine.ID, alike func(a, b engine.ID) bool) (runs []idRun) {
	const short = 8
	for start := 0; start < len(ids); {
		end := start + 1
		for len(ids) > short && end < len(ids) && ids[end] == ids[end-1]+1 && alike(ids[start], ids[end]) {
			end++
		}
		if end-start < 3 {
			end = start + 1
		}
		runs, start = append(runs, idRun{ids[start], ids[end-1]}), end
	}
	return runs
}
