package causality

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"conclave/algorithms"
	"conclave/engine"
	"conclave/engine/scenario"
)

func start(t *testing.T, target string, o scenario.Overrides) *engine.Sim {
	t.Helper()
	built, err := scenario.FromBytes("test.yaml", []byte("algorithm: "+target)).Build(algorithms.Catalogue(), o)
	if err != nil {
		t.Fatal(err)
	}
	return engine.NewSim(built.Setup)
}

// clocksOf plays a script and returns "node[clock]" for each event.
func clocksOf(t *testing.T, target, nodes string, script ...string) (clocks []string) {
	t.Helper()
	sim := start(t, target, scenario.Overrides{Nodes: nodes, Do: script})
	c := New(sim.Nodes())
	for e := sim.Observe(); e != nil; e = sim.Observe() {
		if v := c.Follow(e); v != nil {
			clocks = append(clocks, fmt.Sprint(e.Node, v))
		}
	}
	if len(c.flights) > 0 {
		t.Errorf("%d messages are remembered after the run's end", len(c.flights))
	}
	return clocks
}

func TestClocksOfKnownRuns(t *testing.T) {
	for name, c := range map[string]struct{ script, want []string }{
		"a request and its reply": {[]string{"request 1"}, []string{"1 [1 0]", "2 [1 1]", "1 [2 1]", "1 [3 1]"}},
		"a lost message starts again from its resending": {
			[]string{"request 1", "drop 1->2"}, []string{"1 [1 0]", "1 [2 0]", "2 [2 1]", "1 [3 1]", "1 [4 1]"},
		},
		"a discarded repeat is no event": {
			[]string{"request 1", "duplicate 1->2"}, []string{"1 [1 0]", "2 [1 1]", "1 [2 1]", "1 [3 1]"},
		},
		"a held message counts when it is handled": {
			[]string{"pause 2", "request 1", "at 5 resume 2"}, []string{"2 [0 1]", "1 [1 0]", "2 [0 2]", "2 [1 3]", "1 [2 3]", "1 [3 3]"},
		},
		"counts go on across a crash": {[]string{"kill 2", "kill 2", "delay 2 1", "revive 2"}, []string{"2 [0 1]", "2 [0 2]"}},
	} {
		if got := clocksOf(t, "ricart-agrawala", "2", c.script...); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestANewcomerGetsTheNextPosition(t *testing.T) {
	if got, want := clocksOf(t, "bully", "2", "join 9"), []string{"9 [0 0 1]", "1 [1 0 1]", "2 [0 1 1]"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// troubledRun returns a run under load in which messages are lost, repeated and held.
func troubledRun(t *testing.T, target string, seed uint64, set ...string) (sim *engine.Sim, step func() *engine.Event) {
	sim = start(t, target, scenario.Overrides{Nodes: "4", Seed: fmt.Sprint(seed), Set: append(set, "delay=0.5..2", "loss=0.1", "mttf=60", "mttr=5")})
	chance := rand.New(rand.NewPCG(seed, 0))
	return sim, func() *engine.Event {
		verbs := []engine.Verb{engine.DoDuplicate, engine.DoDuplicate, engine.DoPause, engine.DoResume, engine.DoResume}
		a := engine.Action{Verb: verbs[chance.IntN(len(verbs))], Node: engine.ID(1 + chance.IntN(4)), To: engine.ID(1 + chance.IntN(4))}
		if chance.IntN(3) == 0 {
			_ = sim.Insert(a) // most do not apply, and are refused
		}
		return sim.Observe()
	}
}

var troubles = map[string][]string{"maekawa": {"think=3"}, "lamport": {"think=3", "recovery=false"}, "fast-bully": {"poll=5"}}

// The clocks and the window reach their answers in different ways.
func TestClocksAndWindowsAgree(t *testing.T) {
	for target, set := range troubles {
		sim, step := troubledRun(t, target, 1, set...)
		c := New(sim.Nodes())
		var events []*engine.Event
		var clocks []Vector
		for range 500 {
			e := step()
			events, clocks = append(events, e), append(clocks, c.Follow(e))
		}
		events, clocks = events[200:], clocks[200:]
		for chosen := range events {
			for i, got := range Relate(events, chosen) {
				if want := relationOf(clocks, i, chosen); got != want {
					t.Fatalf("%s: step %d stands to step %d as %d, but their clocks say %d", target, events[i].Step, events[chosen].Step, got, want)
				}
			}
		}
	}
}

func relationOf(clocks []Vector, i, chosen int) Relation {
	switch {
	case clocks[i] == nil || clocks[chosen] == nil:
		return Unrelated
	case i == chosen:
		return Chosen
	case clocks[i].Before(clocks[chosen]):
		return Before
	case clocks[chosen].Before(clocks[i]):
		return After
	}
	return Concurrent
}

func TestExactlyTheMessagesInFlightAreRemembered(t *testing.T) {
	for target, set := range troubles {
		for seed := range uint64(3) {
			sim, step := troubledRun(t, target, seed, set...)
			c := New(sim.Nodes())
			for range 1000 {
				c.Follow(step())
				flights, _ := sim.InFlight(1 << 20)
				serials := map[int64]bool{}
				for _, f := range flights {
					if serials[f.Serial] = true; c.flights[f.Serial].sent == nil {
						t.Fatalf("%s, seed %d, step %d: %+v is forgotten", target, seed, sim.Steps(), f)
					}
				}
				if len(serials) != len(c.flights) {
					t.Fatalf("%s, seed %d, step %d: %d remembered, %d in flight", target, seed, sim.Steps(), len(c.flights), len(serials))
				}
			}
		}
	}
}

func TestACloneGoesOnByItself(t *testing.T) {
	sim := start(t, "bully", scenario.Overrides{Do: []string{"elect 1", "at 1.5 join 9"}})
	c := New(sim.Nodes())
	c.Follow(sim.Observe())
	clone := c.Clone()
	var events []*engine.Event
	var want []Vector
	for e := sim.Observe(); e != nil; e = sim.Observe() {
		events, want = append(events, e), append(want, c.Follow(e))
	}
	for i, e := range events {
		if got := clone.Follow(e); !slices.Equal(got, want[i]) {
			t.Fatalf("step %d: the clone gives %v, the original gave %v", e.Step, got, want[i])
		}
	}
}
