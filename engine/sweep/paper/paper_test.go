package paper_test

import (
	"slices"
	"strings"
	"testing"

	"conclave/algorithms"
	"conclave/engine/sweep"
	"conclave/engine/sweep/paper"
)

func results(t *testing.T, e *paper.Experiment) *sweep.Results {
	t.Helper()
	plan, err := e.Plan(algorithms.Catalogue())
	if err != nil {
		t.Fatal(err)
	}
	r, err := plan.Start(t.Context(), 0).Wait()
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func find(t *testing.T, name string) paper.Experiment {
	t.Helper()
	e, err := paper.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return *e
}

// verdicts writes each as a letter: y holds, p in part, n does not.
func verdicts(findings []paper.Finding) (letters string) {
	for _, f := range findings {
		letters += map[paper.Verdict]string{paper.Holds: "y", paper.InPart: "p", paper.Fails: "n"}[f.Verdict]
	}
	return letters
}

func TestTable1(t *testing.T) {
	t.Parallel()
	e := find(t, "table1")
	r := results(t, &e)
	if findings := e.Judge(r); verdicts(findings) != "yyyyyy" {
		t.Errorf("%+v", findings)
	}
	for _, row := range r.Rows {
		if n := row.Estimates[sweep.Elections].Mean; n < 16000 || n > 18000 {
			t.Errorf("%s has %v elections, want about 17,000", row.Target, n)
		}
		flawed := row.Target == "fast-bully:as-published"
		if flawed != (len(row.Failures) == 1 && paper.Expected(row, row.Failures[0]) && row.Failures[0].Times >= 10) || !flawed && len(row.Failures) > 0 {
			t.Errorf("%s: %+v", row.Target, row.Failures)
		}
	}
	e.Published = []paper.Figure{{Algorithm: "fast-bully", Metric: sweep.ElectionTime, From: "3.5"}}
	if e.Claims = e.Claims[2:3]; verdicts(e.Judge(r)) != "n" {
		t.Errorf("a published value that is a tenth off gives %+v", e.Judge(r))
	}
}

// The other experiments keep their verdicts with fewer seeds, and without their largest size.
func TestVerdicts(t *testing.T) {
	for name, want := range map[string]string{"election-vs-n": "ynyyyp", "election-vs-t2": "ynny", "mutex-table": "yyyyyy", "mutex-vs-n": "yyynnnyyyp"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			e := find(t, name)
			e.Seeds, e.Vary = 2, slices.Clone(e.Vary)
			if first := &e.Vary[0]; name == "mutex-vs-n" {
				first.Values = first.Values[:4]
			}
			if findings := e.Judge(results(t, &e)); verdicts(findings) != want {
				t.Errorf("got %s, want %s: %+v", verdicts(findings), want, findings)
			}
		})
	}
}

func TestBestGGrowsWithTheLoad(t *testing.T) {
	t.Parallel()
	e := find(t, "best-g")
	e.Seeds, e.Until = 1, "20000"
	r := results(t, &e)
	var best []int
	for _, row := range e.Answer(r)[0].Best.Rows {
		size, _ := row.Setup.Settings.Group()
		best = append(best, size)
	}
	if len(best) != 6 || !slices.IsSorted(best) || best[1] != 1 || best[5] < 6 {
		t.Errorf("the best G from light load to heavy is %v", best)
	}
}

func TestDataNamesOnlyWhatIsThere(t *testing.T) {
	for _, e := range paper.All() {
		values := map[string][]string{"algorithm": e.Targets}
		for _, axis := range e.Vary {
			values[axis.Name] = axis.Values
		}
		var filters []paper.Where
		for _, c := range e.Claims {
			filters = append(filters, c.Where)
		}
		for _, c := range e.Charts {
			filters = append(filters, c.Where)
		}
		for _, f := range e.Published {
			filters = append(filters, paper.Where{"algorithm": {f.Algorithm}})
			if _, err := sweep.Evaluate(strings.TrimSuffix(f.From+"+"+f.To, "+"), map[string]float64{"N": 7, "K": 3, "G": 3}); err != nil {
				t.Errorf("%s: %v: %v", e.Name, f, err)
			}
		}
		for _, where := range filters {
			for name, wanted := range where {
				if slices.ContainsFunc(wanted, func(value string) bool { return !slices.Contains(values[name], value) }) {
					t.Errorf("%s picks %s=%v out of %v", e.Name, name, wanted, values[name])
				}
			}
		}
	}
}
