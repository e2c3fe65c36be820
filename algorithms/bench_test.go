package algorithms_test

import (
	"fmt"
	"strconv"
	"testing"

	"conclave/algorithms"
	"conclave/engine"
	"conclave/engine/scenario"
)

// BenchmarkEvent times one event of each correct algorithm under steady load.
func BenchmarkEvent(b *testing.B) {
	for _, a := range algorithms.Catalogue() {
		for _, n := range []int{16, 1000} {
			if a.Variant != "" {
				continue
			}
			b.Run(fmt.Sprintf("%s/N=%d", a.Name, n), func(b *testing.B) {
				// An election is over long before the next crash, which the rings need.
				load := []string{fmt.Sprint("mttf=", 1e6*n), "mttr=100000"}
				if a.Family() == engine.MutualExclusion {
					load = []string{"think=10"}
				}
				setup := build(b, a.Name, scenario.Overrides{Nodes: strconv.Itoa(n), Set: load})
				sim := engine.NewSim(setup)
				sim.Advance(3 * n * n)
				b.ReportAllocs()
				b.ResetTimer()
				for left := b.N; left > 0; sim = engine.NewSim(setup) {
					left -= sim.Advance(left)
				}
			})
		}
	}
}
