package sweep_test

import (
	"bytes"
	"context"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"conclave/algorithms"
	"conclave/engine"
	"conclave/engine/scenario"
	"conclave/engine/sweep"
)

func specOf(t testing.TB, targets string, seeds int, flags scenario.Overrides, vary ...string) sweep.Spec {
	t.Helper()
	spec := sweep.Spec{Seeds: seeds, Flags: flags}
	for name := range strings.FieldsSeq(targets) {
		spec.Targets = append(spec.Targets, sweep.Target{Name: name, Source: scenario.Named(name)})
	}
	for _, text := range vary {
		axis, err := sweep.ParseAxis(text)
		if err != nil {
			t.Fatal(err)
		}
		spec.Axes = append(spec.Axes, axis)
	}
	return spec
}

func planOf(t testing.TB, spec sweep.Spec) *sweep.Plan {
	t.Helper()
	plan, err := sweep.NewPlan(algorithms.Catalogue(), spec)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func run(t testing.TB, spec sweep.Spec, workers int) *sweep.Results {
	t.Helper()
	results, err := planOf(t, spec).Start(t.Context(), workers).Wait()
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func TestParseAxis(t *testing.T) {
	for text, want := range map[string]string{
		"hold=1,2":            "1 2",
		"loss=0.1:0.3:0.1":    "0.1 0.2 0.3",
		"nodes=2:7:2,50":      "2 4 6 50",
		"delay=exp:2, 1..3":   "exp:2 1..3",
		"t2=5:5:1":            "5",
		"think=1e6:3e6:1e6":   "1000000 2000000 3000000",
		"hold=3:1:1":          "the range is empty",
		"hold=1:3:0":          "must be above 0",
		"hold=1:3:1:1":        "FROM:TO:STEP",
		"hold=1:inf:1":        "not a number",
		"hold=0:1e300:1e-300": "the limit of 2000",
		"hold=1,,2":           "missing",
		"hold":                "NAME=V1",
	} {
		axis, err := sweep.ParseAxis(text)
		if err == nil && strings.Join(axis.Values, " ") != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %q, %v; want %s", text, axis.Values, err, want)
		}
	}
}

func TestWorkersChangeNothing(t *testing.T) {
	spec := specOf(t, "maekawa:no-inquire sqrtn-g raymond bully", 4, scenario.Overrides{Until: "3000", Set: []string{"delay=exp:1"}}, "nodes=3,7")
	spec.Rounds = true
	var first string
	for _, workers := range []int{1, 2, 7} {
		var out bytes.Buffer
		results := run(t, spec, workers)
		if err := results.WriteJSON(&out, results.Record); err != nil {
			t.Fatal(err)
		}
		if workers == 1 {
			first = out.String()
		} else if out.String() != first {
			t.Errorf("%d workers give\n%s\nand one gives\n%s", workers, &out, first)
		}
	}
}

func TestEstimateIsStudentsOverSingleRuns(t *testing.T) {
	flags := scenario.Overrides{Until: "2000", Seed: "11", Set: []string{"think=9"}}
	var waits []float64
	for _, flags.Seed = range []string{"11", "12", "13"} {
		s, err := scenario.Named("lamport").Build(algorithms.Catalogue(), flags)
		if err != nil {
			t.Fatal(err)
		}
		sim := engine.NewSim(s.Setup)
		if err := sim.Run(t.Context()); err != nil {
			t.Fatal(err)
		}
		waits = append(waits, *sim.Stats().MeanWait)
	}
	mean, squares := (waits[0]+waits[1]+waits[2])/3, 0.0
	for _, wait := range waits {
		squares += (wait - mean) * (wait - mean)
	}
	const tForTwoDegrees = 4.302653
	margin := tForTwoDegrees * math.Sqrt(squares/2/3)
	flags.Seed = "11"
	got := run(t, specOf(t, "lamport", 3, flags), 0).Rows[0].Estimates[sweep.MeanWait]
	if math.Abs(got.Mean-mean) > 1e-6 || math.Abs(got.CI95-margin) > 1e-6 || margin == 0 {
		t.Errorf("got %+v, want %v ± %v", got, mean, margin)
	}
}

func TestSlicesKeepTheRunsOwnMean(t *testing.T) {
	spec := specOf(t, "fast-bully", 1, scenario.Overrides{Until: "1000000"})
	whole := run(t, spec, 0).Rows[0].Estimates[sweep.ElectionTime]
	spec.Slices = 10
	sliced := run(t, spec, 0).Rows[0].Estimates[sweep.ElectionTime]
	if whole.Samples != 1 || sliced.Samples != 10 || sliced.Mean != whole.Mean || sliced.CI95 < 0.1 || sliced.CI95 > 1.5 {
		t.Errorf("whole %+v, in slices %+v", whole, sliced)
	}
}

func TestAlgorithmsMeetTheSameArrivals(t *testing.T) {
	rows := run(t, specOf(t, "lamport maekawa raymond", 1, scenario.Overrides{Until: "20000", Set: []string{"arrival=500"}}), 0).Rows
	for _, row := range rows {
		if got, want := row.Estimates[sweep.Entries].Mean, rows[0].Estimates[sweep.Entries].Mean; got != want || got == 0 {
			t.Errorf("%s serves %v processes, and %s %v", row.Target, got, rows[0].Target, want)
		}
	}
}

func TestSuppliedLoadSuitsEveryCorrectAlgorithm(t *testing.T) {
	for _, a := range algorithms.Catalogue() {
		if a.Flaw != "" {
			continue
		}
		for _, row := range run(t, specOf(t, a.FullName(), 1, scenario.Overrides{Until: "10000"}, "nodes=2,20"), 0).Rows {
			if row.Overloaded || len(row.Failures) > 0 || row.Estimates[sweep.Entries].Mean+row.Estimates[sweep.Elections].Mean == 0 {
				t.Errorf("%s at %v nodes: %+v", a.FullName(), row.At, row)
			}
		}
	}
}

func TestRounds(t *testing.T) {
	for _, c := range []struct {
		target     string
		set        string
		mean, most float64
	}{
		{"ricart-agrawala", "think=3", 2, 2}, {"lamport", "think=1000", 3, 3}, {"maekawa", "think=10000", 3, 3},
		{"central", "think=3", 3, 3}, {"token-ring", "think=3", 0, 0},
	} {
		spec := specOf(t, c.target, 1, scenario.Overrides{Until: "9000", Set: []string{c.set}})
		spec.Rounds = true
		row := run(t, spec, 0).Rows[0]
		if got := row.Estimates[sweep.Rounds].Mean; got != c.mean || float64(row.MostRounds) != c.most {
			t.Errorf("%s takes %v rounds and at most %d, want %v and %v", c.target, got, row.MostRounds, c.mean, c.most)
		}
	}
	spec := specOf(t, "maekawa", 5, scenario.Overrides{Until: "1000", Set: []string{"think=10"}})
	spec.Rounds = true
	if most := run(t, spec, 0).Rows[0].MostRounds; most < 5 || most%2 == 0 {
		t.Errorf("contended Maekawa's longest chain is %d, but each lock given back adds two rounds to three", most)
	}
}

func TestOverload(t *testing.T) {
	// Ricart-Agrawala serves one process every two seconds, so three nodes are overloaded below arrival=6.
	var got []bool
	for _, row := range run(t, specOf(t, "ricart-agrawala", 3, scenario.Overrides{Until: "20000"}, "arrival=1,5.5,6.5,100"), 0).Rows {
		got = append(got, row.Overloaded)
	}
	if want := []bool{true, true, false, false}; !slices.Equal(got, want) {
		t.Errorf("overloaded: %v, want %v", got, want)
	}
}

func TestStopKeepsWhatIsFinished(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	job := planOf(t, specOf(t, "ricart-agrawala", 2, scenario.Overrides{Until: "1e9"}, "think=0.1,1e7")).Start(ctx, 2)
	for job.Progress().Finished < 2 {
		time.Sleep(time.Millisecond)
	}
	cancel()
	results, err := job.Wait()
	if err != nil || results.Complete() || len(results.Rows) != 1 || results.Rows[0].At[0] != "10000000" || results.Rows[0].Runs != 2 {
		t.Errorf("got %+v, %v; want the short row alone", results, err)
	}
}

type brokenNode struct{ engine.Mutex }

func (brokenNode) Request(*engine.Context) { panic("no such luck") }

func TestFailingCodeIsReported(t *testing.T) {
	sound, _ := algorithms.Catalogue().Find("ricart-agrawala")
	broken := *sound
	broken.New = func() engine.Node { return &brokenNode{sound.New().(engine.Mutex)} }
	plan, err := sweep.NewPlan(engine.Catalogue{&broken}, specOf(t, "ricart-agrawala", 2, scenario.Overrides{}))
	if err != nil {
		t.Fatal(err)
	}
	results, err := plan.Start(t.Context(), 0).Wait()
	if row := results.Rows[0]; err != nil || row.FailedRuns() != 2 || !strings.Contains(row.Failures[0].Text, "no such luck") {
		t.Errorf("got %+v, %v", row, err)
	}
}

// BenchmarkWorkers shows how a sweep's time falls with the cores: run it with -cpu 1,2.
func BenchmarkWorkers(b *testing.B) {
	spec := specOf(b, "lamport ricart-agrawala maekawa", 10, scenario.Overrides{}, "nodes=3,7,13")
	for b.Loop() {
		run(b, spec, 0)
	}
}
