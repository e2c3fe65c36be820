package engine_test

import (
	"fmt"
	"testing"

	"conclave/algorithms/ricartagrawala"
	"conclave/engine"
)

// BenchmarkEvent times one event of Ricart-Agrawala under the load that the comparison with ns-3 uses.
func BenchmarkEvent(b *testing.B) {
	for _, n := range []int{16, 128} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			setup := engine.NewSetup(ricartagrawala.Algorithm, engine.Numbered(n))
			for name, value := range map[string]string{"think": "10", "hold": "0.1", "delay": "0.05..0.15"} {
				var err error
				if setup.Settings, err = setup.Settings.Set(name, value); err != nil {
					b.Fatal(err)
				}
			}
			sim := engine.NewSim(setup)
			b.ReportAllocs()
			b.ResetTimer()
			if sim.Advance(b.N) != b.N {
				b.Fatalf("the run ended early: %v, %v", sim.Ending(), sim.Err())
			}
		})
	}
}
