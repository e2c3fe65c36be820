package engine_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"conclave/algorithms"
	"conclave/engine"
	"conclave/engine/scenario"
)

// build returns a setup from an algorithm's name and script lines separated by semicolons.
func build(t rapid.TB, algorithm, script string, o scenario.Overrides) *engine.Setup {
	t.Helper()
	o.Blank = true
	if script != "" {
		o.Do = strings.Split(script, ";")
	}
	built, err := scenario.Named(algorithm).Build(algorithms.Catalogue(), o)
	if err != nil {
		t.Fatal(err)
	}
	return built.Setup
}

func with(settings ...string) scenario.Overrides { return scenario.Overrides{Set: settings} }

// transcript plays a run to its end, and returns a line for each step.
func transcript(sim *engine.Sim) []string {
	var lines []string
	for e := sim.Observe(); e != nil; e = sim.Observe() {
		lines = append(lines, fmt.Sprintf("%v %s: %v", e.Time, e.Headline(), e.Outcome))
	}
	return lines
}

func finish(t *testing.T, setup *engine.Setup) engine.Result {
	t.Helper()
	sim := engine.NewSim(setup)
	if err := sim.Run(context.Background()); err != nil {
		t.Fatal(err)
	}
	return sim.Result()
}

func TestOrderOfSteps(t *testing.T) {
	for name, c := range map[string]struct {
		script string
		set    []string
		want   []string // in this order, among others
	}{
		"a faster message does not overtake on a FIFO link": {
			"delay 1->2 5;request 1;delay 1->2 0;request 2", nil,
			[]string{"6 2 <- 1 REQUEST (1,1): handled"},
		},
		"a message behind a gap is held back until the gap is filled": {
			"request 2;at 1.5 request 1;drop 1->2 REPLY", nil,
			[]string{"2.5 2 <- 1 REQUEST (3,1): held", "6.5 1 timer retransmit: handled", "7.5 2 <- 1 REPLY (1,2): handled", "7.5 2 <- 1 REQUEST (3,1): handled"},
		},
		"without FIFO it is not": {
			"request 2;at 1.5 request 1;drop 1->2 REPLY", []string{"fifo=false"},
			[]string{"2.5 2 <- 1 REQUEST (3,1): handled"},
		},
		"a repeat is discarded": {
			"request 1;duplicate 1->2", nil,
			[]string{"1 2 <- 1 REQUEST (1,1): handled", "1 2 <- 1 REQUEST (1,1): discarded"},
		},
		"a copy makes up for a lost original": {
			"request 1;duplicate 1->2;drop 1->2", nil,
			[]string{"1 2 <- 1 REQUEST (1,1): handled", "3 1 timer hold: handled"},
		},
		"without the recovery layer a repeat is handled": {
			"request 1;duplicate 1->2", []string{"recovery=false"},
			[]string{"1 2 <- 1 REQUEST (1,1): handled", "1 2 <- 1 REQUEST (1,1): handled"},
		},
		"on resuming, messages come before timers": {
			"request 1;at 2.5 pause 1;request 2;at 9 resume 1", nil,
			[]string{"3 1 timer hold: held", "3.5 1 <- 2 REQUEST (3,2): held", "9 1 <- 2 REQUEST (3,2): handled", "9 1 timer hold: handled"},
		},
		"what waited at a paused node is sent again after its crash": {
			"pause 2;request 1;at 2 kill 2;at 3 revive 2", nil,
			[]string{"8 1 timer retransmit: handled", "9 2 <- 1 REQUEST (1,1): handled"},
		},
		"step places an action between two events of one time": {
			"request 1;request 2;at 1 step;kill 1", nil,
			[]string{"1 2 <- 1 REQUEST (1,1): handled", "1 kill 1: crashed", "1 1 <- 2 REQUEST (1,2): lost"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			lines := transcript(engine.NewSim(build(t, "ricart-agrawala", c.script, scenario.Overrides{Nodes: "2", Set: c.set})))
			rest := lines
			for _, line := range c.want {
				i := slices.Index(rest, line)
				if i < 0 {
					t.Fatalf("%q is missing, or too early, in\n%s", line, strings.Join(lines, "\n"))
				}
				rest = rest[i+1:]
			}
		})
	}
}

