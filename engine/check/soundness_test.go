package check_test

import (
	"errors"
	"flag"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"conclave/engine"
	"conclave/engine/check"
)

var thorough = flag.Bool("thorough", false, "check many more mutants, and the larger of SPIN's counts")

func mutants() int {
	if *thorough {
		return 100
	}
	return 4
}

func TestEveryWayAgreesWithThePlainSearch(t *testing.T) {
	const two = "resources: {a: 1, b: 2}"
	questions := []question{
		{target: "lamport", nodes: 2, requests: 2, set: "fifo=false"},
		{target: "lamport", nodes: 2, crashes: 1, revivals: 1, set: "clock=requests"},
		{target: "ricart-agrawala", nodes: 2, requests: 2, set: "fifo=false"},
		{target: "ricart-agrawala", nodes: 2, crashes: 1, revivals: 1, drops: 1},
		{target: "ricart-agrawala", nodes: 2, crashes: 1, revivals: 1, set: "recovery=false"},
		{target: "ricart-agrawala", nodes: 2, drops: 1, set: "recovery=false"},
		{target: "ricart-agrawala", nodes: 2, file: two},
		{target: "ricart-agrawala", nodes: 2, file: "clocks: {1: 40, 2: 33}"},
		{target: "central", nodes: 3, set: "fifo=false"},
		{target: "central", nodes: 2, requests: 2, crashes: 1, revivals: 1, set: "recovery=false"},
		{target: "maekawa", nodes: 3, set: "clock=requests"},
		{target: "maekawa", nodes: 3, set: "fifo=false", requesters: ids{1, 2}},
		{target: "maekawa", nodes: 3, file: "quorums: {1: [1, 2], 2: [2], 3: [3]}"},
		{target: "maekawa:no-inquire", nodes: 3},
		{target: "maekawa:as-published", nodes: 7, requesters: ids{1, 2}},
		{target: "sqrtn-g", nodes: 2, requests: 2, set: "clock=requests g=2", requesters: ids{1}},
		{target: "sqrtn-g", nodes: 2},
		{target: "sqrtn-g:as-published", nodes: 2, set: "clock=requests g=1"},
		{target: "token-ring", nodes: 3},
		{target: "token-ring", nodes: 2, drops: 1, set: "recovery=false"},
		{target: "token-ring", nodes: 2, crashes: 1, revivals: 1, set: "recovery=false"},
		{target: "suzuki-kasami", nodes: 3, set: "clock=requests"},
		{target: "suzuki-kasami", nodes: 2, requests: 2, set: "fifo=false"},
		{target: "raymond", nodes: 3},
		{target: "raymond", nodes: 3, crashes: 1, revivals: 1, set: "recovery=false"},
		{target: "bully", nodes: 3},
		{target: "bully", nodes: 3, drops: 1},
		{target: "bully", nodes: 3, revivals: 1, set: "fifo=false", requesters: ids{1}},
		{target: "bully:always-wait", nodes: 2, revivals: 1},
		{target: "fast-bully", nodes: 3, crashes: 1},
		{target: "fast-bully:as-published", nodes: 3, revivals: 1, requesters: ids{1}},
		{target: "chang-roberts", nodes: 3},
		{target: "chang-roberts", nodes: 3, crashes: 1},
		{target: "ring", nodes: 3, requesters: ids{1, 2}},
		{target: "ring", nodes: 3, crashes: 1, revivals: 1},
		{target: "server:none", nodes: 3},
		{target: "server:polite", nodes: 3, requesters: ids{2, 3}},
	}
	for _, q := range questions {
		t.Run(q.String(), func(t *testing.T) {
			t.Parallel()
			setup := q.setup(t)
			endless := setup.Algorithm.Restless || setup.Algorithm.Family() == engine.Election || setup.Algorithm.Name == "server"
			want := (&plainSearch{bounds: q.bounds(), clocksAside: endless}).run(t, setup)
			for name, way := range check.Ways() {
				if got := answerOf(t, q.run(t, way)); got != want {
					t.Errorf("%s: got %v, want %v", name, got, want)
				}
			}
		})
	}
}

// The counts are SPIN's, for models in which a message holds only its kind and its stamp. SPIN adds two states for
// each in which all nodes have left, as its process ends.
func TestThePlainSearchCountsAsSPINDoes(t *testing.T) {
	for want, q := range map[int]question{
		34:     {target: "ricart-agrawala", nodes: 2, set: "clock=requests"},
		37:     {target: "ricart-agrawala", nodes: 2},
		2_055:  {target: "ricart-agrawala", nodes: 3, set: "clock=requests"},
		11_458: {target: "ricart-agrawala", nodes: 3},
		65:     {target: "lamport", nodes: 2, set: "clock=requests"},
		122:    {target: "lamport", nodes: 2},
		11_265: {target: "lamport", nodes: 3, set: "clock=requests"},
	} {
		t.Run(q.String(), func(t *testing.T) {
			if want > 10_000 && !*thorough {
				t.Skip("needs -thorough")
			}
			t.Parallel()
			p := &plainSearch{bounds: q.bounds(), unnamed: true}
			p.run(t, q.setup(t))
			final := 0
			for _, s := range p.states {
				busy := func(node engine.ID) bool { return s.sim.Site(node).Slots[0].Phase != engine.Idle }
				if len(s.used) == q.nodes && !slices.ContainsFunc(s.sim.Nodes(), busy) {
					final++
				}
			}
			if got := len(p.states) + 2*final; got != want {
				t.Errorf("got %d states, %d of them final, which makes %d; want %d", len(p.states), final, got, want)
			}
		})
	}
}

