package scenario_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"unicode"

	"conclave/algorithms"
	"conclave/engine"
	"conclave/engine/scenario"
)

var catalogue = algorithms.Catalogue()

func build(text string) (*scenario.Scenario, error) {
	return scenario.FromBytes("s.yaml", []byte(text)).Build(catalogue, scenario.Overrides{})
}

func mustBuild(t testing.TB, text string) *engine.Setup {
	t.Helper()
	s, err := build(text)
	if err != nil {
		t.Fatalf("%v\nin:\n%.2000s", err, text)
	}
	return s.Setup
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || hasControl(err.Error()) {
		t.Errorf("got the error %v\nwant one with %s", err, want)
	}
}

func hasControl(text string) bool { return strings.ContainsFunc(text, unicode.IsControl) }

// story returns all that a run shows in its first steps.
func story(setup *engine.Setup, steps int) string {
	var out strings.Builder
	sim := engine.NewSim(setup)
	for range steps {
		e := sim.Observe()
		if e == nil {
			break
		}
		fmt.Fprintln(&out, e.Time, e.Headline(), e.Caption(), e.Narration(), e.Sent)
	}
	result, _ := json.Marshal(sim.Result())
	return out.String() + string(result)
}
