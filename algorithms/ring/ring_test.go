package ring

import (
	"testing"

	"conclave/engine"
)

func TestListShowsTheOrderOfTheVisits(t *testing.T) {
	for n, want := range map[int]string{
		5: "[3 4 5 1 2]", 13: "[3 4 5 6 7 8 9 10 11 12 13 1 2]", 14: "[3 4 5 (8 more) 14 1 2]", 100: "[3 4 5 (94 more) 100 1 2]",
	} {
		sim := engine.NewSim(engine.NewSetup(Algorithm, engine.Numbered(n)).WithScript([]engine.Action{{Verb: engine.DoElect, Node: 3}}))
		sim.Advance(n)
		if got := sim.Observe().Message.Detail; got != want {
			t.Errorf("N=%d: the list comes back as %s, want %s", n, got, want)
		}
	}
}
