package engine

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
)

// rehearsalWork is how many steps and messages a rehearsal plays: enough to meet most rules, in a few milliseconds.
const rehearsalWork = 600

// Rehearse plays the start of a run twice over, and returns a HandlerError if the two differ. That catches a handler
// that depends on a clock, chance, a global variable or the order of a map. Other failures are left for the run itself.
func Rehearse(setup *Setup) error {
	first, second := NewSim(setup), NewSim(setup)
	for work := 0; work < rehearsalWork; {
		a, b := first.Observe(), second.Observe()
		if a == nil && b == nil {
			break
		}
		e := cmp.Or(a, b)
		same := a != nil && b != nil && slices.Equal(a.Sent, b.Sent) && bytes.Equal(first.encode(e.Node), second.encode(e.Node))
		if a != nil && first.err != nil {
			return first.err
		}
		if !same {
			return &HandlerError{
				Algorithm: setup.Algorithm.FullName(), Node: e.Node,
				Event: fmt.Sprintf("step %d, at time %v, on %q", e.Step, e.Time, e.Headline()),
				Cause: NotDeterministic,
			}
		}
		work += 1 + len(e.Sent)
	}
	return nil
}

// encode returns a node's state as bytes. A node that is not plain data fails the run.
func (s *Sim) encode(id ID) []byte {
	if id == Nobody {
		return nil
	}
	defer s.catch()
	return s.visit(id).Encode(nil)
}
