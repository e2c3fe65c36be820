package check_test

import (
	"testing"

	"conclave/engine/check"
)

func BenchmarkRandom(b *testing.B) {
	for _, q := range []question{{target: "maekawa", nodes: 13}, {target: "ricart-agrawala", nodes: 20}, {target: "bully", nodes: 10}} {
		b.Run(q.String(), func(b *testing.B) {
			var steps int64
			for b.Loop() {
				steps = q.run(b, check.Options{Random: 20}).Transitions
			}
			b.ReportMetric(float64(steps), "steps")
		})
	}
}

func BenchmarkRun(b *testing.B) {
	for _, q := range []question{
		{target: "ricart-agrawala", nodes: 4, set: "clock=requests"},
		{target: "ricart-agrawala", nodes: 4},
		{target: "lamport", nodes: 3},
		{target: "lamport", nodes: 4, set: "clock=requests"},
		{target: "maekawa", nodes: 7, requesters: ids{1, 2, 3, 4}},
		{target: "sqrtn-g", nodes: 7, requesters: ids{1, 2, 6}},
		{target: "token-ring", nodes: 5, requests: 2},
		{target: "bully", nodes: 5},
		{target: "fast-bully", nodes: 3, crashes: 1, revivals: 2},
	} {
		b.Run(q.String(), func(b *testing.B) {
			var states int64
			for b.Loop() {
				states = q.run(b, check.Options{Workers: 1}).States
			}
			b.ReportMetric(float64(states), "states")
		})
	}
}
