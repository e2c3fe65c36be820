package causality

import (
	"slices"

	"conclave/engine"
)

// Relation is how one step stands to a chosen event.
type Relation uint8

// The relations.
const (
	Unrelated  Relation = iota // the step is no event of a node
	Before                     // it could have affected the chosen event
	Chosen                     // it is that event
	After                      // it could have been affected by it
	Concurrent                 // neither
)

// Senders returns, for each of a run of consecutive steps, the position among them of the step that sent its message.
// That is -1 if it has no message, or the message is older than them all.
func Senders(window []*engine.Event) []int {
	senders, sentBy := make([]int, len(window)), make(map[int64]int, len(window))
	for i, e := range window {
		senders[i] = -1
		if e.Message != nil {
			if sender, found := sentBy[e.Message.Serial]; found {
				senders[i] = sender
			}
		}
		for j := range e.Sent {
			sentBy[e.Sent[j].Serial] = i
		}
	}
	return senders
}

// Relate returns how each of a run of consecutive steps stands to the one at a position. It needs no clocks, and is
// exact for any window: a chain from one step to another passes only through the steps between them.
func Relate(window []*engine.Event, chosen int) []Relation {
	relations := make([]Relation, len(window))
	if !Happens(window[chosen]) {
		return relations
	}
	for i, e := range window {
		if Happens(e) {
			relations[i] = Concurrent
		}
	}
	senders := Senders(window)
	relations[chosen] = Chosen
	markPast(window[:chosen+1], senders, relations)
	markFuture(window, chosen, senders, relations)
	return relations
}

func markPast(window []*engine.Event, senders []int, relations []Relation) {
	var reached engine.Set
	for i, e := range slices.Backward(window) {
		if relations[i] == Concurrent && reached.Has(e.Node) {
			relations[i] = Before
		}
		if relations[i] == Before || relations[i] == Chosen {
			reached.Add(e.Node)
			if senders[i] >= 0 {
				relations[senders[i]] = Before
			}
		}
	}
}

func markFuture(window []*engine.Event, chosen int, senders []int, relations []Relation) {
	reached := engine.SetOf(window[chosen].Node)
	for i := chosen + 1; i < len(window); i++ {
		told := senders[i] >= chosen && (relations[senders[i]] == After || relations[senders[i]] == Chosen)
		if relations[i] == Concurrent && (told || reached.Has(window[i].Node)) {
			relations[i] = After
			reached.Add(window[i].Node)
		}
	}
}
