package check_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"conclave/algorithms"
	"conclave/engine"
	"conclave/engine/check"
)

func TestVerdicts(t *testing.T) {
	holds := answer{}
	for _, c := range []struct {
		question
		want answer
	}{
		{question{target: "lamport", nodes: 2, set: "fifo=false"}, answer{engine.Exclusion, 4}},
		{question{target: "lamport", nodes: 3}, holds},
		{question{target: "ricart-agrawala", nodes: 3, set: "fifo=false"}, holds},
		{question{target: "ricart-agrawala", nodes: 3, crashes: 1, revivals: 1}, holds},
		{question{target: "ricart-agrawala", nodes: 3, crashes: 1, revivals: 1, set: "recovery=false"}, answer{engine.Deadlock, 6}},
		{question{target: "ricart-agrawala", nodes: 4}, holds},
		{question{target: "maekawa:no-inquire", nodes: 3}, answer{engine.Deadlock, 6}},
		{question{target: "maekawa:no-inquire", nodes: 7, requesters: ids{1, 2, 6}}, answer{engine.Deadlock, 12}},
		{question{target: "maekawa:as-published", nodes: 7, requesters: ids{1, 2, 3, 4}}, answer{engine.Deadlock, 18}},
		{question{target: "maekawa:as-published", nodes: 7, requesters: ids{1, 2, 6}}, holds},
		{question{target: "maekawa", nodes: 7, requesters: ids{1, 2, 3, 4}}, holds},
		{question{target: "maekawa", nodes: 4, file: "quorums: {1: [1, 2], 2: [1, 2], 3: [3, 4], 4: [3, 4]}"}, answer{engine.Exclusion, 6}},
		{question{target: "sqrtn-g:as-published", nodes: 3}, answer{engine.Livelock, 12}},
		{question{target: "sqrtn-g", nodes: 3}, holds},
		{question{target: "sqrtn-g", nodes: 7, requesters: ids{1, 2, 6}}, holds},
		{question{target: "central", nodes: 3, crashes: 1, revivals: 1, drops: 1}, holds},
		{question{target: "token-ring", nodes: 3}, holds},
		{question{target: "suzuki-kasami", nodes: 3, requests: 2}, holds},
		{question{target: "raymond", nodes: 4}, holds},
		{question{target: "bully", nodes: 4}, holds},
		{question{target: "bully", nodes: 3, crashes: 1, revivals: 2}, holds},
		{question{target: "bully:always-wait", nodes: 4}, holds},
		{question{target: "bully:always-wait", nodes: 3, crashes: 1, revivals: 2}, holds},
		{question{target: "fast-bully", nodes: 4}, holds},
		{question{target: "fast-bully", nodes: 3, crashes: 1, revivals: 2}, holds},
		{question{target: "fast-bully:as-published", nodes: 3}, holds},
		{question{target: "fast-bully:as-published", nodes: 4}, holds},
		{question{target: "fast-bully:as-published", nodes: 3, revivals: 1}, answer{engine.Agreement, 14}},
		{question{target: "chang-roberts", nodes: 5}, holds},
		{question{target: "chang-roberts", nodes: 3, crashes: 1}, answer{engine.Agreement, 3}},
		{question{target: "ring", nodes: 4}, holds},

		{question{target: "token-ring", nodes: 3, requests: engine.Forever}, holds},
		{question{target: "raymond", nodes: 4, requests: engine.Forever}, holds},
		{question{target: "server:none", nodes: 4, requests: engine.Forever}, holds},
		{question{target: "server:favours", nodes: 4, requests: 2}, holds},
		{question{target: "server:favours", nodes: 3, requests: engine.Forever}, answer{engine.Starvation, 3}},
		{question{target: "server:polite", nodes: 2, requesters: ids{2}, requests: engine.Forever}, answer{engine.Livelock, 1}},
	} {
		t.Run(c.String(), func(t *testing.T) {
			t.Parallel()
			result := c.run(t, check.Options{})
			if got := answerOf(t, result); got != c.want {
				t.Errorf("got %v, want %v", got, c.want)
			}
			if found := result.Counterexample; found != nil && !found.Shortest {
				t.Error("the run is not known to be the shortest")
			}
		})
	}
}

