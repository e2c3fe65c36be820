package statechart

import (
	"fmt"
	"slices"
	"testing"

	"conclave/algorithms"
	"conclave/engine"
	"conclave/engine/scenario"
)

func find(t testing.TB, name string) *engine.Algorithm {
	t.Helper()
	a, err := algorithms.Catalogue().Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// withMoves returns an algorithm with other rules, as a student might write them.
func withMoves(t testing.TB, name string, moves ...engine.Move) *engine.Algorithm {
	a := *find(t, name)
	a.Rules = []*engine.Rule{{Moves: moves}}
	return &a
}

func move(from, to, label string) engine.Move { return engine.Move{From: from, To: to, Label: label} }

func TestConnectedStatesFormRegions(t *testing.T) {
	c := New(withMoves(t, "central", move("a", "b", "x"), move("c", "d", "y"), move("p", "q", "z"), move("d", "a", "w")))
	if got, want := fmt.Sprint(c.Regions), "[[idle waiting inside] [a b c d] [p q]]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnAlgorithmThatDeclaresNothingStillHasAChart(t *testing.T) {
	c := New(withMoves(t, "central"))
	want := "[{idle waiting [request]} {waiting inside [enter]} {inside idle [leave]} { down [crash]} {down  [restart]}]"
	if got := fmt.Sprint(c.Arrows); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSharedMovesBecomeOneArrow(t *testing.T) {
	c := New(find(t, "fast-bully"))
	if i := c.Find(Any, "follower"); i < 0 || c.Find("waiting", "follower") >= 0 || !slices.Contains(c.Ways("waiting", "follower"), "COORDINATOR") {
		t.Errorf("COORDINATOR should leave the frame: %q", c.Arrows)
	}
	g := c.grouped()
	if got := slices.Sorted(slices.Values(g.Group)); !slices.Equal(got, []string{"answered", "follower", "leader"}) || g.Find(AnyOfGroup, "electing") < 0 {
		t.Errorf("the group is %q, with the arrows %q", got, g.Arrows)
	}
}

func TestAStepMayPassThroughSeveralStates(t *testing.T) {
	ask, enter := &engine.Rule{Moves: []engine.Move{move("idle", "waiting", "ask")}}, &engine.Rule{Moves: []engine.Move{move("waiting", "inside", "go")}}
	c := New(withMoves(t, "central", ask.Moves[0], enter.Moves[0]))
	for want, e := range map[string]engine.Event{
		"[{idle waiting ask} {waiting inside go}]": {Before: []string{"idle"}, After: []string{"inside"}, Firings: []engine.Firing{{Rule: ask}, {Rule: enter}}},
		"[]":                      {Before: []string{"waiting"}, After: []string{"waiting"}, Firings: []engine.Firing{{Rule: enter}}},
		"[{inside idle leave}]":   {Before: []string{"inside"}, After: []string{"idle"}},
		"[{idle inside }]":        {Before: []string{"idle"}, After: []string{"inside"}},
		"[{waiting down crash}]":  {Before: []string{"waiting"}, After: []string{"down"}, Outcome: engine.Crashed},
		"[{down inside restart}]": {Before: []string{"down"}, After: []string{"inside"}, Outcome: engine.Restarted},
	} {
		if got := fmt.Sprint(c.Taken(&e)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestEveryChangeOfStateLightsAnArrow(t *testing.T) {
	for _, a := range algorithms.Catalogue() {
		load := "arrival=12"
		if a.Family() == engine.Election {
			load = "poll=10"
		}
		o := scenario.Overrides{Set: []string{load, "delay=0.5..2", "mttf=80", "mttr=15"}}
		built, err := scenario.FromBytes("test.yaml", []byte("algorithm: "+a.FullName())).Build(algorithms.Catalogue(), o)
		if err != nil {
			t.Fatal(err)
		}
		sim, charts := engine.NewSim(built.Setup), []*Chart{New(a)}
		if grouped := charts[0].grouped(); grouped != nil {
			charts = append(charts, grouped)
		}
		for e := sim.Observe(); e != nil && e.Step < 4000 && !t.Failed(); e = sim.Observe() {
			for _, c := range charts {
				if taken := c.Taken(e); len(c.Marks(taken)) != len(taken) {
					t.Errorf("%s, step %d: no arrow shows all of %q (%s)", a.FullName(), e.Step, taken, e.Narration())
				}
			}
		}
	}
}