func TestEndings(t *testing.T) {
	for name, c := range map[string]struct {
		algorithm, script string
		options           scenario.Overrides
		ending            engine.Ending
		violated          engine.Property
		blocked           string
	}{
		"waiting for a dead node": {
			algorithm: "maekawa", script: "kill 6;request 2", ending: engine.Finished, blocked: "2 waits for 6, which is down",
		},
		"waiting behind a dead holder": {
			algorithm: "maekawa", script: "request 1;at 2.5 kill 1;request 3", ending: engine.Finished,
			blocked: "3 waits for 4, which is locked for 1, which is down",
		},
		"a dead bystander does not excuse a deadlock": {
			algorithm: "maekawa:no-inquire", script: "kill 3;request 1;request 2;request 6",
			ending: engine.Finished, violated: engine.Deadlock,
		},
		"a deadlock shows under endless load": {
			algorithm: "maekawa:no-inquire", options: scenario.Overrides{Set: []string{"arrival=2"}, Until: "500"},
			ending: engine.TimeUp, violated: engine.Deadlock,
		},
		"a group's timer does not hide a deadlock": {
			algorithm: "sqrtn-g", options: scenario.Overrides{Set: []string{"recovery=false", "loss=0.01", "arrival=1"}, Until: "5000"},
			ending: engine.TimeUp, violated: engine.Deadlock,
		},
		"a lull under load is no deadlock": {
			algorithm: "central", script: "request 1;drop 1->3", options: scenario.Overrides{Set: []string{"recovery=false", "think=1000000"}, Until: "10"},
			ending: engine.TimeUp,
		},
		"polls that nobody is left to make do not excuse a lost election": {
			algorithm: "ring", script: "elect 1;elect 2;drop 1->2;drop 2->1", options: scenario.Overrides{Nodes: "2", Set: []string{"poll=9"}},
			ending: engine.Finished, violated: engine.Agreement,
		},
		"time stands still, so the restart never comes": {
			algorithm: "chang-roberts", script: "elect 5;kill 5;at 10 revive 5", options: with("delay=0"),
			ending: engine.Repeating, violated: engine.Livelock,
		},
		"a paused coordinator holds the election open": {
			algorithm: "bully", script: "pause 5;elect 1", ending: engine.Finished, blocked: "the election cannot end while 5 is paused",
		},
		"a network that loses everything": {
			algorithm: "lamport", script: "request 1", options: with("loss=1"),
			ending: engine.Hindered, blocked: "1 gets no further while the network loses messages",
		},
		"a dead id goes round for ever": {
			algorithm: "chang-roberts", script: "elect 5;kill 5", ending: engine.Repeating, violated: engine.Livelock,
		},
		"a later election mends a lost one": {
			algorithm: "chang-roberts", script: "elect 1;kill 2;at 10 elect 3", ending: engine.Finished,
		},
		"a coordinator's crash that nobody notices": {
			algorithm: "bully", script: "kill 5", ending: engine.Finished, blocked: "1 has not noticed that 5 is down",
		},
		"the token rests when all are served": {algorithm: "token-ring", script: "request 3", ending: engine.Finished},
		"a loop that does not return is no livelock": {
			algorithm: "lamport", script: "request 1;loop;step", ending: engine.Finished,
		},
		"a loop of losses is one": {
			algorithm: "central", script: "request 1;drop 1->3;loop;fire 1 retransmit;drop 1->3",
			ending: engine.Repeating, violated: engine.Livelock,
		},
		"a loop in which another enters is starvation": {
			algorithm: "suzuki-kasami", script: "request 2;loop;request 1;release 1",
			ending: engine.Repeating, violated: engine.Starvation,
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := finish(t, build(t, c.algorithm, c.script, c.options))
			var violated engine.Property
			var blocked string
			if len(r.Violations) > 0 {
				violated = r.Violations[0].Property
			}
			if len(r.Blocked) > 0 {
				blocked = r.Blocked[0].Text
			}
			if r.Ending != c.ending || violated != c.violated || blocked != c.blocked {
				t.Errorf("ended because %v, violating %q, blocked by %q", r.Ending, violated, blocked)
			}
		})
	}
}

