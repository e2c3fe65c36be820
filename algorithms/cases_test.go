package algorithms_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"conclave/algorithms"
	"conclave/engine"
	"conclave/engine/scenario"
)

// build returns the setup that a target and flags would give on the command line.
func build(t testing.TB, target string, flags scenario.Overrides) *engine.Setup {
	t.Helper()
	source, err := scenario.Open(target, nil)
	if err != nil {
		t.Fatal(err)
	}
	built, err := source.Build(algorithms.Catalogue(), flags)
	if err != nil {
		t.Fatal(err)
	}
	return built.Setup
}

func play(t testing.TB, setup *engine.Setup) engine.Result {
	t.Helper()
	sim := engine.NewSim(setup)
	sim.KeepDetail()
	if err := sim.Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	return sim.Result()
}

// TestCases plays each scenario with a known answer. NAME.expect.json holds the part of the result that is known.
func TestCases(t *testing.T) {
	paths, _ := filepath.Glob("testdata/cases/*.yaml")
	if len(paths) == 0 {
		t.Fatal("there are no cases")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			expected, err := os.ReadFile(strings.TrimSuffix(path, ".yaml") + ".expect.json")
			if err != nil {
				t.Fatal(err)
			}
			result, err := json.Marshal(play(t, build(t, path, scenario.Overrides{})))
			if err != nil {
				t.Fatal(err)
			}
			compare(t, "result", decode(t, result), decode(t, expected))
		})
	}
}

func decode(t *testing.T, data []byte) (value any) {
	t.Helper()
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// compare lets an object hold more keys than are wanted.
func compare(t *testing.T, path string, got, want any) {
	t.Helper()
	switch want := want.(type) {
	case map[string]any:
		if got, isObject := got.(map[string]any); isObject {
			for key := range want {
				compare(t, path+"."+key, got[key], want[key])
			}
			return
		}
	case []any:
		if got, isList := got.([]any); isList && len(got) == len(want) {
			for i := range want {
				compare(t, fmt.Sprintf("%s[%d]", path, i), got[i], want[i])
			}
			return
		}
	case float64:
		if got, isNumber := got.(float64); isNumber && math.Abs(got-want) < 1e-3 {
			return
		}
	default:
		if got == want {
			return
		}
	}
	t.Errorf("%s is %v, want %v", path, got, want)
}