// outcome returns a check's answer, or the property "failure" if a handler failed.
func outcome(t *testing.T, setup *engine.Setup, o check.Options) (answer, []engine.Action) {
	t.Helper()
	result, err := check.Run(t.Context(), setup, o)
	if _, failed := errors.AsType[*engine.HandlerError](err); failed {
		return answer{property: "failure"}, nil
	}
	if err != nil || result.Verdict == check.Incomplete {
		t.Fatal(err, result)
	}
	if found := result.Counterexample; found != nil {
		return answer{found.Violation.Property, found.Steps}, found.Actions
	}
	return answer{}, nil
}

func TestEveryWayGivesTheSameRunForMutants(t *testing.T) {
	for _, q := range []question{
		{target: "lamport", nodes: 3, set: "clock=requests"},
		{target: "ricart-agrawala", nodes: 3},
		{target: "ricart-agrawala", nodes: 3, set: "clock=requests fifo=false"},
		{target: "central", nodes: 3, crashes: 1, revivals: 1},
		{target: "maekawa", nodes: 3},
		{target: "maekawa", nodes: 7, requesters: ids{1, 2}},
		{target: "sqrtn-g", nodes: 3, requesters: ids{1, 2}},
		{target: "token-ring", nodes: 3},
		{target: "suzuki-kasami", nodes: 3},
		{target: "raymond", nodes: 4},
		{target: "bully", nodes: 3},
		{target: "fast-bully", nodes: 4, requesters: ids{1, 2}},
		{target: "chang-roberts", nodes: 4},
		{target: "ring", nodes: 3},
	} {
		t.Run(q.String(), func(t *testing.T) {
			t.Parallel()
			tally := map[engine.Property]int{}
			for seed := range mutants() {
				setup, full := q.setup(t), check.Ways()["full"]
				setup.Algorithm, full.Bounds = mutate(setup.Algorithm, seed), q.bounds()
				want, wantRun := outcome(t, setup, full)
				tally[want.property]++
				for name, way := range check.Ways() {
					way.Bounds = q.bounds()
					if got, run := outcome(t, setup, way); got != want || !reflect.DeepEqual(run, wantRun) {
						t.Errorf("mutant %d, %s: got %v by %v, want %v by %v", seed, name, got, run, want, wantRun)
					}
				}
			}
			t.Log(tally)
		})
	}
}

func TestMutantsAgreeWithThePlainSearch(t *testing.T) {
	verdicts := map[engine.Property]bool{}
	for _, q := range []question{
		{target: "ricart-agrawala", nodes: 2, requests: 2},
		{target: "lamport", nodes: 2},
		{target: "maekawa", nodes: 3, requesters: ids{1, 2}},
		{target: "suzuki-kasami", nodes: 2},
		{target: "chang-roberts", nodes: 3},
	} {
		for seed := range 4 * mutants() {
			setup := q.setup(t)
			setup.Algorithm = mutate(setup.Algorithm, 11*seed)
			got, _ := outcome(t, setup, check.Options{Bounds: q.bounds()})
			if verdicts[got.property] = true; got.property == "failure" {
				continue
			}
			if want := (&plainSearch{bounds: q.bounds(), clocksAside: q.target == "chang-roberts"}).run(t, setup); got != want {
				t.Errorf("%v, mutant %d: got %v, want %v", q, 11*seed, got, want)
			}
		}
	}
	kinds := []engine.Property{"", engine.Exclusion, engine.Deadlock, engine.Agreement}
	if slices.ContainsFunc(kinds, func(p engine.Property) bool { return !verdicts[p] }) {
		t.Error("the mutants do not give every verdict:", fmt.Sprint(verdicts))
	}
}

func TestWorkersVisitTheSameStates(t *testing.T) {
	for _, q := range []question{
		{target: "lamport", nodes: 3, set: "clock=requests", crashes: 1},
		{target: "maekawa", nodes: 7, requesters: ids{1, 2, 3}},
		{target: "bully", nodes: 4},
	} {
		one := q.run(t, check.Ways()["full"]).States
		if many := q.run(t, check.Ways()["full, parallel"]).States; many != one {
			t.Errorf("%v: %d states on three workers, and %d on one", q, many, one)
		}
	}
}

// Lamport's handlers read the clocks, so the full search may forget nothing, and its sleep sets must lose no state.
func TestTheFullSearchLosesNoState(t *testing.T) {
	for _, q := range []question{
		{target: "lamport", nodes: 2, requests: 2},
		{target: "lamport", nodes: 3, requesters: ids{1, 3}},
		{target: "lamport", nodes: 3, requesters: ids{2}, requests: 2, set: "fifo=false clock=requests"},
	} {
		p := &plainSearch{bounds: q.bounds()}
		p.run(t, q.setup(t))
		for _, name := range []string{"full", "full, parallel", "forgetful"} {
			if got := q.run(t, check.Ways()[name]).States; got != int64(len(p.states)) {
				t.Errorf("%v, %s: got %d states, want %d", q, name, got, len(p.states))
			}
		}
	}
}