// With a node that has yet to request, the clocks tick round the cycle, so the states never end.
func TestACycleIsFoundAmongEndlessStates(t *testing.T) {
	q := question{target: "sqrtn-g:as-published", nodes: 7, requesters: ids{1, 2, 6}}
	if got := answerOf(t, q.run(t, check.Options{})); got.property != engine.Livelock {
		t.Errorf("got %v", got)
	}
}

func TestSuggestedBoundsShowEachFlaw(t *testing.T) {
	for _, a := range algorithms.Catalogue() {
		t.Run(a.FullName(), func(t *testing.T) {
			t.Parallel()
			setup := engine.NewSetup(a, engine.Numbered(a.Bounds.Nodes))
			result, err := check.Run(t.Context(), setup, check.Options{Bounds: check.Suggested(setup)})
			if err != nil {
				t.Fatal(err)
			}
			if got := answerOf(t, result).property; got != a.Flaw {
				t.Errorf("got %q, want %q", got, a.Flaw)
			}
		})
	}
}

func TestAFailingHandlerIsNamed(t *testing.T) {
	for target, want := range map[string]string{
		"server:panics": "the queue is full",
		"server:fickle": "not deterministic",
	} {
		q := question{target: target, nodes: 4, requesters: ids{2, 3, 4}}
		for _, o := range []check.Options{{}, {Random: 1000}} {
			o.Bounds = q.bounds()
			_, err := check.Run(t.Context(), q.setup(t), o)
			failure, is := errors.AsType[*engine.HandlerError](err)
			if !is || failure.Node != 1 || !strings.HasPrefix(failure.Event, "on ASK from") || !strings.Contains(failure.Cause, want) {
				t.Errorf("%s: got %v", target, err)
			}
		}
	}
}

