package cli_test

import (
	"context"
	"encoding/json"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"conclave/algorithms"
	"conclave/cli"
	"conclave/engine"
)

func execute(ctx context.Context, catalogue engine.Catalogue, stdout io.Writer, args ...string) (exit int, stderr string) {
	var messages strings.Builder
	program := cli.Program{Catalogue: catalogue}
	return program.Execute(ctx, args, strings.NewReader(""), stdout, &messages), messages.String()
}

func TestExamplesShowWhatTheySay(t *testing.T) {
	type outcome struct {
		messages int
		violated string
	}
	want := map[string]outcome{
		"a-newcomer-takes-over":    {12, ""},
		"a-node-forgets":           {7, "deadlock"},
		"lamport-needs-fifo":       {6, "mutual-exclusion"},
		"maekawa-deadlock":         {3, "deadlock"},
		"one-crash-stops-everyone": {6, ""},
		"printer-and-disk":         {12, ""},
		"quorums-that-do-not-meet": {6, "mutual-exclusion"},
		"raymond-on-a-line":        {10, ""},
		"ring-in-the-worst-order":  {20, ""},
		"split-brain":              {14, "agreement"},
		"the-token-is-lost":        {7, "deadlock"},
		"the-winner-dies":          {16, ""},
		"two-requests-cross":       {8, ""},
	}
	paths, _ := filepath.Glob("../examples/*.yaml")
	for _, path := range paths {
		var out strings.Builder
		name := strings.TrimSuffix(filepath.Base(path), ".yaml")
		exit, stderr := execute(t.Context(), algorithms.Catalogue(), &out, "run", path, "--json")
		var result struct {
			Messages   struct{ Total int }
			Violations []struct{ Property string }
		}
		if err := json.Unmarshal([]byte(out.String()), &result); err != nil || stderr != "" || exit != len(result.Violations) {
			t.Fatalf("%s: status %d, %v, %s", name, exit, err, stderr)
		}
		got := outcome{messages: result.Messages.Total}
		for _, v := range result.Violations {
			got.violated += v.Property
		}
		// An example that is not listed, such as one that depends on chance, must only keep the properties.
		if expected, listed := want[name]; listed && got != expected || got.violated != expected.violated {
			t.Errorf("%s gave %v, want %v", name, got, expected)
		}
		delete(want, name)
	}
	if len(want) > 0 {
		t.Errorf("these examples are gone: %v", want)
	}
}
