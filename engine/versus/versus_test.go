package versus_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"conclave/algorithms"
	"conclave/engine"
	"conclave/engine/scenario"
	"conclave/engine/timeline"
	"conclave/engine/versus"
)

type failer interface {
	Helper()
	Fatal(...any)
}

func pair(t failer, left, right string, o scenario.Overrides) *versus.Pair {
	t.Helper()
	p, err := versus.Open(scenario.Named(left), algorithms.Catalogue(), o, right)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func lines(setup *engine.Setup) string { return engine.Join(setup.Script, "\n") }

// deeds returns the actions that a setup's run takes, with their times, but for captions and loops.
func deeds(setup *engine.Setup) (taken []string) {
	for sim := engine.NewSim(setup); ; {
		e := sim.Observe()
		if e == nil {
			return taken
		}
		if a := e.Action; a != nil && a.Verb != engine.DoSay && a.Verb != engine.DoLoop {
			taken = append(taken, fmt.Sprint(e.Time, a.Verb, a.Node))
		}
	}
}

func TestEveryPairMeetsTheSameDeedsAtTheSameTimes(t *testing.T) {
	cat := algorithms.Catalogue()
	for _, left := range cat {
		for _, right := range cat {
			if left == right || left.Family() != right.Family() {
				continue
			}
			for _, nodes := range []string{"", "1", "8,0,3"} {
				p := pair(t, left.FullName(), right.FullName(), scenario.Overrides{Nodes: nodes, Until: "500"})
				if a, b := deeds(p.Setups[0]), deeds(p.Setups[1]); len(a) == 0 || !slices.Equal(a, b) {
					t.Errorf("%s meets %q and %s meets %q", left.FullName(), a, right.FullName(), b)
				}
			}
		}
	}
}

func TestContestsStateTheKnownCosts(t *testing.T) {
	for _, c := range [][4]string{
		{"bully", "fast-bully", "5", "The crash cost Bully 19 messages and 22 s; Fast Bully 12 messages and 4 s."},
		{"bully", "fast-bully", "9", "Bully 71 messages and 22 s; Fast Bully 24 messages and 4 s."},
		{"maekawa", "sqrtn-g", "7", "The lone process cost Maekawa 6 messages and a wait of 2 s; √N/G 6 messages and a wait of 5 s."},
		{"lamport", "ricart-agrawala", "3", "Contention cost Lamport 12 messages"},
	} {
		p := pair(t, c[0], c[1], scenario.Overrides{Nodes: c[2]})
		if script := lines(p.Setups[1]); !strings.Contains(script, c[3]) || script != lines(p.Setups[0]) {
			t.Errorf("the script lacks %q, or is not shared:\n%s", c[3], script)
		}
	}
}

func TestWhatOneSideKnowsGoesToThatSide(t *testing.T) {
	p := pair(t, "maekawa", "sqrtn-g", scenario.Overrides{
		Set: []string{"g=2", "hold=3"},
		Do:  []string{"at 1 say Mine.", "request 1", "at 2 fire 1 group", "kill 2", "at 3 set g 4"},
	})
	if got := lines(p.Setups[0]); got != "at 1 say Mine.\nrequest 1\nat 2 kill 2" {
		t.Errorf("the left script is\n%s", got)
	}
	if got := lines(p.Setups[1]); got != "at 1 request 1\nat 2 fire 1 group\nkill 2\nat 3 set g 4" {
		t.Errorf("the right script is\n%s", got)
	}
	left, right := scenario.ChangedSettings(p.Setups[0]), scenario.ChangedSettings(p.Setups[1])
	if !slices.Equal(left, []string{"hold: 3"}) || !slices.Equal(right, []string{"hold: 3", "g: 2"}) || len(p.Notes) != 3 {
		t.Errorf("the settings are %q and %q, with the notes %q", left, right, p.Notes)
	}
}

func TestAFilesTablesGoToTheSideThatHasThem(t *testing.T) {
	file := scenario.FromBytes("f.yaml", []byte("algorithm: maekawa\nnodes: 3\nleader: 2\nquorums: {1: [1, 2], 2: [2], 3: [2, 3]}\ntree: {1: 2, 3: 1}"))
	p, err := versus.Open(file, algorithms.Catalogue(), scenario.Overrides{}, "raymond")
	if err != nil {
		t.Fatal(err)
	}
	left, right := p.Setups[0], p.Setups[1]
	if left.Quorums[2].Len() != 1 || left.Tree != nil || left.Leader != engine.Nobody || right.Quorums != nil || right.Tree[3] != 1 || right.Leader != 2 {
		t.Errorf("the sides are\n%s\n%s", scenario.Marshal(left), scenario.Marshal(right))
	}
}

func TestBadPairsAreRefused(t *testing.T) {
	for _, c := range [][4]string{
		{"bully", "maekawa", "delay=1", "cannot run one script"},
		{"bully", "bully", "delay=1", "against itself"},
		{"bully", "fast-buly", "delay=1", "fast-bully"},
		{"maekawa", "lamport", "g=2", "setting"},
		{"lamport", "token-ring", "delay=0", "above 0"},
	} {
		_, err := versus.Open(scenario.Named(c[0]), algorithms.Catalogue(), scenario.Overrides{Set: c[2:3]}, c[1])
		if err == nil || !strings.Contains(err.Error(), c[3]) {
			t.Errorf("%q gives %v", c, err)
		}
	}
}

func TestTheSidesKeepOneClockWhateverTheUserDoes(t *testing.T) {
	pairs := [][3]string{
		{"bully", "fast-bully", "elect"}, {"ring", "bully", "elect"}, {"maekawa", "sqrtn-g", "request"},
		{"token-ring", "lamport", "request"}, {"maekawa", "maekawa:no-inquire", "request"},
	}
	rapid.Check(t, func(t *rapid.T) {
		c := rapid.SampledFrom(pairs).Draw(t, "pair")
		o := scenario.Overrides{Nodes: "4", Blank: rapid.Bool().Draw(t, "blank"), Set: []string{rapid.SampledFrom([]string{"delay=1", "delay=0.5..2"}).Draw(t, "set")}}
		r := versus.New(pair(t, c[0], c[1], o))
		for range 12 {
			r.Seek(r.Position() + rapid.IntRange(-6, 20).Draw(t, "move"))
			verb := rapid.SampledFrom([]engine.Verb{engine.Verb(c[2]), engine.Verb(c[2]), engine.DoKill, engine.DoRevive, engine.DoDelay}).Draw(t, "verb")
			a, moment := engine.Action{Verb: verb, Node: engine.ID(rapid.IntRange(1, 4).Draw(t, "node"))}, r.Now()
			if next, more := r.NextTime(); more && rapid.Bool().Draw(t, "gliding") {
				moment = (moment + next) / 2
			}
			if r.ActAt(a, moment) != nil {
				continue
			}
			for side := range r.Sides {
				if e := r.Moved(side); e == nil || e.Action == nil || e.Action.Verb != verb || e.Time != moment {
					t.Fatalf("%q at %v gave side %d %+v", a, moment, side, e)
				}
			}
		}
		r.Seek(0)
		for r.Position() < 400 && r.Step() != nil {
			for side, line := range r.Sides {
				next := line.Event(line.Position() + 1)
				if next != nil && next.Time < r.Now() && !strings.Contains(next.Caption(), "catches up") || line.Err() != nil {
					t.Fatalf("at %v, side %d has yet to run %+v (%v)", r.Now(), side, next, line.Err())
				}
			}
		}
		for _, line := range r.Sides {
			replay := timeline.New(line.Setup())
			if replay.Seek(line.Position()); !reflect.DeepEqual(replay.Sim().Counts(), line.Sim().Counts()) {
				t.Fatalf("the saved run differs:\n%s", scenario.Marshal(line.Setup()))
			}
		}
	})
}