func TestLimitsGiveIncomplete(t *testing.T) {
	q := question{target: "lamport", nodes: 6}
	if result := q.run(t, check.Options{MaxMemory: 1 << 20}); result.Verdict != check.Incomplete || !strings.Contains(result.Stopped, "memory") {
		t.Errorf("with little memory: %+v", result)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var seen check.Progress
	result, err := check.Run(ctx, q.setup(t), check.Options{Bounds: q.bounds(), Progress: func(p check.Progress) {
		seen = p
		cancel()
	}})
	if err != nil || result.Verdict != check.Incomplete || seen.States == 0 || result.States < seen.States {
		t.Errorf("when interrupted after %+v: %+v, %v", seen, result, err)
	}
}

func TestAStoppedSearchGivesTheViolationThatItKnows(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	q, o := question{target: "maekawa:no-inquire", nodes: 13}, check.Scouting()
	o.Bounds, o.Progress = q.bounds(), func(p check.Progress) {
		if p.Known != "" {
			cancel()
		}
	}
	result, err := check.Run(ctx, q.setup(t), o)
	if err != nil || answerOf(t, result).property != engine.Deadlock || result.Counterexample.Shortest {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestAKnownViolationWillDoIfTheShortestIsOutOfReach(t *testing.T) {
	q, o := question{target: "maekawa:as-published", nodes: 7}, check.Impatient()
	result := q.run(t, o)
	if answerOf(t, result).property != engine.Deadlock || result.Counterexample.Shortest {
		t.Errorf("got %+v", result)
	}
}

func TestRandomRunsFindAndShrink(t *testing.T) {
	for _, c := range []struct {
		question
		want answer // at most so many steps
	}{
		{question{target: "maekawa", nodes: 4, file: "quorums: {1: [1, 2], 2: [1, 2], 3: [3, 4], 4: [3, 4]}"}, answer{engine.Exclusion, 8}},
		{question{target: "maekawa:no-inquire", nodes: 13}, answer{engine.Deadlock, 24}},
		{question{target: "maekawa:as-published", nodes: 7}, answer{engine.Deadlock, 36}},
		{question{target: "sqrtn-g:as-published", nodes: 3}, answer{engine.Livelock, 20}},
		{question{target: "fast-bully:as-published", nodes: 4, revivals: 1}, answer{engine.Agreement, 30}},
		{question{target: "server:favours", nodes: 3, requests: engine.Forever}, answer{engine.Starvation, 10}},
	} {
		t.Run(c.String(), func(t *testing.T) {
			t.Parallel()
			result := c.run(t, check.Options{Random: 20_000})
			got := answerOf(t, result)
			t.Log(got, "in run", result.Runs)
			if got.property != c.want.property || got.steps > c.want.steps || result.Counterexample.Shortest {
				t.Errorf("got %v, want at most %v", got, c.want)
			}
			if again := c.run(t, check.Options{Random: 20_000}); !reflect.DeepEqual(again.Counterexample.Actions, result.Counterexample.Actions) {
				t.Error("the same seed gave another run")
			}
		})
	}
}

func TestRandomRunsProveNothing(t *testing.T) {
	for _, a := range algorithms.Catalogue() {
		if a.Flaw == "" {
			result := question{target: a.FullName(), nodes: 6}.run(t, check.Options{Random: 10})
			if result.Verdict != check.Incomplete || result.Runs != 10 {
				t.Errorf("%s: %+v", a.FullName(), result)
			}
		}
	}
}

func from(t *testing.T, sim *engine.Sim) (answer, *check.Result) {
	t.Helper()
	steps, script := sim.Steps(), sim.Setup().Script
	result, err := check.From(t.Context(), sim, check.Options{Bounds: check.Onward(sim)})
	if err != nil {
		t.Fatalf("after %d steps: %v", steps, err)
	}
	if sim.Steps() != steps || len(sim.Setup().Script) != len(script) {
		t.Fatal("the check changed the run")
	}
	return answerOf(t, result), result
}

func TestFromThePresentState(t *testing.T) {
	sim := engine.NewSim(build(t, []byte(`
algorithm: maekawa:no-inquire
nodes: 3
script: [request 1, request 2, request 3, say Now., at 50 kill 1]`)))
	sim.Advance(2)
	if got, _ := from(t, sim); got != (answer{}) {
		t.Errorf("two requests: got %v", got)
	}
	sim.Advance(3)
	got, result := from(t, sim)
	if got != (answer{engine.Deadlock, 2}) {
		t.Errorf("three requests and one delivery: got %v", got)
	}
	want := "[request 1 request 2 request 3 say Now. at 1 step 1 deliver"
	if script := fmt.Sprint(result.Counterexample.Setup.Script); !strings.HasPrefix(script, want) || strings.Contains(script, "kill") {
		t.Errorf("got the script %s", script)
	}
}

// Whatever is amiss, a counterexample from the middle of a run must replay, and a correct algorithm must give none.
func TestFromEveryStepOfATroubledRun(t *testing.T) {
	const mutex = "request 1, request 2, duplicate 1->2, at 0.5 pause 3, request 2, at 1.2 kill 1, at 1.5 partition 1 | 2, at 3 revive 1, at 4 resume 3, request 3, at 9 heal"
	const election = "kill 3, at 1 elect 1, at 1.5 pause 2, at 3 resume 2, at 4.5 revive 3, at 9 partition 1 | 2, elect 1, at 12 heal"
	for _, c := range []struct {
		target, set, script string
		fails               bool
	}{
		{"ricart-agrawala", "loss: 0.3", mutex, false},
		{"ricart-agrawala", "loss: 0.3, fifo: false, delay: 0.5..2", mutex, false},
		{"ricart-agrawala", "recovery: false", mutex, true},
		{"lamport", "loss: 0.2, fifo: false, clock: requests, delay: 0.5..2", "request 1, request 2, duplicate 1->2", true},
		{"maekawa:no-inquire", "loss: 0.3", "request 1, request 2, request 3, duplicate 1->2, pause 2, at 2 resume 2", true},
		{"raymond", "think: 5, mttf: 20, mttr: 2", "request 3", false},
		{"fast-bully:as-published", "poll: 4", election, true},
	} {
		t.Run(c.target+" "+c.set, func(t *testing.T) {
			t.Parallel()
			sim := engine.NewSim(build(t, fmt.Appendf(nil, "algorithm: %s\nnodes: 3\nset: {%s}\nscript: [%s]", c.target, c.set, c.script)))
			failed := false
			for sim.Steps() < 30 && sim.Step() {
				got, _ := from(t, sim)
				failed = failed || got.property != ""
			}
			if failed != c.fails {
				t.Errorf("some state can fail: got %v", failed)
			}
		})
	}
}