func TestADeadlockUnderLoadIsDatedWhenItFormed(t *testing.T) {
	until := func(end string) engine.Time {
		return finish(t, build(t, "maekawa:no-inquire", "", scenario.Overrides{Set: []string{"arrival=2"}, Until: end})).Violations[0].Time
	}
	if early, late := until("500"), until("5000"); early != late {
		t.Errorf("the deadlock is dated %v in one run, and %v in a longer one", early, late)
	}
}

func TestAnActionForLaterIsJudgedLater(t *testing.T) {
	sim := engine.NewSim(build(t, "bully", "at 2 kill 3", scenario.Overrides{}))
	if err := sim.Insert(engine.Action{Verb: engine.DoRevive, Node: 3, Timed: true, At: 9 * engine.Second}); err != nil {
		t.Fatal(err)
	}
	if lines := transcript(sim); lines[1] != "9 revive 3: restarted" {
		t.Errorf("the run went %q", lines)
	}
}

func TestADeadlockIsJudgedForEachResource(t *testing.T) {
	setup := build(t, "maekawa:no-inquire", "request 1;request 2;request 3;request 1", scenario.Overrides{Nodes: "3", Until: "20", Set: []string{"hold=50"}})
	setup.Resources, setup.Script[3].Resource = []engine.Resource{{Name: "disk"}, {Name: "printer"}}, "printer"
	if r := finish(t, setup); len(r.Violations) != 1 || !slices.Equal(r.Violations[0].Nodes, engine.Numbered(3)) {
		t.Errorf("while the printer is in use, the disk's deadlock gave %v", r.Violations)
	}
}

func TestStepsAndResultAgreeOnADeadlock(t *testing.T) {
	for _, algorithm := range []string{"lamport", "central", "maekawa:no-inquire", "sqrtn-g", "raymond"} {
		for seed := range 40 {
			sim := engine.NewSim(build(t, algorithm, "", scenario.Overrides{
				Nodes: "3", Seed: fmt.Sprint(seed), Until: "300", Set: []string{"recovery=false", "arrival=20", "mttf=300", "mttr=5"},
			}))
			isDeadlock := func(v engine.Violation) bool { return v.Property == engine.Deadlock }
			shown := false
			for e := sim.Observe(); e != nil; e = sim.Observe() {
				shown = shown || slices.ContainsFunc(e.Violations, isDeadlock)
			}
			if reported := slices.ContainsFunc(sim.Result().Violations, isDeadlock); shown != reported {
				t.Errorf("%s, seed %d: a step showed a deadlock: %v; the result has one: %v", algorithm, seed, shown, reported)
			}
		}
	}
}

func TestAlgorithmsMeetTheSameArrivalsAndCrashes(t *testing.T) {
	background := func(algorithm string) []string {
		options := scenario.Overrides{Nodes: "5", Until: "500", Set: []string{"arrival=30", "mttf=100", "mttr=10", "delay=0.5..1"}}
		return slices.DeleteFunc(transcript(engine.NewSim(build(t, algorithm, "", options))), func(line string) bool {
			return !strings.Contains(line, "timer arrival") && !strings.Contains(line, "timer mtt")
		})
	}
	if a, b := background("lamport"), background("sqrtn-g"); len(a) < 50 || !slices.Equal(a, b) {
		t.Errorf("the backgrounds differ:\n%v\n%v", a, b)
	}
}

func TestWatchingAndCloningChangeNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a := rapid.SampledFrom(algorithms.Catalogue()).Draw(t, "algorithm")
		load := "think=5"
		if a.Family() == engine.Election {
			load = "poll=10"
		}
		setup := build(t, a.FullName(), "", scenario.Overrides{
			Seed: fmt.Sprint(rapid.Uint32().Draw(t, "seed")), Until: "150",
			Set: []string{load, "mttf=80", "mttr=10", "loss=0.05", "delay=" + rapid.SampledFrom([]string{"1", "0.1..3", "exp:1"}).Draw(t, "delay")},
		})
		plain, watched := engine.NewSim(setup), engine.NewSim(setup)
		plain.Advance(1 << 30)
		for watched.Observe() != nil {
			if watched.Steps()%37 == 0 {
				original := watched
				watched = watched.Clone()
				original.Advance(20)
			}
		}
		got, _ := json.Marshal(watched.Result())
		want, _ := json.Marshal(plain.Result())
		if string(got) != string(want) || plain.Err() != nil {
			t.Fatalf("%v\nwatched: %s\nplain:   %s", plain.Err(), got, want)
		}
	})
}

type faulty struct{ fault string }

func (*faulty) Request(c *engine.Context)              { c.Broadcast(engine.Kind(0).Message()) }
func (*faulty) Release(*engine.Context)                {}
func (*faulty) Describe(*engine.Context, *engine.View) {}
func (f *faulty) Receive(c *engine.Context, m engine.Message) {
	switch f.fault {
	case "no such node":
		c.Send(9, m)
	case "do not name":
		c.Send(m.From, engine.Kind(7).Message())
	case "no request waiting":
		c.Enter()
	case "to itself":
		c.Send(c.Self(), m)
	default:
		c.Send(c.Nodes()[5], m)
	}
}

func TestAFailingHandlerIsNamed(t *testing.T) {
	for _, fault := range []string{"no such node", "do not name", "no request waiting", "to itself", "index out of range"} {
		a := &engine.Algorithm{Name: "faulty", New: func() engine.Node { return &faulty{fault} }, Messages: []engine.MessageType{{Name: "HELLO"}}}
		setup := engine.NewSetup(a, engine.Numbered(2)).WithScript([]engine.Action{{Verb: engine.DoRequest, Node: 1}})
		err := engine.NewSim(setup).Run(context.Background())
		failure, named := errors.AsType[*engine.HandlerError](err)
		if !named || failure.Node != 2 || failure.Event != "step 2, at time 1, on HELLO from 1" || !strings.Contains(failure.Cause, fault) {
			t.Errorf("%s gave %v", fault, err)
		}
	}
}

func TestAnActionKeepsTheTimeOfADroppedCaption(t *testing.T) {
	sim := engine.NewSim(build(t, "bully", "kill 5;at 20 say Now it returns.;revive 5", scenario.Overrides{}))
	sim.Advance(1)
	if err := sim.Insert(engine.Action{Verb: engine.DoKill, Node: 1}); err != nil {
		t.Fatal(err)
	}
	if lines := transcript(sim); lines[1] != "20 revive 5: restarted" {
		t.Errorf("the run went %q", lines)
	}
}

func TestActingBreaksALoop(t *testing.T) {
	for steps := range 5 {
		sim := engine.NewSim(build(t, "central", "request 1;drop 1->3;loop;fire 1 retransmit;drop 1->3", scenario.Overrides{}))
		sim.Advance(steps)
		if err := sim.Insert(engine.Action{Verb: engine.DoDelay, Node: 2, Length: engine.Second}); err != nil {
			t.Fatal(err)
		}
		seen, replayed := transcript(sim), transcript(engine.NewSim(sim.Setup()))
		if sim.Ending() != engine.Finished || !slices.Equal(seen, replayed[steps:]) {
			t.Errorf("after %d steps the run went %q and ended because %v, but replays as %q", steps, seen, sim.Ending(), replayed)
		}
	}
}
