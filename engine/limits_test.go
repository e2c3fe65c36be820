package engine_test

import (
	"context"
	"strings"
	"testing"

	"conclave/engine"
	"conclave/engine/scenario"
)

func TestARunThatWouldFillTheMemoryFails(t *testing.T) {
	engine.LowerLimits(t, 1000)
	for load, want := range map[string]string{
		"arrival=0.0001": "more than 1000 processes wait",
		"think=1":        "more than 1000 entries or elections are listed",
	} {
		sim := engine.NewSim(build(t, "central", "", scenario.Overrides{Nodes: "1", Until: "1e9", Set: []string{load}}))
		sim.KeepDetail()
		if err := sim.Run(context.Background()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", load, err)
		}
	}
}
