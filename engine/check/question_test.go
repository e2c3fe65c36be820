package check_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"conclave/engine"
	"conclave/engine/check"
	"conclave/engine/scenario"
)

type ids = []engine.ID

// question is a setup with bounds.
type question struct {
	target                             string
	nodes                              int
	set                                string // settings, with spaces between them
	file                               string // more lines of the scenario
	requests, crashes, revivals, drops int    // 0 requests means 1
	requesters                         ids
}

func (q question) String() string {
	words := []string{q.target, fmt.Sprint("N=", q.nodes), q.set, q.file}
	for i, n := range []int{q.requests, q.crashes, q.revivals, q.drops} {
		if n != 0 {
			words = append(words, fmt.Sprint([]string{"requests=", "crashes=", "revivals=", "drops="}[i], n))
		}
	}
	if q.requesters != nil {
		words = append(words, "requesters="+engine.Join(q.requesters, ","))
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

func (q question) setup(t testing.TB) *engine.Setup {
	t.Helper()
	return build(t, fmt.Appendf(nil, "algorithm: %s\nnodes: %d\n%s", q.target, q.nodes, q.file), strings.Fields(q.set)...)
}

func build(t testing.TB, file []byte, set ...string) *engine.Setup {
	t.Helper()
	s, err := scenario.FromBytes("test.yaml", file).Build(catalogue(), scenario.Overrides{Set: set, Blank: true})
	if err != nil {
		t.Fatal(err)
	}
	return s.Setup
}

func (q question) bounds() engine.Bounds {
	return engine.Bounds{Requests: cmp.Or(q.requests, 1), Requesters: q.requesters, Crashes: q.crashes, Revivals: q.revivals, Drops: q.drops}
}

func (q question) run(t testing.TB, o check.Options) *check.Result {
	t.Helper()
	o.Bounds = q.bounds()
	result, err := check.Run(t.Context(), q.setup(t), o)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// answer is a verdict. Its zero value is "holds".
type answer struct {
	property engine.Property
	steps    int
}

// answerOf also makes sure that a counterexample, saved and run, violates its property.
func answerOf(t testing.TB, result *check.Result) answer {
	t.Helper()
	found := result.Counterexample
	if found == nil {
		if result.Verdict != check.Holds {
			t.Fatalf("the check is %s: %s", result.Verdict, result.Stopped)
		}
		return answer{}
	}
	file := scenario.Marshal(found.Setup)
	sim := engine.NewSim(build(t, file))
	sim.Advance(100_000)
	same := func(v engine.Violation) bool { return v.Property == found.Violation.Property }
	if !slices.ContainsFunc(sim.Violations(), same) || sim.Err() != nil {
		t.Fatalf("want %s, got %v, %v and %v from\n%s", found.Violation.Property, sim.Violations(), sim.Notices(), sim.Err(), file)
	}
	return answer{found.Violation.Property, found.Steps}
}
