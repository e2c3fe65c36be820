package timeline_test

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"conclave/algorithms"
	"conclave/engine"
	"conclave/engine/causality"
	"conclave/engine/scenario"
	"conclave/engine/timeline"
)

type failer interface{ Fatal(...any) }

func must[T any](value T, err error) func(failer) T {
	return func(t failer) T {
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func setupOf(t failer, name string, o scenario.Overrides) *engine.Setup {
	return must(scenario.Named(name).Build(algorithms.Catalogue(), o))(t).Setup
}

func loaded(t failer, nodes string) *engine.Setup {
	return setupOf(t, "maekawa", scenario.Overrides{Nodes: nodes, Set: []string{"think=20", "delay=0.5..1.5"}})
}

func act(t failer, line *timeline.Timeline, text string) {
	if err := line.Act(must(scenario.ParseAction(text, line.Setup()))(t)); err != nil {
		t.Fatal(err)
	}
}

func told(events []*engine.Event) (lines []string) {
	for _, e := range events {
		lines = append(lines, fmt.Sprint(e.Step, " ", e.Time, " ", e.Headline(), " ", e.Caption(), e.Narration()))
	}
	return lines
}

func played(sim *engine.Sim, steps int) (events []*engine.Event) {
	for range steps {
		if e := sim.Observe(); e != nil {
			events = append(events, e)
		}
	}
	return events
}

func state(sim *engine.Sim) string {
	parts := []string{fmt.Sprint(sim.InFlight(1000))}
	for _, id := range sim.Nodes() {
		parts = append(parts, fmt.Sprint(sim.Node(id)))
	}
	return strings.Join(parts, "\n")
}

// Whatever the user does, the file that is saved replays to what the screen showed.
func TestSavedRunReplaysToWhatWasSeen(t *testing.T) {
	catalogue := algorithms.Catalogue()
	rapid.Check(t, func(t *rapid.T) {
		o := scenario.Overrides{Set: rapid.SampledFrom([][]string{nil, {"delay=0.5..2"}, {"mttf=30", "mttr=3"}}).Draw(t, "set")}
		line := timeline.New(setupOf(t, rapid.SampledFrom(catalogue.Names()).Draw(t, "algorithm"), o))
		for range rapid.IntRange(1, 25).Draw(t, "moves") {
			wander(t, line)
		}
		if err := line.Err(); err != nil {
			t.Fatal(err)
		}
		saved := scenario.Marshal(line.Setup())
		reread := must(scenario.FromBytes("saved.yaml", saved).Build(catalogue, scenario.Overrides{}))(t).Setup
		if again := scenario.Marshal(reread); string(again) != string(saved) {
			t.Fatalf("saved\n%s\nbut saved again\n%s", saved, again)
		}
		known, _ := line.Length()
		if got, want := told(played(engine.NewSim(reread), known)), told(line.Events(1, known)); !slices.Equal(got, want) {
			t.Fatalf("%s\nreplays as\n%s\nbut the screen showed\n%s", saved, strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
		replay := engine.NewSim(reread)
		if replay.Advance(line.Position()); state(replay) != state(line.Sim()) {
			t.Fatalf("%s\nreplays to another state at step %d", saved, line.Position())
		}
	})
}

func wander(t *rapid.T, line *timeline.Timeline) {
	switch rapid.IntRange(0, 5).Draw(t, "move") {
	case 0, 1:
		line.Seek(line.Position() + rapid.IntRange(-40, 60).Draw(t, "by"))
	case 2:
		line.Switch(line.Branches()[rapid.IntRange(0, len(line.Branches())-1).Draw(t, "branch")])
	default:
		now := line.Sim().Now()
		text := fmt.Sprintf(rapid.SampledFrom([]string{
			"kill %d", "revive %d", "request %d", "elect %d", "delay %d 2", "pause %d", "resume %d", "say hello %d", "at " + (now + 2*engine.Second).String() + " kill %d",
		}).Draw(t, "action"), rapid.IntRange(1, 3).Draw(t, "node"))
		if a, err := scenario.ParseAction(text, line.Setup()); err == nil {
			_ = line.ActAt(a, now+engine.Time(rapid.IntRange(0, 2).Draw(t, "glide"))*engine.Second/4) // a refusal is a move too
		}
	}
}

func TestAnyStepOfALongRunIsAsItWas(t *testing.T) {
	const length = 40_000 // more than the checkpoints, the pages and the marks' first buckets hold
	setup := loaded(t, "7")
	events, clocks := played(engine.NewSim(setup), length), causality.New(setup.Nodes)
	var vectors []causality.Vector
	for _, e := range events {
		vectors = append(vectors, clocks.Follow(e))
	}
	line := at(setup, length)
	for _, step := range []int{length - 1, length - 33, 700, 699, 20_000, 128, 39_000} {
		line.Seek(step)
		fresh := at(setup, min(step, 700))
		if step <= 700 && !reflect.DeepEqual(line.Results().Lines(), fresh.Results().Lines()) {
			t.Errorf("the results at %d differ from a fresh run's", step)
		}
		sim := engine.NewSim(setup)
		if sim.Advance(step); state(sim) != state(line.Sim()) || line.Last().Step != step {
			t.Errorf("the state at %d differs from a fresh run's", step)
		}
		if !slices.Equal(told(line.Events(step-99, step)), told(events[step-100:step])) {
			t.Errorf("the events up to %d differ", step)
		}
		if !slices.Equal(line.Vector(step), vectors[step-1]) {
			t.Errorf("the vector clock at %d is %v, not %v", step, line.Vector(step), vectors[step-1])
		}
		want := step + 1 + slices.IndexFunc(events[step:], func(e *engine.Event) bool { return len(e.Entered) > 0 })
		if got, found := line.FindMark(timeline.Forward, timeline.Entry); want > step && (!found || got != want) {
			t.Errorf("the next entry after %d is at %d, not %d", step, want, got)
		}
	}
}

func TestActingInThePastKeepsTheOldFuture(t *testing.T) {
	line := timeline.New(setupOf(t, "ricart-agrawala", scenario.Overrides{Blank: true}))
	act(t, line, "request 1")
	act(t, line, "kill 2")
	if len(line.Branches()) != 1 {
		t.Fatal("acting at the present made a branch")
	}
	line.Seek(1000)
	old, oldState := line.Branch(), state(line.Sim())
	end := line.Position()
	line.Seek(1)
	act(t, line, "kill 3")
	if b := line.Branch(); b.Parent != old.Number || b.Fork != 1 || b.Label != "kill 3" {
		t.Errorf("the new branch is %+v", b)
	}
	if line.Seek(1000); line.Sim().Node(2).Down || !line.Sim().Node(3).Down {
		t.Error("the old branch's later action came along")
	}
	line.Switch(old)
	if line.Seek(end); state(line.Sim()) != oldState {
		t.Error("the old future has changed")
	}
}

func TestLookingPastTheEndChangesNothing(t *testing.T) {
	line := at(setupOf(t, "lamport", scenario.Overrides{Do: []string{"request 1", "at 50 step"}}), 1000)
	end := line.Last().Time
	if act(t, line, "kill 3"); line.Last().Time != end {
		t.Errorf("the run rested at time %v, but the action came at %v", end, line.Last().Time)
	}
}

func TestRefusedActionChangesNothing(t *testing.T) {
	line := at(setupOf(t, "maekawa", scenario.Overrides{}), 5)
	before := line.Setup()
	if err := line.Act(engine.Action{Verb: engine.DoRevive, Node: 1}); err == nil || line.Setup() != before || len(line.Branches()) != 1 {
		t.Errorf("reviving a live node gave %v and %d branches", err, len(line.Branches()))
	}
}

func TestBranchesAreBounded(t *testing.T) {
	line := timeline.New(setupOf(t, "lamport", scenario.Overrides{}))
	for range timeline.MaxBranches + 5 {
		line.Seek(0)
		act(t, line, "kill 1")
	}
	if all := line.Branches(); len(all) != timeline.MaxBranches || all[0].Number != 1 || all[len(all)-1] != line.Branch() {
		t.Errorf("%d branches, from number %d", len(all), all[0].Number)
	}
}

func TestEveryStepOfAShortRunCanBeClicked(t *testing.T) {
	line := timeline.New(setupOf(t, "maekawa", scenario.Overrides{}))
	known, complete := line.Length()
	for step := range known + 1 {
		if got := line.StepAt(line.Column(step, 76), 76); got != step || !complete {
			t.Errorf("the column of step %d leads to %d", step, got)
		}
	}
}

// fickle is a node whose handler reads something outside itself.
type fickle struct{}

var requestsSeen int

func (*fickle) Describe(*engine.Context, *engine.View)  {}
func (*fickle) Receive(*engine.Context, engine.Message) { panic("no idea") }
func (*fickle) Release(*engine.Context)                 {}
func (*fickle) Request(c *engine.Context) {
	if requestsSeen++; requestsSeen%2 == 0 {
		c.Send(2, engine.Message{})
	}
}

func TestFaultyHandlersAreNamed(t *testing.T) {
	a := &engine.Algorithm{Name: "fickle", New: func() engine.Node { return new(fickle) }, Messages: []engine.MessageType{{Name: "ASK"}}}
	setup := engine.NewSetup(a, engine.Numbered(2)).WithScript([]engine.Action{{Verb: engine.DoRequest, Node: 1}})
	requestsSeen = 0
	line := at(setup, 1)
	if err := line.Err(); err == nil || !strings.Contains(err.Error(), "event 1, on node 1 (request 1)") {
		t.Errorf("a replay that differs gave %v", err)
	}

	a.New = func() engine.Node { return new(failing) }
	line = at(setup, 10)
	if err := line.Err(); err == nil || !strings.Contains(err.Error(), "node 2 (step 2, at time 1, on ASK from 1)") {
		t.Errorf("a handler's panic gave %v", err)
	}
	if line.Seek(1); line.Err() != nil || line.Position() != 1 {
		t.Errorf("before the panic: step %d, %v", line.Position(), line.Err())
	}
}

type failing struct{ fickle }

func (*failing) Request(c *engine.Context) { c.Send(2, engine.Message{}) }

func BenchmarkStepBack(b *testing.B) {
	for _, from := range []int{100, 1_000_000} {
		line := at(loaded(b, "13"), from)
		b.Run(fmt.Sprint("from=", from), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				line.Seek(from - 1 - i%96)
			}
		})
	}
}

// BenchmarkLongPlay reports what a timeline holds after a long run, and times a jump to the middle of it.
func BenchmarkLongPlay(b *testing.B) {
	for _, nodes := range []string{"13", "1024"} {
		for _, steps := range []int{100_000, 500_000} {
			b.Run(fmt.Sprintf("nodes=%s/steps=%d", nodes, steps), func(b *testing.B) {
				line := at(loaded(b, nodes), steps)
				var memory runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&memory)
				for i := 0; b.Loop(); i++ {
					line.Seek((steps/2 + i*7919*13) % steps)
				}
				b.ReportMetric(float64(memory.HeapAlloc)/1e6, "MB-held")
			})
		}
	}
}

func TestATripMakesASeekQuickAndLeavesTheCursor(t *testing.T) {
	ends := setupOf(t, "maekawa", scenario.Overrides{Set: []string{"think=20"}, Until: "5000"})
	for _, setup := range []*engine.Setup{loaded(t, "7"), ends} {
		const far = 30_000
		line, legs := timeline.New(setup), 0
		for trip := line.Approach(far); !trip.Go(1000); {
			legs++
		}
		if legs < 5 || line.Position() != 0 || line.Approach(far) != nil {
			t.Errorf("after %d legs the cursor is at %d, or the step is still far", legs, line.Position())
		}
		line.Seek(far)
		if events := played(engine.NewSim(setup), far); !slices.Equal(told(events[len(events)-1:]), told([]*engine.Event{line.Last()})) {
			t.Errorf("the trip led to step %d of %d", line.Position(), len(events))
		}
	}
}

func TestTheFirstMessagesInFlightAreTheFirstOfAll(t *testing.T) {
	line := at(setupOf(t, "lamport", scenario.Overrides{Nodes: "20", Set: []string{"think=1", "delay=exp:2"}, Do: []string{"at 1 pause 3"}}), 200)
	all, total := line.Sim().InFlight(engine.MaxInFlight)
	for _, limit := range []int{0, 1, 7, 50, total - 1} {
		if first, count := line.Sim().InFlight(limit); count != len(all) || fmt.Sprint(first) != fmt.Sprint(all[:limit]) {
			t.Errorf("the first %d of %d messages differ", limit, count)
		}
	}
}

func TestTheWayToAMarkLeadsPastTheOneAtTheCursor(t *testing.T) {
	line := at(loaded(t, "7"), 1000)
	act(t, line, "delay 1 1")
	line.Seek(20_001)
	act(t, line, "delay 2 1")
	if step := line.BeforeMark(timeline.Backward, timeline.Fault); step > 1001 || step < 800 {
		t.Errorf("the fault at step 1001 is approached by way of step %d", step)
	}
}

// at returns a timeline with its cursor after a step.
func at(setup *engine.Setup, step int) *timeline.Timeline {
	line := timeline.New(setup)
	line.Seek(step)
	return line
}
